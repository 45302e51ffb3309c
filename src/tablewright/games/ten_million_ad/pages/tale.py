"""How the chronicle tells a war of 10 Million A.D."""

import re

from tablewright.web.retelling import KEEP, Phrase, Retelling

_SCORES = r"@ (?:spends 1 EP and )?scores -?\d+: "


def _left(found: re.Match[str]) -> str:
    return f"{found[1]} is left {found[2].lower().replace('scratch', 'scratched')}."


RETELLING = Retelling(
    (
        # The lore that answers a statement quotes it.
        Phrase(r"[^“]*: “.*”(?: Trust \S+)?|.*'s Trust with @ is .*|The set-up .*|The ready-made .*"),
        Phrase(r"@'s Trust with @ (?:goes from \S+ to|stays at) \S+ (.*)"),
        Phrase(r"@: Assault (.+?)\.(?: .* claims .*)?", r"\1 goes for \2.", opens=True),
        Phrase(rf"{_SCORES}strong hit\.", (r"\1 pulls it off.", r"It goes well for \1.", r"\1 makes no mistake.")),
        Phrase(
            rf"{_SCORES}weak hit\.",
            (r"\1 manages it, at a price.", r"It half works for \1.", r"\1 scrapes through."),
        ),
        Phrase(rf"{_SCORES}miss\.", (r"It goes wrong for \1.", r"\1 fails.", r"Luck deserts \1.")),
        Phrase(r"@ marks Scratch\.", r"\1 is scratched.", many=r"\1 are scratched."),
        Phrase(r"@ marks .*Dead\.", r"\1 is at death's door."),
        Phrase(r"@ marks (.+)\.", _left),
        Phrase(r"@: (?:.* and )?Annihilated\.", r"\1 is wiped out."),
        Phrase(r"@: (?:.* and )?Routed\.", r"\1 is routed."),
        Phrase(r"@: (?:.* and )?Walking wounded\.", r"\1 takes heavy losses."),
        Phrase(r"@: ((?:Shaken|Disorganised|Bloodied)[\w, ]*)\.", _left),
        Phrase(r"@: (Exposed to \w+|Unconscious for a while|Dead for good)\.", _left),
        Phrase(r"@: .*(?:more damage|less damage|our defences|they held).*|@: [^.]*\?.*"),
        Phrase(r"@ (?:must roll|can do without this|meets every condition)\b.*"),
        Phrase(r"@ needs no roll: it works\.", r"\1 has no trouble with it."),
        Phrase(r"@: ((?:It|They) .+)", r"\2"),
        Phrase(r"@ spends \d+ EP and (is Altered\..*)", r"\1 \2"),
        Phrase(r"@ clears .+", r"\1 is patched up.", many=r"\1 are patched up."),
        Phrase(r"(?:A threat|An ally) appears: @ \(.*\)\.", r"\1 comes on the scene.", opens=True),
        Phrase(r"The campaign swings to ([^:]+): \S+ (.*)", r"The campaign swings to \1. \2"),
        Phrase(r"(.*) The planet meter stands at .*", r"\1", opens=True),
        Phrase(r"Everybody gains \d+ EP\.|@ gains 1 (?:EP|hold) .*|The situation has changed: .*"),
        Phrase(r"@ gains ([^.]+)\. .*", r"\1 gains \2."),
        Phrase(r"(.*) rest\. No moves can be made\.", r"\1 rest."),
        Phrase(r"A campaign begins.*", KEEP, opens=True),
    ),
    speech=True,
)
