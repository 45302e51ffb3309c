"""Letting a game's own bot make the opening moves of a ready-made match."""

from collections.abc import Callable
from random import Random

from tablewright.engine.cup import Cup
from tablewright.engine.dice import Throw
from tablewright.engine.game import Game, State
from tablewright.engine.journal import Played, Thrown
from tablewright.engine.runner import Runner


def play_until(game: Game[State], state: State, done: Callable[[], object], rng: Random) -> None:
    """For `Game.begin`. The moves are logged, and cannot be undone."""
    runner, cup = Runner(game, state, snapshots=False), Cup(rng.getrandbits(53))
    while not done():
        seat = (runner.asked or game.waiting(state))[0]
        runner.apply(Played(seat, *game.advise(state, seat, runner.turn_offers(seat), rng)))
        while isinstance(request := runner.request, Throw):
            runner.apply(Thrown(tuple(map(cup.face, request.sides)), False, request.to))
