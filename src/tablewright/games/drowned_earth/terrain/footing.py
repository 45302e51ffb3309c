"""Where a base can rest, where it lands, and how far apart two bases are.

A base rests where its middle is on a surface and the model is clear of everything solid.
"""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.terrain.pieces import INCH, NOBODY, Crowd, Figure, Spot, Stance, Table, inches
from tablewright.games.drowned_earth.terrain.survey import Box, Nearby, heading, survey

SLACK = 2  # spots are whole numbers, so touching is never exact
GRIP = 15  # how far from a face a climber's base may be
COMPASS = [heading(turn) for turn in range(0, 360, 45)]
_RING = [heading(turn) for turn in range(0, 360, 30)]


class Fall(NamedTuple):
    at: Spot
    height: int
    stance: Stance  # Standing or Swimming


def distance(one: Figure, other: Figure) -> int:
    """The straight line between the nearest points of two bases. A marker is a figure too."""
    (x, y, z), (u, v, w) = one.at, other.at
    return round(hypot(max(0, hypot(x - u, y - v) - one.radius - other.radius), z - w))


def distance_to(figure: Figure, spot: Spot) -> int:
    return distance(figure, Figure("", spot, 0))


def in_contact(one: Figure, other: Figure) -> bool:
    """Whether two bases touch, each counting as an inch tall."""
    (x, y, z), (u, v, w) = one.at, other.at
    return abs(z - w) <= INCH and hypot(x - u, y - v) <= one.radius + other.radius + SLACK


def levels(table: Table, x: float, y: float) -> list[int]:
    """The heights of the open surfaces at a place, lowest first."""
    over = [box for box in survey(table).near(x, y, x, y).solids if box.outside(x, y) <= 1]
    tops = sorted({0, *(box.top for box in over if box.scalable)})
    return [z for z in tops if not any(box.bottom <= z < box.top for box in over)]


def surface_below(table: Table, spot: Spot) -> int:
    x, y, z = spot
    solids = survey(table).near(x, y, x, y).solids
    return max((box.top for box in solids if box.top <= z and box.outside(x, y) <= 1), default=0)


def describe(table: Table, spot: Spot) -> str:
    """What is at a spot, such as "on the walkway, 3 up"."""
    x, y, z = spot
    near = survey(table).near(x, y, x, y)
    if z:
        under = next((box for box in near.solids if box.top == z and box.outside(x, y) <= 1), None)
        return f"on the {under.kind.noun}, {inches(z)} up" if under else f"{inches(z)} up"
    for box in (*near.water, *near.rough, *near.foliage, *near.solids):
        if box.outside(x, y) <= 0:
            return f"{'under' if box.bottom else 'in'} the {box.kind.noun}"
    return "on open ground"


def obstacle(near: Nearby, figure: Figure, x: float, y: float, z: float) -> Box | None:
    reach, head = figure.radius - SLACK, z + figure.height
    for box in near.solids:
        if box.top > z and box.bottom < head and box.outside(x, y) < reach:
            return box
    return None


def supported(near: Nearby, x: float, y: float, z: float) -> bool:
    return z == 0 or any(box.top == z and box.scalable and box.outside(x, y) <= 1 for box in near.solids)


def clings(near: Nearby, figure: Figure, x: float, y: float, z: float) -> bool:
    """Whether there is a face to hold on to."""
    low, high = figure.radius - SLACK, figure.radius + GRIP
    return any(
        box.scalable and box.bottom - INCH <= z <= box.top and low <= box.outside(x, y) <= high for box in near.solids
    )


def afloat(near: Nearby, radius: int, x: float, y: float) -> bool:
    """Whether a base on the ground is wholly in water."""
    if not near.water:
        return False
    depth = -min(box.outside(x, y) for box in near.water)
    if depth < 0 or depth >= radius:
        return depth >= radius
    return all(any(box.outside(x + i * radius, y + j * radius) <= 1e-6 for box in near.water) for i, j in _RING)


def _rest(table: Table, figure: Figure, spot: Spot, crowd: Crowd) -> Stance | str:
    """The stance that the spot gives, or what is wrong with it."""
    x, y, z = spot
    radius = figure.radius
    if not (radius <= x <= table.width - radius and radius <= y <= table.depth - radius):
        return "The base would hang over the edge of the table."
    near = survey(table).near(x, y, x, y, radius + GRIP)
    if box := obstacle(near, figure, x, y, z):
        if box.bottom > z:
            return f"There is {inches(box.bottom - z)} of headroom there; the model needs {inches(figure.height)}."
        return f"The base would be inside the {box.kind.noun}."
    for other in crowd.bases:
        u, v, w = other.at
        apart = radius + other.radius - SLACK
        if abs(x - u) < apart and -other.height < w - z < figure.height and hypot(x - u, y - v) < apart:
            return "Another model is in the way there."
    if crowd.shunned:
        there = figure.moved(spot)
        if any(in_contact(there, other) for other in crowd.shunned):
            return "Only a Charge may end in contact with an enemy."
    if supported(near, x, y, z):
        return Stance.SWIMMING if z == 0 and afloat(near, radius, x, y) else Stance.STANDING
    if clings(near, figure, x, y, z):
        return Stance.CLIMBING
    if any(not box.scalable and box.top == z and box.outside(x, y) <= 1 for box in near.solids):
        return "Nobody can stand on impassable terrain."
    return f"That spot is in the air, {inches(z - surface_below(table, spot))} above the surface."


def stance_at(table: Table, figure: Figure, spot: Spot, crowd: Crowd = NOBODY) -> Stance | None:
    """Standing, Swimming or Climbing, as the spot dictates; None if the model cannot rest there."""
    found = _rest(table, figure, spot, crowd)
    return found if isinstance(found, Stance) else None


def check_rest(table: Table, figure: Figure, spot: Spot, crowd: Crowd = NOBODY) -> Stance:
    """Like `stance_at`, but refuses with the reason."""
    found = _rest(table, figure, spot, crowd)
    if not isinstance(found, Stance):
        raise Illegal(found, "resting")
    return found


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
        if stance_at(table, figure, (x, y, spot[2]), crowd) in (Stance.STANDING, Stance.SWIMMING):
            return x, y, spot[2]
    return None


def landing(table: Table, figure: Figure, spot: Spot, crowd: Crowd = NOBODY) -> Fall:
    """Where a model that drops from `spot` comes to rest: below it, or else as near as there is room.

    One that would touch a shunned model ends an inch away from it.
    """
    below = figure.moved((spot[0], spot[1], surface_below(table, spot)))
    touched = [other for other in crowd.shunned if in_contact(below, other)]
    for x, y in around(spot[0], spot[1], table.width + table.depth):
        at = x, y, surface_below(table, (x, y, spot[2]))
        stance = stance_at(table, figure, at, crowd)
        if stance in (Stance.STANDING, Stance.SWIMMING) and all(distance(figure.moved(at), o) >= INCH for o in touched):
            return Fall(at, spot[2] - at[2], stance)
    return Fall(figure.at, 0, figure.stance)  # there is no room anywhere else


def touching(table: Table, figure: Figure, other: Figure, crowd: Crowd = NOBODY) -> list[Spot]:
    """Spots where `figure` could rest in contact with `other`, the nearest to it first."""
    u, v, w = other.at
    dx, dy = float(figure.at[0] - u), float(figure.at[1] - v)
    apart, reach = hypot(dx, dy), figure.radius + other.radius
    dx, dy = (dx / apart, dy / apart) if apart else (1, 0)
    spots = []
    for i, j in sorted(_RING, key=lambda way: -way[0]):
        x, y = round(u + (dx * i - dy * j) * reach), round(v + (dx * j + dy * i) * reach)
        for z in sorted({w, *levels(table, x, y)}, key=lambda z: abs(z - figure.at[2])):
            if abs(z - w) <= INCH and stance_at(table, figure, (x, y, z), crowd):
                spots.append((x, y, z))
                break
    return spots
