"""Whose turn it is, and what recovers when it ends."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from tablewright.engine.log import Kind, Seat, tell
from tablewright.games.change.naming import tell_the_tale
from tablewright.games.change.state import Group, World

Answer = TypeVar("Answer", bound=tuple[Any, ...])


async def action(
    world: World, group: Group, play: Callable[[World, Group, Answer], Awaitable[None]], answer: Answer
) -> None:
    """The turn's one action. Its form's answer begins with the Contest."""
    world.busy, world.contest = True, answer[0]
    await play(world, group, answer)
    await tell_the_tale(world, answer[0])
    world.busy = False
    end_turn(world)


def pass_turn(world: World, group: Group) -> None:
    tell(Kind.EVENT, group.ref, " bided their time.", by=group.seat, rule="turn")
    end_turn(world)


def end_turn(world: World) -> None:
    group = world.groups[world.actor]
    for trait in group.defining:
        if trait is not None and trait.recharge:
            trait.recharge -= 1
    for institution in group.institutions:
        if institution.locked or institution.resting:
            institution.locked = max(0, institution.locked - 1)
            institution.resting = [turns - 1 for turns in institution.resting if turns > 1]
    begin_turn(world, world.order[(world.order.index(group.seat) + 1) % len(world.order)])


def begin_turn(world: World, seat: Seat) -> None:
    world.actor, world.turn = seat, world.turn + 1
    tell(Kind.HEADING, f"Turn {world.turn}: ", world.groups[seat].ref, by=seat)
