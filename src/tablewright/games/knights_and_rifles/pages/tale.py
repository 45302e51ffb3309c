"""How the chronicle tells a campaign of Knights + Rifles."""

import re

from tablewright.web.retelling import KEEP, Phrase, Retelling

# What is tried, where a task's name is not those words already. `{}` is whom it is tried on.
_DEEDS = {
    "Assess Situation": ("size things up", "size up {}"),
    "Investigate the Area": ("search the place", "search {}"),
    "Locate": ("find what is hidden", "find {}"),
    "Plan Route": ("plan a route", ""),
    "Conceive Security": ("devise a safeguard", ""),
    "Identify": ("make out what it is", "identify {}"),
    "Medical Research": ("find a cure", ""),
    "Recall Information": ("remember", "remember something of {}"),
    "Research Topic": ("look the matter up", ""),
    "First Aid": ("give first aid", "patch up {}"),
    "Medical Aid": ("give treatment", "treat {}"),
    "Remove a Temporary Restriction": ("work a cure", "cure {}"),
    "Pick Something up": ("pick something up", "pick up {}"),
    "Pick Pocket": ("pick a pocket", "pick the pocket of {}"),
    "Break in or out": ("force a way through", ""),
    "Hide": ("hide", "hide from {}"),
    "Sneak": ("sneak", "sneak past {}"),
    "Aim": ("take aim", "take aim at {}"),
    "Feint": ("feint", "feint at {}"),
    "Communicate": ("reach out in thought", "reach the mind of {}"),
    "Set Alight": ("light a fire", "set fire to {}"),
    "Disable Shield": ("", "beat aside the shield of {}"),
    "Draw Weapon": ("draw a weapon", ""),
    "Sheathe Weapon": ("put a weapon away", ""),
    "Gamble": ("win at gambling", "beat {} at gambling"),
    "Farming": ("raise a crop", ""),
    "Standing Guard": ("keep watch", ""),
    "Piloting": ("hold the course", ""),
    "Trampling": ("trample", "trample {}"),
    "High Jump": ("jump up", ""),
    "Long Jump": ("leap across", ""),
    "Pull Yourself Up": ("clamber up", ""),
    "Land Aircraft": ("land", ""),
    "Open Channel": ("open a channel", "hail {}"),
    "Explosive Breath": ("breathe a blast", "breathe a blast at {}"),
    "Invent Item": ("invent something", ""),
    "Sell Item": ("make a sale", ""),
    "Something else": ("do it", "deal with {}"),
}
# Their success is told by the line that follows.
_PLAIN = {"Pick Something up", "Draw Weapon", "Sheathe Weapon", "Aim", "Feint", "Set Alight", "Sell Item", "Accelerate"}
_ROLL = r"\. -?\d+ against -?\d+: "
_FAILS, _SUCCEEDS = rf"{_ROLL}failure\.", rf"{_ROLL}(?:qualified|decisive) success[^.]*\."
# Their lengths differ from those of the wounds, so that the same pair seldom comes round.
_SHOTS = (
    *(r"\1 shoots \2.", r"\1's shot finds \2.", r"\1 takes aim and hits \2.", r"A shot from \1 catches \2."),
    *(r"\1 puts a shot into \2.", r"\1's aim is true against \2.", r"\1 scores a hit on \2."),
)
_BLOWS = (
    *(r"\1 strikes \2.", r"\1 lands a blow on \2.", r"\1 gets past the guard of \2.", r"\1's attack catches \2."),
    *(r"\1 finds an opening and hits \2.", r"\1 presses in on \2.", r"A blow from \1 reaches \2."),
)
_SHOTS_MISSED = (
    *(r"\1 shoots at \2 and misses.", r"\1's shot goes wide of \2.", r"\1 misses \2."),
    *(r"A shot from \1 flies past \2.", r"\1 wastes a shot on \2."),
)
_BLOWS_MISSED = (
    *(r"\1 swings at \2 and misses.", r"\2 fends off \1.", r"\1 cannot land a blow on \2."),
    *(r"\2 slips away from \1's attack.", r"\1 finds no way past \2."),
)


def _of(*deeds: str) -> tuple[str, ...]:
    return tuple(rf"\1 {deed}." for deed in deeds)


def _deed(title: str, target: str | None) -> str:
    alone, aimed = _DEEDS.get(title, ("", ""))
    alone = alone or title.lower()
    return (aimed.format(target) if aimed else f"{alone} {target}") if target else alone


def _tries(found: re.Match[str]) -> str:
    return f"{found[1]} tries to {_deed(found[2], found[3])}, but fails."


def _manages(found: re.Match[str]) -> str:
    return "" if found[2] in _PLAIN else f"{found[1]} manages to {_deed(found[2], found[3])}."


RETELLING = Retelling(
    (
        Phrase(rf"@: (?:Resist Fatigue|Sprint|Move){_ROLL}.*"),
        Phrase(rf"@: Resist Death{_SUCCEEDS}", r"\1 clings to life.", idle=True),
        Phrase(rf"@: Resist Unconsciousness{_SUCCEEDS}", _of("refuses to fall", "sways but stands"), idle=True),
        Phrase(rf"@: Resist Fear{_SUCCEEDS}", r"\1 stands firm.", many=r"\1 stand firm.", idle=True),
        Phrase(rf"@: (?:Resist|Avoid) [^.]*{_ROLL}.*"),
        Phrase(
            rf"@: Ranged Attack on @{_FAILS}",
            _SHOTS_MISSED,
            many=r"\1 shoot at \2, and miss.",
            again=r"\1 misses \2 {}.",
            idle=True,
        ),
        Phrase(
            rf"@: (?:Melee|Unarmed|Charge) Attack on @{_FAILS}",
            _BLOWS_MISSED,
            many=r"\2 fends off \1.",
            again=r"\2 fends off \1 {}.",
            idle=True,
        ),
        Phrase(rf"@: Ranged Attack on @{_SUCCEEDS}", _SHOTS, again=r"\1 hits \2 {}."),
        Phrase(rf"@: Charge Attack on @{_SUCCEEDS}", (r"\1 charges into \2.", r"\1 comes at a run and hits \2.")),
        Phrase(rf"@: (?:Melee|Unarmed) Attack on @{_SUCCEEDS}", _BLOWS, again=r"\1 strikes \2 {}."),
        Phrase(rf"@: (?:Weapon|Slam) Hit.*{_FAILS}", ("It does no harm.", "It glances off.", "It leaves no mark.")),
        Phrase(rf"@: (?:Weapon|Slam) Hit.*{_SUCCEEDS}"),
        Phrase(rf"@: Diagnose(?: on @)?{_ROLL}.*"),
        Phrase(rf"@: Throw (.+?)(?: \(\w+\))? on @{_FAILS}", r"\1 throws the \2 at \3 and misses."),
        Phrase(rf"@: Throw (.+?)(?: \(\w+\))? on @{_SUCCEEDS}", r"\1 throws the \2 at \3."),
        Phrase(rf"@: Explosive Attack.*{_ROLL}.*"),
        Phrase(rf"@: (.+?)(?: on @)?(?:{_FAILS}| cannot succeed\.)", _tries, again=" {}.", idle=True),
        Phrase(rf"@: (.+?)(?: on @)?{_SUCCEEDS}", _manages),
        Phrase(r"@ takes \d+ fatigue.*"),
        Phrase(
            r"@ takes \d+ harm.*which is serious.*",
            _of("is badly hurt", "staggers", "takes a deep wound", "reels from it", "is hit hard"),
        ),
        Phrase(
            r"@ takes \d+ harm.*which is (?:critical|overkill).*",
            _of("takes a terrible wound", "is gravely hurt", "is all but broken by it"),
        ),
        Phrase(r"@ takes \d+ harm.*", _of("is hurt", "is wounded", "winces", "feels it"), many=r"\1 are hurt."),
        Phrase(r"@ is weakened\.", KEEP, gravity=1),
        Phrase(r"@ falls unconscious\.", _of("falls unconscious", "drops senseless", "passes out"), gravity=2),
        Phrase(r"@ falls into a coma\.", _of("falls into a coma", "goes down and does not stir"), gravity=3),
        Phrase(r"@ dies\.", KEEP, gravity=4),
        Phrase(r"@ takes \d+ trauma.*", r"\1 is shaken.", many=r"\1 are shaken."),
        Phrase(r"@ shrugs off \d+ harm\.", r"\1 shrugs it off."),
        Phrase(r"@ regains \d+ Stamina.*"),
        Phrase(r"@ gains Burning\.", r"\1 catches fire."),
        Phrase(r"@ (?:gains|suffers|now has) (?:Serious|Critical) Injury.*"),
        Phrase(r"@ gains a point of Determination.*|@ keeps \d+ Determination.*|@ (?:loses|spends) \d+ Stamina.*"),
        Phrase(r"@ gains (?!currency)(.+)\.", r"\1 suffers \2."),
        Phrase(r"@ spends a point of Determination.*", _of("digs deep", "will not give in"), idle=True, gravity=1),
        Phrase(r"@ rests\.", KEEP, idle=True),
        Phrase(r"(.+), for \d+ Determination\.", r"\1."),
        Phrase(r"@ shoots together with @\.", r"\1 joins \2's volley.", many=r"\1 join \2's volley."),
        Phrase(r"@ joins the party\.", KEEP, many=r"\1 join the party."),
        Phrase(r"@ (?:enters the scene|appears)\.", r"\1 appears.", many=r"\1 appear."),
        Phrase(r"@ comes into sight\.", KEEP, many=r"\1 come into sight."),
        Phrase(r"@ is surprised, and stunned\.", r"\1 is taken by surprise.", many=r"\1 are taken by surprise."),
        Phrase(r"@ (?:opens|shuts) .*", KEEP),
        Phrase(r"@ (?:can carry|is asked for|is tried by|now has Wealth|has [+-]\d|has reloaded|goes at|can bear).*"),
        Phrase(r"@ (?:easily )?pays Expense.*|@, .*: .*|The map is put away\.|A new map is on .*"),
        Phrase(r"@ begins .+, which takes .+|Time passes: \d+ turns?\.|@ knows enough for .*|@ swims up to .*"),
        Phrase(r"(.+ locked\.) Breaking in .*", r"\1"),
        Phrase(r"@ has searched .* all round\.", r"\1 looks all round."),
        Phrase(r"(.+?) \(\d+(?:st|nd|rd|th)\)\.", r"\1."),
        Phrase(r"(.+): Impact -?\d+.*", r"\1."),
        Phrase(r"Battle is joined\.", KEEP, opens=True),
        Phrase(r"Time passes: (.+)\.", r"Time passes: \1.", opens=True),
    ),
    speech=True,
)
