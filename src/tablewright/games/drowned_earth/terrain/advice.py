"""How a table compares with the book's advice. It warns, and never refuses."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import product
from math import ceil, floor, hypot
from operator import or_

from tablewright.games.drowned_earth.terrain.pieces import INCH, Kind, Table
from tablewright.games.drowned_earth.terrain.survey import Box, survey

Squares = int  # a bit for each square inch, row by row
Lane = tuple[int, int, int, int]

EYE = 141  # a standing person's
TALL = 600
OPEN = 7  # the side, in inches, of the smallest open square that is too big
CORNER = 600


def squares(table: Table, boxes: Iterable[Box], margin: int = 0) -> Squares:
    """The square inches of the table whose middles lie under any of these."""
    found, columns, rows, across, grown = 0, table.width // INCH, table.depth // INCH, float(table.width), float(margin)
    for box in boxes:
        x, y, c, s, length, width = box.plan
        length, width = length + grown, width + grown
        deep = length * abs(s) + width * abs(c)
        north, south = floor(y - deep + 49.0) // INCH, floor(y + deep - 49.0) // INCH + 1
        if turned := c and s:
            # A row lies within two bands, which slant. Their middles and half widths are in squares.
            x, slant, other, one, two = x / 100.0 - 0.5, -s / c, c / s, length / abs(c) / 100.0, width / abs(s) / 100.0
        for j in range(north if north > 0 else 0, south if south < rows else rows):
            if turned:
                down = j + 0.5 - y / 100.0
                p, q = x + down * slant, x + down * other
                low, high = p - one if p - one > q - two else q - two, p + one if p + one < q + two else q + two
            elif span := box.clip(50.0, j * 100.0 + 50.0, across, 0.0, grown):
                low, high = span[0] * across / 100.0, span[1] * across / 100.0
            else:
                continue
            first, end = ceil(low) if low > 0.0 else 0, floor(high) + 1
            if end > columns:
                end = columns
            if first < end:
                found |= (1 << end) - (1 << first) << j * columns
    return found


def patch(table: Table, columns: range, rows: range) -> Squares:
    row = (1 << columns.stop) - (1 << columns.start)
    return sum(row << j * (table.width // INCH) for j in rows)


def share(table: Table, covered: Squares) -> float:
    return covered.bit_count() / ((table.width // INCH) * (table.depth // INCH))


def _bare(columns: int, covered: Squares) -> Squares:
    """The squares from which a whole patch runs east and south with none of it covered."""
    covered = reduce(or_, [covered >> n for n in range(OPEN)])
    return ~reduce(or_, [covered >> n * columns for n in range(OPEN)])


def open_patches(table: Table, cover: Callable[[], Squares]) -> Iterator[tuple[int, int]]:
    """The north-west squares of patches with nothing to hide behind. `cover` may grow meanwhile."""
    columns, rows = table.width // INCH, range(table.depth // INCH - OPEN + 1)
    column, corners = patch(table, range(1), rows), _bare(columns, cover())
    for i in range(columns - OPEN + 1):
        for j in rows if corners >> i & column else ():
            if corners >> j * columns + i & 1:
                yield i, j
                corners = _bare(columns, cover())


def at_eye_level(boxes: Iterable[Box]) -> list[Box]:
    return [box for box in boxes if box.bottom < EYE < box.top and box.kind.solid]


def _blocked(walls: list[Box], x: float, y: float, dx: float, dy: float) -> bool:
    """The wall that closes a line is put first, since it probably closes the next one too."""
    length = hypot(dx, dy)
    i, j = dx / length, dy / length
    offset = x * j - y * i
    for box in walls:
        u, v, span = box.disc
        if abs(u * j - v * i - offset) < span and box.clip(x, y, dx, dy):
            if box is not walls[0]:
                walls.remove(box)
                walls.insert(0, box)
            return True
    return False


def open_lanes(table: Table, walls: list[Box]) -> Iterator[Lane]:
    """The lines between opposite edges that no wall closes, of those every two inches and away from the corners.

    `walls` may grow meanwhile, and is put in another order.
    """
    xs, ys = (range(CORNER, side - CORNER + 1, 200) for side in (table.width, table.depth))
    width, depth = float(table.width), float(table.depth)
    for a, b in product(xs, xs):
        if not _blocked(walls, float(a), 0.0, float(b - a), depth):
            yield a, 0, b, table.depth
    for a, b in product(ys, ys):
        if not _blocked(walls, 0.0, float(a), width, float(b - a)):
            yield 0, a, table.width, b


def advice(table: Table) -> list[str]:
    boxes = survey(table).boxes
    standing = [box for box in boxes if not box.kind.flat]
    notes = []
    land = share(table, squares(table, (box for box in boxes if box.kind is not Kind.WATER), 50))
    if land < 1 / 3:
        notes.append(f"Terrain covers {land:.0%} of the table. Aim for a third to a half, or shooting will rule.")
    water = share(table, squares(table, (box for box in boxes if box.kind is Kind.WATER)))
    if water < 1 / 4:
        notes.append(f"Water covers {water:.0%} of the table. Aim for a quarter or more.")
    if bare := next(open_patches(table, lambda: squares(table, standing, 50)), None):
        x, y = (side + OPEN // 2 for side in bare)
        notes.append(f"The ground around {x} east, {y} south has no cover for more than 6 by 6.")
    if lane := next(open_lanes(table, at_eye_level(standing)), None):
        x, y, u, v = (value // INCH for value in lane)
        notes.append(f"A model at {x} east, {y} south sees clear across to {u} east, {v} south.")
    towers: list[Box] = []
    for box in standing:
        tall = box.kind.solid and box.scalable and box.top >= TALL
        if tall and all((box.x - other.x) ** 2 + (box.y - other.y) ** 2 > 800**2 for other in towers):
            towers.append(box)
    if 0 < len(towers) < 3:
        notes.append("One or two tall places will dominate the table. Have three or more, well apart, or none.")
    return notes
