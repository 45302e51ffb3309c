"""Where a figure can go. Given the fog, a route keeps to seen squares, so that it betrays nothing."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from heapq import heappop, heappush

from tablewright.games.knights_and_rifles.maps.fog import Fog, seen_squares, squares_by
from tablewright.games.knights_and_rifles.maps.layout import Door, Map
from tablewright.games.knights_and_rifles.maps.squares import Cell, Scale
from tablewright.games.knights_and_rifles.maps.survey import Gait, Survey, surveyed

_ANY_DISTANCE = 10**9


def standable(board: Map, cell: Cell, gait: Gait = Gait.WALK) -> bool:
    return board.holds(cell) and board.ground[cell[1] * board.width + cell[0]] not in gait.value


def _search(
    survey: Survey, shut: int, scale: Scale, gait: Gait, start: Cell, metres: int, blocked: Collection[Cell], seen: int
) -> tuple[dict[Cell, int], dict[Cell, Cell]]:
    """The metres to each square, nearest first, and the square before it."""
    steps, costs, width = survey.steps[gait], (scale.straight, scale.diagonal), survey.width
    found: dict[Cell, int] = {}
    best, before, queue = {start: 0}, {}, [(0, start)]
    while queue:
        gone, cell = heappop(queue)
        if cell in found:
            continue
        found[cell] = gone
        if gone + costs[0] > metres:
            continue
        for to, diagonal, doors in steps[cell]:
            cost = gone + costs[diagonal]
            if cost >= best.get(to, metres + 1) or doors & shut or to in blocked:
                continue
            # A diagonal needs its corner seen as well, or its being refused would show what stands there.
            row, column = to[1] * width, to[0]
            if seen >> row + column & seen >> row + cell[0] & seen >> cell[1] * width + column & 1:
                best[to], before[to] = cost, cell
                heappush(queue, (cost, to))
    return found, before


_near = lru_cache(768)(_search)
_far = lru_cache(128)(_search)


def reach(
    board: Map, start: Cell, metres: int, blocked: Iterable[Cell] = (), fog: Fog | None = None, gait: Gait = Gait.WALK
) -> Mapping[Cell, int]:
    """The other squares within a move, nearest first. Outdoors, whoever can move at all can cross one edge."""
    if board.scale is Scale.OUTDOOR and metres > 0:
        metres = max(metres, board.scale.straight)
    (survey, shut, _), (x, y), span = surveyed(board), start, metres // board.scale.straight
    close = frozenset(cell for cell in blocked if -span <= cell[0] - x <= span and -span <= cell[1] - y <= span)
    seen = survey.everything if fog is None else seen_squares(board, fog)
    found = dict((_near if span <= 6 else _far)(survey, shut, board.scale, gait, start, metres, close, seen)[0])
    del found[start]
    return found


def dash(board: Map, start: Cell, metres: int, fog: Fog | None = None, gait: Gait = Gait.WALK) -> Mapping[Cell, int]:
    """The other squares within so many metres in a straight, unobstructed line."""
    (survey, shut, _), (x, y), width = surveyed(board), start, board.width
    clear, closed = survey.field(start, shut, gait), gait.value
    found = {
        (x + east, y + south): cost
        for cost, east, south in _disc(board.scale, min(metres, board.scale.diagonal * max(width, board.height)))
        if 0 <= x + east < width
        and y + south >= 0
        and clear >> (index := (y + south) * width + x + east) & 1
        and board.ground[index] not in closed
    }
    if fog is None or not (unseen := survey.everything & ~seen_squares(board, fog)):
        return found
    return {
        (column, row): cost
        for (column, row), cost in found.items()
        if not unseen >> min(y, row) * width + min(x, column) & _crossed(column - x, row - y, width)
    }


@lru_cache(4096)
def _crossed(east: int, south: int, width: int) -> int:
    """The squares that a straight line crosses or grazes, as bits from the top left corner of its box."""
    left, top, reach = min(0, east), min(0, south), abs(east) + abs(south)
    return sum(
        1 << (row - top) * width + column - left
        for row in range(top, top + abs(south) + 1)
        for column in range(left, left + abs(east) + 1)
        if 2 * abs(east * row - south * column) <= reach
    )


def beside_it(board: Map, cell: Cell, fog: Fog | None = None) -> list[Cell]:
    """The squares that are one straight step away on foot."""
    survey, shut, _ = surveyed(board)
    seen, width = survey.everything if fog is None else seen_squares(board, fog), board.width
    return [
        to
        for to, diagonal, doors in survey.on_foot[cell]
        if not diagonal and not doors & shut and seen >> to[1] * width + to[0] & seen >> cell[1] * width + cell[0] & 1
    ]


@lru_cache(64)
def _disc(scale: Scale, metres: int) -> list[tuple[int, int, int]]:
    span = range(-(metres // scale.straight), metres // scale.straight + 1)
    squares = ((scale.between((0, 0), (east, south)), east, south) for east in span for south in span)
    return sorted(square for square in squares if 0 < square[0] <= metres)


def path(
    board: Map, start: Cell, goal: Cell, blocked: Iterable[Cell] = (), fog: Fog | None = None, gait: Gait = Gait.WALK
) -> list[Cell]:
    """A shortest route, from the first step to the goal. Empty if there is none."""
    (survey, shut, _), obstacles = surveyed(board), frozenset(blocked)
    seen = survey.everything if fog is None else seen_squares(board, fog)
    # Most routes are nearly direct, and a search that stops there is much the quicker.
    for metres in (board.scale.between(start, goal) + 2 * board.scale.straight, _ANY_DISTANCE):
        before = _search(survey, shut, board.scale, gait, start, metres, obstacles, seen)[1]
        if goal in before:
            route = [goal]
            while before[route[-1]] != start:
                route.append(before[route[-1]])
            return route[::-1]
    return []


def toward(
    board: Map, start: Cell, goal: Cell, metres: int, blocked: Iterable[Cell] = (), fog: Fog | None = None
) -> Cell:
    """The square within a move that leaves least of the way to go, reckoning that unlocked doors can be opened."""
    return nearest_to(board, goal, [start, *reach(board, start, metres, blocked, fog)])


def nearest_to(board: Map, goal: Cell, choices: Iterable[Cell]) -> Cell:
    survey, _, barred = surveyed(board)
    left = _far(survey, barred, board.scale, Gait.WALK, goal, _ANY_DISTANCE, (), survey.everything)[0]
    return min(choices, key=lambda cell: (left.get(cell, _ANY_DISTANCE), board.scale.between(cell, goal)))


def free_near(board: Map, cell: Cell, taken: Iterable[Cell], count: int) -> list[Cell]:
    """Up to `count` empty squares, from `cell` outwards, in the same room for as long as it has space."""
    (survey, shut, _), used = surveyed(board), set(taken)
    free: dict[Cell, None] = {}
    for doors in (shut, 0):
        found = _far(survey, doors, board.scale, Gait.WALK, cell, _ANY_DISTANCE, (), survey.everything)[0]
        free.update((square, None) for square in found if square not in used and standable(board, square))
        if len(free) >= count:
            break
    return list(free)[:count]


def doors_at(board: Map, cell: Cell, secret: bool = False) -> list[Door]:
    """The doors within arm's reach. Secret ones are left out unless asked for."""
    return [door for door in board.doors if cell in squares_by(door.line) and (secret or not door.secret)]
