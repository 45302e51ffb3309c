"""The GM's changes to a map. Each gives a new one."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist, hypot

from msgspec.structs import replace

from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.maps.layout import (
    MOST_DOORS,
    MOST_LABELS,
    Barrier,
    Door,
    Ground,
    Label,
    Map,
    Wall,
    pieces,
    tidied,
)
from tablewright.games.knights_and_rifles.maps.squares import UNIT, Cell, Line

# Lines this close, in hundredths of a square, are taken to lie on each other.
_ON_THE_LINE = 4


def lines_through(corners: Sequence[Sequence[int]]) -> list[Line]:
    lines = [(a[0] * UNIT, a[1] * UNIT, b[0] * UNIT, b[1] * UNIT) for a, b in pairwise(corners) if a != b]
    if not lines:
        raise Illegal("A line needs two different corners.")
    return lines


def _along(line: Line, point: Sequence[int]) -> float:
    """How far along a line a point is: 0 at its start and 1 at its end."""
    dx, dy = line[2] - line[0], line[3] - line[1]
    return ((point[0] - line[0]) * dx + (point[1] - line[1]) * dy) / (dx * dx + dy * dy)


def _overlap(one: Line, other: Line) -> bool:
    # Measured from the longer, since a short line's direction is too rough.
    short, long = sorted((one, other), key=lambda line: dist(line[:2], line[2:]))
    (x1, y1, x2, y2), ends = long, (short[:2], short[2:])
    if any(abs((x - x1) * (y2 - y1) - (y - y1) * (x2 - x1)) > _ON_THE_LINE * hypot(x2 - x1, y2 - y1) for x, y in ends):
        return False
    first, last = sorted(_along(long, end) for end in ends)
    return first < 1 and last > 0 and first != last


def _without(line: Line, gap: Line) -> list[Line]:
    if not _overlap(line, gap):
        return [line]
    opens, closes = sorted((gap[:2], gap[2:]), key=lambda end: _along(line, end))
    before = [(*line[:2], *opens)] if _along(line, opens) > 0 else []
    return before + ([(*closes, *line[2:])] if _along(line, closes) < 1 else [])


def with_gaps(board: Map, gaps: Iterable[Line]) -> Map:
    """Without the walls and doors that lie along these lines."""
    walls, doors = list(board.walls), board.doors
    for gap in gaps:
        left, right = min(gap[::2]) - _ON_THE_LINE, max(gap[::2]) + _ON_THE_LINE
        kept = []
        for wall in walls:
            x1, _, x2, _ = wall.line
            if (x1 < left and x2 < left) or (x1 > right and x2 > right):
                kept.append(wall)
            else:
                kept += [Wall(part, wall.kind) for part in _without(wall.line, gap)]
        walls, doors = kept, tuple(door for door in doors if not _overlap(door.line, gap))
    return replace(board, walls=tidied(walls), doors=doors)


def with_walls(board: Map, lines: Sequence[Line], kind: Barrier) -> Map:
    board = with_gaps(board, lines)
    return replace(board, walls=tidied([*board.walls, *(Wall(line, kind) for line in lines)]))


def with_new_door(board: Map, door: Door) -> Map:
    """A door drawn along a wall makes its own gap."""
    board = with_gaps(board, [door.line])
    if len(board.doors) >= MOST_DOORS:
        raise Illegal(f"A map holds {MOST_DOORS} doors at most.")
    return replace(board, doors=(*(other for other in board.doors if other.id != door.id), door))


def erased(board: Map, one: Sequence[int], other: Sequence[int]) -> Map:
    """Without the walls, doors and labels between two corners, which may lie on one grid line."""
    (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))

    def stays(line: Line) -> bool:
        x, y = line[0] + line[2], line[1] + line[3]
        return not (2 * UNIT * left <= x <= 2 * UNIT * right and 2 * UNIT * top <= y <= 2 * UNIT * bottom)

    return replace(
        board,
        walls=tidied(Wall(piece, wall.kind) for wall in board.walls for piece in pieces(wall.line) if stays(piece)),
        doors=tuple(door for door in board.doors if stays(door.line)),
        labels=tuple(it for it in board.labels if not (left <= it.cell[0] < right and top <= it.cell[1] < bottom)),
    )


def block(one: Sequence[int], other: Sequence[int]) -> list[Cell]:
    """The squares of the rectangle with these two in opposite corners."""
    (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def painted(board: Map, cells: Iterable[Cell], ground: Ground) -> Map:
    letters = list(board.ground)
    for x, y in cells:
        letters[y * board.width + x] = ground.value
    return replace(board, ground="".join(letters))


def with_label(board: Map, cell: Cell, text: str) -> Map:
    """No text takes the square's label away."""
    others = tuple(label for label in board.labels if label.cell != cell)
    if text and len(others) >= MOST_LABELS:
        raise Illegal(f"A map holds {MOST_LABELS} labels at most.")
    return replace(board, labels=(*others, Label(cell, text)) if text else others)
