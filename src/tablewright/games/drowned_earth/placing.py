"""Asking where something goes."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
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


def spot(position: Position) -> Spot:
    return cast(Spot, position)


class Somewhere(Point):
    """A point whose sensible places are checked only as they are needed."""

    found: Spots | None = None

    def sample(self, rng: Random) -> Json:
        assert self.found is not None
        return list(list(islice(self.found(), rng.randint(1, 6)))[-1][1])

    @property
    def possible(self) -> bool:
        return self.found is not None and any(self.found())


def where(ruler: Ruler, label: str, ideas: Spots, check: Callable[[Spot], object], rule: str) -> Somewhere:
    def found() -> Iterator[tuple[str, Spot]]:
        return legal(ideas(), check)

    def refuse(position: Position) -> None:
        check(spot(position))

    return Somewhere(label, ruler.table.bounds, cache(lambda: list(islice(found(), 12))), refuse, found, rule=rule)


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
