"""The grid: squares, their scales, and the eight ways to face."""

from enum import IntEnum, StrEnum
from functools import cached_property
from string import ascii_uppercase
from typing import TypeAlias

Cell: TypeAlias = tuple[int, int]
# Walls are placed in hundredths of a square, from the map's top left corner.
Line: TypeAlias = tuple[int, int, int, int]
UNIT = 100
HALF = UNIT // 2


class Scale(StrEnum):
    INDOOR = "indoor"
    OUTDOOR = "outdoor"
    SAIL = "sail"
    NAVAL = "naval"
    MISSILE = "missile"
    SPACE = "space"

    @cached_property
    def steps(self) -> tuple[int, int]:
        """The metres that a step takes over an edge, and over a corner."""
        return _STEPS[self]

    @cached_property
    def straight(self) -> int:
        return self.steps[0]

    @cached_property
    def diagonal(self) -> int:
        return self.steps[1]

    @property
    def square(self) -> str:
        return f"{self.straight // 1000} km" if self.straight >= 1000 else f"{self.straight} m"

    def between(self, one: Cell, other: Cell) -> int:
        """The metres of the direct route."""
        straight, diagonal = self.steps
        across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
        if across < down:
            return across * diagonal + (down - across) * straight
        return down * diagonal + (across - down) * straight


_STEPS = {
    Scale.INDOOR: (2, 3),
    Scale.OUTDOOR: (10, 15),
    Scale.SAIL: (50, 70),
    Scale.NAVAL: (200, 300),
    Scale.MISSILE: (5_000, 7_000),
    Scale.SPACE: (20_000, 30_000),
}
AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class Arc(StrEnum):
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"


class Facing(IntEnum):
    """Towards an edge or a corner. Each is 45° clockwise of the last."""

    NORTH = 0
    NORTH_EAST = 1
    EAST = 2
    SOUTH_EAST = 3
    SOUTH = 4
    SOUTH_WEST = 5
    WEST = 6
    NORTH_WEST = 7

    @property
    def word(self) -> str:
        return self.name.lower().replace("_", "-")

    def ahead(self, cell: Cell, squares: int = 1) -> Cell:
        return cell[0] + AROUND[self][0] * squares, cell[1] + AROUND[self][1] * squares

    def degrees_to(self, other: "Facing") -> int:
        return 45 * min((self - other) % 8, (other - self) % 8)

    def arc(self, own: Cell, other: Cell) -> Arc:
        """A square on the 45° line is only half within it, so it counts as side."""
        (x, y), (east, south) = AROUND[self], (other[0] - own[0], other[1] - own[1])
        along, across = east * x + south * y, abs(east * y - south * x)
        return Arc.FRONT if along > across else Arc.REAR if -along > across else Arc.SIDE


def bearing(start: Cell, goal: Cell) -> Facing:
    east, south = goal[0] - start[0], goal[1] - start[1]
    return max(Facing, key=lambda way: (east * AROUND[way][0] + south * AROUND[way][1]) * (70 if way % 2 else 99))


def centre(cell: Cell) -> tuple[int, int]:
    return cell[0] * UNIT + HALF, cell[1] * UNIT + HALF


def column_name(column: int) -> str:
    return (column_name(column // 26 - 1) if column >= 26 else "") + ascii_uppercase[column % 26]


def square_name(cell: Cell) -> str:
    return f"{column_name(cell[0])}{cell[1] + 1}"


def touches(one: Line, other: Line) -> bool:
    """Whether two lines share a point. Their ends count."""
    ax, ay, bx, by = one
    cx, cy, dx, dy = other
    if min(ax, bx) > max(cx, dx) or max(ax, bx) < min(cx, dx) or min(ay, by) > max(cy, dy) or max(ay, by) < min(cy, dy):
        return False
    return ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) * ((bx - ax) * (dy - ay) - (by - ay) * (dx - ax)) <= 0 and (
        (dx - cx) * (ay - cy) - (dy - cy) * (ax - cx)
    ) * ((dx - cx) * (by - cy) - (dy - cy) * (bx - cx)) <= 0


def beside(line: Line) -> list[Cell]:
    """The squares with the nearest centres on either side of a short line. Some may be off the map."""
    x1, y1, x2, y2 = line
    return [(x, y) for y in _span(y1, y2, x1 == x2) for x in _span(x1, x2, y1 == y2)]


def _span(one: int, other: int, along: bool) -> range:
    low, high = sorted((one, other))
    if along:
        return range(low // UNIT, (high - 1) // UNIT + 1)
    return range((low - HALF - 1) // UNIT, (high + HALF) // UNIT + 1)
