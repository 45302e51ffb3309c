"""The World sheet's map."""

from collections.abc import Sequence
from itertools import pairwise

from tablewright.games.change.state import World
from tablewright.games.change.world_sheet import MAP_HEIGHT, MAP_WIDTH


def smooth(points: Sequence[tuple[int, int]]) -> str:
    """An SVG path that rounds each corner of a hand-drawn line."""
    curves = "".join(f"Q{x} {y} {(x + nx) / 2:g} {(y + ny) / 2:g}" for (x, y), (nx, ny) in pairwise(points[1:]))
    return f"M{points[0][0]} {points[0][1]}{curves}L{points[-1][0]} {points[-1][1]}"


def values(world: World) -> dict[str, object]:
    lines = [(line.pen, smooth(line.points)) for line in world.lines]
    return {"width": MAP_WIDTH, "height": MAP_HEIGHT, "places": world.places, "lines": lines}
