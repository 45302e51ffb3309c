"""A quick way to rule out sight. It never hides what `sight` would show, and may fail to hide what that would not.

Seen from one place, each piece that stands on the ground covers a range of bearings. A model waits there while several
enemies move, so the ranges are kept.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import asin, atan2, dist, hypot, pi, tau
from operator import attrgetter

from msgspec import Struct

from tablewright.games.drowned_earth.terrain.footing import SLACK
from tablewright.games.drowned_earth.terrain.pieces import STANDING, Figure, Spot, Table
from tablewright.games.drowned_earth.terrain.sight import extent, eye_of
from tablewright.games.drowned_earth.terrain.survey import Box, Survey, survey

_HAIR, _TOUCH = 1e-6, SLACK + 1.0
# A model that is not Standing looks from either side of its base and from its front. As shares of its radius, these are
# the least and the most by which each eye's lines of sight pass beside its middle, to a target that is `_FAR` enough.
_LANES = (0.92, 0.96), (-0.96, -0.92), (-0.1, 0.1)
_FAR = 10.6  # times the larger radius
_FIRST = attrgetter("first")


class Screen(Struct, gc=False):
    """From one bearing to another, it hides what is beyond a distance and below a slope."""

    first: float
    end: float
    far: float
    slope: float


class Trail:
    """An upright cylinder that holds a model in any stance at each of the spots that it passes, and one for all."""

    __slots__ = ("parts", "radius", "whole")

    def __init__(self, figure: Figure, spots: Sequence[Spot]) -> None:
        self.radius = radius = float(figure.radius)
        height = float(figure.height if figure.height > 2 * figure.radius else 2 * figure.radius)
        (x, y, z), (u, v, w) = spots[0], spots[-1]
        middle, spread, parts = ((x + u) / 2, (y + v) / 2, (z + w) / 2), 0.0, []
        for spot in spots:
            if (apart := dist(middle, spot)) > spread:
                spread = apart
            u, v, w = spot
            parts.append((float(u), float(v), height + w))
            if w > z:
                z = w
        self.parts, self.whole = parts, (middle[0], middle[1], spread + radius, height + z)


class Horizon:
    """What is known to stand round a viewer. One that is not Standing may look from anywhere within `leeway`."""

    __slots__ = ("index", "lanes", "leeway", "radius", "unmet", "x", "y", "z")

    def __init__(self, index: Survey, viewer: Figure) -> None:
        self.index, self.unmet, self.radius = index, index.grounded, float(viewer.radius)
        self.x, self.y, self.z = eye_of(viewer)
        # For each eye, its lane and its screens, in order of bearing.
        self.lanes: list[tuple[float, float, list[Screen]]]
        if viewer.stance is STANDING:
            self.leeway, self.lanes = 0.0, [(0.0, 0.0, [])]
        else:
            self.leeway, self.lanes = self.radius * 0.96, [(a * self.radius, b * self.radius, []) for a, b in _LANES]

    def _add(self, box: Box) -> None:
        u, v, c, s, length, width = box.plan
        u, v, leeway = u - self.x, v - self.y, self.leeway
        along, across = u * c + v * s, v * c - u * s
        # How far it is beyond the piece's end, and beyond its side.
        ahead, aside = abs(along) - length, abs(across) - width
        near = (aside if ahead < 0.0 else ahead if aside < 0.0 else hypot(ahead, aside)) - leeway
        if near < 1.0:
            return
        if along < 0.0:
            length = -length
        if across < 0.0:
            width = -width
        # The two corners on its outline.
        p, q = along - length, across + width if ahead > 0.0 else across - width
        u, v = along + length if aside > 0.0 else along - length, across - width
        bearing, one, other = atan2(q, p), hypot(p, q), hypot(u, v)
        wide = (atan2(v, u) - bearing) % tau
        if wide > pi:
            bearing, wide, one, other = bearing + wide, tau - wide, other, one
        bearing, far, above = (
            (bearing + box.angle + pi) % tau - pi,
            one if one > other else other,
            box.top - self.z,
        )
        slope = above / (far + leeway if above > 0.0 else near)
        begins, ends = bearing + _HAIR, bearing + wide - _HAIR
        for least, most, screens in self.lanes:
            first, end = (begins - asin(least / one), ends - asin(most / other)) if leeway else (begins, ends)
            screens.append(Screen(first, end, far, slope))
            # Bearings wrap round in the west, so a screen there is listed on both sides.
            if end > pi:
                screens.append(Screen(first - tau, end - tau, far, slope))
            elif first < -2.6:
                screens.append(Screen(first + tau, end + tau, far, slope))

    def scan(self, u: float, v: float, radius: float, top: float) -> bool:
        """Take in the pieces on the way to a cylinder that may be high enough to hide it. Says whether any was new."""
        x, y, index, unmet = self.x, self.y, self.index, self.unmet
        bits = (
            index.along(x, y, u, v, radius * 0.6 + self.leeway)
            & unmet
            & index.reaching((top if top < self.z else self.z) - 1.0, 1.0)
        )
        length, boxes = hypot(u - x, v - y) or 1.0, index.boxes
        i, j, flare = (u - x) / length, (v - y) / length, radius / length
        offset, behind = x * j - y * i, x * i + y * j
        while bits:
            box = boxes[bits.bit_length() - 1]
            bits ^= box.bit
            p, q, span = box.disc
            along = p * i + q * j - behind
            if abs(p * j - q * i - offset) < span + along * flare + self.leeway and -span < along < length:
                self.unmet ^= box.bit
                self._add(box)
        if self.unmet == unmet:
            return False
        for _, _, screens in self.lanes:
            screens.sort(key=_FIRST)
        return True

    def hides(self, u: float, v: float, spread: float, top: float, radius: float) -> bool:
        """Whether a model of that `radius` is hidden, and out of touch, anywhere within an upright cylinder."""
        u, v, leeway = u - self.x, v - self.y, self.leeway
        length = hypot(u, v)
        near, above = length - spread, top - self.z
        if near <= self.radius + _TOUCH or (leeway and near + radius < _FAR * (radius if radius > leeway else leeway)):
            return False
        slope, bearing = above / (near - leeway if above > 0.0 else length + spread + leeway), atan2(v, u)
        for least, most, screens in self.lanes:
            reached = bearing - (half := asin((spread + most) / length))
            last = bearing + (asin((spread - least) / length) if leeway else half)
            if reached < -pi:
                reached, last = reached + tau, last + tau
            for screen in screens:
                if screen.end > reached:
                    if screen.first > reached:
                        return False
                    if screen.far < near and screen.slope > slope and (reached := screen.end) > last:
                        break
            else:
                return False
        return True


_horizon = lru_cache(maxsize=128)(Horizon)


def walled(table: Table, viewer: Figure, target: Figure, scan: bool = False) -> bool:
    """Whether the terrain is known to hide the target. It is worth a `scan` if the viewer may look that way again."""
    horizon, radius = _horizon(survey(table), viewer), float(target.radius)
    x, y, top = float(target.at[0]), float(target.at[1]), float(extent(target)[1])
    return horizon.hides(x, y, radius, top, radius) or (
        scan and horizon.scan(x, y, radius, top) and horizon.hides(x, y, radius, top, radius)
    )


def unwalled(table: Table, viewer: Figure, trail: Trail) -> Iterator[int]:
    """The places in a trail's spots at which its model is worth looking for. At the rest the terrain hides it."""
    horizon, (x, y, spread, highest), radius = _horizon(survey(table), viewer), trail.whole, trail.radius
    fresh, scanned, several = not horizon.lanes[0][2], False, spread > radius
    if several and not fresh and horizon.hides(x, y, spread, highest, radius):
        return
    for number, (u, v, top) in enumerate(trail.parts):
        if (scanned or not fresh) and horizon.hides(u, v, radius, top, radius):
            continue
        if not scanned:
            scanned = True
            if horizon.scan(x, y, spread, highest) and horizon.hides(u, v, radius, top, radius):
                if several and horizon.hides(x, y, spread, highest, radius):
                    return
                continue
        yield number
