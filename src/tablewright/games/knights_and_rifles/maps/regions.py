"""Sets of squares. One is a number's bits, row by row, so that a whole map is worked on at once."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from random import Random
from typing import Any, TypeAlias

from tablewright.games.knights_and_rifles.maps.squares import Cell

# By metres, nearest first, the squares that are just that far.
Rings: TypeAlias = dict[int, int]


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
    """Squares and the metres to each, nearest first. None is listed or measured until that is asked for.

    `metres` is either a function that measures a square, or the rings that the squares lie in.
    """

    __slots__ = ("_metres", "squares", "width")

    def __init__(self, squares: int, width: int, metres: Callable[[Cell], int] | Rings) -> None:
        self.squares, self.width, self._metres = squares, width, metres

    def __contains__(self, cell: Any) -> bool:
        x, y = cell
        return bool(0 <= x < self.width and y >= 0 and self.squares >> y * self.width + x & 1)

    def __getitem__(self, cell: Cell) -> int:
        if cell not in self:
            raise KeyError(cell)
        return self._measure(cell)

    def __len__(self) -> int:
        return self.squares.bit_count()

    def __iter__(self) -> Iterator[Cell]:
        if isinstance(self._metres, dict):
            for ring in self._metres.values():
                yield from sorted(as_cells(ring & self.squares, self.width))
        else:
            yield from sorted(sorted(as_cells(self.squares, self.width)), key=self._metres)

    def _measure(self, cell: Cell) -> int:
        if not isinstance(self._metres, dict):
            return self._metres(cell)
        square = 1 << cell[1] * self.width + cell[0]
        for metres, ring in self._metres.items():
            if ring & square:
                return metres
        raise KeyError(cell)

    def without(self, squares: int) -> "Region":
        shared = self.squares & squares
        return Region(self.squares ^ shared, self.width, self._metres) if shared else self

    def any_square(self, rng: Random) -> tuple[Cell, int]:
        """One and its metres. Each is as likely as another."""
        digits, count = bin(self.squares), self.squares.bit_count()
        higher = count - 1 - int(rng.random() * count)
        # Strike out so many of the highest bits, and take the next.
        place = len(digits) - 1 - digits.replace("1", "0", higher).index("1")
        cell = place % self.width, place // self.width
        return cell, self._measure(cell)


def in_rings(rings: Rings, width: int) -> Region:
    return Region(sum(rings.values()), width, rings)


def measured(metres: Mapping[Cell, int], width: int, height: int) -> Region:
    return Region(as_bits(metres, width, height), width, metres.__getitem__)
