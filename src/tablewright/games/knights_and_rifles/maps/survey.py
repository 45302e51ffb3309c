"""What is worked out from a map's walls and ground, once, and shared by every copy of it whichever doors are open."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import TypeAlias, TypeVar

from msgspec import Struct

from tablewright.games.knights_and_rifles.maps.layout import Barrier, DoorState, Ground, Map, Wall, pieces, squares_by
from tablewright.games.knights_and_rifles.maps.regions import Region, as_bits, as_cells
from tablewright.games.knights_and_rifles.maps.shadows import Light, box
from tablewright.games.knights_and_rifles.maps.squares import AROUND, UNIT, Cell, Line, centre, touches

T = TypeVar("T")
_MOST_KEPT, _MOST_SQUARES_KEPT = 2048, 2_000_000
# Some squares while every door is open, and for each door that matters its bit and the squares that it leaves.
Doored: TypeAlias = tuple[int, Sequence[tuple[int, int]]]
# Walls with their boxes, and squares with whether a line that grazes one is stopped.
_Obstacles: TypeAlias = tuple[list[tuple[Line, Line]], list[tuple[int, int, bool]]]
_SHELTERING, _HARD = Ground.TREES + Ground.RUBBLE, Ground.SOLID + Ground.FURNITURE
_LOW = (Barrier.LOW, Barrier.WINDOW)


class Gait(StrEnum):
    """Each has the ground that it cannot enter."""

    WALK = "#?ox~"
    SWIM = "#?ox"
    FLY = "#?"


WALK, SWIM, FLY = Gait


class Survey:
    def __init__(self, width: int, height: int, ground: str, walls: Sequence[Wall], doors: Sequence[Line]) -> None:
        self.width, self.height, self.ground, self.walls, self.doors = width, height, ground, walls, doors
        self.everything = (1 << width * height) - 1
        self.first_column = self.everything // ((1 << width) - 1)
        self._grounds: dict[str, int] = {}
        self.solid = self.squares_of(Ground.SOLID)
        self.charted = self.open_to(Ground.UNSEEN)
        self._steps: dict[Gait, list[Doored]] = {}
        self._in_the_way: dict[Gait | None, _Obstacles] = {}
        self._fields: dict[tuple[Cell, Gait | None], Doored] = {}
        # What `routes` has worked out.
        self.vicinities: dict[object, tuple[int, int]] = {}
        self.regions: dict[object, Region] = {}

    def keep(self, shelf: dict[object, T], key: object, found: T) -> T:
        """The larger the map, the fewer are kept."""
        if len(shelf) * self.width * self.height >= _MOST_SQUARES_KEPT or len(shelf) >= 2 * _MOST_KEPT:
            shelf.clear()
        shelf[key] = found
        return found

    def doors_among(self, squares: int) -> int:
        """A bit for each door that touches any of them."""
        doors = 0
        for door, touched in self._door_squares:
            if touched & squares:
                doors |= door
        return doors

    @cached_property
    def _door_squares(self) -> list[tuple[int, int]]:
        return [(1 << n, as_bits(_touched(line), self.width, self.height)) for n, line in enumerate(self.doors)]

    @cached_property
    def low_walls(self) -> dict[Cell, tuple[Wall, ...]]:
        """The low walls and windows that may touch each square."""
        found: dict[Cell, tuple[Wall, ...]] = {}
        for wall in self.walls:
            for cell in set(_touched(wall.line)) if wall.kind in _LOW else ():
                found[cell] = *found.get(cell, ()), wall
        return found

    @cached_property
    def doors_by(self) -> dict[Cell, tuple[int, ...]]:
        """The numbers of the doors within reach of each square."""
        found: dict[Cell, tuple[int, ...]] = {}
        for number, line in enumerate(self.doors):
            for cell in squares_by(line):
                found[cell] = *found.get(cell, ()), number
        return found

    def squares_of(self, grounds: str) -> int:
        if (found := self._grounds.get(grounds)) is None:
            found = self._grounds[grounds] = int("".join("01"[each in grounds] for each in self.ground[::-1]), 2)
        return found

    def open_to(self, closed: str) -> int:
        return self.everything ^ self.squares_of(closed)

    def before(self, squares: int, east: int, south: int) -> int:
        """The squares from which such a step leads onto one of `squares`."""
        if east:
            squares = (squares & ~self.first_column) >> 1 if east > 0 else squares << 1 & ~self.first_column
        return self.everything & (squares >> south * self.width if south >= 0 else squares << self.width)

    @cached_property
    def sheltered(self) -> int:
        """The only squares that may have cover."""
        squares = self.squares_of(_SHELTERING) | as_bits(self.low_walls, self.width, self.height)
        for way in AROUND:
            squares |= self.before(self.squares_of(Ground.FURNITURE), *way)
        return squares

    @cached_property
    def furniture_by(self) -> dict[Cell, list[Cell]]:
        """The furniture beside each square that has any."""
        found: dict[Cell, list[Cell]] = {}
        for x, y in as_cells(self.squares_of(Ground.FURNITURE), self.width):
            for east, south in AROUND:
                found.setdefault((x + east, y + south), []).append((x, y))
        return found

    def steps(self, gait: Gait) -> list[Doored]:
        """For each of the ways `AROUND`, the squares from which that step can be taken."""
        if gait not in self._steps:
            kinds = stopping(gait)
            walled = self._stopped_by(wall.line for wall in self.walls if wall.kind in kinds)
            self._steps[gait] = [
                (self._over_ground(gait, *AROUND[way]) & ~walled[way], self._through_doors[way]) for way in range(8)
            ]
        return self._steps[gait]

    def _over_ground(self, gait: Gait, east: int, south: int) -> int:
        squares = self.before(self.open_to(gait), east, south)
        if east and south:
            corners = self.open_to(Ground.SOLID if gait is FLY else _HARD)
            squares &= self.before(corners, east, 0) & self.before(corners, 0, south)
        return squares

    @cached_property
    def _through_doors(self) -> list[list[tuple[int, int]]]:
        stopped = [self._stopped_by([line]) for line in self.doors]
        return [[(1 << number, ~each[way]) for number, each in enumerate(stopped) if each[way]] for way in range(8)]

    def _stopped_by(self, lines: Iterable[Line]) -> list[int]:
        stopped, width = [0] * 8, self.width
        for x1, y1, x2, y2 in lines:
            left, top = x1 // UNIT, y1 // UNIT
            for way, x, y in _steps_across((x1 % UNIT, y1 % UNIT, x2 - left * UNIT, y2 - top * UNIT)):
                if 0 <= left + x < width and 0 <= top + y < self.height:
                    stopped[way] |= 1 << (top + y) * width + left + x
        return stopped

    def field(self, origin: Cell, shut: int, gait: Gait | None = None) -> int:
        """The squares in sight of `origin`, or with a gait those that it can reach in a straight line."""
        if (found := self._fields.get((origin, gait))) is None:
            if len(self._fields) >= _MOST_KEPT:
                self._fields.clear()
            found = self._fields[origin, gait] = self._cast(origin, gait)
        squares, doors = found
        for door, unshaded in doors:
            if shut & door:
                squares &= unshaded
        return squares

    def _obstacles(self, gait: Gait | None) -> _Obstacles:
        if gait not in self._in_the_way:
            kinds = (Barrier.WALL, Barrier.CURTAIN) if gait is None else stopping(gait)
            screens = as_cells(self.squares_of(gait or Ground.SOLID + Ground.TREES), self.width)
            self._in_the_way[gait] = (
                [(wall.line, box(wall.line)) for wall in self.walls if wall.kind in kinds],
                [(x, y, self.ground[y * self.width + x] in _HARD) for x, y in screens],
            )
        return self._in_the_way[gait]

    def _cast(self, origin: Cell, gait: Gait | None) -> Doored:
        (x, y), light, (walls, screens) = centre(origin), Light(self.width, self.height, origin), self._obstacles(gait)
        gaps = sorted(
            [(max(left - x, x - right, top - y, y - bottom), line) for line, (left, top, right, bottom) in walls]
        )
        light.behind_lines([line for _, line in gaps])
        column, row = origin
        for _, cell, hard in sorted([(abs(i - column) + abs(j - row), (i, j), hard) for i, j, hard in screens]):
            light.behind_square(cell, hard)
        squares, doors = light.squares, []
        for index, line in enumerate(self.doors):
            if (unshaded := light.less(line)) is not None:
                doors.append((1 << index, unshaded))
        return squares, tuple(doors)


def stopping(gait: Gait) -> tuple[Barrier, ...]:
    return (Barrier.WALL, Barrier.WINDOW) if gait is Gait.FLY else (Barrier.WALL, Barrier.WINDOW, Barrier.LOW)


@lru_cache(256)
def _steps_across(line: Line) -> list[tuple[int, int, int]]:
    """Each step that touches a line: its place in `AROUND`, and the square that it starts from."""
    cells = set(_touched(line))
    return [
        (way, x, y)
        for way, (east, south) in enumerate(AROUND)
        for x, y in cells | {(x - east, y - south) for x, y in cells}
        if touches((*centre((x, y)), *centre((x + east, y + south))), line)
    ]


def _touched(line: Line) -> Iterator[Cell]:
    """Every square that a line may touch, some more than once."""
    for x1, y1, x2, y2 in pieces(line):
        for x in range((min(x1, x2) - 1) // UNIT, max(x1, x2) // UNIT + 1):
            for y in range((min(y1, y2) - 1) // UNIT, max(y1, y2) // UNIT + 1):
                yield x, y


class Views(dict[Cell, int]):
    """The squares in sight of each square, while just these doors are shut."""

    def __init__(self, survey: Survey, shut: int) -> None:
        self.survey, self.shut = survey, shut

    def __missing__(self, cell: Cell) -> int:
        if len(self) >= _MOST_KEPT // 8:
            self.clear()
        squares = self[cell] = self.survey.field(cell, self.shut)
        return squares


class Surveyed(Struct, frozen=True):
    """`shut` has a bit for each door that is not open, and `barred` for each that is locked or secret."""

    survey: Survey
    shut: int
    barred: int
    views: Views


_survey, _views = lru_cache(24)(Survey), lru_cache(32)(Views)


def surveyed(board: Map) -> Surveyed:
    found: Surveyed | None = board.surveyed
    if found is None:
        doors = board.doors
        survey = _survey(board.width, board.height, board.ground, board.walls, tuple(door.line for door in doors))
        shut = sum(1 << n for n, door in enumerate(doors) if door.state is not DoorState.OPEN)
        barred = sum(1 << n for n, door in enumerate(doors) if door.state is DoorState.LOCKED or door.secret)
        found = board.__dict__["surveyed"] = Surveyed(survey, shut, barred, _views(survey, shut))
    return found
