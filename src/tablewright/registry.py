"""The installed games, from the `tablewright.games` entry point."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from tablewright.engine.game import Game
from tablewright.engine.refusals import Illegal, shown

_loaded: dict[str, Game[Any]] = {}


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="tablewright.games")}


def register(game: Game[Any]) -> None:
    """Add a game to this process without installing it."""
    _loaded[game.id] = game


@contextmanager
def registered(game: Game[Any]) -> Iterator[None]:
    """Register a game for the length of a block, in place of any other with its id."""
    former = _loaded.get(game.id)
    register(game)
    try:
        yield
    finally:
        if former is None:
            del _loaded[game.id]
        else:
            register(former)


def game_ids() -> list[str]:
    return sorted({*_installed(), *_loaded})


def find_game(game_id: str) -> Game[Any]:
    if game_id not in _loaded:
        if game_id not in _installed():
            raise Illegal(f"There is no game {shown(game_id)}; the games are {', '.join(game_ids())}.")
        _loaded[game_id] = _installed()[game_id].load()()
    return _loaded[game_id]
