"""Asking where something goes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain, islice
from random import Random
from typing import cast

from tablewright.engine.log import Seat
from tablewright.engine.places import Point, Position
from tablewright.engine.prompts import ask
from tablewright.engine.questions import Json
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.ruler import Ruler, legal
from tablewright.games.drowned_earth.state import INCH, Model, Spot, inches
from tablewright.games.drowned_earth.terrain import Figure

Spots = Callable[[], Iterator[tuple[str, Spot]]]
Naming = Callable[[Spot], str]
_SENSIBLE = 12


def spot(position: Position) -> Spot:
    return cast(Spot, position)


class Somewhere(Point):
    """A point whose sensible places are checked only as they are needed."""

    found: Callable[[int], Iterator[tuple[str, Spot]]] | None = None

    def sample(self, rng: Random) -> Json:
        return list(self.draw(rng))

    def draw(self, rng: Random) -> Position:
        """The first legal place after a random few."""
        assert self.found is not None
        return next(chain(self.found(rng.randrange(8)), self.found(0)))[1]

    def first(self, count: int = _SENSIBLE) -> list[Spot]:
        """The sensible places, or fewer, without their names."""
        assert self.found is not None
        return [at for _, at in islice(self.found(0), count)]

    @property
    def possible(self) -> bool:
        return self.found is not None and any(self.found(0))


def where(
    ruler: Ruler, label: str, ideas: Spots, check: Callable[[Spot], object], rule: str, naming: Naming | None = None
) -> Somewhere:
    """`naming` gives the name of an idea that comes without one, if it is ever listed."""

    def found(skip: int = 0) -> Iterator[tuple[str, Spot]]:
        return legal(islice(ideas(), skip, None), check)

    def refuse(position: Position) -> None:
        check(spot(position))

    known: list[tuple[str, Spot]] = []

    def sensible() -> list[tuple[str, Spot]]:
        if not known:
            known.extend((name or naming(at) if naming else name, at) for name, at in islice(found(), _SENSIBLE))
        return known

    return Somewhere(label, ruler.table.bounds, sensible, refuse, found, rule=rule)


def bearing(origin: Spot, to: Spot) -> str:
    dx, dy = to[0] - origin[0], to[1] - origin[1]
    names = ["north" * (dy < 0) or "south"] * (2 * abs(dy) > abs(dx))
    names += ["west" * (dx < 0) or "east"] * (2 * abs(dx) > abs(dy))
    return "-".join(names).capitalize() or "Here"


async def set_down(
    ruler: Ruler, seat: Seat, label: str, model: Model | None, by: Figure, rule: str, charging: bool = False
) -> Spot | None:
    """Put a model, or a marker, in contact with `by`. A spot near it stands for the nearest that touches it."""
    spots = ruler.beside(model, by, by.at, charging)
    if len(spots) < 2:
        return next(iter(spots), None)

    def check(at: Spot) -> None:
        if (gap := ruler.range_to(by, at)) > 3 * INCH:
            raise Illegal(f"It must touch the model, and that spot is {inches(gap)} away.", rule)

    chosen = await ask(
        seat, "set_down", where(ruler, label, lambda: ((bearing(by.at, s), s) for s in spots), check, rule)
    )
    return spot(chosen) if chosen in spots else next(iter(ruler.beside(model, by, spot(chosen), charging)), spots[0])
