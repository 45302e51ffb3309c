"""Who is waited for, and what they may do."""

from collections.abc import Sequence
from functools import partial

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer, Role
from tablewright.games.change import founding, turns
from tablewright.games.change.arenas import arena_offers
from tablewright.games.change.attacks import attack_offers
from tablewright.games.change.challenges import challenge_offer, purge_offers
from tablewright.games.change.institutions import institution_offers
from tablewright.games.change.state import World


def actions(world: World, seat: Seat) -> Sequence[Offer]:
    if seat != world.actor:
        return ()
    group = world.groups[seat]
    return [
        challenge_offer(world, group),
        *attack_offers(world, group),
        *institution_offers(world, group),
        *arena_offers(world, group),
        *purge_offers(world, group),
        Offer("pass", "Pass the turn", partial(turns.pass_turn, world, group), role=Role.PASS, weight=0.1),
    ]


def owed(world: World, seat: Seat) -> Sequence[Offer]:
    return () if seat in world.order else founding.founding_offers(world, seat)


def owing(world: World) -> Sequence[Seat]:
    return () if len(world.order) == len(world.groups) else [seat for seat in world.groups if owed(world, seat)]


def waiting(world: World) -> Sequence[Seat]:
    return [world.actor, *owing(world)] if world.actor else owing(world)
