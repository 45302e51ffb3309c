"""Where a figure can go. Given the fog, a route keeps to seen squares, so that it betrays nothing."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache, partial

from tablewright.games.knights_and_rifles.maps.fog import Fog, seen_squares
from tablewright.games.knights_and_rifles.maps.layout import Door, Map
from tablewright.games.knights_and_rifles.maps.regions import Region, Ring, as_bits, as_cells, in_rings
from tablewright.games.knights_and_rifles.maps.squares import AROUND, Cell, Scale
from tablewright.games.knights_and_rifles.maps.survey import WALK, Gait, Survey, surveyed

_ANY_DISTANCE = 10**9
_OUTDOOR = Scale.OUTDOOR
# Places in `AROUND`, in the order in which a route prefers to have come: diagonals first.
_RETRACING = (3, 1, 5, 7, 2, 4, 0, 6)


def standable(board: Map, cell: Cell, gait: Gait = WALK) -> bool:
    return board.holds(cell) and board.ground[cell[1] * board.width + cell[0]] not in gait


@lru_cache(64)
def _exits(survey: Survey, shut: int, gait: Gait, seen: int) -> list[int]:
    """For each of the ways `AROUND`, the squares from which that step can be taken."""
    found, onto = [], {(0, 0): seen} | {way: survey.before(seen, *way) for way in AROUND}
    for (east, south), (squares, doors) in zip(AROUND, survey.steps(gait), strict=True):
        for door, unbarred in doors:
            if shut & door:
                squares &= unbarred
        # A diagonal needs its corners seen as well, or its being refused would show what stands there.
        found.append(squares & onto[east, south] & onto[east, 0] & onto[0, south])
    return found


def _exits_of(board: Map, fog: Fog | None, gait: Gait) -> list[int]:
    survey, shut, _, _ = surveyed(board)
    return _exits(survey, shut, gait, survey.everything if fog is None else seen_squares(board, fog))


def _spread(board: Map, exits: list[int], start: Cell, metres: int, blocked: int = 0) -> Iterator[Ring]:
    """The squares at each distance, nearest first, beginning with `start` itself."""
    north, north_east, east, south_east, south, south_west, west, north_west = exits
    width, (straight, diagonal) = board.width, board.scale.steps
    own = 1 << start[1] * width + start[0]
    ahead, left = {0: own}, ~blocked | own
    while ahead:
        gone = min(ahead)
        if not (ring := ahead.pop(gone) & left):
            continue
        left ^= ring
        yield gone, ring
        if (cost := gone + straight) <= metres:
            reached = (ring & north) >> width | (ring & east) << 1 | (ring & south) << width | (ring & west) >> 1
            ahead[cost] = ahead.get(cost, 0) | reached
        if (cost := gone + diagonal) <= metres:
            above = (ring & north_east) << 1 >> width | (ring & north_west) >> width + 1
            below = (ring & south_east) << width + 1 | (ring & south_west) << width - 1
            ahead[cost] = above | below


def reach(
    board: Map, start: Cell, metres: int, blocked: Iterable[Cell] = (), fog: Fog | None = None, gait: Gait = WALK
) -> Region:
    """The other squares within a move. Outdoors, whoever can move at all can cross one edge."""
    if board.scale is _OUTDOOR and metres > 0:
        metres = max(metres, board.scale.straight)
    obstacles = as_bits(blocked, board.width, board.height) if blocked else 0
    _, *rings = _spread(board, _exits_of(board, fog, gait), start, metres, obstacles)
    return in_rings(rings, board.width)


def dash(board: Map, start: Cell, metres: int, fog: Fog | None = None, gait: Gait = WALK) -> Region:
    """The other squares within so many metres in a straight, unobstructed line."""
    (survey, shut, _, _), (x, y), width = surveyed(board), start, board.width
    found = survey.field(start, shut, gait) & survey.open_to(gait) & disc(board, start, metres)
    if fog is not None and (unseen := survey.everything & ~seen_squares(board, fog)):
        for column, row in as_cells(found, width):
            corner = (y if y < row else row) * width + (x if x < column else column)
            if unseen >> corner & _crossed(column - x, row - y, width):
                found ^= 1 << row * width + column
    return Region(found, width, partial(board.scale.between, start))


def disc(board: Map, middle: Cell, metres: int) -> int:
    """The other squares that are no further than that, as the crow flies."""
    (x, y), width, height, squares = middle, board.width, board.height, 0
    for south, span in enumerate(_spans(board.scale, min(metres, board.scale.diagonal * max(width, height)))):
        row = (2 << (x + span if x + span < width else width - 1)) - (1 << (x - span if x > span else 0))
        if y + south < height:
            squares |= row << (y + south) * width
        if south <= y:
            squares |= row << (y - south) * width
    return squares & ~(1 << y * width + x)


@lru_cache(256)
def _spans(scale: Scale, metres: int) -> list[int]:
    """How many squares to either side so many metres reach, in each row from one's own outwards."""
    spans, east = [], metres // scale.straight
    for south in range(east + 1):
        while scale.between((0, 0), (east, south)) > metres:
            east -= 1
        spans.append(east)
    return spans


@lru_cache(2048)
def _crossed(east: int, south: int, width: int) -> int:
    """The squares that a straight line crosses or grazes, as bits from the top left corner of its box."""
    left, top, reach = min(0, east), min(0, south), abs(east) + abs(south)
    return sum(
        1 << (row - top) * width + column - left
        for row in range(top, top + abs(south) + 1)
        for column in range(left, left + abs(east) + 1)
        if 2 * abs(east * row - south * column) <= reach
    )


def beside_it(board: Map, cell: Cell, fog: Fog | None = None) -> Iterator[Cell]:
    """The squares that are one straight step away on foot."""
    exits, (x, y) = _exits_of(board, fog, WALK), cell
    for way in (0, 2, 4, 6):
        if exits[way] >> y * board.width + x & 1:
            east, south = AROUND[way]
            yield x + east, y + south


def path(
    board: Map, start: Cell, goal: Cell, blocked: Iterable[Cell] = (), fog: Fog | None = None, gait: Gait = WALK
) -> list[Cell]:
    """A shortest route, from the first step to the goal. Empty if there is none."""
    if not board.holds(goal):
        return []
    exits, width, rings = _exits_of(board, fog, gait), board.width, {}
    for gone, ring in _spread(board, exits, start, _ANY_DISTANCE, as_bits(blocked, width, board.height)):
        rings[gone] = ring
        if ring >> goal[1] * width + goal[0] & 1:
            break
    else:
        return []
    route, (x, y), costs = [], goal, board.scale.steps
    while gone:
        route.append((x, y))
        for way in _RETRACING:
            (east, south), cost = AROUND[way], costs[way % 2]
            index = (y - south) * width + x - east
            if index >= 0 and (rings.get(gone - cost, 0) & exits[way]) >> index & 1:
                x, y, gone = x - east, y - south, gone - cost
                break
    return route[::-1]


def toward(
    board: Map, start: Cell, goal: Cell, metres: int, blocked: Iterable[Cell] = (), fog: Fog | None = None
) -> Cell:
    """The square within a move that leaves least of the way to go, reckoning that unlocked doors can be opened."""
    return nearest_to(board, goal, [start, *reach(board, start, metres, blocked, fog)])


def nearest_to(board: Map, goal: Cell, choices: Collection[Cell]) -> Cell:
    (survey, _, barred, _), width = surveyed(board), board.width
    wanted = as_bits(choices, width, board.height)
    for _, ring in _spread(board, _exits(survey, barred, WALK, survey.everything), goal, _ANY_DISTANCE):
        if ring & wanted:
            choices = [(x, y) for x, y in choices if ring >> y * width + x & 1]
            break
    return min(choices, key=partial(board.scale.between, goal))


def free_near(board: Map, cell: Cell, taken: Iterable[Cell], count: int) -> list[Cell]:
    """Up to `count` empty squares, from `cell` outwards, in the same room for as long as it has space."""
    survey, shut, _, _ = surveyed(board)
    empty = survey.open_to(WALK) & ~as_bits(taken, board.width, board.height)
    free: list[Cell] = []
    for doors in (shut, 0):
        for _, ring in _spread(board, _exits(survey, doors, WALK, survey.everything), cell, _ANY_DISTANCE):
            free += sorted(as_cells(ring & empty, board.width))
            empty &= ~ring
            if len(free) >= count:
                return free[:count]
    return free


def doors_at(board: Map, cell: Cell, secret: bool = False) -> list[Door]:
    """The doors within arm's reach. Secret ones are left out unless asked for."""
    if (numbers := surveyed(board).survey.doors_by.get(cell)) is None:
        return []
    return [door for number in numbers if not (door := board.doors[number]).secret or secret]
