"""How a table compares with the book's advice. It warns, and never refuses."""

from collections.abc import Iterable, Iterator
from itertools import product, repeat
from math import ceil, floor

from tablewright.games.drowned_earth.terrain.pieces import INCH, Kind, Table
from tablewright.games.drowned_earth.terrain.survey import Box, survey

Square = tuple[int, int]
Lane = tuple[int, int, int, int]

EYE = 141  # a standing person's
TALL = 600
OPEN = 7  # the side, in inches, of the smallest open square that is too big
CORNER = 600


def squares(table: Table, boxes: Iterable[Box], margin: int = 0) -> set[Square]:
    """The square inches of the table whose middles lie under any of these."""
    found: set[Square] = set()
    for box in boxes:
        deep = box.reach(margin)[1]
        rows = range(max(0, int(box.y - deep) // INCH), min(table.depth // INCH, int(box.y + deep) // INCH + 1))
        for j in rows:
            if span := box.clip(50, j * INCH + 50, table.width, 0, margin):
                first, last = ceil(span[0] * table.width / INCH), floor(span[1] * table.width / INCH)
                found.update(zip(range(max(first, 0), min(last + 1, table.width // INCH)), repeat(j)))
    return found


def share(table: Table, covered: set[Square]) -> float:
    return len(covered) / ((table.width // INCH) * (table.depth // INCH))


def open_patches(table: Table, cover: set[Square]) -> Iterator[Square]:
    """The north-west squares of patches with nothing to hide behind. `cover` may grow meanwhile."""
    for i, j in product(range(table.width // INCH - OPEN + 1), range(table.depth // INCH - OPEN + 1)):
        if cover.isdisjoint(product(range(i, i + OPEN), range(j, j + OPEN))):
            yield i, j


def lanes(table: Table) -> list[Lane]:
    """Lines between opposite edges, every two inches and away from the corners."""
    xs, ys = (range(CORNER, side - CORNER + 1, 200) for side in (table.width, table.depth))
    return [(a, 0, b, table.depth) for a, b in product(xs, xs)] + [(0, a, table.width, b) for a, b in product(ys, ys)]


def blocks(box: Box, lane: Lane) -> bool:
    x, y, u, v = lane
    return box.kind.solid and box.bottom < EYE < box.top and box.clip(x, y, u - x, v - y) is not None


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
    if patch := next(open_patches(table, squares(table, standing, 50)), None):
        x, y = (side + OPEN // 2 for side in patch)
        notes.append(f"The ground around {x} east, {y} south has no cover for more than 6 by 6.")
    walls = [box for box in standing if box.kind.solid and box.bottom < EYE < box.top]
    if lane := next((lane for lane in lanes(table) if not any(blocks(box, lane) for box in walls)), None):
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
