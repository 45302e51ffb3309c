"""The areas of the table that scenarios name."""

from math import hypot

from tablewright.engine.log import Seat
from tablewright.games.drowned_earth.state import INCH, Area, Battle, Zone, other

EDGES = ("north", "east", "south", "west")
CORNERS = ("north-west", "north-east", "south-east", "south-west")


def whole(battle: Battle) -> Area:
    return Area(0, 0, battle.table.width, battle.table.depth)


def strip(battle: Battle, seat: Seat, near: int, far: int | None = None) -> Area:
    """From `near` to `far` inches from a side's edge, or else to the middle of the table."""
    edge, width, depth = battle.sides[seat].edge or 0, battle.table.width, battle.table.depth
    a, b = near * INCH, (depth, width)[edge % 2] // 2 if far is None else far * INCH
    boxes = (0, a, width, b), (width - b, 0, width - a, depth), (0, depth - b, width, depth - a), (a, 0, b, depth)
    return Area(*boxes[edge])


def home(battle: Battle, seat: Seat, on_edge: bool = False) -> Zone:
    depth = battle.options.edge_zone
    name = f"within {depth}″ of the {EDGES[battle.sides[seat].edge or 0]} edge"
    return Zone(name + ", touching the table's edge" * on_edge, [strip(battle, seat, 0, depth)], on_edge)


def own_half(battle: Battle, seat: Seat) -> Zone:
    return Zone("in your own half", [strip(battle, seat, 0)])


def marker_strip(battle: Battle, seat: Seat) -> Area:
    return strip(battle, seat, battle.options.marker_zone_from, battle.options.marker_zone_to)


def half_less_markers(battle: Battle, seat: Seat) -> Zone:
    near, far = battle.options.marker_zone_from, battle.options.marker_zone_to
    return Zone("in your own half, outside the marker zone", [strip(battle, seat, far), strip(battle, seat, 0, near)])


def half_and_markers(battle: Battle, seat: Seat) -> Zone:
    return Zone("in your own half or either marker zone", [strip(battle, seat, 0), marker_strip(battle, other(seat))])


def corner(battle: Battle, number: int, radius: int | None = None) -> Zone:
    width, depth, reach = battle.table.width, battle.table.depth, (radius or battle.options.corner_zone) * INCH
    x, y = ((0, 0), (width, 0), (width, depth), (0, depth))[number]
    area = Area(max(0, x - reach), max(0, y - reach), min(width, x + reach), min(depth, y + reach), (x, y), reach)
    return Zone(f"within {reach // INCH}″ of the {CORNERS[number]} corner", [area])


def anywhere(battle: Battle, on_edge: bool = False) -> Zone:
    return Zone("on any edge" if on_edge else "anywhere", [whole(battle)], on_edge)


def holds(area: Area, x: int, y: int, radius: int) -> bool:
    if not (area.left + radius <= x <= area.right - radius and area.top + radius <= y <= area.bottom - radius):
        return False
    return area.centre is None or hypot(x - area.centre[0], y - area.centre[1]) + radius <= area.radius
