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
        Phrase(rf"@: Resist Death{_SUCCEEDS}", r"\1 clings to life."),
        Phrase(rf"@: Resist Unconsciousness{_SUCCEEDS}", r"\1 refuses to fall."),
        Phrase(rf"@: Resist Fear{_SUCCEEDS}", r"\1 stands firm.", many=r"\1 stand firm."),
        Phrase(rf"@: (?:Resist|Avoid) [^.]*{_ROLL}.*"),
        Phrase(
            rf"@: Ranged Attack on @{_FAILS}",
            (r"\1 shoots at \2 and misses.", r"\1's shot goes wide of \2.", r"\1 misses \2."),
            many=r"\1 shoot at \2, and miss.",
            again=r"\1 misses \2 {}.",
        ),
        Phrase(
            rf"@: (?:Melee|Unarmed|Charge) Attack on @{_FAILS}",
            (r"\1 swings at \2 and misses.", r"\2 fends off \1.", r"\1 cannot land a blow on \2."),
            many=r"\2 fends off \1.",
            again=r"\2 fends off \1 {}.",
        ),
        Phrase(
            rf"@: Ranged Attack on @{_SUCCEEDS}", (r"\1 shoots \2.", r"\1's shot finds \2."), again=r"\1 hits \2 {}."
        ),
        Phrase(rf"@: Charge Attack on @{_SUCCEEDS}", r"\1 charges into \2."),
        Phrase(
            rf"@: (?:Melee|Unarmed) Attack on @{_SUCCEEDS}",
            (r"\1 strikes \2.", r"\1 lands a blow on \2.", r"\1 gets past \2's guard."),
            again=r"\1 strikes \2 {}.",
        ),
        Phrase(rf"@: (?:Weapon|Slam) Hit.*{_FAILS}", ("It does no harm.", "It glances off.")),
        Phrase(rf"@: (?:Weapon|Slam) Hit.*{_SUCCEEDS}"),
        Phrase(rf"@: Throw (.+?)(?: \(\w+\))? on @{_FAILS}", r"\1 throws the \2 at \3 and misses."),
        Phrase(rf"@: Throw (.+?)(?: \(\w+\))? on @{_SUCCEEDS}", r"\1 throws the \2 at \3."),
        Phrase(rf"@: Explosive Attack.*{_ROLL}.*"),
        Phrase(rf"@: (.+?)(?: on @)?(?:{_FAILS}| cannot succeed\.)", _tries),
        Phrase(rf"@: (.+?)(?: on @)?{_SUCCEEDS}", _manages),
        Phrase(r"@ takes \d+ fatigue.*"),
        Phrase(r"@ takes \d+ harm.*which is serious.*", r"\1 is badly hurt."),
        Phrase(r"@ takes \d+ harm.*which is (?:critical|overkill).*", r"\1 takes a terrible wound."),
        Phrase(r"@ takes \d+ harm.*", (r"\1 is hurt.", r"\1 is wounded."), many=r"\1 are hurt."),
        Phrase(r"@ takes \d+ trauma.*", r"\1 is shaken.", many=r"\1 are shaken."),
        Phrase(r"@ shrugs off \d+ harm\.", r"\1 shrugs it off."),
        Phrase(r"@ regains \d+ Stamina.*", r"\1 recovers some strength.", many=r"\1 recover some strength."),
        Phrase(r"@ gains Burning\.", r"\1 catches fire."),
        Phrase(r"@ (?:gains|suffers|now has) (?:Serious|Critical) Injury.*"),
        Phrase(r"@ gains a point of Determination.*|@ keeps \d+ Determination.*|@ (?:loses|spends) \d+ Stamina.*"),
        Phrase(r"@ gains (?!currency)(.+)\.", r"\1 suffers \2."),
        Phrase(r"@ spends a point of Determination.*", r"\1 digs deep."),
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
