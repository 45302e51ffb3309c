"""The order of an episode: when each phase opens."""

from tablewright.engine.log import Kind, tell
from tablewright.games.to_serve_the_earth import (
    closing,
    details,
    faction_turn,
    factions,
    rotation,
)
from tablewright.games.to_serve_the_earth.state import FACTION_TURN, Phase, World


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
    elif phase is Phase.MAPPING and clear and not factions.settling(world):
        open_episode(world)
    elif phase is Phase.DETAILS and clear:
        # The first faction turn needs no vote.
        world.enter(Phase.AGENDA, world.order[:] if world.episode > 1 else [])
    elif phase is Phase.AGENDA:
        faction_turn.count_votes(world)
    elif phase is Phase.CASTING and not world.pending:
        world.enter(Phase.PLAY, [])
    elif phase is Phase.CLOSING and not closing.waiting(world):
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
