"""Who is waited for, and what they may do."""

from collections.abc import Callable, Sequence
from functools import partial
from types import CoroutineType
from typing import Any

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer
from tablewright.games.to_serve_the_earth import (
    closing,
    consequences,
    council,
    details,
    edits,
    episodes,
    faction_turn,
    factions,
    facts,
    robots,
    rotation,
    scenes,
)
from tablewright.games.to_serve_the_earth.corrections import corrections
from tablewright.games.to_serve_the_earth.state import Phase, World
from tablewright.props import notebook

_OFFERS: dict[Phase, Callable[[World, Seat], list[Offer]]] = {
    Phase.CHOOSING: rotation.offers,
    Phase.AGENDA: faction_turn.agenda_offers,
    Phase.ACTIONS: faction_turn.action_offers,
    Phase.GROWTH: faction_turn.growth_offers,
    Phase.RECKONING: faction_turn.reckoning_offers,
    Phase.CELEBRATION: faction_turn.action_offers,
    Phase.COUNCIL: council.offers,
    Phase.CASTING: lambda world, seat: robots.offers(world, seat) if seat in world.pending else [],
    Phase.PLAY: scenes.offers,
    Phase.CLOSING: closing.offers,
}
_WAITING: dict[Phase, Callable[[World], Sequence[Seat]]] = {
    Phase.CHOOSING: rotation.waiting,
    Phase.ACTIONS: faction_turn.acting,
    Phase.CELEBRATION: faction_turn.acting,
    Phase.COUNCIL: lambda world: world.pending or [world.gm],
    Phase.PLAY: scenes.waiting,
    Phase.CLOSING: closing.waiting,
}


async def _act(world: World, run: Callable[..., Any], *answer: object) -> None:
    world.busy = True
    if isinstance(result := run(*answer), CoroutineType):
        await result
    world.busy = False
    episodes.advance(world)


def _step(world: World, run: Callable[..., Any], *answer: object) -> None:
    run(*answer)
    episodes.advance(world)


def _advancing(world: World, offers: list[Offer], through: Callable[..., Any]) -> list[Offer]:
    """Whatever is done, the episode then moves on as far as it can."""
    for offer in offers:
        offer.run = partial(through, world, offer.run)
    return offers


def actions(world: World, seat: Seat) -> list[Offer]:
    if seat not in world.order:
        return []
    offers = _OFFERS[world.phase](world, seat) if world.phase in _OFFERS else []
    if seat in factions.settling(world):
        offers.insert(0, factions.settling_offer(world, seat))
    if (robot := world.robot(seat)) is not None and robot.bad and not robot.totaled:
        offers += consequences.bad_offers(world, robot)
    if world.players[seat].darma:
        offers.append(facts.offer(world, seat))
    return _advancing(world, offers, _act)


def owed(world: World, seat: Seat) -> list[Offer]:
    if seat not in world.order:
        return _advancing(world, [factions.founding_offer(world, seat)], _step)
    return _advancing(world, details.owed(world, seat), _step) if world.debts or world.motions else []


def owing(world: World) -> list[Seat]:
    seats = details.owing(world) if world.debts or world.motions else []
    if len(world.order) < len(world.players):
        seats += [seat for seat in world.players if seat not in world.order]
    return seats


def waiting(world: World) -> list[Seat]:
    phase = _WAITING[world.phase](world) if world.phase in _WAITING else world.pending
    return list(dict.fromkeys((*phase, *factions.settling(world), *owing(world))))


def housekeeping(world: World, seat: Seat) -> list[Offer]:
    own = _advancing(world, [*edits.offers(world, seat), *corrections(world, seat)], _step)
    return own + notebook.edits(world.notebook, seat)
