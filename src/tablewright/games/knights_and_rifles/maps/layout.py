"""A map as it is stored. It is frozen, so that whatever is worked out from it can be kept."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import Any, ClassVar

from msgspec.structs import replace

from tablewright.engine.log import Fixed
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.caching import kept
from tablewright.games.knights_and_rifles.maps.squares import UNIT, Cell, Line, Scale, beside, square_name

MOST_SQUARES, MOST_WALLS, MOST_DOORS, MOST_LABELS = 150, 8000, 500, 200


class Ground(StrEnum):
    """Each is written as one letter of `Map.ground`."""

    FLOOR = "."
    BOARDS = "_"
    CARPET = "+"
    GRASS = ","
    ROAD = "="
    RUBBLE = ":"
    TREES = "t"
    WATER = "~"
    PIT = "x"
    FURNITURE = "o"
    SOLID = "#"
    UNSEEN = "?"

    @property
    def word(self) -> str:
        return self.name.lower()


class Barrier(StrEnum):
    WALL = "wall"
    WINDOW = "window"  # stops people, not sight
    LOW = "low wall"  # likewise, and can be flown over
    CURTAIN = "curtain"  # stops sight, not people


class Wall(Fixed, frozen=True, array_like=True):
    line: Line
    kind: Barrier = Barrier.WALL


class DoorState(StrEnum):
    OPEN = "open"
    SHUT = "shut"
    LOCKED = "locked"


class Door(Fixed, frozen=True):
    """`security` is what breaking in must beat. A secret door passes for a wall."""

    line: Line
    state: DoorState = DoorState.SHUT
    secret: bool = False
    security: int = 9
    title: str = ""

    @property
    def middle(self) -> tuple[int, int]:
        return (self.line[0] + self.line[2]) // 2, (self.line[1] + self.line[3]) // 2

    @property
    def id(self) -> str:
        # Numbering doors would show how many there are to find.
        return "door-{}-{}".format(*self.middle)

    @property
    def name(self) -> str:
        x, y = self.middle
        return self.title or f"the door at {square_name((max(x - 1, 0) // UNIT, max(y - 1, 0) // UNIT))}"


class Label(Fixed, frozen=True, array_like=True):
    cell: Cell
    text: str


class Map(Fixed, frozen=True, cache_hash=True, dict=True):
    """`ground` has a letter for each square, row by row. `picture` is the id of an upload, stretched over the grid."""

    name: str
    width: int
    height: int
    ground: str
    scale: Scale = Scale.INDOOR
    walls: tuple[Wall, ...] = ()
    doors: tuple[Door, ...] = ()
    labels: tuple[Label, ...] = ()
    picture: str = ""
    # `survey` keeps here what it has worked out.
    surveyed: ClassVar[Any] = None

    def __post_init__(self) -> None:
        if not (0 < self.width <= MOST_SQUARES and 0 < self.height <= MOST_SQUARES):
            raise Illegal(f"A map has 1 to {MOST_SQUARES} squares each way, not {self.width} by {self.height}.")
        if len(self.ground) != self.width * self.height:
            raise Illegal(f"The ground of a map of {self.width} by {self.height} has {len(self.ground)} squares.")

    @property
    def bounds(self) -> tuple[tuple[int, int], tuple[int, int]]:
        return (0, self.width - 1), (0, self.height - 1)

    @kept
    def spans(self) -> Sequence[Sequence[int]]:
        """`spans[east][south]` are the metres to a square so far off, either way."""
        return _spans(self.scale, self.width, self.height)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def ground_at(self, cell: Cell) -> Ground:
        return Ground(self.ground[cell[1] * self.width + cell[0]])

    def door(self, door_id: str) -> Door:
        for door in self.doors:
            if door.id == door_id:
                return door
        raise Illegal("There is no such door.")


@lru_cache(8)
def _spans(scale: Scale, width: int, height: int) -> list[list[int]]:
    columns = [[scale.between((0, 0), (east, south)) for south in range(height)] for east in range(width)]
    columns = [column + column[:0:-1] for column in columns]
    return columns + columns[:0:-1]


def blank(name: str, width: int, height: int, scale: Scale = Scale.INDOOR, ground: Ground = Ground.FLOOR) -> Map:
    return Map(name, width, height, ground.value * (width * height), scale)


def with_door(board: Map, door_id: str, state: DoorState | None = None, secret: bool | None = None) -> Map:
    """A door that stands open is no secret."""
    old = board.door(door_id)
    state = state or old.state
    new = replace(old, state=state, secret=state is not DoorState.OPEN and (old.secret if secret is None else secret))
    return replace(board, doors=tuple(new if door is old else door for door in board.doors))


def pieces(line: Line) -> Iterator[Line]:
    """A line in lengths of a square at most. Those along the grid are cut where they cross it."""
    x1, y1, x2, y2 = line
    if x1 == x2 or y1 == y2:
        low, high = sorted((y1, y2) if x1 == x2 else (x1, x2))
        for start, end in pairwise([low, *range(low // UNIT * UNIT + UNIT, high, UNIT), high]):
            yield (x1, start, x1, end) if x1 == x2 else (start, y1, end, y1)
        return
    count = -(-max(abs(x2 - x1), abs(y2 - y1)) // UNIT)
    points = [(x1 + (x2 - x1) * n // count, y1 + (y2 - y1) * n // count) for n in range(count + 1)]
    for one, other in pairwise(points):
        yield (*min(one, other), *max(one, other))


def tidied(walls: Iterable[Wall]) -> tuple[Wall, ...]:
    """Walls in their one stored form, which shows nothing of how they were drawn or where a secret door joins them.

    Those along the grid are joined end to end. Slanting ones are in short pieces, so that a part of one can be shown
    without moving it.
    """
    runs: defaultdict[tuple[Barrier, bool, int], list[tuple[int, int]]] = defaultdict(list)
    found: set[Wall] = set()
    for wall in walls:
        x1, y1, x2, y2 = wall.line
        for piece in [wall.line] if x1 == x2 or y1 == y2 else pieces(wall.line):
            x1, y1, x2, y2 = piece
            if x1 != x2 and y1 != y2:
                found.add(Wall(piece, wall.kind))
            elif y1 != y2:
                runs[wall.kind, True, x1].append((min(y1, y2), max(y1, y2)))
            elif x1 != x2:
                runs[wall.kind, False, y1].append((min(x1, x2), max(x1, x2)))
    for (kind, upright, at), spans in runs.items():
        joined: list[list[int]] = []
        for start, end in sorted(spans):
            if joined and start <= joined[-1][1]:
                joined[-1][1] = max(joined[-1][1], end)
            else:
                joined.append([start, end])
        found.update(Wall((at, start, at, end) if upright else (start, at, end, at), kind) for start, end in joined)
    if len(found) > MOST_WALLS:
        raise Illegal(f"A map holds {MOST_WALLS:,} lengths of wall at most, and this has {len(found):,}.")
    return tuple(sorted(found, key=lambda wall: (wall.line, wall.kind)))


def squares_by(line: Line) -> frozenset[Cell]:
    return frozenset(cell for piece in pieces(line) for cell in beside(piece))
