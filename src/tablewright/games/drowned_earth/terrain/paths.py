"""A declared path, as stretches of each kind of movement, and where a model stops on it."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from tablewright.engine.log import Fixed
from tablewright.games.drowned_earth.terrain.footing import stance_at, whole_inch
from tablewright.games.drowned_earth.terrain.pieces import (
    CLIMBING,
    NOBODY,
    PRONE,
    STANDING,
    Crowd,
    Figure,
    Spot,
    Stance,
    Table,
)


class Gait(StrEnum):
    NORMAL = "normal"
    CRAWL = "crawl"
    SWIM = "swim"
    LEAP = "leap"
    CLIMB = "climb"


NORMAL, CRAWL, SWIM, LEAP, CLIMB = Gait
DYNAMIC = frozenset((LEAP, CLIMB))
RESTRICTED = frozenset((CRAWL, SWIM))


class Stretch(Fixed, frozen=True, gc=False):
    gait: Gait
    start: Spot
    end: Spot
    length: int

    def point(self, along: float) -> Spot:
        if along == self.length or not self.length:
            return self.end
        share = along / self.length
        (x, y, z), (u, v, w) = self.start, self.end
        return round(x + (u - x) * share), round(y + (v - y) * share), z if z == w else round(z + (w - z) * share)


class Route(Fixed, frozen=True, gc=False):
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
        for stretch in self.stretches:  # noqa: SIM110 (a generator costs more than the test)
            if stretch.gait in RESTRICTED:
                return True
        return False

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

    @property
    def flight(self) -> list[Spot]:
        """Where Dynamic Movement first begins and where it last ends, if it does."""
        found = [stretch for stretch in self.stretches if stretch.gait in DYNAMIC]
        return [found[0].start, found[-1].end] if found else []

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

    def points(self, alongs: Sequence[int]) -> dict[int, Spot]:
        """The `point` for each of several distances, which are in order and on the route."""
        found, stretches, begins, ends = {}, iter(self.stretches), 0, 0
        stretch = None
        for along in alongs:
            while along > ends:
                stretch = next(stretches)
                begins, ends = ends, ends + stretch.length
            found[along] = stretch.point(along - begins) if stretch else self.start
        return found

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
        bends = [length := 0]
        for stretch in self.stretches:
            bends.append(length := length + stretch.length)
        return [*range(0, length, every), length] if len(bends) < 3 else sorted({*bends, *range(0, length, every)})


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
    if (gait or route.inside(along - 1)) is CRAWL:
        return figure.moved(at, PRONE)
    if gait is LEAP or gait is NORMAL:
        return figure.moved(at, STANDING)
    return figure.moved(at, stance_at(table, figure, at) or STANDING)


def stop(table: Table, figure: Figure, route: Route, allowance: int, crowd: Crowd = NOBODY) -> Stop:
    """Go `allowance` along the route, then back up to the last spot where the model may rest."""
    begins = route.length
    along, airborne = max(0, min(allowance, begins)), None
    for stretch in reversed(route.stretches):
        begins -= stretch.length
        while along > begins:
            at = stretch.point(along - begins)
            if stretch.gait is LEAP and along < begins + stretch.length:
                if along == allowance:
                    airborne = at
                along = begins
                break
            stance = stance_at(table, figure, at, crowd)
            if stance is CLIMBING:
                at = whole_inch(table, figure, at, crowd)
                stance = stance_at(table, figure, at, crowd)
            if stance:
                return Stop(at, along, stance, airborne)
            if stretch.gait is LEAP and along == route.length and not stance_at(table, figure, at):
                airborne = at
            along = max(begins, along - 5)
    return Stop(route.start, 0, stance_at(table, figure, route.start) or STANDING, airborne)
