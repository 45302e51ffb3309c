"""A declared path, as stretches of each kind of movement, and where a model stops on it."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from tablewright.engine.log import Fixed
from tablewright.games.drowned_earth.terrain.footing import stance_at, whole_inch
from tablewright.games.drowned_earth.terrain.pieces import NOBODY, Crowd, Figure, Spot, Stance, Table


class Gait(StrEnum):
    NORMAL = "normal"
    CRAWL = "crawl"
    SWIM = "swim"
    LEAP = "leap"
    CLIMB = "climb"


DYNAMIC = frozenset((Gait.LEAP, Gait.CLIMB))
RESTRICTED = frozenset((Gait.CRAWL, Gait.SWIM))
_gait = attrgetter("gait")


class Stretch(Fixed, frozen=True):
    gait: Gait
    start: Spot
    end: Spot
    length: int

    def point(self, along: float) -> Spot:
        share = along / self.length if self.length else 1
        (x, y, z), (u, v, w) = self.start, self.end
        return round(x + (u - x) * share), round(y + (v - y) * share), round(z + (w - z) * share)


class Route(Fixed, frozen=True):
    start: Spot
    stretches: tuple[Stretch, ...] = ()

    @property
    def end(self) -> Spot:
        return self.stretches[-1].end if self.stretches else self.start

    @property
    def length(self) -> int:
        length = 0
        for stretch in self.stretches:
            length += stretch.length
        return length

    @property
    def restricted(self) -> bool:
        return not RESTRICTED.isdisjoint(map(_gait, self.stretches))

    @property
    def dynamic(self) -> Gait | None:
        """The kind of Dynamic Movement met first, if any."""
        for stretch in self.stretches:
            if stretch.gait in DYNAMIC:
                return stretch.gait
        return None

    @property
    def dynamic_from(self) -> int:
        """How far along Dynamic Movement begins; the whole length if it never does."""
        return next((begins for begins, stretch in self.measured() if stretch.gait in DYNAMIC), self.length)

    def measured(self) -> Iterator[tuple[int, Stretch]]:
        """Each stretch, with how far along it begins."""
        begins = 0
        for stretch in self.stretches:
            yield begins, stretch
            begins += stretch.length

    def point(self, along: int) -> Spot:
        """The spot that far along, which may be in the air."""
        for stretch in self.stretches:
            if along <= stretch.length:
                return stretch.point(along) if along > 0 else stretch.start
            along -= stretch.length
        return self.end

    def cut(self, along: int) -> "Route":
        """As far as that point."""
        kept = [
            stretch
            if begins + stretch.length <= along
            else Stretch(stretch.gait, stretch.start, self.point(along), along - begins)
            for begins, stretch in self.measured()
            if begins < along
        ]
        return Route(self.start, tuple(kept))

    def inside(self, along: int) -> Gait | None:
        """The gait of the stretch that this point lies strictly within."""
        for stretch in self.stretches:
            if 0 < along < stretch.length:
                return stretch.gait
            along -= stretch.length
        return None

    def marks(self, every: int = 50) -> list[int]:
        """Distances along it worth looking at: both ends, every bend, and points no further apart than `every`."""
        return sorted({0, *range(0, self.length, every), *accumulate([stretch.length for stretch in self.stretches])})


class Stop(NamedTuple):
    at: Spot
    along: int
    stance: Stance  # Standing, Swimming or Climbing; whether to be Prone is the rules' business
    airborne: Spot | None = None  # where the allowance ran out, if that was in mid-leap: the owner may fall from there


def figure_at(table: Table, figure: Figure, route: Route, along: int) -> Figure:
    """The mover as others see it part-way along."""
    if along <= 0:
        return figure
    at, gait = route.point(along), route.inside(along)
    if (gait or route.inside(along - 1)) is Gait.CRAWL:
        return figure.moved(at, Stance.PRONE)
    if gait is Gait.LEAP or gait is Gait.NORMAL:
        return figure.moved(at, Stance.STANDING)
    return figure.moved(at, stance_at(table, figure, at) or Stance.STANDING)


def stop(table: Table, figure: Figure, route: Route, allowance: int, crowd: Crowd = NOBODY) -> Stop:
    """Go `allowance` along the route, then back up to the last spot where the model may rest."""
    along = max(0, min(allowance, route.length))
    airborne = None
    for begins, stretch in reversed(list(route.measured())):
        while along > begins:
            at = stretch.point(along - begins)
            if stretch.gait is Gait.LEAP and along < begins + stretch.length:
                if along == allowance:
                    airborne = at
                along = begins
                break
            stance = stance_at(table, figure, at, crowd)
            if stance is Stance.CLIMBING:
                at = whole_inch(table, figure, at, crowd)
                stance = stance_at(table, figure, at, crowd)
            if stance:
                return Stop(at, along, stance, airborne)
            if stretch.gait is Gait.LEAP and along == route.length and not stance_at(table, figure, at):
                airborne = at
            along = max(begins, along - 5)
    return Stop(route.start, 0, stance_at(table, figure, route.start) or Stance.STANDING, airborne)
