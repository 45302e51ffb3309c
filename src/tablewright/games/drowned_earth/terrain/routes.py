"""Finding a way to a place."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import islice, pairwise
from math import dist

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.terrain.footing import (
    COMPASS,
    check_rest,
    contacts,
    describe,
    landing,
    levels,
    obstacle,
    stance_at,
    whole_inch,
)
from tablewright.games.drowned_earth.terrain.paths import (
    DYNAMIC,
    RESTRICTED,
    Gait,
    Route,
    Stretch,
    stop,
)
from tablewright.games.drowned_earth.terrain.pieces import (
    CLIMBING,
    NOBODY,
    STEP,
    SWIMMING,
    Crowd,
    Figure,
    Spot,
    Table,
)
from tablewright.games.drowned_earth.terrain.search import Policy, Search
from tablewright.games.drowned_earth.terrain.strides import BOUND, DRY, WADE, Line, stride
from tablewright.games.drowned_earth.terrain.survey import survey

Speed = tuple[int, int]

DETOUR = 500  # how much further than its Speed a model's route is looked for, to say how long it would be
_BEARINGS = ("East", "South-east", "South", "South-west", "West", "North-west", "North", "North-east")


class Ways(IntEnum):
    """How hard to look."""

    PLAIN = 0  # with no roll
    ROLLED = 1  # or with one
    FITTING = 2  # the same, but never falling back on a straight way that the search passed over
    OVERLONG = 3  # or one that Speed does not cover


def _check_end(table: Table, figure: Figure, end: Spot, crowd: Crowd) -> None:
    """A path may end in clear air, for a deliberate drop."""
    x, y, z = end
    if not z:
        check_rest(table, figure, end, crowd)
        return
    near, radius = survey(table).at(x, y, figure.radius), figure.radius
    inside = radius <= x <= table.width - radius and radius <= y <= table.depth - radius
    on_rock = any(box.top == z and box.outside(x, y) <= 1 for box in near.solids)
    if not inside or on_rock or obstacle(near, figure, x, y, z) or stance_at(table, figure, end):
        check_rest(table, figure, end, crowd)


def follow(
    table: Table, figure: Figure, path: Sequence[Spot], crowd: Crowd = NOBODY, crawl: bool = False, dry: bool = False
) -> Route:
    """Go straight from each spot of `path` to the next, or refuse. `dry` leaps water instead of swimming it."""
    _check_path(table, figure, path, crowd)
    stretches: list[Stretch] = []
    for start, end in pairwise([figure.at, *path]):
        found = stride(Line(table, figure, start, end), crowd, DRY if dry else WADE, crawl)
        if isinstance(found, str):
            raise Illegal(found, "movement")
        stretches += found
    return Route(figure.at, tuple(stretches))


def _check_path(table: Table, figure: Figure, path: Sequence[Spot], crowd: Crowd) -> None:
    for waypoint in path[:-1]:
        check_rest(table, figure, waypoint)
    if path:
        _check_end(table, figure, path[-1], crowd)


def plainly(route: Route, speed: Speed) -> bool:
    """Whether a straight route is so good that no other need be sought."""
    return not route.dynamic and fits(route, speed) and route.length <= dist(route.start, route.end) + 50


def fits(route: Route, speed: Speed) -> bool:
    length = route.length
    return length <= speed[0] <= speed[1] or length <= speed[0 if route.restricted else 1]


@lru_cache(maxsize=256)
def _policies(speed: Speed, crawl: bool, ways: Ways) -> tuple[Policy, ...]:
    """The kinds of way to look for, the best first."""
    slow, fast = speed[0], speed[0] if crawl else speed[1]
    wet = frozenset[Gait]() if crawl else RESTRICTED
    policies = [Policy((WADE,), DYNAMIC | wet, fast), Policy((WADE,), DYNAMIC, slow)]
    if ways >= Ways.ROLLED:
        policies += [
            Policy((DRY,), wet, fast),
            Policy((WADE,), frozenset(), slow),
            Policy((DRY, BOUND), wet, fast),
        ]
    if ways >= Ways.OVERLONG:
        policies.append(Policy((WADE,), frozenset(), fast + DETOUR, thorough=False))
    return tuple(dict.fromkeys(policies))


def _seek(
    table: Table, figure: Figure, path: Sequence[Spot], speed: Speed, crowd: Crowd, crawl: bool, ways: Ways
) -> Route | None:
    searches = [Search(table, figure, start, end, crowd, crawl) for start, end in pairwise([figure.at, *path])]
    return _join(searches, speed, ways)


def _join(searches: list[Search], speed: Speed, ways: Ways) -> Route | None:
    """The best way that takes each search's start to its end."""
    first = searches[0]
    if len(searches) == 1 and not isinstance(found := first.stride(first.start, first.end, WADE), str):
        straight = Route(first.start, tuple(found))
        if plainly(straight, speed):
            return straight
    least = sum([search.straight for search in searches])
    for policy in _policies(speed, first.crawl, ways):
        stretches: list[Stretch] = []
        left = policy.limit - least
        for search in searches:
            left += search.straight
            if (way := search.run(policy, round(left))) is None:
                break
            stretches += way
            left -= sum([stretch.length for stretch in way])
        else:
            return Route(first.start, tuple(stretches))
    return None


def find_route(
    table: Table,
    figure: Figure,
    path: Sequence[Spot],
    speed: Speed,
    crowd: Crowd = NOBODY,
    crawl: bool = False,
    ways: Ways = Ways.OVERLONG,
) -> Route:
    """A way through the waypoints of `path` to its last spot, or `Illegal`.

    It prefers a way that `speed` (Pass, Nailed It) covers with no roll, then one that it covers with a roll. Failing
    those it gives a way that is too long, which the caller may refuse or cut short.
    """
    _check_path(table, figure, path, crowd)
    path = [*path[:-1], whole_inch(table, figure, path[-1], crowd)]
    faces = [spot for spot in path[:-1] if stance_at(table, figure, spot) is CLIMBING]
    if faces:
        # Nobody may climb, for the sake of a roll, where walking would do.
        feet = [landing(table, figure, spot).at if spot in faces else spot for spot in path[:-1]] + path[-1:]
        for plainer in (feet, [spot for spot in path[:-1] if spot not in faces] + path[-1:]):
            if route := _seek(table, figure, plainer, speed, crowd, crawl, Ways.PLAIN):
                return route
    if route := _seek(table, figure, path, speed, crowd, crawl, ways):
        return route
    if ways is Ways.FITTING:
        raise Illegal("No way within its Speed was found.", "movement")
    try:
        return follow(table, figure, path, crowd, crawl)
    except Illegal as refusal:
        raise Illegal(f"{refusal.message} No other way was found nearby.", refusal.rule) from None


def approach(table: Table, figure: Figure, target: Figure, speed: Speed, crowd: Crowd = NOBODY) -> Route | None:
    """A route into contact with `target` that Speed could cover, or None. `crowd` must not shun the target."""
    if dist(figure.at, target.at) - figure.radius - target.radius > speed[1] + STEP:
        return None
    search = Search(table, figure, figure.at, figure.at, crowd, False)
    for spot in islice(contacts(table, figure, target, crowd, speed[1]), 3):
        if route := _join([search.towards(spot)], speed, Ways.ROLLED):
            return route
    return None


def advance(
    table: Table, figure: Figure, toward: Spot, speed: Speed, crowd: Crowd = NOBODY, crawl: bool = False
) -> Route | None:
    """The straight way to `toward`, cut short where Speed runs out or a model may not rest. It searches for nothing."""
    found = stride(Line(table, figure, figure.at, toward), crowd, WADE, crawl)
    if isinstance(found, str):
        return None
    route = Route(figure.at, tuple(found))
    wet = next((begins for begins, stretch in route.measured() if stretch.gait in RESTRICTED), speed[1])
    end = stop(table, figure, route, min(speed[1], max(speed[0], wet)), crowd).at
    if end == figure.at:
        return None
    if end != toward:
        found = stride(Line(table, figure, figure.at, end), crowd, WADE, crawl)
        if isinstance(found, str):
            return None
        route = Route(figure.at, tuple(found))
    return route if fits(route, speed) else None


def destination(
    table: Table, figure: Figure, bearing: int, speed: Speed, crowd: Crowd = NOBODY, crawl: bool = False
) -> tuple[str, Route] | None:
    """A place that one Move reaches in compass direction 0 to 7, clockwise from east, named and with its route."""
    (x, y, z), (i, j), radius = figure.at, COMPASS[bearing], figure.radius
    full = speed[0] if crawl or figure.stance is SWIMMING else speed[1]
    for share in (0.99, 0.65, 0.35):
        u = round(max(radius, min(table.width - radius, x + i * full * share)))
        v = round(max(radius, min(table.depth - radius, y + j * full * share)))
        for level in levels(table, u, v, z):
            if stance_at(table, figure, (u, v, level)):
                route = advance(table, figure, (u, v, level), speed, crowd, crawl)
                if route and route.length >= full // 5:
                    return f"{_BEARINGS[bearing]}, {describe(table, route.end)}", route
    return None
