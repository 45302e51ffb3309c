"""The bot's sense of direction: roughly how far each square inch of ground is from a goal, going round things."""

from functools import lru_cache
from heapq import heappop, heappush
from math import dist

from tablewright.games.drowned_earth.state import INCH, Spot
from tablewright.games.drowned_earth.terrain import Figure, Stance, Table, stance_at, surface_below

Square = tuple[int, int]
_STEPS = [(i, j, dist((0, 0), (i, j)) * INCH) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
_EFFORT = {Stance.STANDING: 1.0, Stance.SWIMMING: 1.5}
_OBSTACLE = 2.5


def _square(at: Spot) -> Square:
    return at[0] // INCH, at[1] // INCH


def _middle(square: Square) -> Spot:
    return square[0] * INCH + INCH // 2, square[1] * INCH + INCH // 2, 0


@lru_cache(maxsize=16)
def _going(table: Table, radius: int, height: int) -> dict[Square, float]:
    figure = Figure("", (0, 0, 0), radius, height)
    squares = [(x, y) for x in range(table.width // INCH + 1) for y in range(table.depth // INCH + 1)]

    def effort(at: Spot) -> float:
        if stance := stance_at(table, figure, at):
            return _EFFORT[stance]
        x, y, sky = at[0], at[1], table.bounds[2][1]
        tallest = max(surface_below(table, (x + i * radius // 2, y + j * radius // 2, sky)) for i, j, _ in _STEPS)
        return _OBSTACLE + (tallest / INCH) ** 2 / 2

    return {square: effort(_middle(square)) for square in squares}


@lru_cache(maxsize=64)
def _lengths(table: Table, radius: int, height: int, goal: Square) -> dict[Square, float]:
    going, found, queue = _going(table, radius, height), {goal: 0.0}, [(0.0, goal)]
    while queue:
        length, (x, y) = heappop(queue)
        if length > found[x, y]:
            continue
        for i, j, step in _STEPS:
            if (effort := going.get(there := (x + i, y + j))) and length + step * effort < found.get(there, 1e9):
                found[there] = length + step * effort
                heappush(queue, (found[there], there))
    return found


class Bearings:
    def __init__(self, table: Table, figure: Figure, goal: Spot) -> None:
        self.goal, self.lengths = goal, _lengths(table, figure.radius, figure.height, _square(goal))

    def left(self, at: Spot) -> float:
        """Off the ground the map says little, so the straight line counts for as much."""
        straight = dist(at, self.goal)
        return (self.lengths.get(_square(at), straight) + straight) / 2

    def ahead(self, at: Spot, reach: float) -> Spot:
        """Where following the map for `reach` leads."""
        x, y = _square(at)
        while (x, y) != _square(self.goal):
            _, i, j, step = min((self.lengths.get((x + i, y + j), 1e9), i, j, step) for i, j, step in _STEPS)
            if (reach := reach - step) < 0:
                break
            x, y = x + i, y + j
        return _middle((x, y))
