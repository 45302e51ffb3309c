"""Random moves, for random play. They go straight, so nothing is searched for."""

from math import cos, hypot, sin, tau
from random import Random

from tablewright.games.drowned_earth.terrain.footing import GRIP, levels, stance_at
from tablewright.games.drowned_earth.terrain.paths import Route
from tablewright.games.drowned_earth.terrain.pieces import INCH, STEP, SWIMMING, Crowd, Figure, Stance, Table
from tablewright.games.drowned_earth.terrain.routes import Speed, fits
from tablewright.games.drowned_earth.terrain.strides import WADE, Line, stride
from tablewright.games.drowned_earth.terrain.survey import Nearby, survey

# How often a move that meets a wall goes up its face, and how often it tries for the top of what lies beyond.
_CLIMBS, _MOUNTS = 0.04, 0.2
_LEAST = 0.35  # the share of its Speed that a move must use


def _free(near: Nearby, figure: Figure, dx: float, dy: float) -> float:
    """How much of a level line lies before the first thing that is too high to step over."""
    (x, y, z), margin, length, free = figure.at, figure.radius + 1.0, hypot(dx, dy), 1.0
    p, q = float(x), float(y)
    for box in near.solids:
        if box.top > z + STEP and box.bottom < z + figure.height:
            u, v, size = box.disc
            if abs((u - p) * dy - (v - q) * dx) < (size + margin) * length:
                span = box.clip(p, q, dx, dy, margin)
                free = span[0] if span and span[0] < free and span[1] > 0.02 else free
    return free


def ramble(
    table: Table, figure: Figure, rng: Random, speed: Speed, crowd: Crowd, crawl: bool
) -> tuple[Route, Stance] | None:
    """One try at a move in any direction, more often long than short. Gives its route, and the stance at its end."""
    (x, y, z), angle, share = figure.at, tau * rng.random(), 0.99 - (0.99 - _LEAST) * rng.random() ** 3
    slow, full, height = speed[0], speed[0 if crawl or figure.stance is SWIMMING else 1], z
    i, j, length, onto = cos(angle), sin(angle), full * share, False
    # One that would leave the table is turned back from that edge.
    if not figure.radius < x + i * length < table.width - figure.radius:
        i = -i
    if not figure.radius < y + j * length < table.depth - figure.radius:
        j = -j
    near = survey(table).near(x, y, x + i * length, y + j * length, figure.radius + GRIP)
    if (free := _free(near, figure, i * length, j * length)) < 1.0:
        if (luck := rng.random()) < _CLIMBS:
            length, height = length * max(0.0, free), z + 2 * INCH
        elif not (onto := luck < _CLIMBS + _MOUNTS) and (length := length * free) < full * _LEAST:
            return None
    # A way through water may turn out too long, and is then tried at a swimmer's pace.
    for along in (length, slow * share) if length > slow and height == z and not onto else (length,):
        u, v = round(x + i * along), round(y + j * along)
        if onto or not (stance := stance_at(table, figure, end := (u, v, height), crowd)):
            other = next((level for level in levels(table, u, v, z) if level != z), None)
            if other is None or not (stance := stance_at(table, figure, end := (u, v, other), crowd)):
                return None
        if stance is not SWIMMING or along <= slow:
            found = stride(Line(table, figure, figure.at, end, near), crowd, WADE, crawl)
            if not found or isinstance(found, str):
                return None
            if fits(route := Route(figure.at, tuple(found)), speed):
                return route, stance
    return None
