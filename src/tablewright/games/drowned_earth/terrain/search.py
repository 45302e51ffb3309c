"""A* between two spots, bending at corners, edges and the feet of walls."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise
from math import dist, hypot, inf, sqrt
from typing import NamedTuple

from tablewright.games.drowned_earth.terrain.footing import COMPASS, stance_at
from tablewright.games.drowned_earth.terrain.paths import LEAP, SWIM, Gait, Stretch
from tablewright.games.drowned_earth.terrain.pieces import (
    HIGHEST_LEAP,
    STANDING,
    STEP,
    SWIMMING,
    Crowd,
    Figure,
    Spot,
    Stance,
    Table,
)
from tablewright.games.drowned_earth.terrain.strides import DRY, WADE, Line, Manner, stride
from tablewright.games.drowned_earth.terrain.survey import Box, survey

_BENDS = 64  # the most places at which a route may bend
_EFFORT = 260  # the most lines that one search tries
_LEAN = 0.1
_FIRM = (STANDING, SWIMMING)


class Policy(NamedTuple):
    """Which ways will do. One that is only to say how far off a place is need not be `thorough`."""

    manners: tuple[Manner, ...]
    barred: frozenset[Gait]
    limit: int
    thorough: bool = True


def _on_foot(one: Spot, other: Spot) -> float:
    """The least that a way with no leap can measure, since every step up or down counts."""
    return hypot(one[0] - other[0], one[1] - other[1]) + abs(one[2] - other[2])


class Search:
    """Strides are tried only when the search is about to take them."""

    def __init__(self, table: Table, figure: Figure, start: Spot, end: Spot, crowd: Crowd, crawl: bool) -> None:
        self.table, self.figure, self.start, self.end, self.crowd, self.crawl = table, figure, start, end, crowd, crawl
        self.straight = dist(start, end)
        self._stairless = -inf  # the longest limit within which there are known to be no stairs
        self._lines: dict[tuple[Spot, Spot], Line] = {}
        self._strides: dict[tuple[Spot, Spot, Manner], list[Stretch] | str] = {}
        self._stances: dict[Spot, Stance | None] = {}
        self._turns: dict[tuple[int, bool, bool], list[Spot]] = {}

    def towards(self, end: Spot) -> Search:
        """A search from the same start, which shares the lines that have been tried."""
        other = Search(self.table, self.figure, self.start, end, self.crowd, self.crawl)
        other._lines, other._strides, other._stances = self._lines, self._strides, self._stances
        return other

    def stride(self, start: Spot, end: Spot, manner: Manner) -> list[Stretch] | str:
        line = self._lines.get((start, end))
        if line is None:
            line = self._lines[start, end] = Line(self.table, self.figure, start, end)
        key = start, end, WADE if manner is DRY and not line.water else manner
        if (found := self._strides.get(key)) is None:
            found = self._strides[key] = stride(line, self.crowd, manner, self.crawl)
        return found

    def _stance(self, spot: Spot) -> Stance | None:
        if spot not in self._stances:
            self._stances[spot] = stance_at(self.table, self.figure, spot)
        return self._stances[spot]

    def _ways_up(self, box: Box) -> Iterator[Spot]:
        """The foot of each face and the edge above it, for when the straight line meets no way up."""
        (x, y, z), (u, v, w), radius = self.start, self.end, self.figure.radius
        foot = min(z, w) if min(z, w) < box.top else 0
        for aim in (x, y), (u, v), ((x + u) / 2, (y + v) / 2):
            for p, q in box.beside(aim[0], aim[1], radius + 1):
                yield round(p), round(q), foot
                p, q = box.nearest(p, q, -10)
                yield round(p), round(q), box.top
        if box.top in (z, w):
            # The nearest part of an edge may be walled, so the whole of it is tried.
            outer, inner = box.corners(radius + 1), box.corners(-10)
            for side in range(4):
                count = min(8, int(dist(inner[side - 1], inner[side]) // 90) + 1)
                for (a, b), (c, d), level in (
                    (outer[side - 1], outer[side], foot),
                    (inner[side - 1], inner[side], box.top),
                ):
                    for n in range(count + 1):
                        yield round(a + (c - a) * n / count), round(b + (d - b) * n / count), level

    def _candidates(self, limit: int, dynamic: bool, wet: bool) -> Iterator[Spot]:
        (x, y, z), (u, v, w), radius = self.start, self.end, self.figure.radius
        # No way within the limit leaves an ellipse about the two ends.
        wide, high = sqrt(max(0, limit**2 - (v - y) ** 2)) / 2, sqrt(max(0, limit**2 - (u - x) ** 2)) / 2
        p, q = (x + u) / 2, (y + v) / 2
        near = survey(self.table).near(p - wide, q - high, p + wide, q + high, radius)
        aims, heights = ((x, y), (u, v), (p, q)), {0, z, w}
        for box in near.solids:
            if box.outside(x, y) + box.outside(u, v) > limit + 2 * radius:
                continue
            for level in heights:
                if box.top > level and box.bottom < level + self.figure.height:
                    for p, q in box.corners(radius + 1):
                        yield round(p), round(q), level
            if box.scalable and box.top <= max(z, w) + (limit if dynamic else STEP):
                for aim in aims:
                    p, q = box.nearest(aim[0], aim[1], -10)
                    yield round(p), round(q), box.top
                if dynamic and z != w and STEP < box.top <= max(z, w) + HIGHEST_LEAP:
                    yield from self._ways_up(box)
        for box in near.rough if wet and not dynamic else (*near.water, *near.rough):
            if box.outside(x, y) + box.outside(u, v) > limit + 10:
                continue
            for p, q in box.corners(3):
                yield round(p), round(q), 0
            for aim in aims[:2] if dynamic else ():
                p, q = box.nearest(aim[0], aim[1], 3)
                yield round(p), round(q), 0
        for other in self.crowd.blockers:
            (p, q, level), clear = other.at, (radius + other.radius) * 1.09 + 3
            if hypot(p - x, q - y) + hypot(p - u, q - v) < limit + 2 * clear:
                yield from ((round(p + i * clear), round(q + j * clear), level) for i, j in COMPASS)

    def _bends(self, limit: int, dynamic: bool, wet: bool) -> list[Spot]:
        """Places worth turning at, those least out of the way first."""
        start, end, least, most = self.start, self.end, dist if dynamic else _on_foot, limit + 1.0
        spots = []
        for spot in set(self._candidates(limit, dynamic, wet)):
            if (length := least(start, spot)) <= most and (length := length + least(spot, end)) <= most:
                spots.append((length, spot))
        found: dict[Spot, Spot] = {}
        for _, spot in sorted(spots):
            patch = spot[0] // 30, spot[1] // 30, spot[2]
            if patch not in found and spot != start and spot != end and self._stance(spot) in _FIRM:
                found[patch] = spot
                if len(found) == _BENDS:
                    break
        return list(found.values())

    def _best(self, start: Spot, end: Spot, policy: Policy) -> tuple[int, list[Stretch]] | None:
        best = None
        for manner in policy.manners:
            found = self.stride(start, end, manner)
            if isinstance(found, str):
                continue
            length = 0
            for stretch in found:
                if stretch.gait in policy.barred:
                    break
                length += stretch.length
            else:
                if best is None or length < best[0]:
                    best = length, found
        return best

    def _hopeless(self, policy: Policy) -> bool:
        """Whether one of the ends shows that no way of this kind exists."""
        index, radius = survey(self.table), self.figure.radius
        for x, y, z in self.start, self.end:
            stance = self._stance((x, y, z))
            if stance is SWIMMING and SWIM in policy.barred and (x, y, z) == self.start:
                return True
            if LEAP in policy.barred and stance not in _FIRM:
                return True
            if stance is SWIMMING and SWIM in policy.barred and LEAP in policy.barred:
                return True
            if LEAP in policy.barred and not z and not self.crawl and stance is STANDING:
                near = index.near(x, y, x, y, radius)
                if not near.water and any(box.outside(x, y) < -STEP / 2 for box in near.rough):
                    return True
        return False

    def _stepped(self, limit: int) -> bool:
        """Whether the pieces within reach have heights that could be stairs from one end to the other."""
        (x, y, z), (u, v, w) = self.start, self.end
        low, high = (z, w) if z < w else (w, z)
        if high - low <= STEP or limit <= self._stairless:
            return high - low <= STEP
        level, p, q = limit - (high - low) + 20, (x + u) / 2, (y + v) / 2
        tops = [
            box.top
            for box in survey(self.table).near(p - level / 2, q - level / 2, p + level / 2, q + level / 2).solids
            if low < box.top < high and box.outside(x, y) + box.outside(u, v) <= level
        ]
        if any(upper - lower > STEP for lower, upper in pairwise([low, *sorted(tops), high])):
            self._stairless = limit
        return limit > self._stairless

    def run(self, policy: Policy, limit: int) -> list[Stretch] | None:
        start, end, dynamic = self.start, self.end, LEAP not in policy.barred
        least = dist if dynamic else _on_foot
        if least(start, end) > limit + 1 or not (dynamic or self._stepped(limit)):
            return None
        direct = self._best(start, end, policy)
        if direct and direct[0] <= min(limit, least(start, end) + 50):
            return direct[1]
        if not direct and self._hopeless(policy):
            return None
        if direct and direct[0] < limit:
            limit = direct[0]
        if (spots := self._turns.get(kind := (limit, dynamic, SWIM not in policy.barred))) is None:
            spots = self._turns[kind] = [end, *self._bends(*kind)]
        left = [least(spot, end) for spot in spots]
        done: set[int] = set()
        # Entries: estimate, order, spot, length so far, the way so far, and the spot still to be strode from.
        queue: list[tuple[float, int, int, int, list[Stretch], Spot | None]] = []
        order, effort = 0, _EFFORT if policy.thorough else _EFFORT // 2

        def spread(here: Spot, length: int, way: list[Stretch]) -> None:
            nonlocal order
            most = limit + 1.0
            for number, spot in enumerate(spots):
                if number not in done and (estimate := length + least(here, spot) + left[number]) <= most:
                    order += 1
                    # Leaning towards the end finds a way sooner, at the price of its being a little longer.
                    heappush(queue, (estimate + _LEAN * left[number], order, number, length, way, here))

        spread(start, 0, [])
        while queue and effort:
            _, _, number, length, way, source = heappop(queue)
            if number in done:
                continue
            if source is None:
                if number == 0:
                    return way
                done.add(number)
                spread(spots[number], length, way)
                continue
            effort -= 1
            found = self._best(source, spots[number], policy)
            if found and length + found[0] + left[number] <= limit:
                order += 1
                length += found[0]
                heappush(queue, (length + (1 + _LEAN) * left[number], order, number, length, way + found[1], None))
        return next((entry[4] for entry in sorted(queue) if entry[2] == 0 and entry[5] is None), None)
