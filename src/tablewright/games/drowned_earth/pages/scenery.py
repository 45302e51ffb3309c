"""The terrain from above. Height shows three ways: paler tops, longer shadows, and a figure on each floor."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from tablewright.games.drowned_earth.terrain import Kind, Piece, Table, inches
from tablewright.games.drowned_earth.terrain.survey import Box, survey

SUN = 0.16, 0.21  # how far a shadow falls, for each unit of height
Point = tuple[float, float]


class Shape(NamedTuple):
    piece: Piece
    classes: str
    shadow: str
    label: Point | None
    leaves: list[tuple[int, int, int]]

    @property
    def title(self) -> str:
        piece = self.piece
        raised = f"from {inches(piece.bottom)}″ to " if piece.bottom else ""
        return piece.kind.noun.capitalize() + ("" if piece.kind.flat else f", {raised}{inches(piece.top)}″ high")


def points(corners: Iterable[Point]) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in corners)


def _hull(cloud: list[Point]) -> list[Point]:
    hull: list[Point] = []
    for ordered in (sorted(cloud), sorted(cloud, reverse=True)):
        half: list[Point] = []
        for x, y in ordered:
            while len(half) > 1:
                (a, b), (c, d) = half[-2:]
                if (c - a) * (y - b) > (d - b) * (x - a):
                    break
                half.pop()
            half.append((x, y))
        hull += half[:-1]
    return hull


def _shadow(box: Box) -> str:
    return points(_hull([(x + z * SUN[0], y + z * SUN[1]) for x, y in box.corners() for z in (box.bottom, box.top)]))


def _leaves(box: Box) -> list[tuple[int, int, int]]:
    """Circles that fill the piece, in its own coordinates."""
    columns, rows = (min(8, ceil(half / 42)) for half in (box.half_length, box.half_width))
    across, down = 2 * box.half_length / columns, 2 * box.half_width / rows
    return [
        (
            round((i + 0.5) * across - box.half_length + (j * 17 + box.x) % 23 - 11),
            round((j + 0.5) * down - box.half_width + (i * 29 + box.y) % 23 - 11),
            round(min(across, down) * (0.55 + (i * 7 + j * 3 + box.x) % 5 / 20)),
        )
        for i in range(columns)
        for j in range(rows)
    ]


def _label(table: Table, box: Box) -> Point | None:
    """Somewhere on the top that nothing higher hides."""
    if not box.kind.solid or min(box.half_length, box.half_width) < 54:
        return None
    for i, j in ((0, 0), (0.6, 0.6), (-0.6, 0.6), (0.6, -0.6), (-0.6, -0.6)):
        x, y = box.world(i * box.half_length, j * box.half_width)
        near = (index := survey(table)).listed(index.within(x, y, x, y, 60))
        if not any(other.top > box.top and other.outside(x, y) < 40 for other in near):
            return x, y
    return None


def values(table: Table) -> dict[str, object]:
    shapes = []
    pairs = zip(table.pieces, survey(table).boxes, strict=True)
    for piece, box in sorted(pairs, key=lambda pair: (pair[0].top, pair[0].kind is not Kind.FLOOR)):
        storey = " above-first" if piece.bottom > 450 else " above-ground" if piece.bottom > 150 else ""
        shapes.append(
            Shape(
                piece,
                f"{piece.kind} h{min(6, round(piece.top / 100))}{storey}",
                "" if piece.kind.flat else _shadow(box),
                _label(table, box),
                _leaves(box) if piece.kind is Kind.FOLIAGE else [],
            )
        )
    water = [shape for shape in shapes if shape.piece.kind is Kind.WATER]
    rough = [shape for shape in shapes if shape.piece.kind is Kind.ROUGH]
    standing = [shape for shape in shapes if not shape.piece.kind.flat]
    return {"table": table, "water": water, "rough": rough, "standing": standing, "inches": inches}
