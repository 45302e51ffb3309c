"""The order of an episode: who is waited for, what they may do, and when the next phase opens."""

from collections.abc import Callable, Sequence

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.offers import Offer
from tablewright.games.to_serve_the_earth import (
    closing,
    consequences,
    council,
    details,
    faction_turn,
    facts,
    founding,
    robots,
    rotation,
    scenes,
)
from tablewright.games.to_serve_the_earth.state import FACTION_TURN, Phase, World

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
    Phase.CLOSING: lambda world: closing.spending(world) + closing.shopping(world),
}


def actions(world: World, seat: Seat) -> list[Offer]:
    if seat not in world.order:
        return []
    offers = _OFFERS[world.phase](world, seat) if world.phase in _OFFERS else []
    if seat in founding.settling(world):
        offers.insert(0, founding.settling_offer(world, seat))
    if (robot := world.robot(seat)) is not None and robot.bad and not robot.totaled:
        offers += consequences.bad_offers(world, robot)
    if world.players[seat].darma:
        offers.append(facts.offer(world, seat))
    return offers


def owed(world: World, seat: Seat) -> list[Offer]:
    if seat not in world.order:
        return [founding.founding_offer(world, seat)]
    return details.owed(world, seat) if world.debts or world.motions else []


def owing(world: World) -> list[Seat]:
    seats = details.owing(world) if world.debts or world.motions else []
    if len(world.order) < len(world.players):
        seats += [seat for seat in world.players if seat not in world.order]
    return seats


def waiting(world: World) -> list[Seat]:
    phase = _WAITING[world.phase](world) if world.phase in _WAITING else world.pending
    return list(dict.fromkeys((*phase, *founding.settling(world), *owing(world))))


def open_episode(world: World) -> None:
    world.episode, world.chapter = world.episode + 1, world.chapter + 1
    world.gm, world.last_gm, world.mission, world.casts = "", world.gm, None, []
    everyone_helped = all(world.players[seat].helped for seat in world.order)
    for player in world.players.values():
        if (robot := world.robot(player.seat)) is not None:
            robot.set_up, robot.deal = 0, None
        player.robot, player.passed, player.helped = "", False, player.helped and not everyone_helped
    tell(Kind.HEADING, f"Episode {world.episode}", rule="episodes")
    rotation.open_choice(world)


def _step(world: World) -> None:
    phase, clear = world.phase, not (world.debts or world.motions)
    if phase in FACTION_TURN:
        faction_turn.go_on(world)
    elif phase is Phase.FOUNDING and len(world.order) == len(world.players):
        world.enter(Phase.MAPPING, [])
    elif phase is Phase.MAPPING and clear and not founding.settling(world):
        open_episode(world)
    elif phase is Phase.DETAILS and clear:
        # The first faction turn needs no vote.
        world.enter(Phase.AGENDA, world.order[:] if world.episode > 1 else [])
    elif phase is Phase.AGENDA:
        faction_turn.count_votes(world)
    elif phase is Phase.CASTING and not world.pending:
        world.enter(Phase.PLAY, [])
    elif phase is Phase.CLOSING and not _WAITING[phase](world):
        open_episode(world)


def advance(world: World) -> None:
    """After every move. The phase stays as it is while an action is in progress."""
    if world.debts:
        details.tidy(world)
    if world.contests:
        world.contests = [at for at in world.contests if len(world.hexes[at].claims) > 1]
    phase = None
    while not world.busy and phase is not world.phase:
        phase = world.phase
        _step(world)
