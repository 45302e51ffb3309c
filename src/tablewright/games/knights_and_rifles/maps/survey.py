"""What is worked out from a map's walls and ground, once, and shared by every copy of it whichever doors are open."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from tablewright.games.knights_and_rifles.maps.layout import Barrier, DoorState, Ground, Map, Wall, pieces
from tablewright.games.knights_and_rifles.maps.shadows import Light, as_bits
from tablewright.games.knights_and_rifles.maps.squares import AROUND, UNIT, Cell, Line, centre, touches

_MOST_KEPT = 4096
# Where it leads, whether it is diagonal, and a bit for each door on the way.
Step: TypeAlias = tuple[Cell, bool, int]


class Gait(Enum):
    """Each has the ground that it cannot enter."""

    WALK = "#?ox~"
    SWIM = "#?ox"
    FLY = "#?"


class Survey:
    def __init__(self, width: int, height: int, ground: str, walls: Sequence[Wall], doors: Sequence[Line]) -> None:
        self.width, self.height, self.ground, self.walls, self.doors = width, height, ground, walls, doors
        self.everything = (1 << width * height) - 1
        self.solid = as_bits(self.squares_of(Ground.SOLID), width, height)
        self.charted = self.everything & ~as_bits(self.squares_of(Ground.UNSEEN), width, height)
        self.near: defaultdict[Cell, set[Wall]] = defaultdict(set)
        for wall in walls:
            for x1, y1, x2, y2 in pieces(wall.line):
                for x in range((min(x1, x2) - 1) // UNIT, max(x1, x2) // UNIT + 1):
                    for y in range((min(y1, y2) - 1) // UNIT, max(y1, y2) // UNIT + 1):
                        self.near[x, y].add(wall)
        self.steps = {gait: _Steps(self, gait) for gait in Gait}
        self.on_foot = self.steps[Gait.WALK]
        self._screens = self.squares_of(Ground.SOLID + Ground.TREES)
        self._fields: dict[tuple[Cell, Gait | None], tuple[int, list[tuple[int, int]]]] = {}

    def squares_of(self, grounds: str) -> list[Cell]:
        return [(n % self.width, n // self.width) for n, letter in enumerate(self.ground) if letter in grounds]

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

    def _cast(self, origin: Cell, gait: Gait | None) -> tuple[int, list[tuple[int, int]]]:
        (x, y), light = centre(origin), Light(self.width, self.height, origin)

        def gap(line: Line) -> int:
            x1, y1, x2, y2 = line
            return max(min(x1, x2) - x, x - max(x1, x2), min(y1, y2) - y, y - max(y1, y2))

        kinds = (Barrier.WALL, Barrier.CURTAIN) if gait is None else stopping(gait)
        light.behind_lines(sorted((wall.line for wall in self.walls if wall.kind in kinds), key=gap))
        screens = self._screens if gait is None else self.steps[gait].closed
        for cell in sorted(screens, key=lambda cell: abs(cell[0] - origin[0]) + abs(cell[1] - origin[1])):
            light.behind_square(cell, self.ground[cell[1] * self.width + cell[0]] in Ground.SOLID + Ground.FURNITURE)
        squares, doors = light.squares, []
        for index, line in enumerate(self.doors):
            if (unshaded := light.less(line)) is not None:
                doors.append((1 << index, unshaded))
        return squares, doors


def stopping(gait: Gait) -> tuple[Barrier, ...]:
    return (Barrier.WALL, Barrier.WINDOW) if gait is Gait.FLY else (Barrier.WALL, Barrier.WINDOW, Barrier.LOW)


class _Steps(dict[Cell, list[Step]]):
    """The steps from each square, found when they are first asked for."""

    def __init__(self, survey: Survey, gait: Gait) -> None:
        self.survey, self.gait = survey, gait
        self.closed = survey.squares_of(gait.value)

    def __missing__(self, cell: Cell) -> list[Step]:
        survey, (x, y), steps = self.survey, cell, []
        width, ground, kinds = survey.width, survey.ground, stopping(self.gait)
        cornered = Ground.SOLID.value if self.gait is Gait.FLY else Ground.SOLID + Ground.FURNITURE
        cx, cy = centre(cell)
        around = [
            (1 << index, door)
            for index, door in enumerate(survey.doors)
            if min(door[::2]) - UNIT <= cx <= max(door[::2]) + UNIT
            and min(door[1::2]) - UNIT <= cy <= max(door[1::2]) + UNIT
        ]
        for east, south in AROUND:
            to = tx, ty = x + east, y + south
            if not (0 <= tx < width and 0 <= ty < survey.height) or ground[ty * width + tx] in self.gait.value:
                continue
            if east and south and (ground[y * width + tx] in cornered or ground[ty * width + x] in cornered):
                continue
            line = (cx, cy, *centre(to))
            walls = (wall for square in (cell, to) for wall in survey.near.get(square, ()))
            if not any(wall.kind in kinds and touches(line, wall.line) for wall in walls):
                steps.append((to, bool(east and south), sum(bit for bit, door in around if touches(line, door))))
        self[cell] = steps
        return steps


class Surveyed(NamedTuple):
    """`shut` has a bit for each door that is not open, and `barred` for each that is locked or secret."""

    survey: Survey
    shut: int
    barred: int


_survey = lru_cache(64)(Survey)


def surveyed(board: Map) -> Surveyed:
    found: Surveyed | None = board.__dict__.get("surveyed")
    if found is None:
        doors = board.doors
        found = board.__dict__["surveyed"] = Surveyed(
            _survey(board.width, board.height, board.ground, board.walls, tuple(door.line for door in doors)),
            sum(1 << n for n, door in enumerate(doors) if door.state is not DoorState.OPEN),
            sum(1 << n for n, door in enumerate(doors) if door.state is DoorState.LOCKED or door.secret),
        )
    return found
