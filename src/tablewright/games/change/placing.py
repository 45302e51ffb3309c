"""Moving traits between columns."""

from __future__ import annotations

from collections.abc import Callable

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.prompts import ask
from tablewright.engine.questions import OneOf, Option
from tablewright.games.change.state import ROWS, Column, Group, Mark, Rank, Trait, World


async def pick_row(
    seat: Seat, offer: str, label: str, group: Group, column: Column, effect: Callable[[int], str], rule: str
) -> int:
    def question() -> OneOf[int]:
        rows = [Option(row, f"Row {row}", row, group.spot(column, row), effect(row)) for row in range(1, ROWS + 1)]
        return OneOf(label, rows, rule=rule)

    return await ask(seat, offer, question, verb="Put it there")


def to_periphery(world: World, group: Group, trait: Trait, row: int, rule: str) -> None:
    """Whatever was there is gone for good."""
    lost, group.peripheral[row - 1] = group.peripheral[row - 1], trait
    world.mark(trait, Mark.MOVED)
    if lost is not None:
        world.lose(lost)
        tell(Kind.DETAIL, lost.ref, " was forgotten, crowded out by ", trait.ref, ".", by=group.seat, rule=rule)


async def settle_as_regular(world: World, group: Group, trait: Trait, rule: str) -> None:
    """A former ++ becomes a + in a row that its owner picks, and pushes that row outwards."""

    def effect(row: int) -> str:
        pushed, lost = group.regular[row - 1], group.peripheral[row - 1]
        if pushed is None:
            return "empty"
        return f"pushes out {pushed.name}" + (f"; {lost.name} is lost" if lost else "")

    label = f"{trait.name} becomes a Regular + trait. In which row?"
    row = await pick_row(group.seat, "place", label, group, Column.REGULAR, effect, rule)
    trait.rank, trait.recharge = Rank.GOOD, 0
    pushed, group.regular[row - 1] = group.regular[row - 1], trait
    world.mark(trait, Mark.MOVED)
    aside = (", pushing ", pushed.ref, " to the margins.") if pushed else (".",)
    tell(Kind.DETAIL, trait.ref, " became an everyday thing", *aside, by=group.seat, rule=rule)
    if pushed is not None:
        to_periphery(world, group, pushed, row, rule)


async def settle_as_peripheral(world: World, group: Group, trait: Trait, rule: str) -> None:
    """A former −− becomes a − in a Peripheral row that its owner picks."""

    def effect(row: int) -> str:
        lost = group.peripheral[row - 1]
        return f"{lost.name} is lost" if lost else "empty"

    label = f"{trait.name} becomes a Peripheral − trait. In which row?"
    row = await pick_row(group.seat, "place", label, group, Column.PERIPHERAL, effect, rule)
    trait.rank, trait.recharge = Rank.POOR, 0
    tell(Kind.DETAIL, trait.ref, " no longer defined them, but lingered at the margins.", by=group.seat, rule=rule)
    to_periphery(world, group, trait, row, rule)
