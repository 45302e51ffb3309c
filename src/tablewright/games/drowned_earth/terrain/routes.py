"""Finding a way to a place."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import dist, hypot
from typing import NamedTuple

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.terrain.footing import (
    COMPASS,
    check_rest,
    describe,
    levels,
    obstacle,
    stance_at,
    supported,
    touching,
)
from tablewright.games.drowned_earth.terrain.paths import DYNAMIC, RESTRICTED, Gait, Route, Stretch, stop
from tablewright.games.drowned_earth.terrain.pieces import NOBODY, STEP, Crowd, Figure, Spot, Stance, Table
from tablewright.games.drowned_earth.terrain.strides import Manner, stride
from tablewright.games.drowned_earth.terrain.survey import survey

Speed = tuple[int, int]

DETOUR = 500  # how much further than its Speed a model's route is looked for, to say how long it would be
_BENDS = 48  # the most places at which a route may bend
_EFFORT = 260  # the most strides that one search tries
_BEARINGS = ("East", "South-east", "South", "South-west", "West", "North-west", "North", "North-east")


class Policy(NamedTuple):
    manners: tuple[Manner, ...]
    barred: tuple[Gait, ...]
    limit: int


def _check_end(table: Table, figure: Figure, end: Spot, crowd: Crowd) -> None:
    """A path may end in clear air, for a deliberate drop."""
    x, y, z = end
    near, radius = survey(table).near(x, y, x, y, figure.radius), figure.radius
    inside = radius <= x <= table.width - radius and radius <= y <= table.depth - radius
    on_rock = any(box.top == z and box.outside(x, y) <= 1 for box in near.solids)
    if not inside or z == 0 or on_rock or obstacle(near, figure, x, y, z) or stance_at(table, figure, end):
        check_rest(table, figure, end, crowd)


def follow(
    table: Table, figure: Figure, path: Sequence[Spot], crowd: Crowd = NOBODY, crawl: bool = False, dry: bool = False
) -> Route:
    """Go straight from each spot of `path` to the next, or refuse. `dry` leaps water instead of swimming it."""
    _check_path(table, figure, path, crowd)
    stretches: list[Stretch] = []
    for start, end in pairwise([figure.at, *path]):
        found = stride(table, figure, start, end, crowd, Manner.DRY if dry else Manner.WADE, crawl)
        if isinstance(found, str):
            raise Illegal(found, "movement")
        stretches += found
    return Route(figure.at, tuple(stretches))


def _check_path(table: Table, figure: Figure, path: Sequence[Spot], crowd: Crowd) -> None:
    for waypoint in path[:-1]:
        check_rest(table, figure, waypoint)
    if path:
        _check_end(table, figure, path[-1], crowd)


class Search:
    """A* between two spots. Strides are tried only when the search is about to take them."""

    def __init__(self, table: Table, figure: Figure, start: Spot, end: Spot, crowd: Crowd, crawl: bool) -> None:
        self.table, self.figure, self.start, self.end, self.crowd, self.crawl = table, figure, start, end, crowd, crawl
        self._strides: dict[tuple[Spot, Spot, Manner], list[Stretch] | str] = {}
        self._bends: dict[bool, list[Spot]] = {}

    def stride(self, start: Spot, end: Spot, manner: Manner) -> list[Stretch] | str:
        key = start, end, manner
        if key not in self._strides:
            self._strides[key] = stride(self.table, self.figure, start, end, self.crowd, manner, self.crawl)
        return self._strides[key]

    def _candidates(self, reach: float, dynamic: bool) -> Iterator[Spot]:
        (x, y, z), (u, v, w), radius = self.start, self.end, self.figure.radius
        near = survey(self.table).near(x, y, u, v, reach / 2)
        heights = {0, z, w}
        for box in near.solids:
            for level in heights:
                if box.top > level and box.bottom < level + self.figure.height:
                    yield from ((round(p), round(q), level) for p, q in box.corners(radius + 1))
            if not box.scalable or not (dynamic or box.top <= max(z, w) + STEP):
                continue
            aims = (x, y), (u, v), ((x + u) / 2, (y + v) / 2)
            yield from ((round(p), round(q), box.top) for p, q in (box.nearest(a, b, -10) for a, b in aims))
            if dynamic and box.top > STEP and z != w:
                # The foot of each face, and the edge above it, for when the straight line meets no way up.
                for aim in aims[:2]:
                    for p, q in box.beside(*aim, radius + 1):
                        yield round(p), round(q), min(z, w) if min(z, w) < box.top else 0
                        edge = box.nearest(p, q, -10)
                        yield round(edge[0]), round(edge[1]), box.top
        for box in (*near.water, *near.rough):
            yield from ((round(p), round(q), 0) for p, q in box.corners(3))
            for aim in ((x, y), (u, v)) if dynamic else ():
                p, q = box.nearest(*aim, 3)
                yield round(p), round(q), 0
        for other in self.crowd.blockers:
            (p, q, level), clear = other.at, (radius + other.radius) * 1.09 + 3
            if hypot(p - x, q - y) < reach:
                yield from ((round(p + i * clear), round(q + j * clear), level) for i, j in COMPASS)

    def bends(self, reach: float, dynamic: bool) -> list[Spot]:
        """Places worth turning at, those least out of the way first."""
        if dynamic not in self._bends:
            start, end, index = self.start, self.end, survey(self.table)
            found: list[Spot] = []
            spots = {spot: dist(start, spot) + dist(spot, end) for spot in self._candidates(reach, dynamic)}
            for spot in sorted(spots, key=spots.__getitem__):
                if spots[spot] > reach or len(found) == _BENDS:
                    break
                x, y, z = spot
                fresh = spot not in (start, end) and all(dist(spot, other) > 25 for other in found)
                if fresh and supported(index.near(x, y, x, y), x, y, z) and stance_at(self.table, self.figure, spot):
                    found.append(spot)
            self._bends[dynamic] = found
        return self._bends[dynamic]

    def _best(self, start: Spot, end: Spot, policy: Policy) -> tuple[int, list[Stretch]] | None:
        best = None
        for manner in policy.manners:
            found = self.stride(start, end, manner)
            if not isinstance(found, str) and not any(stretch.gait in policy.barred for stretch in found):
                length = sum(stretch.length for stretch in found)
                if best is None or length < best[0]:
                    best = length, found
        return best

    def run(self, policy: Policy, reach: float) -> list[Stretch] | None:
        start, end, limit = self.start, self.end, policy.limit
        if dist(start, end) > limit + 1:
            return None
        direct = self._best(start, end, policy)
        if direct and direct[0] <= min(limit, dist(start, end) + 50):
            return direct[1]
        dynamic = Gait.LEAP not in policy.barred
        spots = [end, *self.bends(reach, dynamic)]
        left = [dist(spot, end) for spot in spots]
        done: set[int] = set()
        # Entries: estimate, order, spot, length so far, the way so far, and the spot still to be strode from.
        queue: list[tuple[float, int, int, int, list[Stretch], Spot | None]] = []
        order = effort = 0

        def spread(here: Spot, length: int, way: list[Stretch]) -> None:
            nonlocal order
            for number, spot in enumerate(spots):
                estimate = length + dist(here, spot) + left[number]
                if number not in done and estimate <= limit + 1:
                    order += 1
                    heappush(queue, (estimate + 5 * bool(number), order, number, length, way, here))

        spread(start, 0, [])
        while queue and effort < _EFFORT:
            _, _, number, length, way, source = heappop(queue)
            if number in done:
                continue
            if source is None:
                if number == 0:
                    return way
                done.add(number)
                spread(spots[number], length, way)
                continue
            effort += len(policy.manners)
            found = self._best(source, spots[number], policy)
            if found and length + found[0] + left[number] <= limit:
                order += 1
                length += found[0]
                heappush(queue, (length + left[number], order, number, length, way + found[1], None))
        return next((entry[4] for entry in sorted(queue) if entry[2] == 0 and entry[5] is None), None)


def find_route(
    table: Table, figure: Figure, path: Sequence[Spot], speed: Speed, crowd: Crowd = NOBODY, crawl: bool = False
) -> Route:
    """A way through the waypoints of `path` to its last spot, or `Illegal`.

    It prefers a way that `speed` (Pass, Nailed It) covers with no roll, then one that it covers with a roll. Failing
    those it gives a way that is too long, which the caller may refuse or cut short.
    """
    _check_path(table, figure, path, crowd)
    searches = [Search(table, figure, start, end, crowd, crawl) for start, end in pairwise([figure.at, *path])]
    slow, fast = speed[0], speed[0] if crawl else speed[1]
    wet: tuple[Gait, ...] = () if crawl else RESTRICTED
    policies = [
        Policy((Manner.WADE,), DYNAMIC + wet, fast),
        Policy((Manner.WADE,), DYNAMIC, slow),
        Policy((Manner.DRY,), wet, fast),
        Policy((Manner.WADE,), (), slow),
        Policy((Manner.DRY, Manner.BOUND), wet, fast),
        Policy((Manner.WADE,), (), fast + DETOUR),
    ]
    for policy in policies:
        stretches: list[Stretch] = []
        for number, search in enumerate(searches):
            ahead = sum(dist(later.start, later.end) for later in searches[number + 1 :])
            left = round(policy.limit - sum(stretch.length for stretch in stretches) - ahead)
            found = search.run(policy._replace(limit=left), fast + DETOUR)
            if found is None:
                break
            stretches += found
        else:
            return Route(figure.at, tuple(stretches))
    try:
        return follow(table, figure, path, crowd, crawl)
    except Illegal as refusal:
        raise Illegal(f"{refusal.message} No other way was found nearby.", refusal.rule) from None


def approach(table: Table, figure: Figure, target: Figure, speed: Speed, crowd: Crowd = NOBODY) -> Route | None:
    """A route into contact with `target` that Speed could cover, or None. `crowd` must not shun the target."""
    if dist(figure.at, target.at) - figure.radius - target.radius > speed[1] + STEP:
        return None
    spots = [spot for spot in touching(table, figure, target, crowd) if dist(figure.at, spot) <= speed[1]]
    for spot in spots[:3]:
        try:
            route = find_route(table, figure, [spot], speed, crowd)
        except Illegal:
            continue
        if route.length <= speed[0 if route.restricted else 1]:
            return route
    return None


def advance(
    table: Table, figure: Figure, toward: Spot, speed: Speed, crowd: Crowd = NOBODY, crawl: bool = False
) -> Route | None:
    """The straight way to `toward`, cut short where Speed runs out or a model may not rest. It searches for nothing."""
    found = stride(table, figure, figure.at, toward, crowd, Manner.WADE, crawl)
    if isinstance(found, str):
        return None
    route = Route(figure.at, tuple(found))
    wet = next((begins for begins, stretch in route.measured() if stretch.gait in RESTRICTED), speed[1])
    end = stop(table, figure, route, min(speed[1], max(speed[0], wet)), crowd).at
    if end == figure.at:
        return None
    if end != toward:
        found = stride(table, figure, figure.at, end, crowd, Manner.WADE, crawl)
        if isinstance(found, str):
            return None
        route = Route(figure.at, tuple(found))
    return route if route.length <= speed[0 if route.restricted else 1] else None


def destinations(
    table: Table, figure: Figure, speed: Speed, crowd: Crowd = NOBODY, crawl: bool = False
) -> Iterator[tuple[str, Route]]:
    """A few places that one Move reaches, at most one in each compass direction, each named and with its route.

    They are worked out one by one, so take no more than are needed.
    """
    for bearing in range(len(COMPASS)):
        if found := destination(table, figure, bearing, speed, crowd, crawl):
            yield found


def destination(
    table: Table, figure: Figure, bearing: int, speed: Speed, crowd: Crowd = NOBODY, crawl: bool = False
) -> tuple[str, Route] | None:
    """One of `destinations`: the one in compass direction 0 to 7, clockwise from east."""
    (x, y, z), (i, j), radius = figure.at, COMPASS[bearing], figure.radius
    full = speed[0] if crawl or figure.stance is Stance.SWIMMING else speed[1]
    for share in (0.99, 0.65, 0.35):
        u = round(max(radius, min(table.width - radius, x + i * full * share)))
        v = round(max(radius, min(table.depth - radius, y + j * full * share)))
        for level in sorted(levels(table, u, v), key=lambda level: abs(level - z)):
            if stance_at(table, figure, (u, v, level)):
                route = advance(table, figure, (u, v, level), speed, crowd, crawl)
                if route and route.length >= full // 5:
                    return f"{_BEARINGS[bearing]}, {describe(table, route.end)}", route
    return None
