"""Where a figure can go. Given the fog, a route keeps to seen squares, so that it betrays nothing."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from math import gcd
from operator import and_
from typing import TypeAlias

from tablewright.games.knights_and_rifles.caching import bounded_cache
from tablewright.games.knights_and_rifles.maps.fog import Fog, seen_squares
from tablewright.games.knights_and_rifles.maps.layout import Door, Map
from tablewright.games.knights_and_rifles.maps.regions import Region, Rings, as_bits, as_cells, in_rings
from tablewright.games.knights_and_rifles.maps.squares import AROUND, Cell, Scale
from tablewright.games.knights_and_rifles.maps.survey import WALK, Gait, Survey, Surveyed, surveyed

_Search: TypeAlias = Callable[[Map, Cell, int, int, int, Gait], Region]
_ANY_DISTANCE = 10**9
_OUTDOOR = Scale.OUTDOOR
# Places in `AROUND`, in the order in which a route prefers to have come: diagonals first.
_RETRACING = (3, 1, 5, 7, 2, 4, 0, 6)


def standable(board: Map, cell: Cell, gait: Gait = WALK) -> bool:
    return board.holds(cell) and board.ground[cell[1] * board.width + cell[0]] not in gait


@bounded_cache(256)
def _exits(survey: Survey, shut: int, gait: Gait) -> list[int]:
    """For each of the ways `AROUND`, the squares from which that step can be taken."""
    found = []
    for squares, doors in survey.steps(gait):
        for door, unbarred in doors:
            if shut & door:
                squares &= unbarred
        found.append(squares)
    return found


def _onto_seen(exits: list[int], seen: int, width: int) -> list[int]:
    # No exit leads off the map, so what these shifts bring round its edges does no harm.
    north, east, south, west = seen << width, seen >> 1, seen >> width, seen << 1
    # A diagonal needs its corners seen as well, or its being refused would show what stands there.
    right, left = seen & east, seen & west
    onto = (
        *(north, east & right << width, east, east & right >> width),
        *(south, west & left >> width, west, west & left << width),
    )
    return list(map(and_, exits, onto))


def _exits_of(board: Map, fog: Fog | None, gait: Gait) -> list[int]:
    lie = surveyed(board)
    exits = _exits(lie.survey, lie.shut, gait)
    return exits if fog is None else _onto_seen(exits, seen_squares(board, fog), board.width)


def _spread(board: Map, exits: list[int], start: Cell, metres: int, blocked: int = 0, until: int = 0) -> Rings:
    """The squares at each distance, nearest first, from `start` itself to the first ring that touches `until`."""
    north, north_east, east, south_east, south, south_west, west, north_west = exits
    width, (straight, diagonal) = board.width, board.scale.steps
    own, wider, narrower = 1 << start[1] * width + start[0], width + 1, width - 1
    left, rings, unit = ((1 << width * board.height) - 1 ^ blocked) | own, {}, gcd(straight, diagonal)
    # What straight steps and diagonal ones reach at each distance. Each ring adds to the far end of both.
    sides, corners = [own] + [0] * (straight // unit - 1), [0] * (diagonal // unit)
    horizon = 0
    for gone, side, corner in zip(range(0, metres + 1, unit), sides, corners, strict=False):
        if ring := (side | corner) & left:
            rings[gone] = ring
            if ring & until:
                break
            left, horizon = left ^ ring, gone + diagonal
        elif gone >= horizon:
            break
        if ring and gone + straight <= metres:
            sides.append((ring & north) >> width | (ring & east) << 1 | (ring & south) << width | (ring & west) >> 1)
            above = (ring & north_east) >> narrower | (ring & north_west) >> wider
            corners.append(above | (ring & south_east) << wider | (ring & south_west) << narrower)
        else:
            sides.append(0)
            corners.append(0)
    return rings


def reach(
    board: Map, start: Cell, metres: int, blocked: Iterable[Cell] | int = 0, fog: Fog | None = None, gait: Gait = WALK
) -> Region:
    """The other squares within a move. Outdoors, whoever can move at all can cross one edge."""
    if board.scale is _OUTDOOR and metres > 0:
        metres = max(metres, board.scale.straight)
    obstacles = blocked if isinstance(blocked, int) else as_bits(blocked, board.width, board.height)
    return _kept(_flood, board, start, metres, obstacles, fog, gait)


def dash(board: Map, start: Cell, metres: int, fog: Fog | None = None, gait: Gait = WALK) -> Region:
    """The other squares within so many metres in a straight, unobstructed line."""
    return _kept(_run, board, start, metres, 0, fog, gait)


def _kept(search: _Search, board: Map, start: Cell, metres: int, blocked: int, fog: Fog | None, gait: Gait) -> Region:
    """Only the doors, figures and fog within range make a difference, so the same search comes up again and again."""
    lie: Surveyed = board.surveyed or surveyed(board)
    survey, scale = lie.survey, board.scale
    if (vicinity := survey.vicinities.get(place := (start, metres, scale))) is None:
        near = disc(board, start, metres) | 1 << start[1] * board.width + start[0]
        vicinity = survey.keep(survey.vicinities, place, (near, survey.doors_among(near)))
    near, doors = vicinity
    blocked &= near
    unseen = 0 if fog is None or fog.off else near & fog.ever ^ near
    key = search, place, gait, lie.shut & doors, blocked, unseen
    if (found := survey.regions.get(key)) is None:
        found = survey.keep(survey.regions, key, search(board, start, metres, blocked, unseen, gait))
    return found


def _flood(board: Map, start: Cell, metres: int, blocked: int, unseen: int, gait: Gait) -> Region:
    exits = _exits_of(board, None, gait)
    if unseen:
        exits = _onto_seen(exits, surveyed(board).survey.everything ^ unseen, board.width)
    rings = _spread(board, exits, start, metres, blocked)
    rings.pop(0, None)
    return in_rings(rings, board.width)


def _run(board: Map, start: Cell, metres: int, blocked: int, unseen: int, gait: Gait) -> Region:
    lie, (x, y), width = surveyed(board), start, board.width
    found = lie.survey.field(start, lie.shut, gait) & lie.survey.open_to(gait) & disc(board, start, metres) & ~unseen
    for column, row in as_cells(found, width) if unseen else ():
        corner = (y if y < row else row) * width + (x if x < column else column)
        if unseen >> corner & _crossed(column - x, row - y, width):
            found ^= 1 << row * width + column
    return Region(found, width, partial(board.scale.between, start))


def disc(board: Map, middle: Cell, metres: int) -> int:
    """The other squares that are no further than that, as the crow flies."""
    (x, y), width, height = middle, board.width, board.height
    return _disc(board.scale, width, height, x, metres) >> (height - 1 - y) * width & (1 << width * height) - 1


@bounded_cache(512)
def _disc(scale: Scale, width: int, height: int, x: int, metres: int) -> int:
    """Round the square in column `x` of the bottom row, and running on below the map."""
    y, squares = height - 1, 0
    for south, span in enumerate(_spans(scale, min(metres, scale.diagonal * max(width, height)))[:height]):
        row = (2 << min(x + span, width - 1)) - (1 << max(x - span, 0))
        squares |= row << (y + south) * width | row << (y - south) * width
    return squares ^ 1 << y * width + x


@bounded_cache(256)
def _spans(scale: Scale, metres: int) -> list[int]:
    """How many squares to either side so many metres reach, in each row from one's own outwards."""
    spans, east = [], metres // scale.straight
    for south in range(east + 1):
        while scale.between((0, 0), (east, south)) > metres:
            east -= 1
        spans.append(east)
    return spans


@bounded_cache(2048)
def _crossed(east: int, south: int, width: int) -> int:
    """The squares that a straight line crosses or grazes, as bits from the top left corner of its box."""
    left, top, reach = min(0, east), min(0, south), abs(east) + abs(south)
    return sum(
        1 << (row - top) * width + column - left
        for row in range(top, top + abs(south) + 1)
        for column in range(left, left + abs(east) + 1)
        if 2 * abs(east * row - south * column) <= reach
    )


def path(
    board: Map, start: Cell, goal: Cell, blocked: Iterable[Cell] = (), fog: Fog | None = None, gait: Gait = WALK
) -> list[Cell]:
    """A shortest route, from the first step to the goal. Empty if there is none."""
    if not board.holds(goal):
        return []
    exits, width, end = _exits_of(board, fog, gait), board.width, as_bits([goal], board.width, board.height)
    rings = _spread(board, exits, start, _ANY_DISTANCE, as_bits(blocked, width, board.height), end)
    if not rings[gone := max(rings)] & end:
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
    lie, width, wanted = surveyed(board), board.width, as_bits(choices, board.width, board.height)
    _, ring = _spread(board, _exits(lie.survey, lie.barred, WALK), goal, _ANY_DISTANCE, until=wanted).popitem()
    if ring & wanted:
        choices = [(x, y) for x, y in choices if ring >> y * width + x & 1]
    return min(choices, key=partial(board.scale.between, goal))


def free_near(board: Map, cell: Cell, taken: Iterable[Cell], count: int) -> list[Cell]:
    """Up to `count` empty squares, from `cell` outwards, in the same room for as long as it has space."""
    lie = surveyed(board)
    empty = lie.survey.open_to(WALK) & ~as_bits(taken, board.width, board.height)
    free: list[Cell] = []
    for doors in (lie.shut, 0):
        exits = _exits(lie.survey, doors, WALK)
        for ring in _spread(board, exits, cell, _ANY_DISTANCE, until=empty if count == 1 else 0).values():
            free += sorted(as_cells(ring & empty, board.width))
            empty &= ~ring
            if len(free) >= count:
                return free[:count]
    return free


def by_doors(board: Map) -> Collection[Cell]:
    """The squares within arm's reach of a door, even a secret one."""
    return (board.surveyed or surveyed(board)).survey.doors_by


def doors_at(board: Map, cell: Cell, secret: bool = False) -> list[Door]:
    """The doors within arm's reach. Secret ones are left out unless asked for."""
    if (numbers := surveyed(board).survey.doors_by.get(cell)) is None:
        return []
    return [door for number in numbers if not (door := board.doors[number]).secret or secret]
