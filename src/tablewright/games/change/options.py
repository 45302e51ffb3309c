"""Table options: other readings of the book."""

from tablewright.engine.questions import Form
from tablewright.games.change.state import Options
from tablewright.props import readings

_READINGS = {
    "unopposed_die": (
        "Unopposed Arena work earns a winning die",
        {"both": "For founding and for Additions", "founding": "For founding only", "none": "Never"},
    ),
    "self_set_tie": ("A tie in a self-set Challenge or a purge", {"lose": "Loses", "win": "Wins"}),
    "comeback_rank": (
        "A Peripheral trait comes back",
        {"neutral": "At 0", "earned": "One rank above where it stood"},
    ),
    "arena_weaknesses": (
        "In an Arena, weaknesses can be invoked against",
        {"actor": "The actor only", "all": "Opposing holders too"},
    ),
    "purge_aftermath": ("A purge also rolls three Aftermath dice", {"off": "No", "on": "Yes"}),
}


def options_form(current: Options | None = None) -> Form[Options]:
    return readings.form(_READINGS, current or Options())


def describe_options(options: Options) -> dict[str, str]:
    return readings.described(_READINGS, options)
