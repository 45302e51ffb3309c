"""In the Cyberpunk setting a point of Wealth buys a pick of strengths."""

from __future__ import annotations

from msgspec.structs import replace

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Number, OneOf
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.characters import improvement
from tablewright.games.knights_and_rifles.characters.builder import MOST_QUALITIES, edit, note
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.characters.wealth import change_wealth
from tablewright.games.knights_and_rifles.state import BUILDING, Campaign, Character, Held
from tablewright.games.knights_and_rifles.whereabouts import say

_SETTING = "cyberpunk"


def edits(state: Campaign, who: Character) -> list[Offer]:
    if who.stage is not BUILDING or not (state.world.setting == _SETTING or who.build.traded):
        return []

    def run(points: int) -> None:
        who.build = replace(who.build, traded=points)
        note(state, who, f" trades {points} Wealth for picks.")

    most, now = sheet_of(state, who).values["wealth"] + who.build.traded, who.build.traded
    return [
        edit(
            "trade",
            who,
            "Trade Wealth",
            run,
            lambda: {"points": Number("Wealth given, at one pick a point", 0, most, now)},
        )
    ]


def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    if state.world.setting != _SETTING or not who.seat or len(who.build.qualities) >= MOST_QUALITIES:
        return []
    if not (wealth := sheet_of(state, who).values["wealth"]):
        return []

    def ask() -> OneOf[tuple[Held, Held | None, int]]:
        on_sale = [each for each in improvement.purchases(state, who, 1, wealth) if each.value[0].id != "rich"]
        return OneOf("Which, for how much Wealth?", on_sale)

    async def run(choice: tuple[Held, Held | None, int]) -> None:
        new, old, price = choice
        improvement.learn(who, new, old)
        say(state, who, f" buys {new.name}.", rule="trade")
        await change_wealth(state, who, -price)

    return [action(state, seat, "implant", "Buy a strength", run, ask, verb="Buy it", rule="trade", weight=0.05)]
