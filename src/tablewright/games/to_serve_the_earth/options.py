"""Table options: the book's variants, and other readings of it. Every switch is off by default."""

from typing import Any

from tablewright.engine.questions import Flag, Form, Number, Question
from tablewright.games.to_serve_the_earth.state import Options

FEWEST_POINTS, MOST_POINTS = 3, 20
SWITCHES = {
    "any_order": "Factions act in any order, which suits play between evenings",
    "reckless": "Allow Reckless Chances",
    "double_actions": "Faster: factions have twice the actions",
    "safer": "Safer: no faction Consequences rolls, but extra map problems",
    "harsher": "Harsher: the GM may give single actions direct consequences",
    "no_minimum": "Basic rules: a roll may have no Trouble dice, unless Threat adds some",
    "no_consequences": "Basic rules: robots have no Consequences or advancement",
    "no_opposed": "Basic rules: two robots just compare victories",
    "no_threat": "Basic rules: Threat adds no Trouble dice",
    "firm_minimum": "Parts cannot take Trouble below the minimum",
    "darma_per_roll": "An odd Problem does not carry over toward Darma",
    "raw_contests": "Problems do not count in a contest for land",
    "pay_every_gm": "A GM chosen by dice is paid too",
    "cheap_repairs": "Every repair costs 1",
    "wide_one_time": "One-time Parts score from 2, not 3",
    "full_set": "Factions start with a unit for each point of Membership",
    "one_action_each": "Each unit or facility acts once a turn",
    "sure_building": "Cultivating and building need no roll",
    "retreat": "A beaten unit falls back to its Outpost",
}


def options_form(current: Options | None = None) -> Form[Options]:
    now = current or Options()
    fields: dict[str, Question[Any]] = {
        "budget": Number("Points for a new faction", FEWEST_POINTS, MOST_POINTS, default=now.budget),
        **{name: Flag(label, getattr(now, name)) for name, label in SWITCHES.items()},
    }
    return Form("Table options", fields, Options)
