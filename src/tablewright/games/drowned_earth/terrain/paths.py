"""A declared path, as stretches of each kind of movement, and where a model stops on it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from tablewright.games.drowned_earth.terrain.footing import stance_at
from tablewright.games.drowned_earth.terrain.pieces import INCH, NOBODY, Crowd, Figure, Fixed, Spot, Stance, Table


class Gait(StrEnum):
    NORMAL = "normal"
    CRAWL = "crawl"
    SWIM = "swim"
    LEAP = "leap"
    CLIMB = "climb"


DYNAMIC = (Gait.LEAP, Gait.CLIMB)
RESTRICTED = (Gait.CRAWL, Gait.SWIM)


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
        return sum(stretch.length for stretch in self.stretches)

    @property
    def restricted(self) -> bool:
        return any(stretch.gait in RESTRICTED for stretch in self.stretches)

    @property
    def dynamic(self) -> Gait | None:
        """The kind of Dynamic Movement met first, if any."""
        return next((stretch.gait for stretch in self.stretches if stretch.gait in DYNAMIC), None)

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
        for begins, stretch in self.measured():
            if along <= begins + stretch.length:
                return stretch.point(max(0, along - begins))
        return self.end

    def inside(self, along: int) -> Gait | None:
        """The gait of the stretch that this point lies strictly within."""
        return next((s.gait for begins, s in self.measured() if begins < along < begins + s.length), None)

    def marks(self, every: int = 50) -> list[int]:
        """Distances along it worth looking at: both ends, every bend, and points no further apart than `every`."""
        return sorted({*range(0, self.length, every), *(begins for begins, _ in self.measured()), self.length})


class Stop(NamedTuple):
    at: Spot
    along: int
    stance: Stance  # Standing, Swimming or Climbing; whether to be Prone is the rules' business
    airborne: Spot | None = None  # where the allowance ran out, if that was in mid-leap: the owner may fall from there


def figure_at(table: Table, figure: Figure, route: Route, along: int) -> Figure:
    """The mover as others see it part-way along."""
    if along <= 0:
        return figure
    at, gait = route.point(along), route.inside(along) or route.inside(along - 1)
    if gait is Gait.CRAWL:
        return figure.moved(at, Stance.PRONE)
    if route.inside(along) is Gait.LEAP:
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
            if stance is Stance.CLIMBING and at[2] % INCH:
                lower = at[0], at[1], at[2] - at[2] % INCH
                if rounded := stance_at(table, figure, lower, crowd):
                    at, stance = lower, rounded
            if stance:
                return Stop(at, along, stance, airborne)
            if stretch.gait is Gait.LEAP and along == route.length and not stance_at(table, figure, at):
                airborne = at
            along = max(begins, along - 5)
    return Stop(route.start, 0, stance_at(table, figure, route.start) or Stance.STANDING, airborne)
