"""The table's options, as a form."""

from typing import Any

from msgspec.structs import replace

from tablewright.engine.questions import Flag, OneOf, Option, Question
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.state import Options, Pace, Tone

SWITCHES = {
    "encumbrance": ("Encumbrance", "A load above Valor lowers Defense and Move."),
    "overskill": ("Overskill", "Beating the target number by 6 is decisive."),
    "limit_effect": ("Limited effect", "The effect die cannot be more than the bonus."),
    "hit_locations": ("Hit locations", "Hits land on limbs, vitals or the head, and can be aimed."),
    "aim_low": ("Aiming low", "With hit locations, an attacker can take 2 off the location die."),
    "overkill": ("Overkill", "Harm far past a threshold kills outright, and harm far below one is ignored."),
    "elevation": ("Elevation", "From a height one sees over things on the map."),
    "raise_traits": ("Raising traits", "Determination can buy ranks."),
    "late_steps": ("Steps at the end of the turn", "Everybody steps after everybody has acted."),
    "long_reach": ("Melee reaches 3 m", "Indoors, that allows diagonal blows."),
    "easy_amputation": ("Any serious cut can sever", "Otherwise it takes a decisive hit."),
    "slow_aging": ("Slow aging", "Age is divided by 30, and not by 20."),
    "lasting_cancer": ("Radiation's cancer lasts", "Otherwise its daze and bleeding do."),
    "swimming_gear": ("Swimming needs gear", "−2 without it."),
    "landed_status": ("Status brings wealth", "Each level of Status adds 1 to Wealth, as Rich does."),
}
_PACES = {
    Pace.FAST: "every session",
    Pace.AVERAGE: "every second session",
    Pace.SLOW: "every fourth session",
    Pace.NEVER: "never",
}
_TONES = {Tone.GRITTY: "3", Tone.DANGEROUS: "6", Tone.HEROIC: "19", Tone.ULTRA_HEROIC: "no limit"}


def fields(now: Options) -> dict[str, Question[Any]]:
    return {
        "period": OneOf(
            "Era", [Option(each.value, each.capitalize(), each) for each in Period], True, now.period.value
        ),
        "pace": OneOf(
            "Determination comes",
            [Option(each.value, text.capitalize(), each) for each, text in _PACES.items()],
            True,
            now.pace.value,
        ),
        "tone": OneOf(
            "It can be saved up to",
            [Option(each.value, f"{each.capitalize()}: {text}", each) for each, text in _TONES.items()],
            True,
            now.tone.value,
        ),
        "mundane": Flag("No extraordinary strengths", not now.extraordinary),
        **{name: Flag(label, getattr(now, name), hint=hint) for name, (label, hint) in SWITCHES.items()},
    }


def changed(now: Options, mundane: bool, **answers: Any) -> Options:
    return replace(
        now, extraordinary=not mundane, **{name: value for name, value in answers.items() if value is not None}
    )
