"""What can be built, and what it costs."""

from __future__ import annotations

from itertools import combinations
from typing import Any, NamedTuple

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.questions import OneOf, Option, Question, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.to_serve_the_earth import judging, land
from tablewright.games.to_serve_the_earth.hexes import Design, Facility, Hex, Stage
from tablewright.games.to_serve_the_earth.sheets import Asset, Trade
from tablewright.games.to_serve_the_earth.state import World
from tablewright.games.to_serve_the_earth.words import PHRASE

ADVANCED = {
    "Specialist": Trade.SOLDIER,
    "Constructor": Trade.UTILITY,
    "Priest": Trade.DIPLOMAT,
    "Leader": Trade.DIPLOMAT,
}
NOT_GROWN = "Advanced types need a faction whose stats have grown past its starting points."


class Plan(NamedTuple):
    design: Design
    focus: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        if self.design is Design.GROWTH:
            return f"{self.focus[0]} Growth facility"
        return f"{' and '.join(self.focus)} {self.design}".strip()


def _option(plan: Plan) -> Option[Plan]:
    return Option(":".join((plan.design, *plan.focus)), plan.label, plan)


_FIXED_PLANS = [
    *(_option(Plan(Design.GROWTH, (asset.value,))) for asset in Asset),
    *(_option(Plan(Design.OPERATIONS, (one.value, two.value))) for one, two in combinations(Trade, 2)),
    _option(Plan(Design.SPECIAL)),
]


def unit_types(world: World, seat: Seat) -> dict[str, Trade]:
    faction = world.faction(seat)
    advanced = ADVANCED if faction.strength > faction.budget else {}
    return {**{trade.value: trade for trade in Trade}, **world.types, **advanced}


def cost(hex_: Hex) -> int:
    return len(hex_.facilities) + 1


def plan_fields(world: World, seat: Seat, outposts: bool) -> dict[str, Question[Any]]:
    def why_not(answer: object) -> Illegal | None:
        if answer == Design.OUTPOST:
            return Illegal("The free Facility cannot be an Outpost.", "facilities")
        return Illegal(NOT_GROWN, "units") if str(answer).removeprefix("Factory:") in ADVANCED else None

    plans = [_option(Plan(Design.FACTORY, (name,))) for name in unit_types(world, seat)] + _FIXED_PLANS
    plans += [_option(Plan(Design.OUTPOST))] * outposts
    return {
        "plan": OneOf("Which facility?", plans, why_not=why_not),
        "name": Text("Its name", PHRASE, optional=True, hint="for a Special facility, say what it does"),
    }


def check_plan(plan: Plan, name: str) -> None:
    if plan.design is Design.SPECIAL and not name:
        raise Illegal("Say what a Special facility does, so that the GM can judge it.", "facilities")


def _has_outpost(world: World, seat: Seat, page: str) -> bool:
    return any(
        facility is not None and facility.seat == seat and facility.design is Design.OUTPOST
        for at, hex_ in world.hexes.items()
        if at[0] == page
        for facility in (hex_.outpost, hex_.site)
    )


async def permitted(world: World, seat: Seat, at: str, plan: Plan, name: str) -> Facility | None:
    """The facility, unless it needs the GM's leave and does not get it."""
    proviso: str | None = ""
    if plan.design is Design.SPECIAL:
        proviso = await judging.approval(world, seat, f"a Special facility: {name}", "facilities")
    elif plan.design is Design.OUTPOST and _has_outpost(world, seat, at[0]):
        proviso = await judging.approval(world, seat, f"a second Outpost on page {at[0]}", "facilities")
    if proviso is None:
        return None
    name = (name or plan.label) + f" ({proviso})" * bool(proviso)
    return Facility(world.new_id("b"), seat, plan.design, name, plan.focus)


def open_facility(world: World, at: str, facility: Facility) -> None:
    hex_ = world.hexes[at]
    hex_.facilities.append(facility)
    hex_.stage = Stage.CIVILIZED
    if facility.design is Design.OUTPOST:
        land.take(world, at, facility.seat)
    owner = world.players[facility.seat].ref
    tell(Kind.EVENT, owner, " opens ", facility.ref, " at ", world.place(at), ".", by=facility.seat, rule="facilities")
