"""The bot's sense of direction: roughly how far each square inch of ground is from a goal, going round things."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import product
from math import dist, inf

from tablewright.games.drowned_earth.state import INCH, Spot
from tablewright.games.drowned_earth.terrain import Figure, Stance, Table, stance_at
from tablewright.games.drowned_earth.terrain.survey import survey

Square = tuple[int, int]
_STEPS = [(i, j, dist((0, 0), (i, j)) * INCH) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
_EFFORT = {Stance.STANDING: 1.0, Stance.SWIMMING: 1.5}
_OBSTACLE = 2.5


def _middle(square: Square) -> Spot:
    return square[0] * INCH + INCH // 2, square[1] * INCH + INCH // 2, 0


def _row(table: Table) -> int:
    """Maps are flat arrays, row by row, with a border that nothing enters."""
    return table.width // INCH + 3


@lru_cache(maxsize=256)
def _going(table: Table, radius: int, height: int) -> Sequence[float]:
    figure, index, row = Figure("", (0, 0, 0), radius, height), survey(table), _row(table)
    going = array("f", [inf]) * (row * (table.depth // INCH + 3))
    for square in product(range(row - 2), range(table.depth // INCH + 1)):
        x, y, _ = at = _middle(square)
        if stance := stance_at(table, figure, at):
            effort = _EFFORT[stance]
        else:
            under = [box.top for box in index.near(x, y, x, y, radius).solids if box.outside(x, y) <= radius * 0.6]
            effort = _OBSTACLE + (max(under, default=0) / INCH) ** 2 / 2
        going[(square[1] + 1) * row + square[0] + 1] = effort
    return going


@lru_cache(maxsize=1024)
def _lengths(table: Table, radius: int, height: int, goal: int) -> Sequence[float]:
    going, row = list(_going(table, radius, height)), _row(table)
    found, queue, steps = [inf] * len(going), [(0.0, goal)], [(j * row + i, step) for i, j, step in _STEPS]
    found[goal] = 0.0
    while queue:
        length, here = heappop(queue)
        for offset, step in steps if length == found[here] else ():
            there = here + offset
            if (further := length + step * going[there]) < found[there]:
                found[there] = further
                heappush(queue, (further, there))
    return array("f", found)


class Bearings:
    def __init__(self, table: Table, figure: Figure, goal: Spot) -> None:
        self.goal, self._table, self._row = goal, table, _row(table)
        # The index's own copy of the table is found without comparing pieces, and keeps no other copy alive.
        self._lengths = _lengths(survey(table).table, figure.radius, figure.height, self._cell(goal))

    def _cell(self, at: Spot) -> int:
        x, y = min(max(at[0], 0), self._table.width), min(max(at[1], 0), self._table.depth)
        return (y // INCH + 1) * self._row + x // INCH + 1

    def left(self, at: Spot) -> float:
        """Off the ground the map says little, so the straight line counts for as much."""
        return (self._lengths[self._cell(at)] + dist(at, self.goal)) / 2

    def ahead(self, at: Spot, reach: float) -> Spot:
        """Where following the map for `reach` leads."""
        here, row = self._cell(at), self._row
        while self._lengths[here]:
            _, offset, step = min((self._lengths[here + j * row + i], j * row + i, step) for i, j, step in _STEPS)
            if (reach := reach - step) < 0:
                break
            here += offset
        return _middle((here % row - 1, here // row - 1))
