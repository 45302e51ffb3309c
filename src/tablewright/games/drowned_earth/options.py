"""Table options: the scenario, the crews and house rules."""

from __future__ import annotations

from typing import Any, NamedTuple

from tablewright.engine.questions import Flag, Form, Number, OneOf, Question, labelled
from tablewright.games.drowned_earth import crews
from tablewright.games.drowned_earth.state import (
    SIZES,
    Options,
    Scenario,
)

FIRST_GAME, ROLLED = "first_game", "rolled"
_FLAGS = {
    "hints": "Show hints",
    "narrative_feats": "Narrative Feats: a successful double is a Feat",
    "long_pass_fails": "In an opposed roll, a Pass beyond Pass range is a Fail",
    "empty_activations": "A model with no AP may activate, to stall",
    "fail_capped": "A failed leap or climb moves no further than Pass Speed",
    "falls_round_up": "A Blunder's fall rounds up like any other",
    "stealth_lingers": "Stealth lasts until the end of the sequence that breaks it",
    "reveal_by_intelligence": "Reveal tests Intelligence",
    "endless_grudge": "Grudge Match has no last Turn",
    "open_hunt": "In Scavenger Hunt, the sought numbers are public",
}
_LENGTHS = {
    "edge_zone": ("Depth of an edge's deployment zone", 3, 9),
    "corner_zone": ("Reach of a corner's deployment zone", 6, 12),
    "infiltration_zone": ("Reach of Assassinate's Pass zone", 12, 36),
    "marker_zone_from": ("Attack and Defend's marker zone begins at", 6, 11),
    "marker_zone_to": ("Attack and Defend's marker zone ends at", 13, 16),
    "small_template": ("Small template, across", 1, 8),
    "large_template": ("Large template, across", 1, 12),
    "teardrop_length": ("Teardrop, length", 6, 16),
    "teardrop_width": ("Teardrop, width", 1, 5),
}
_SHARES = {
    "terrain_share": ("A generated table's terrain, in percent", 20, 60),
    "blocking_share": ("How much of that blocks sight, in percent", 15, 50),
    "water_share": ("Its water, in percent", 0, 40),
    "long_table_above": ("It is 48″ long in a game of more points than", 100, 500),
}


class Wishes(NamedTuple):
    scenario: str
    crews: tuple[str, str]
    options: Options


def house_rules(now: Options) -> dict[str, Question[Any]]:
    def number(label: str, least: int, most: int, usual: int) -> Number:
        return Number(label, least, most, default=usual, usual={usual: str(usual)})

    fields: dict[str, Question[Any]] = {name: Flag(label, getattr(now, name)) for name, label in _FLAGS.items()}
    for name, (label, least, most) in _LENGTHS.items():
        fields[name] = number(f"{label}, in inches", least, most, getattr(now, name))
    for name, (label, least, most) in _SHARES.items():
        fields[name] = number(label, least, most, getattr(now, name))
    for size, (base, height) in (SIZES | now.sizes).items():
        fields[f"base_{size.lower()}"] = number(f"Size {size}: base, in mm", 20, 70, base)
        fields[f"height_{size.lower()}"] = number(f"Size {size}: height, in mm", 10, 100, height)
    return fields


def make_options(**given: Any) -> Options:
    sizes = {size: (given.pop(f"base_{size.lower()}"), given.pop(f"height_{size.lower()}")) for size in SIZES}
    return Options(**given, sizes={size: figures for size, figures in sizes.items() if figures != SIZES[size]})


def options_form() -> Form[Wishes]:
    scenarios = {ROLLED: "Roll for it", FIRST_GAME: "First game: three a side, with hints"}
    scenarios |= {scenario.value: scenario.label for scenario in Scenario}
    names = labelled({name: crews.shipped(name).name for name in crews.SHIPPED[:4]})
    boards = {"screen": "On the screen", "real": "On a real table, with miniatures"}
    fields: dict[str, Question[Any]] = {
        "board": OneOf("Where are the models?", labelled(boards), optional=True, initial="screen"),
        "scenario": OneOf("Scenario", labelled(scenarios), optional=True, initial=ROLLED),
        "red": OneOf("First seat's crew (all are Tablewright's own)", names, optional=True, initial=crews.SHIPPED[0]),
        "blue": OneOf("Second seat's crew", names, optional=True, initial=crews.SHIPPED[1]),
    }

    def make(board: str | None, scenario: str | None, red: str | None, blue: str | None, **rest: Any) -> Wishes:
        options = make_options(companion=board == "real", **rest)
        return Wishes(scenario or ROLLED, (red or crews.SHIPPED[0], blue or crews.SHIPPED[1]), options)

    return Form("Table options", fields | house_rules(Options()), make)
