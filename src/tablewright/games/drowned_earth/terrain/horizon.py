"""A quick way to rule out sight. It never hides what `sight` would show, and may fail to hide what that would not.

Seen from one place, each piece that stands on the ground covers a range of bearings. A model waits there while several
enemies move, so the ranges are kept.
"""

from bisect import insort
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import asin, atan2, dist, hypot, pi, tau

from tablewright.games.drowned_earth.terrain.footing import SLACK
from tablewright.games.drowned_earth.terrain.pieces import STANDING, Figure, Spot, Table
from tablewright.games.drowned_earth.terrain.sight import extent, eye_of
from tablewright.games.drowned_earth.terrain.survey import Box, Survey, survey

_HAIR = 1e-6


class Trail:
    """The spots that a model passes, and an upright cylinder that holds it at all of them, in any stance."""

    __slots__ = ("height", "radius", "spots", "whole")

    def __init__(self, figure: Figure, spots: Sequence[Spot]) -> None:
        radius, height = figure.radius, figure.height
        self.spots, self.radius, self.height = (
            spots,
            float(radius),
            float(max(height, 2 * radius)),
        )
        (x, y, z), (u, v, w) = spots[0], spots[-1]
        middle, spread = ((x + u) / 2, (y + v) / 2, (z + w) / 2), 0.0
        for spot in spots:
            if (apart := dist(middle, spot)) > spread:
                spread = apart
            if spot[2] > z:
                z = spot[2]
        self.whole = middle[0], middle[1], spread + self.radius, z + self.height


class Horizon:
    """What is known to stand round a viewer. One that is not Standing may look from anywhere within `leeway`."""

    def __init__(self, index: Survey, viewer: Figure) -> None:
        self.index, self.unmet, self.touch = index, index.grounded, float(viewer.radius + SLACK + 1)
        self.x, self.y, self.z = eye_of(viewer)
        self.leeway = 0.0 if viewer.stance is STANDING else viewer.radius * 0.96
        # From one bearing to another, each hides what is beyond a distance and below a slope. In order of bearing.
        self.screens: list[tuple[float, float, float, float]] = []

    def _add(self, box: Box) -> None:
        u, v, c, s, length, width = box.plan
        u, v, leeway = u - self.x, v - self.y, self.leeway
        along, across = u * c + v * s, v * c - u * s
        if along < 0.0:
            length = -length
        if across < 0.0:
            width = -width
        ahead, aside = abs(along) > abs(length), abs(across) > abs(width)
        near = hypot(along - length if ahead else 0.0, across - width if aside else 0.0) - leeway
        if near < 1.0:
            return
        # The two corners on its outline.
        p, q = along - length, across + width if ahead else across - width
        u, v = along + length if aside else along - length, across - width
        first, one, other = atan2(q, p), hypot(p, q), hypot(u, v)
        wide = (atan2(v, u) - first) % tau
        if wide > pi:
            first, wide, one, other = first + wide, tau - wide, other, one
        if leeway:
            first, wide = first + (shaved := asin(leeway / one)), wide - shaved - asin(leeway / other)
        if wide > 0.0:
            first, far, above = (first + box.angle + pi) % tau - pi, one if one > other else other, box.top - self.z
            slope = above / (far + leeway if above > 0.0 else near)
            first, end = first + _HAIR, first + wide - _HAIR
            insort(self.screens, (first, end, far, slope))
            # Bearings wrap round in the west, so a screen there is listed on both sides.
            if end > pi:
                insort(self.screens, (first - tau, end - tau, far, slope))
            elif first < -2.6:
                insort(self.screens, (first + tau, end + tau, far, slope))

    def scan(self, u: float, v: float, radius: float, top: float) -> bool:
        """Take in the pieces on the way to a cylinder that may be high enough to hide it. Says whether any was new."""
        x, y, index, unmet = self.x, self.y, self.index, self.unmet
        bits = index.along(x, y, u, v, radius * 0.6) & unmet & index.reaching(top if top < self.z else self.z, 0)
        length, boxes = hypot(u - x, v - y) or 1.0, index.boxes
        i, j, flare = (u - x) / length, (v - y) / length, radius / length
        while bits:
            box = boxes[bits.bit_length() - 1]
            bits ^= box.bit
            p, q, span = box.disc
            p, q = p - x, q - y
            along = p * i + q * j
            if -span < along < length and abs(p * j - q * i) < span * 0.8 + along * flare:
                self.unmet ^= box.bit
                self._add(box)
        return self.unmet != unmet

    def hides(self, u: float, v: float, radius: float, top: float) -> bool:
        """Whether all of an upright cylinder is hidden, and out of touch."""
        u, v, leeway = u - self.x, v - self.y, self.leeway
        length = hypot(u, v)
        near, above = length - radius, top - self.z
        if near <= self.touch:
            return False
        slope = above / (near - leeway if above > 0.0 else length + radius + leeway)
        # The screens have been narrowed by the leeway already.
        bearing, half = atan2(v, u), asin((radius - leeway) / length) if radius > leeway else 0.0
        reached, last = bearing - half, bearing + half
        if reached < -pi:
            reached, last = reached + tau, last + tau
        for first, end, far, steep in self.screens:
            if end > reached:
                if first > reached:
                    return False
                if far < near and steep > slope:
                    if end > last:
                        return True
                    reached = end
        return False


_horizon = lru_cache(maxsize=128)(Horizon)


def walled(table: Table, viewer: Figure, target: Figure, scan: bool = False) -> bool:
    """Whether the terrain is known to hide the target. It is worth a `scan` if the viewer may look that way again."""
    horizon, (x, y, _), radius, top = _horizon(survey(table), viewer), target.at, target.radius, extent(target)[1]
    return horizon.hides(x, y, radius, top) or (
        scan and horizon.scan(x, y, radius, top) and horizon.hides(x, y, radius, top)
    )


def unwalled(table: Table, viewer: Figure, trail: Trail) -> Iterator[int]:
    """The places in a trail's spots at which its model is worth looking for. At the rest the terrain hides it."""
    horizon, whole = _horizon(survey(table), viewer), trail.whole
    hides, radius, height, scanned = horizon.hides, trail.radius, trail.height, False
    if horizon.screens and hides(*whole):
        return
    for number, (u, v, w) in enumerate(trail.spots):
        if hides(u, v, radius, w + height):
            continue
        if not scanned:
            scanned = True
            if horizon.scan(*whole) and hides(u, v, radius, w + height):
                if hides(*whole):
                    return
                continue
        yield number
