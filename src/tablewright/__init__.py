"""Tablewright: a tabletop that runs the rules."""

from collections.abc import Iterable, Mapping
from typing import Any

from tablewright.engine.match import Match
from tablewright.engine.refusals import Illegal
from tablewright.registry import find_game as _find_game

__all__ = ["Illegal", "new"]


def new(
    game: str,
    *,
    seed: int | None = None,
    demo: bool = False,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    setup: Mapping[str, Any] | None = None,
    dice: Iterable[int] = (),
) -> Match[Any]:
    """Begin a match. `demo` sets it up ready to play; `dice` are faces to use before any random ones."""
    return Match.begin(
        _find_game(game), seed=seed, demo=demo, seats=seats, options=dict(options or {}), setup=setup, dice=dice
    )
