"""Springing a trap."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec.structs import replace

from tablewright.engine.offers import Offer
from tablewright.engine.questions import Form, Number, OneOf, Option
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.cast import (
    Attack,
)
from tablewright.games.knights_and_rifles.catalogue.items import Feature, Gear, Use
from tablewright.games.knights_and_rifles.state import (
    GM,
    Build,
    Campaign,
    Character,
    Condition,
    Plan,
)
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import force, perform
from tablewright.games.knights_and_rifles.tasks.planning import Fields, figures
from tablewright.games.knights_and_rifles.whereabouts import say


def _traps(items: Iterable[object]) -> list[Option[Gear]]:
    return [Option(each.id, each.name, each) for each in items if isinstance(each, Gear) and each.use is Use.TRAP]


@cache
def _book_traps() -> list[Option[Gear]]:
    return _traps(shelves.GEAR.rows)


def springing(state: Campaign) -> Offer:
    """Its victim may notice it in time. Otherwise it attacks, with its Grade for every figure."""

    def ask() -> Form[dict[str, Any]]:
        fields: Fields = {
            "trap": OneOf("Which trap?", _book_traps() + _traps(state.world.items.values())),
            "victim": OneOf("On whom?", figures(whereabouts.present(state, GM))),
            "caution": Number("Caution of whoever hid it", 0, 30, 8),
        }
        return Form("", fields, dict)

    async def run(answer: dict[str, Any]) -> None:
        trap, victim = answer["trap"], answer["victim"]
        keywords = ("tangling",) * (Feature.ENTANGLING in trap.features)
        build = Build(
            trap.grade,
            thing=True,
            printed={"caution": answer["caution"] + trap.camouflage},
            attacks=(Attack(trap.name, trap.grade, trap.grade, trap.grade, 10, True, keywords=keywords),),
        )
        source = Character(
            "trap",
            trap.name,
            build,
            at=victim.at,
            along=victim.along,
            height=victim.height,
            secret=whereabouts.unseen(state, victim),
        )
        seen = (
            await force(state, victim, "locate", None, source) if victim.standing and not victim.build.thing else None
        )
        victim.opening = None
        if (seen is None or not seen.success) and (task := state.task("ranged-attack")) is not None:
            await perform(
                Attempt(
                    state, source, replace(task, always=(), failure=()), (victim,), Plan("trap", task.id, subject="a0")
                )
            )
            if "Pit" in trap.name and Condition.PRONE not in victim.conditions and victim.lost:
                say(state, victim, " is in the pit. Climbing out has the target number 11.")

    return action(state, GM, "trap", "Spring a trap", run, ask, verb="Spring it", weight=0.01)
