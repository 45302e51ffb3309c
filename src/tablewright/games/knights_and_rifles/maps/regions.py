"""Sets of squares. One is a number's bits, row by row, so that a whole map is worked on at once."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, TypeAlias

from tablewright.games.knights_and_rifles.maps.squares import Cell

# So many metres, and the squares that are just that far.
Ring: TypeAlias = tuple[int, int]


def as_bits(cells: Iterable[Cell], width: int, height: int) -> int:
    squares = 0
    for x, y in cells:
        if 0 <= x < width and 0 <= y < height:
            squares |= 1 << y * width + x
    return squares


def as_cells(squares: int, width: int) -> list[Cell]:
    cells, index = [], -1
    for gap in bin(squares)[:1:-1].split("1")[:-1]:
        index += len(gap) + 1
        cells.append((index % width, index // width))
    return cells


class Region(Mapping[Cell, int]):
    """Squares and the metres to each, nearest first. None is listed or measured until that is asked for."""

    __slots__ = ("_metres", "_rings", "squares", "width")

    def __init__(self, squares: int, width: int, metres: Callable[[Cell], int], rings: Sequence[Ring] = ()) -> None:
        self.squares, self.width, self._metres, self._rings = squares, width, metres, rings

    def __contains__(self, cell: Any) -> bool:
        x, y = cell
        return bool(0 <= x < self.width and y >= 0 and self.squares >> y * self.width + x & 1)

    def __getitem__(self, cell: Cell) -> int:
        if cell not in self:
            raise KeyError(cell)
        return self._metres(cell)

    def __len__(self) -> int:
        return self.squares.bit_count()

    def __iter__(self) -> Iterator[Cell]:
        if not self._rings:
            yield from sorted(sorted(as_cells(self.squares, self.width)), key=self._metres)
        for _, ring in self._rings:
            yield from sorted(as_cells(ring & self.squares, self.width))

    def without(self, squares: int) -> "Region":
        shared = self.squares & squares
        return Region(self.squares ^ shared, self.width, self._metres, self._rings) if shared else self

    def any_square(self, rng: Random) -> tuple[Cell, int]:
        """One and its metres. Each is as likely as another."""
        higher = bin(self.squares).rsplit("1", 1 + int(rng.random() * self.squares.bit_count()))[0]
        y, x = divmod(self.squares.bit_length() + 1 - len(higher), self.width)
        return (x, y), self._metres((x, y))


def _ring_of(rings: Sequence[Ring], width: int, cell: Cell) -> int:
    square = 1 << cell[1] * width + cell[0]
    for metres, ring in rings:
        if ring & square:
            return metres
    raise KeyError(cell)


def in_rings(rings: Sequence[Ring], width: int) -> Region:
    squares = 0
    for _, ring in rings:
        squares |= ring
    return Region(squares, width, partial(_ring_of, rings, width), rings)


def measured(metres: Mapping[Cell, int], width: int, height: int) -> Region:
    return Region(as_bits(metres, width, height), width, metres.__getitem__)
