"""Where a base can rest, where it lands, and how far apart two bases are.

A base rests where its middle is on a surface and the model is clear of everything solid.
"""

from collections.abc import Iterable, Iterator
from math import dist, hypot, inf
from typing import NamedTuple

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.terrain.pieces import (
    CLIMBING,
    INCH,
    NOBODY,
    STANDING,
    STEP,
    SWIMMING,
    Crowd,
    Figure,
    Spot,
    Stance,
    Table,
    inches,
)
from tablewright.games.drowned_earth.terrain.survey import Box, Nearby, heading, survey

SLACK = 2  # spots are whole numbers, so touching is never exact
GRIP = 15  # how far from a face a climber's base may be
WIDEST = 250  # more than the radius of any base
COMPASS = [heading(turn) for turn in range(0, 360, 45)]
_RING = [heading(turn) for turn in range(0, 360, 30)]
_NEAREST_FIRST = sorted(_RING, key=lambda way: -way[0])


class Fall(NamedTuple):
    at: Spot
    height: int
    stance: Stance  # Standing or Swimming


def distance(one: Figure, other: Figure) -> int:
    """The straight line between the nearest points of two bases. A marker is a figure too."""
    (x, y, z), (u, v, w) = one.at, other.at
    apart = hypot(x - u, y - v) - one.radius - other.radius
    return round(hypot(apart, z - w)) if apart > 0 else abs(z - w)


def distance_to(figure: Figure, spot: Spot) -> int:
    return distance(figure, Figure("", spot, 0))


def in_contact(one: Figure, other: Figure) -> bool:
    """Whether two bases touch, each counting as an inch tall."""
    (x, y, z), (u, v, w) = one.at, other.at
    return hypot(x - u, y - v) <= one.radius + other.radius + SLACK and abs(z - w) <= INCH


def touched(figure: Figure, others: Iterable[Figure]) -> list[Figure]:
    """Those in contact with it, itself aside."""
    west, east, found = figure.at[0] - figure.radius - WIDEST, figure.at[0] + figure.radius + WIDEST, []
    for other in others:
        if west < other.at[0] < east and other.id != figure.id and in_contact(figure, other):
            found.append(other)
    return found


def levels(table: Table, x: int, y: int, near: int = 0) -> list[int]:
    """The heights of the open surfaces at a place, the nearest to a height first."""
    over = []
    for box in survey(table).at(x, y).solids:
        if box.outside(float(x), float(y)) <= 1.0:
            over.append(box)
    if not over:
        return [0]
    tops = sorted({0, *[box.top for box in over if box.scalable]})
    for box in over:
        tops = [z for z in tops if not box.bottom <= z < box.top]
    return sorted(tops, key=lambda z: abs(z - near)) if near else tops


def surface_below(table: Table, spot: Spot) -> int:
    x, y, z = spot
    solids = survey(table).at(x, y).solids
    return max((box.top for box in solids if box.top <= z and box.outside(x, y) <= 1), default=0)


def describe(table: Table, spot: Spot) -> str:
    """What is at a spot, such as "on the walkway, 3 up"."""
    x, y, z = spot
    index = survey(table)
    near = index.at(x, y)
    if z:
        under = next((box for box in near.solids if box.top == z and box.outside(x, y) <= 1), None)
        return f"on the {under.noun}, {inches(z)} up" if under else f"{inches(z)} up"
    for box in (*near.water, *near.rough, *index.listed(index.within(x, y, x, y) & index.foliage), *near.solids):
        if box.outside(x, y) <= 0:
            return f"{'under' if box.bottom else 'in'} the {box.noun}"
    return "on open ground"


def obstacle(near: Nearby, figure: Figure, x: float, y: float, z: float) -> Box | None:
    reach, head = float(figure.radius - SLACK), z + figure.height
    for box in near.solids:
        if box.top > z and box.bottom < head and box.outside(x, y) < reach:
            return box
    return None


def supported(near: Nearby, x: float, y: float, z: float) -> bool:
    if z:
        for box in near.solids:
            if box.top == z and box.scalable and box.outside(x, y) <= 1.0:
                return True
    return not z


def clings(near: Nearby, figure: Figure, x: float, y: float, z: float) -> bool:
    """Whether there is a face to hold on to. Anything of an inch or less is a step, and no face."""
    low, high = float(figure.radius - SLACK), float(figure.radius + GRIP)
    for box in near.solids:
        if box.bottom - INCH <= z <= box.top > STEP and box.scalable and low <= box.outside(x, y) <= high:
            return True
    return False


def afloat(near: Nearby, radius: float, x: float, y: float) -> bool:
    """Whether a base on the ground is wholly in water."""
    pools, wet = [], False
    for box in near.water:
        if (apart := box.outside(x, y)) <= -radius:
            return True
        if apart <= radius:
            pools.append(box)
            wet = wet or apart <= 0.0
    if not wet or len(pools) < 2:
        return False
    for i, j in _RING:
        u, v = x + i * radius, y + j * radius
        for box in pools:
            if box.outside(u, v) <= 1e-6:
                break
        else:
            return False
    return True


def _rest(table: Table, figure: Figure, spot: Spot, crowd: Crowd) -> Stance | str | Box | Nearby:
    """The stance that the spot gives. Or else its fault: in words, as a piece in the way, or as all that is near."""
    x, y, z = spot
    radius = figure.radius
    if not (radius <= x <= table.width - radius and radius <= y <= table.depth - radius):
        return "The base would hang over the edge of the table."
    near, p, q = survey(table).at(x, y, radius + GRIP if z else radius), float(x), float(y)
    if near.solids and (box := obstacle(near, figure, p, q, z)):
        return box
    west, east = x - radius - WIDEST, x + radius + WIDEST
    for other in crowd.bases:
        if west < other.at[0] < east:
            u, v, w = other.at
            if hypot(x - u, y - v) < radius + other.radius - SLACK and -other.height < w - z < figure.height:
                return "Another model is in the way there."
    for other in crowd.shunned:
        if west < other.at[0] < east and in_contact(figure.moved(spot), other):
            return "Only a Charge may end in contact with an enemy."
    if not z:
        return SWIMMING if near.water and afloat(near, float(radius), p, q) else STANDING
    if supported(near, p, q, z):
        return STANDING
    return CLIMBING if clings(near, figure, p, q, z) else near


def _in_words(table: Table, figure: Figure, spot: Spot, fault: Box | Nearby) -> str:
    x, y, z = spot
    if isinstance(fault, Box):
        if fault.bottom > z:
            return f"There is {inches(fault.bottom - z)} of headroom there; the model needs {inches(figure.height)}."
        return f"The base would be inside the {fault.noun}."
    if any(not box.scalable and box.top == z and box.outside(x, y) <= 1 for box in fault.solids):
        return "Nobody can stand on impassable terrain."
    return f"That spot is in the air, {inches(z - surface_below(table, spot))} above the surface."


def stance_at(table: Table, figure: Figure, spot: Spot, crowd: Crowd = NOBODY) -> Stance | None:
    """Standing, Swimming or Climbing, as the spot dictates; None if the model cannot rest there."""
    found = _rest(table, figure, spot, crowd)
    return found if type(found) is Stance else None


def check_rest(table: Table, figure: Figure, spot: Spot, crowd: Crowd = NOBODY) -> Stance:
    """Like `stance_at`, but refuses with the reason."""
    found = _rest(table, figure, spot, crowd)
    if type(found) is Stance:
        return found
    raise Illegal(found if isinstance(found, str) else _in_words(table, figure, spot, found), "resting")


def whole_inch(table: Table, figure: Figure, spot: Spot, crowd: Crowd = NOBODY) -> Spot:
    """A climber's height is rounded down to whole inches, if it can rest there."""
    x, y, z = spot
    lower = x, y, z - z % INCH
    climbing = z % INCH and stance_at(table, figure, spot) is CLIMBING
    return lower if climbing and stance_at(table, figure, lower, crowd) else spot


def around(x: int, y: int, within: int) -> Iterator[tuple[int, int]]:
    """Places ever further from (x, y), beginning with it."""
    yield x, y
    reach = 10
    while reach <= within:
        for i, j in _RING:
            yield round(x + i * reach), round(y + j * reach)
        reach += 10 + reach // 8


def nearest_rest(table: Table, figure: Figure, spot: Spot, crowd: Crowd = NOBODY, within: int = 150) -> Spot | None:
    """The nearest spot at the same height where the model can stand or swim."""
    for x, y in around(spot[0], spot[1], within):
        if stance_at(table, figure, (x, y, spot[2]), crowd) in (STANDING, SWIMMING):
            return x, y, spot[2]
    return None


def slide(table: Table, figure: Figure, way: tuple[float, float], length: int) -> Spot:
    """Where a model that is flung level, in that direction, is stopped by something solid or by the table's edge."""
    (x, y, z), radius, apart = figure.at, figure.radius, hypot(*way)
    (i, j), at = (way[0] / apart, way[1] / apart) if apart else (1, 0), figure.at
    near = survey(table).near(x, y, x + i * length, y + j * length, radius)
    for along in range(10, length + 1, 10):
        u, v = round(x + i * along), round(y + j * along)
        inside = radius <= u <= table.width - radius and radius <= v <= table.depth - radius
        if not inside or obstacle(near, figure, u, v, z):
            break
        at = u, v, z
    return at


def landing(table: Table, figure: Figure, spot: Spot, crowd: Crowd = NOBODY) -> Fall:
    """Where a model that drops from `spot` comes to rest: below it, or else as near as there is room.

    One that would touch a shunned model ends an inch away from it.
    """
    below = figure.moved((spot[0], spot[1], surface_below(table, spot)))
    foes = touched(below, crowd.shunned)
    for x, y in around(spot[0], spot[1], table.width + table.depth):
        at = x, y, surface_below(table, (x, y, spot[2]))
        stance = stance_at(table, figure, at, crowd)
        if stance in (STANDING, SWIMMING) and all(distance(figure.moved(at), o) >= INCH for o in foes):
            return Fall(at, spot[2] - at[2], stance)
    return Fall(figure.at, 0, figure.stance)  # there is no room anywhere else


def touching(table: Table, figure: Figure, other: Figure, crowd: Crowd = NOBODY) -> list[Spot]:
    """Spots where `figure` could rest in contact with `other`, the nearest to it first."""
    return list(contacts(table, figure, other, crowd))


def contacts(table: Table, figure: Figure, other: Figure, crowd: Crowd, within: float = inf) -> Iterator[Spot]:
    """`touching`, one by one, and only those `within` that distance of where it is."""
    u, v, w = other.at
    dx, dy = float(figure.at[0] - u), float(figure.at[1] - v)
    apart, reach = hypot(dx, dy), figure.radius + other.radius
    dx, dy = (dx / apart, dy / apart) if apart else (1, 0)
    for i, j in _NEAREST_FIRST:
        x, y = round(u + (dx * i - dy * j) * reach), round(v + (dx * j + dy * i) * reach)
        if hypot(x - figure.at[0], y - figure.at[1]) > within:
            continue
        for z in sorted({w, *levels(table, x, y)}, key=lambda z: abs(z - figure.at[2])):
            if abs(z - w) <= INCH and stance_at(table, figure, (x, y, z), crowd):
                if dist(figure.at, (x, y, z)) <= within:
                    yield x, y, z
                break
