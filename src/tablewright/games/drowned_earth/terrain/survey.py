"""The index of a table's pieces, built once for each table."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from math import cos, floor, hypot, radians, sin, sqrt
from operator import add, or_, sub

from msgspec import Struct

from tablewright.games.drowned_earth.terrain.pieces import Kind, Piece, Table

CELL = 25
_TABLES = 64  # how many indexes a busy server keeps
_KEPT = 1500  # how many answers all of them together remember
Span = tuple[float, float]
Axis = tuple[list[int], list[int]]
# A rectangle: its middle, the unit vector of its length, and half its length and width.
Plan = tuple[float, float, float, float, float, float]
_NOUNS = {kind: kind.noun for kind in Kind}
_IMPASSABLE = Kind.IMPASSABLE


@cache
def heading(turn: int) -> tuple[float, float]:
    """The unit vector of a turn. Quarter turns are exact, so that turning a table changes no measurement."""
    quarters, rest = divmod(turn % 360, 90)
    x, y = cos(radians(rest)), sin(radians(rest))
    for _ in range(quarters):
        x, y = -y, x
    return x, y


def _held(value: float, most: float) -> float:
    return 0.0 if most < 0.0 else most if value > most else -most if value < -most else value


def plan_of(piece: Piece) -> Plan:
    c, s = heading(piece.turn)
    return float(piece.x), float(piece.y), c, s, piece.length / 2, piece.width / 2


class Box(Struct, eq=False, gc=False):
    """A piece, prepared for measuring. A `margin` grows it on every side."""

    plan: Plan
    disc: tuple[float, float, float]  # its middle, and the `span` from there to a corner
    span: float
    half_length: float
    half_width: float
    kind: Kind
    x: int
    y: int
    top: int
    bottom: int
    angle: float
    scalable: bool
    bit: int = 0  # its own in the sets of a `Survey`

    @property
    def noun(self) -> str:
        return _NOUNS[self.kind]

    def outside(self, x: float, y: float) -> float:
        """The least margin that takes in the point; negative inside."""
        u, v, c, s, length, width = self.plan
        u, v = x - u, y - v
        along, across = abs(u * c + v * s) - length, abs(v * c - u * s) - width
        return along if along > across else across

    def clip(self, x: float, y: float, dx: float, dy: float, margin: float = 0.0) -> Span | None:
        """The values of t for which (x, y) + t (dx, dy) is inside, if any of them lie between 0 and 1."""
        u, v, c, s, length, width = self.plan
        u, v = x - u, y - v
        start, speed = u * c + v * s, dx * c + dy * s
        if margin:
            length, width = length + margin, width + margin
        if speed > 1e-9:
            enter, leave = (-length - start) / speed, (length - start) / speed
        elif speed < -1e-9:
            enter, leave = (length - start) / speed, (-length - start) / speed
        elif abs(start) >= length - 1e-6:
            return None
        else:
            enter, leave = -1e9, 1e9
        if enter >= 1.0 or leave <= 0.0:
            return None
        start, speed = v * c - u * s, dy * c - dx * s
        if speed < -1e-9:
            width = -width
        elif speed <= 1e-9:
            return (enter, leave) if abs(start) < width - 1e-6 else None
        if (first := (-width - start) / speed) > enter:
            if first >= 1.0 or first >= leave:
                return None
            enter = first
        if (last := (width - start) / speed) < leave:
            leave = last
        return (enter, leave) if enter < leave - 1e-9 and leave > 0.0 else None

    def world(self, along: float, across: float) -> tuple[float, float]:
        x, y, c, s, _, _ = self.plan
        return x + along * c - across * s, y + along * s + across * c

    def corners(self, margin: float = 0) -> list[tuple[float, float]]:
        x, y, c, s, length, width = self.plan
        i, j, p, q = (length + margin) * c, (length + margin) * s, (width + margin) * -s, (width + margin) * c
        return [(x - i - p, y - j - q), (x + i - p, y + j - q), (x + i + p, y + j + q), (x - i + p, y - j + q)]

    def reach(self, margin: float = 0.0) -> tuple[float, float]:
        """How far it spreads from its middle, along x and along y."""
        _, _, c, s, length, width = self.plan
        c, s, length, width = abs(c), abs(s), length + margin, width + margin
        return length * c + width * s, length * s + width * c

    def nearest(self, x: float, y: float, margin: float = 0) -> tuple[float, float]:
        """The point inside that is nearest to (x, y)."""
        u, v, c, s, length, width = self.plan
        x, y = x - u, y - v
        along, across = _held(x * c + y * s, length + margin), _held(y * c - x * s, width + margin)
        return u + along * c - across * s, v + along * s + across * c

    def beside(self, x: float, y: float, margin: float) -> list[tuple[float, float]]:
        """For each of the four faces, the point `margin` out from it that is nearest to (x, y)."""
        u, v, c, s, length, width = self.plan
        x, y = x - u, y - v
        along, across = _held(x * c + y * s, length), _held(y * c - x * s, width)
        length, width, world = length + margin, width + margin, self.world
        return [world(-length, across), world(length, across), world(along, -width), world(along, width)]


def box_of(piece: Piece) -> Box:
    x, y, _, _, length, width = plan = plan_of(piece)
    span, kind = hypot(length, width), piece.kind
    return Box(
        plan,
        (x, y, span),
        span,
        length,
        width,
        kind,
        piece.x,
        piece.y,
        piece.top,
        piece.bottom,
        radians(piece.turn),
        kind is not _IMPASSABLE,
    )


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


class Nearby(Struct, gc=False):
    """Some of a table's pieces, sorted by what they do."""

    solids: Sequence[Box]
    rough: Sequence[Box]
    water: Sequence[Box]


def _sets(places: list[float], bits: list[int], cells: int) -> list[int]:
    """For each cell, the pieces whose place is in it."""
    sets, last = [0] * cells, cells - 1
    for place, bit in zip(places, bits, strict=True):
        cell = floor(place) // CELL
        sets[0 if cell < 0 else cell if cell < last else last] |= bit
    return sets


def _axis(middles: Sequence[float], spreads: Sequence[float], bits: list[int], cells: int) -> Axis:
    """For each cell, the set of pieces that have begun by it, and the set that have not ended before it."""
    begun, ended = (
        _sets(list(map(sub, middles, spreads)), bits, cells),
        _sets(list(map(add, middles, spreads)), bits, cells),
    )
    return list(accumulate(begun, or_)), list(accumulate(reversed(ended), or_))[::-1]


_kept: list[dict[int, Nearby]] = []  # for each answer that is remembered, where


class Survey:
    """Finds the pieces in a region by intersecting bit sets, one for each of its sides."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.boxes = boxes = list(map(box_of, table.pieces))
        self._side = side = max(table.width, table.depth)
        cells, bits, rows = side // CELL + 1, [1 << number for number in range(len(boxes))], []
        kinds, tops, bottoms = dict.fromkeys(Kind, 0), defaultdict[float, int](int), defaultdict[float, int](int)
        for box, bit in zip(boxes, bits, strict=True):
            box.bit, (x, y, c, s, length, width) = bit, box.plan
            # The diagonals are at half scale.
            p, q, c, s = abs(c + s) * 0.5, abs(c - s) * 0.5, abs(c), abs(s)
            rows.append(
                (
                    x,
                    length * c + width * s,
                    y,
                    length * s + width * c,
                    (x + y) * 0.5,
                    length * p + width * q,
                    (x - y + side) * 0.5,
                    length * q + width * p,
                )
            )
            kinds[box.kind] |= bit
            tops[box.top] |= bit
            bottoms[box.bottom] |= bit
        columns = list(zip(*rows, strict=True)) or [()] * 8
        axes = [_axis(columns[n], columns[n + 1], bits, cells) for n in (0, 2, 4, 6)]
        (self._west, self._east), (self._north, self._south), self._rising, self._falling = axes
        self._last, self._tops, self._bottoms = cells - 1, sorted(map(float, tops)), sorted(map(float, bottoms))
        self._above = list(accumulate(map(tops.__getitem__, reversed(self._tops)), or_, initial=0))[::-1]
        self._below = list(accumulate(map(bottoms.__getitem__, self._bottoms), or_, initial=0))
        self.foliage, self.rough, self.water = kinds[Kind.FOLIAGE], kinds[Kind.ROUGH], kinds[Kind.WATER]
        self.solid = sum(bits for kind, bits in kinds.items() if kind.solid)
        self.grounded = self.solid & bottoms[0]
        self._physical = self.solid | self.rough | self.water
        self._found: dict[int, Nearby] = {}

    def within(self, x0: float, y0: float, x1: float, y1: float, margin: float = 0) -> int:
        """At least the pieces that come within `margin` of the rectangle with these opposite corners."""
        if x0 > x1:
            x0, x1 = x1, x0
        if y0 > y1:
            y0, y1 = y1, y0
        left, right = floor(x0 - margin) // CELL, floor(x1 + margin) // CELL
        upper, lower, last = floor(y0 - margin) // CELL, floor(y1 + margin) // CELL, self._last
        return (
            self._west[0 if right < 0 else right if right < last else last]
            & self._east[0 if left < 0 else left if left < last else last]
            & self._north[0 if lower < 0 else lower if lower < last else last]
            & self._south[0 if upper < 0 else upper if upper < last else last]
        )

    def along(self, x0: float, y0: float, x1: float, y1: float, margin: float) -> int:
        """At least the pieces that come within `margin` of the line between two points."""
        if (x0 < x1) == (y0 < y1):
            (begun, unfinished), one, other = self._falling, x0 - y0 + self._side, x1 - y1 + self._side
        else:
            (begun, unfinished), one, other = self._rising, x0 + y0, x1 + y1
        if one > other:
            one, other = other, one
        low, high = floor(one - 1.42 * margin) // (2 * CELL), floor(other + 1.42 * margin) // (2 * CELL)
        found = self.within(x0, y0, x1, y1, margin)
        return found & begun[high] & unfinished[low] if low >= 0 and high <= self._last else found

    def reaching(self, low: float, high: float) -> int:
        """The pieces with a top above `low` and a bottom below `high`."""
        return self._above[bisect_right(self._tops, low)] & self._below[bisect_left(self._bottoms, high)]

    def listed(self, bits: int) -> list[Box]:
        found, boxes = [], self.boxes
        while bits:
            found.append(box := boxes[bits.bit_length() - 1])
            bits ^= box.bit
        found.reverse()
        return found

    def _sorted(self, bits: int) -> Nearby:
        solids = bits & self.solid
        if solids and solids != bits:
            # The same few areas of ground come up with many sets of solids.
            ground = self._found.get(bits ^ solids) or self._keep(bits ^ solids)
            return Nearby(self.listed(solids), ground.rough, ground.water)
        if solids:
            return Nearby(self.listed(solids), (), ())
        return Nearby((), self.listed(bits & self.rough) or (), self.listed(bits & self.water) or ())

    def _keep(self, bits: int) -> Nearby:
        if len(_kept) > _KEPT:
            for found in _kept:
                found.clear()
            _kept.clear()
        _kept.append(self._found)
        near = self._found[bits] = self._sorted(bits)
        return near

    def nearby(self, bits: int) -> Nearby:
        return self._found.get(bits := bits & self._physical) or self._sorted(bits)

    def near(self, x0: float, y0: float, x1: float, y1: float, margin: float = 0) -> Nearby:
        """At least the pieces that meet the rectangle when grown by `margin`, which takes a corner further."""
        return self.nearby(self.within(x0, y0, x1, y1, margin * 1.42 + 2))

    def at(self, x: int, y: int, margin: int = 0) -> Nearby:
        """Like `near`, for a point."""
        reach = margin * 10 // 7 + 3
        west, east, north, south = x - reach, x + reach, y - reach, y + reach
        if west < 0 or north < 0 or east > self._side or south > self._side:
            bits = self.within(x, y, x, y, reach)
        else:
            bits = self._west[east // CELL] & self._east[west // CELL] & self._north[south // CELL]
            bits &= self._south[north // CELL]
        return self._found.get(bits := bits & self._physical) or self._keep(bits)


_built = lru_cache(maxsize=_TABLES)(Survey)
_recent: dict[int, tuple[Table, Survey]] = {}
_latest = Table(), Survey(Table())


def survey(table: Table) -> Survey:
    """A copy of a table shares its index, and is compared with it piece by piece only the first time."""
    global _latest
    if table is _latest[0]:
        return _latest[1]
    known = _recent.get(id(table))
    if known is None:
        if len(_recent) >= _TABLES:
            _recent.clear()
        known = _recent[id(table)] = table, _built(table)  # holding the table keeps its id from being reused
    _latest = known
    return known[1]
