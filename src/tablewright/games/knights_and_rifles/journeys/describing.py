"""The GM's form for the land, its air and the table's setting."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import Any

from tablewright.engine.log import Kind, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Flag, Form, Json, OneOf, Option
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.items import Temperature
from tablewright.games.knights_and_rifles.journeys.land import RADIATION, change_land
from tablewright.games.knights_and_rifles.maps import Facing
from tablewright.games.knights_and_rifles.state import GM, Campaign
from tablewright.games.knights_and_rifles.tasks.planning import Fields
from tablewright.games.knights_and_rifles.world import Land, Latitude, Season, Upkeep


def describing(state: Campaign) -> Offer:
    world, land = state.world, state.world.land

    def one_of(label: str, choices: Mapping[Any, str], now: Any, hint: str = "") -> OneOf[Any]:
        return OneOf(label, [Option(str(key), name, key) for key, name in choices.items()], initial=str(now), hint=hint)

    def rows(table: str) -> dict[str, str]:
        return {row.key: row.name for row in shelves.ENVIRONMENTS.table(table)}

    def ask() -> Form[dict[str, Any]]:
        airs = {key: name for key, name in rows("atmospheres").items() if key != "destructive"}
        airs |= {
            f"destructive:{unit}": f"Destructive: wrecks vehicles in {unit}s" for unit in ("day", "hour", "minute")
        }
        prices = [Option(row.key, row.name, row.key) for row in shelves.PRICE_CONDITIONS.rows[1:]]
        fields: Fields = {
            "upkeep": one_of(
                "Food, water and sleep",
                {each: each.capitalize() for each in Upkeep},
                land.upkeep,
                "In the wild they must be carried or found.",
            ),
            "average": one_of("Average temperature", {each: each.title() for each in Temperature}, land.average),
            "latitude": one_of("Latitude", {each: each.capitalize() for each in Latitude}, land.latitude),
            "seasons": one_of("Seasons", rows("seasons"), land.seasons),
            "season": one_of(
                "It is",
                {each: each.capitalize() for each in Season},
                land.season,
                "On a locked world, summer is the sunward side.",
            ),
            "inland": Flag("Far from the sea", land.inland),
            "dry": Flag("Very dry", land.dry),
            "atmosphere": one_of("Air", {"": "Breathable"} | airs, land.atmosphere),
            "gravity": one_of("Gravity", {"": "Normal"} | rows("gravities"), land.gravity),
            "radiation": one_of(
                "Radioactivity", {"": "None"} | {key: key.capitalize() for key in RADIATION}, land.radiation
            ),
            "wind": OneOf(
                "Wind from the", [Option(way.word, way.word.title(), way) for way in Facing], initial=land.wind.word
            ),
            **{f"price_{each.id}": Flag(f"Prices: {each.label.lower()}", each.id in land.prices) for each in prices},
            "setting": one_of(
                "Setting",
                {"": "Your own"} | {row.key: row.name for row in shelves.SETTINGS.rows},
                world.setting,
                "Some sell things ahead of their period.",
            ),
            "long_turns": Flag("Long turns, of ten each", world.long_turns, hint="For ships, aircraft and spacecraft."),
            "heroic_extras": Flag("An extra's decisive success needs a further 6", world.heroic_extras),
        }

        def sample(rng: Random) -> Json:
            mild = {
                "average": "balmy",
                "radiation": rng.choice(("", "", "very low")),
                "atmosphere": "inconvenient" if rng.random() < 0.02 else "",
                "gravity": rng.choice(("", "", "low")),
            }
            return {name: field.sample(rng) for name, field in fields.items()} | mild

        return Form("", fields, dict, None, sample)

    async def run(answer: dict[str, Any]) -> None:
        world.setting, world.long_turns, world.heroic_extras = (
            answer.pop(name) for name in ("setting", "long_turns", "heroic_extras")
        )
        prices = tuple(
            name.removeprefix("price_") for name in list(answer) if name.startswith("price_") and answer.pop(name)
        )
        change_land(state, Land(**answer, prices=prices))
        tell(Kind.EDIT, "The GM describes the land.")

    return action(state, GM, "land", "Setting, land and air", run, ask, verb="Set", rule="climate", weight=0.01)
