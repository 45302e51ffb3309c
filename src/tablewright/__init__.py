"""Tablewright: a tabletop that runs the rules."""

from collections.abc import Iterable, Mapping
from typing import Any

from tablewright.engine.match import Match
from tablewright.engine.refusals import Illegal
from tablewright.registry import find_game as _find_game

__all__ = ["Illegal", "environment", "new"]


class _Drawn(Match[Any]):
    def _repr_html_(self) -> str:
        from tablewright.web.likeness import likeness

        return likeness(self)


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
    return _Drawn.begin(
        _find_game(game), seed=seed, demo=demo, seats=seats, options=dict(options or {}), setup=setup, dice=dice
    )


def environment(
    game: str = "drowned-earth",
    *,
    options: Mapping[str, Any] | None = None,
    setup: Mapping[str, Any] | None = None,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo environment, with action masks. It needs the `lab` extra."""
    from tablewright.lab.extra import require

    require("pettingzoo", "An environment")
    from tablewright.lab.environment import make

    return make(game, options, setup, render_mode)
