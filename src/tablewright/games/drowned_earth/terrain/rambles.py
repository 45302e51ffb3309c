"""Random moves, for random play. They go straight, so nothing is searched for."""

from collections.abc import Iterator
from math import cos, hypot, sin, tau
from random import Random

from tablewright.games.drowned_earth.terrain.footing import GRIP, levels, stance_at
from tablewright.games.drowned_earth.terrain.paths import Route
from tablewright.games.drowned_earth.terrain.pieces import INCH, STEP, SWIMMING, Crowd, Figure, Spot, Stance, Table
from tablewright.games.drowned_earth.terrain.routes import Speed, fits
from tablewright.games.drowned_earth.terrain.strides import WADE, Line, stride
from tablewright.games.drowned_earth.terrain.survey import Survey, survey

# How often a move that meets a wall goes up its face, and how often it tries for the top of what lies beyond.
_CLIMBS, _MOUNTS = 0.04, 0.2
_LEAST = 0.35  # the share of its Speed that a move must use
_TRIES = 40


def _free(index: Survey, walls: int, x: float, y: float, dx: float, dy: float, margin: float) -> tuple[float, int]:
    """How much of a level line lies before the first of some pieces, and which of them it never comes near."""
    free, missed, boxes, length = 1.0, walls, index.boxes, hypot(dx, dy)
    while walls:
        box = boxes[walls.bit_length() - 1]
        walls ^= box.bit
        u, v, size = box.disc
        aside = abs((u - x) * dy - (v - y) * dx)
        if aside < (size + margin * 1.42) * length and (span := box.clip(x, y, dx, dy, margin)):
            missed ^= box.bit
            if span[0] < free and span[1] > 0.02 and aside < (size + margin) * length:
                free = span[0]
    return free, missed


def _ending(table: Table, figure: Figure, spot: Spot, crowd: Crowd, onto: bool) -> tuple[Spot, Stance] | None:
    """That spot, or else another surface at the same place. With `onto`, only another."""
    if not onto and (stance := stance_at(table, figure, spot, crowd)):
        return spot, stance
    (x, y, _), z = spot, figure.at[2]
    for level in levels(table, x, y, z):
        if level != z:
            stance = stance_at(table, figure, (x, y, level), crowd)
            return ((x, y, level), stance) if stance else None
    return None


def rambles(
    table: Table, figure: Figure, rng: Random, speed: Speed, crowd: Crowd, crawl: bool
) -> Iterator[tuple[Route, Stance]]:
    """Moves in any direction, more often long than short, each with the stance at its end. The tries are limited."""
    index, random, z = survey(table), rng.random, figure.at[2]
    x, y, radius = float(figure.at[0]), float(figure.at[1]), float(figure.radius)
    slow, full = float(speed[0]), float(speed[0 if crawl or figure.stance is SWIMMING else 1])
    east, south, margin = table.width - radius, table.depth - radius, (radius + GRIP) * 1.42 + 2.0
    walls = index.solid & index.reaching(float(z + STEP), float(z + figure.height))
    for _ in range(_TRIES):
        angle, share = tau * random(), 0.99 - (0.99 - _LEAST) * random() ** 3
        i, j, length, onto, height = cos(angle), sin(angle), full * share, False, z
        # One that would leave the table is turned back from that edge.
        if not radius < x + i * length < east:
            i = -i
        if not radius < y + j * length < south:
            j = -j
        dx, dy = i * length, j * length
        bits = index.within(x, y, x + dx, y + dy, margin)
        free, missed = _free(index, bits & walls, x, y, dx, dy, radius + 1.0) if bits & walls else (1.0, 0)
        if free < 1.0:
            if (luck := random()) < _CLIMBS:
                length, height = length * max(0.0, free), z + 2 * INCH
            elif not (onto := luck < _CLIMBS + _MOUNTS) and (length := length * free) < full * _LEAST:
                continue
        # A way through water may turn out too long, and is then tried at a swimmer's pace.
        for along in (length, slow * share) if length > slow and height == z and not onto else (length,):
            if not (
                ending := _ending(table, figure, (round(x + i * along), round(y + j * along), height), crowd, onto)
            ):
                break
            end, stance = ending
            if stance is not SWIMMING or along <= slow:
                # A wall that is missed matters only as a face to climb.
                near = index.nearby(bits if z or end[2] else bits ^ missed)
                found = stride(Line(table, figure, figure.at, end, near), crowd, WADE, crawl)
                if not found or isinstance(found, str):
                    break
                if fits(route := Route(figure.at, tuple(found)), speed):
                    yield route, stance
                    break
