"""The index of a table's pieces, built once for each table."""

from functools import lru_cache
from math import cos, radians, sin, sqrt

from tablewright.games.drowned_earth.terrain.pieces import Kind, Piece, Table

CELL = 50
Span = tuple[float, float]


def heading(turn: int) -> tuple[float, float]:
    """The unit vector of a turn. Quarter turns are exact, so that turning a table changes no measurement."""
    quarters, rest = divmod(turn % 360, 90)
    x, y = cos(radians(rest)), sin(radians(rest))
    for _ in range(quarters):
        x, y = -y, x
    return x, y


class Box:
    """A piece, prepared for measuring. A `margin` grows it on every side."""

    __slots__ = ("bottom", "cos", "half_length", "half_width", "kind", "scalable", "sin", "top", "x", "y")

    def __init__(self, piece: Piece) -> None:
        self.kind, self.x, self.y, self.top, self.bottom = piece.kind, piece.x, piece.y, piece.top, piece.bottom
        self.half_length, self.half_width = piece.length / 2, piece.width / 2
        self.cos, self.sin = heading(piece.turn)
        self.scalable = piece.kind is not Kind.IMPASSABLE

    def outside(self, x: float, y: float) -> float:
        """The least margin that takes in the point; negative inside."""
        x -= self.x
        y -= self.y
        along = abs(x * self.cos + y * self.sin) - self.half_length
        across = abs(y * self.cos - x * self.sin) - self.half_width
        return along if along > across else across

    def clip(self, x: float, y: float, dx: float, dy: float, margin: float = 0) -> Span | None:
        """The values of t for which (x, y) + t (dx, dy) is inside, if any of them lie between 0 and 1."""
        x -= self.x
        y -= self.y
        c, s = self.cos, self.sin
        enter, leave = -1e9, 1e9
        start, speed, half = x * c + y * s, dx * c + dy * s, self.half_length + margin
        if speed > 1e-9:
            enter, leave = (-half - start) / speed, (half - start) / speed
        elif speed < -1e-9:
            enter, leave = (half - start) / speed, (-half - start) / speed
        elif abs(start) >= half - 1e-6:
            return None
        if enter >= 1 or leave <= 0:
            return None
        start, speed, half = y * c - x * s, dy * c - dx * s, self.half_width + margin
        if speed > 1e-9:
            first, last = (-half - start) / speed, (half - start) / speed
        elif speed < -1e-9:
            first, last = (half - start) / speed, (-half - start) / speed
        elif abs(start) >= half - 1e-6:
            return None
        else:
            return enter, leave
        if first > enter:
            enter = first
        if last < leave:
            leave = last
        return (enter, leave) if enter < leave - 1e-9 and enter < 1 and leave > 0 else None

    def world(self, along: float, across: float) -> tuple[float, float]:
        return self.x + along * self.cos - across * self.sin, self.y + along * self.sin + across * self.cos

    def corners(self, margin: float = 0) -> list[tuple[float, float]]:
        along, across = self.half_length + margin, self.half_width + margin
        return [self.world(i * along, j * across) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]

    def nearest(self, x: float, y: float, margin: float = 0) -> tuple[float, float]:
        """The point inside that is nearest to (x, y)."""
        x -= self.x
        y -= self.y
        along, across = max(0, self.half_length + margin), max(0, self.half_width + margin)
        return self.world(
            max(-along, min(along, x * self.cos + y * self.sin)), max(-across, min(across, y * self.cos - x * self.sin))
        )

    def beside(self, x: float, y: float, margin: float) -> list[tuple[float, float]]:
        """For each of the four faces, the point `margin` out from it that is nearest to (x, y)."""
        x -= self.x
        y -= self.y
        along = max(-self.half_length, min(self.half_length, x * self.cos + y * self.sin))
        across = max(-self.half_width, min(self.half_width, y * self.cos - x * self.sin))
        ends = [self.world(side * (self.half_length + margin), across) for side in (-1, 1)]
        return ends + [self.world(along, side * (self.half_width + margin)) for side in (-1, 1)]


def clip_circle(x: float, y: float, dx: float, dy: float, radius: float) -> Span | None:
    """Like `Box.clip`, for a circle about the origin."""
    square, toward, beyond = dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - radius * radius
    if square < 1e-9:
        return (-1e9, 1e9) if beyond < 0 else None
    discriminant = toward * toward - square * beyond
    if discriminant <= 1e-6 * square:
        return None
    root = sqrt(discriminant)
    enter, leave = (-toward - root) / square, (-toward + root) / square
    return (enter, leave) if enter < 1 and leave > 0 else None


class Nearby:
    """Some of a table's pieces, sorted by what they do."""

    __slots__ = ("foliage", "rough", "solids", "water")

    def __init__(self, boxes: list[Box]) -> None:
        self.solids: list[Box] = []
        self.foliage: list[Box] = []
        self.rough: list[Box] = []
        self.water: list[Box] = []
        lists = {Kind.FOLIAGE: self.foliage, Kind.ROUGH: self.rough, Kind.WATER: self.water}
        for box in boxes:
            lists.get(box.kind, self.solids).append(box)


class Survey:
    """Finds the pieces near a rectangle by intersecting four bit sets, one for each of its sides."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.boxes = [Box(piece) for piece in table.pieces]
        self._last = max(table.width, table.depth) // CELL
        self._begun = [[0] * (self._last + 1) for _ in "xy"]
        self._unfinished = [[0] * (self._last + 1) for _ in "xy"]
        self._found: dict[int, Nearby] = {}
        for number, box in enumerate(self.boxes):
            for axis, values in enumerate(zip(*box.corners(), strict=True)):
                self._begun[axis][self._cell(min(values))] |= 1 << number
                self._unfinished[axis][self._cell(max(values))] |= 1 << number
        for begun, unfinished in zip(self._begun, self._unfinished, strict=True):
            for cell in range(self._last):
                begun[cell + 1] |= begun[cell]
                unfinished[-cell - 2] |= unfinished[-cell - 1]

    def _cell(self, value: float) -> int:
        cell = int(value) // CELL
        return 0 if cell < 0 else cell if cell < self._last else self._last

    def near(self, x0: float, y0: float, x1: float, y1: float, margin: float = 0) -> Nearby:
        """At least the pieces that, grown by `margin`, meet the rectangle with these opposite corners."""
        if x0 > x1:
            x0, x1 = x1, x0
        if y0 > y1:
            y0, y1 = y1, y0
        margin = margin * 1.42 + 2  # a grown corner reaches further than a grown side
        cell, begun, unfinished = self._cell, self._begun, self._unfinished
        bits = begun[0][cell(x1 + margin)] & unfinished[0][cell(x0 - margin)]
        bits &= begun[1][cell(y1 + margin)] & unfinished[1][cell(y0 - margin)]
        found = self._found.get(bits)
        if found is None:
            if len(self._found) > 8000:
                self._found.clear()
            boxes, rest = [], bits
            while rest:
                lowest = rest & -rest
                boxes.append(self.boxes[lowest.bit_length() - 1])
                rest ^= lowest
            found = self._found[bits] = Nearby(boxes)
        return found


_built = lru_cache(maxsize=32)(Survey)
_recent: dict[int, tuple[Table, Survey]] = {}


def survey(table: Table) -> Survey:
    """A copy of a table shares its index, and is compared with it piece by piece only the first time."""
    known = _recent.get(id(table))
    if known is None:
        if len(_recent) >= 64:
            _recent.clear()
        known = _recent[id(table)] = table, _built(table)  # holding the table keeps its id from being reused
    return known[1]
