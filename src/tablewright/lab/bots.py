"""Bots by name. Each picks a move for a seat that is being waited for, from what that seat may know."""

from collections.abc import Callable
from random import Random
from typing import Any

from tablewright.engine.log import Seat
from tablewright.engine.match import Match
from tablewright.engine.offers import Move, random_move
from tablewright.engine.refusals import Illegal, shown

Bot = Callable[[Match[Any], Seat, Random], Move]


def _random(match: Match[Any], seat: Seat, rng: Random) -> Move:
    return random_move(match.moves(seat), rng)


def _rules(match: Match[Any], seat: Seat, rng: Random) -> Move:
    move = match.suggest(seat, rng)
    assert move is not None
    return move


BOTS: dict[str, Bot] = {"random": _random, "rules": _rules}


def find_bot(name: str) -> Bot:
    if name not in BOTS:
        raise Illegal(f"There is no bot {shown(name)}; the bots are {', '.join(BOTS)}.")
    return BOTS[name]
