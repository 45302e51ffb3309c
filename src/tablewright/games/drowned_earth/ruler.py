"""Every question that the rules ask about where things are. No other rule calls the geometry."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from math import ceil, dist
from random import Random
from typing import Self

from msgspec.structs import replace

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import terrain
from tablewright.games.drowned_earth.profiles import Template
from tablewright.games.drowned_earth.state import INCH, MARKER_RADIUS, Battle, Marker, Model, Spot
from tablewright.games.drowned_earth.terrain import (
    NOBODY,
    STANDING,
    Crowd,
    Fall,
    Figure,
    Route,
    Sight,
    Speed,
    Stance,
    Stop,
    Teardrop,
    Trail,
    Ways,
)
from tablewright.games.drowned_earth.terrain.footing import around
from tablewright.games.drowned_earth.terrain.routes import DETOUR

Shape = terrain.Cloud | Teardrop
_PLAIN, _OVERLONG = Ways.PLAIN, Ways.OVERLONG
_KEPT = 64  # routes, while a player tries one place after another
_BULKIEST = 600  # two models whose bases have their middles further apart than this never meet

# The players' taps, forecasts and replays search for the same ways again and again.
_find_route = lru_cache(maxsize=64)(terrain.find_route)
_approach = lru_cache(maxsize=64)(terrain.approach)


def marker_figure(at: Spot) -> Figure:
    return Figure("", at, MARKER_RADIUS, 12)


class Ruler:
    """Answers for the models as they stood when it was made. A `Figure` is a model in some place and stance."""

    def __init__(self, battle: Battle, moved: Mapping[str, Figure] | None = None) -> None:
        self.battle, self.table, options = battle, battle.table, battle.options
        self.models = battle.present()
        figures: dict[str, Figure] = {}
        solid: list[Figure] = []
        for model in self.models:
            figures[model.id] = figure = moved[model.id] if moved and model.id in moved else model.figure(options)
            if model.wounds and not model.stealthed:
                solid.append(figure)
        self.figures, self._solid = figures, solid
        self._crowds: dict[tuple[str, bool, bool], Crowd] = {}
        self._touching: dict[str, list[Model]] = {}
        self._ranges: dict[str, dict[str, float]] = {}
        self._sights: dict[tuple[Figure, Figure, int], Sight] = {}
        self._seen: dict[tuple[Figure, Figure], bool] = {}
        self._routes: dict[tuple[str, tuple[Spot, ...], Speed, bool, bool, bool], Route] = {}
        self._headings: dict[tuple[str, int, Speed, bool], tuple[str, Route] | None] = {}
        # The last random move, whose end is known to have room.
        self._arrival: tuple[Route, Stance] | None = None
        self._trail: tuple[Route | None, Sequence[int], Trail] | None = None

    def again(self, moved: Mapping[str, Figure] | None = None) -> Self:
        """For the models as they stand now, or as some would once `moved`."""
        return type(self)(self.battle, moved)

    def figure(self, model: Model) -> Figure:
        return self.figures.get(model.id) or model.figure(self.battle.options)

    # Distance and contact

    def gap(self, one: Figure, other: Figure) -> int:
        return terrain.distance(one, other)

    def ranges(self, model: Model) -> dict[str, float]:
        """For each enemy, a quick figure that its gap is certainly no less than."""
        if (ranges := self._ranges.get(model.id)) is None:
            ranges, figure = self._ranges.setdefault(model.id, {}), self.figure(model)
            for foe in self.models:
                if foe.seat != model.seat:
                    other = self.figures[foe.id]
                    ranges[foe.id] = dist(figure.at, other.at) - (figure.radius + other.radius + 1)
        return ranges

    def foes_within(self, model: Model, reach: int) -> list[Model]:
        """At least the enemies that are so near."""
        return [self.battle.models[id] for id, gap in self.ranges(model).items() if gap <= reach]

    def range_to(self, figure: Figure, spot: Spot) -> int:
        return terrain.distance_to(figure, spot)

    def within(self, one: Figure, other: Figure, inches: int) -> bool:
        return self.gap(one, other) <= inches * INCH

    def note_contact(self, model: Model, foes: Sequence[Model]) -> None:
        """The model has moved, and now touches these. The board needs no telling."""

    def touch(self, one: Figure, other: Figure) -> bool:
        return terrain.in_contact(one, other)

    def touching(self, model: Model) -> list[Model]:
        if (found := self._touching.get(model.id)) is None:
            figure, models = self.figure(model), self.battle.models
            found = [models[other.id] for other in terrain.touched(figure, self.figures.values())]
            if model.id in self.figures:
                self._touching[model.id] = found
        return found

    def engaged(self, model: Model) -> list[Model]:
        """The Conscious enemies that it touches."""
        beside = self.touching(model)
        return [m for m in beside if m.seat != model.seat and m.wounds and not m.inert] if beside else []

    def at_marker(self, model: Model, marker: Marker) -> bool:
        figure, at = self.figure(model), marker.at
        return at is not None and abs(at[0] - figure.at[0]) < _BULKIEST and self.touch(figure, marker_figure(at))

    def to_edge(self, figure: Figure, edge: int) -> int:
        x, y, _ = figure.at
        return (y, self.table.width - x, self.table.depth - y, x)[edge] - figure.radius

    # Sight

    def sight(self, viewer: Figure, target: Figure) -> Sight:
        """Stealth aside."""
        key = viewer, target, len(self.battle.clouds)  # clouds land in the middle of a sequence
        if (sight := self._sights.get(key)) is None:
            clouds = [terrain.Cloud(cloud.at, cloud.radius) for cloud in self.battle.clouds]
            sight = self._sights[key] = terrain.look(self.table, viewer, target, self._solid, clouds)
        return sight

    def sees(self, viewer: Figure, target: Figure) -> bool:
        """`sight(...).seen`, at a fraction of the cost."""
        if (seen := self._seen.get((viewer, target))) is None:
            # A trail allows for a model's full height, so one that keeps low may be ruled out yet.
            hidden = target.stance is not STANDING and terrain.walled(self.table, viewer, target)
            seen = self._seen[viewer, target] = not hidden and terrain.sees(self.table, viewer, target, self._solid)
        return seen

    def may_see(self, viewer: Model, target: Model) -> bool:
        """False only if it certainly neither sees nor touches the target."""
        return not terrain.walled(self.table, self.figure(viewer), self.figure(target), scan=True)

    def hidden(self, model: Model) -> bool:
        foes = [foe for foe in self.models if foe.seat != model.seat and foe.wounds and not foe.inert]
        return not any(self.sees(self.figure(foe), self.figure(model)) for foe in foes)

    def glimpses(self, watcher: Model, mover: Model, route: Route | None, paces: Sequence[int]) -> Iterator[int]:
        """Those of `paces` at which `watcher` may see or touch the mover. At the rest it certainly does neither."""
        if (known := self._trail) is None or known[0] is not route or known[1] is not paces:
            figure = self.figure(mover)
            spots = list(route.points(paces).values()) if route else [figure.at]
            known = self._trail = route, paces, Trail(figure, spots)
        return map(paces.__getitem__, terrain.unwalled(self.table, self.figure(watcher), known[2]))

    def sees_spot(self, viewer: Figure, spot: Spot) -> bool:
        return terrain.sees_spot(self.table, viewer, spot, self._solid)

    def in_smoke(self, figure: Figure, noxious: bool = False) -> list[int]:
        """The places in `Battle.clouds` of those that it is in."""
        clouds = [(n, cloud) for n, cloud in enumerate(self.battle.clouds) if cloud.noxious or not noxious]
        return [n for n, c in clouds if terrain.covers(terrain.Cloud(c.at, c.radius), figure)]

    # Moving

    def crowd(self, mover: Model, charging: bool = False, through: bool = False, reach: int | None = None) -> Crowd:
        """`through` lets it pass through enemies. With `reach`, it leaves out those too far off for so long a move."""
        if reach is None:
            if (crowd := self._crowds.get((mover.id, charging, through))) is None:
                crowd = self._crowds[mover.id, charging, through] = self._crowd(mover, self.models, charging, through)
            return crowd
        (x, y, _), reach, near = self.figure(mover).at, reach + _BULKIEST, []
        west, east, north, south = x - reach, x + reach, y - reach, y + reach
        for figure in self.figures.values():
            if west < figure.at[0] < east and north < figure.at[1] < south and figure.id != mover.id:
                near.append(self.battle.models[figure.id])
        return self._crowd(mover, near, charging, through) if near else NOBODY

    def _crowd(self, mover: Model, models: list[Model], charging: bool, through: bool) -> Crowd:
        bases, blockers, shunned = [], [], []
        for model in models:
            if model is mover:
                continue
            bases.append(figure := self.figures[model.id])
            # A model may stay beside a Down enemy that it touches already.
            if model.seat != mover.seat and (model.wounds or not mover.present or model not in self.touching(mover)):
                if model.wounds and not (model.stealthed or through):
                    blockers.append(figure)
                if model.stealthed or not charging:
                    shunned.append(figure)
        return Crowd(tuple(bases), tuple(blockers), tuple(shunned))

    def route(
        self,
        model: Model,
        path: Sequence[Spot],
        speed: Speed,
        crawl: bool = False,
        charging: bool = False,
        ways: Ways = Ways.OVERLONG,
        through: bool = False,
    ) -> Route:
        """It may be too long. A path that ends on another model's base leads into contact with it."""
        if len(path) == 1 and path[0] == self.figure(model).at:
            return Route(path[0])
        key = model.id, tuple(path), speed, crawl, charging, through
        if (route := self._routes.get(key)) is None:
            reach = max(speed[1] + DETOUR * (ways is _OVERLONG), *map(partial(dist, self.figure(model).at), path))
            route = self._route(model, path, speed, crawl, self.crowd(model, charging, through, ceil(reach)), ways)
            if len(self._routes) < _KEPT and terrain.fits(route, speed) and ways is not _PLAIN:
                self._routes[key] = route
        return route

    def _route(self, model: Model, path: Sequence[Spot], speed: Speed, crawl: bool, crowd: Crowd, ways: Ways) -> Route:
        figure, end = self.figure(model), path[-1]
        for other in crowd.bases:
            if abs(other.at[0] - end[0]) < other.radius and dist(other.at, end) < other.radius:
                if len(path) == 1 and not crawl and (found := _approach(self.table, figure, other, speed, crowd)):
                    return found
                before = figure.moved(path[-2]) if len(path) > 1 else figure
                end = next(iter(terrain.touching(self.table, before, other, crowd)), end)
                break
        if self.battle.markers and terrain.touched(figure.moved(end), crowd.shunned):
            # A dropped marker touches whoever dropped it, so it is reached from one side.
            for marker in self.battle.markers.values():
                if marker.at is not None and dist(marker.at, end) < MARKER_RADIUS:
                    end = next(iter(terrain.touching(self.table, figure, marker_figure(marker.at), crowd)), end)
                    break
        return _find_route(self.table, figure, (*path[:-1], end), speed, crowd, crawl, ways)

    def approach(
        self, model: Model, target: Model, speed: Speed, reach: int = 0, through: bool = False
    ) -> Route | None:
        """A way into contact with `target`, or else to within `reach` of it."""
        figure, goal = self.figure(model), self.figure(target)
        if terrain.distance(figure, goal) > speed[1] + max(reach, INCH):
            return None
        crowd = self.crowd(model, target.seat != model.seat, through, speed[1] + max(reach, INCH))
        found = _approach(self.table, figure, goal, speed, crowd)
        if found is None and reach and (apart := dist(figure.at, goal.at)):
            share = max(0, 1 - (figure.radius + goal.radius + reach - 5) / apart)
            x, y = (round(a + (b - a) * share) for a, b in zip(figure.at[:2], goal.at[:2], strict=True))
            if share and (spots := self.surfaces(x, y, goal.at[2])):
                return terrain.advance(self.table, figure, spots[0], speed, crowd)
        return found

    def heading(self, model: Model, bearing: int, speed: Speed, crawl: bool = False) -> tuple[str, Spot] | None:
        """Somewhere to go in one of eight directions."""
        key = model.id, bearing, speed, crawl
        if key not in self._headings:
            figure = self.figure(model)
            self._headings[key] = terrain.destination(self.table, figure, bearing, speed, self.crowd(model), crawl)
            if (found := self._headings[key]) and terrain.plainly(found[1], speed):
                self._routes[model.id, (found[1].end,), speed, crawl, False, False] = found[1]
        found = self._headings[key]
        return found and (found[0], found[1].end)

    def rambles(self, model: Model, rng: Random, speed: Speed, crawl: bool = False) -> Iterator[tuple[Route, bool]]:
        """Random straight moves, each with whether it is certain to be the `route` to its end."""
        crowd = self.crowd(model, False, False, speed[1])
        for route, stance in terrain.rambles(self.table, self.figure(model), rng, speed, crowd, crawl):
            if plain := terrain.plainly(route, speed):
                self._routes[model.id, (route.end,), speed, crawl, False, False] = route
                self._arrival = route, stance
            yield route, plain

    def toward(self, model: Model, spot: Spot, speed: Speed) -> Route | None:
        """As much of the straight way as one move covers."""
        return terrain.advance(self.table, self.figure(model), spot, speed, self.crowd(model))

    def on_route(self, model: Model, route: Route, along: int) -> Figure:
        return terrain.figure_at(self.table, self.figure(model), route, along)

    def stop(self, model: Model, route: Route, allowance: int, charging: bool = False) -> Stop:
        """A move that is cut short against an enemy ends an inch from it."""
        if self._arrival and self._arrival[0] is route and allowance == route.length:
            return Stop(route.end, allowance, self._arrival[1])
        figure, crowd = (
            self.figure(model),
            self.crowd(model, charging and allowance >= route.length, False, route.length),
        )
        stop = terrain.stop(self.table, figure, route, allowance, crowd)
        if stop.airborne or not (touched := terrain.touched(figure.moved(route.point(allowance)), crowd.shunned)):
            return stop
        while stop.along and any(self.gap(figure.moved(stop.at), foe) < INCH for foe in touched):
            stop = terrain.stop(self.table, figure, route, stop.along - 5, crowd)
        return stop._replace(airborne=None)

    def fall(self, model: Model, spot: Spot) -> Fall:
        return terrain.landing(self.table, self.figure(model), spot, self.crowd(model))

    def fling(self, model: Model, away: tuple[float, float], length: int) -> tuple[Fall, list[Model]]:
        """Where a model that is thrown level lands, and the models whose bases it crosses."""
        figure = self.figure(model)
        end = terrain.slide(self.table, figure, away, length)
        line = terrain.Stretch(terrain.Gait.NORMAL, figure.at, end, round(dist(figure.at, end)))
        places = [
            replace(figure, at=line.point(along), radius=figure.radius - 8) for along in range(20, line.length + 1, 20)
        ]
        others = [other for other in self.models if other is not model]
        return self.fall(model, end), [m for m in others if any(self.touch(p, self.figure(m)) for p in places)]

    # Putting things down

    def has_room(self, model: Model, spot: Spot) -> bool:
        """Whether it could stop there, touching enemies or not."""
        return terrain.stance_at(self.table, self.figure(model), spot, self.crowd(model, True)) is not None

    def surfaces(self, x: int, y: int, near: int = 0) -> list[Spot]:
        """The open surfaces at a place, the nearest to a height first."""
        return [(x, y, z) for z in terrain.levels(self.table, x, y, near)]

    def describe(self, spot: Spot) -> str:
        return terrain.describe(self.table, spot)

    def check_rest(self, model: Model | None, spot: Spot) -> Stance:
        """Without a model, for a marker."""
        if model is None:
            return terrain.check_rest(self.table, marker_figure(spot), spot)
        return terrain.check_rest(self.table, self.figure(model), spot, self.crowd(model))

    def stance_at(self, model: Model, spot: Spot) -> Stance | None:
        return terrain.stance_at(self.table, self.figure(model), spot)

    def beside(self, model: Model | None, other: Figure, near: Spot, charging: bool = False) -> list[Spot]:
        """Where a model, or a marker, could touch `other`, beginning on the side towards `near`."""
        if model is None:
            return terrain.touching(self.table, marker_figure(near), other)
        return terrain.touching(self.table, self.figure(model).moved(near), other, self.crowd(model, charging))

    def settle(self, model: Model, spot: Spot, charging: bool = False) -> tuple[Spot, Stance]:
        """The nearest place for a base whose size has changed."""
        figure, crowd = self.figure(model), self.crowd(model, charging)
        for x, y in around(spot[0], spot[1], INCH):
            if stance := terrain.stance_at(self.table, figure, (x, y, spot[2]), crowd):
                return (x, y, spot[2]), stance
        fall = terrain.landing(self.table, figure, spot, crowd)
        return fall.at, fall.stance

    def centre(self) -> Spot:
        middle = self.table.width // 2, self.table.depth // 2
        return next((s for x, y in around(*middle, self.table.width // 2) for s in self.surfaces(x, y)), (*middle, 0))

    # Templates

    def template(self, kind: Template, firer: Figure, aim: Spot) -> Shape:
        options = self.battle.options
        if kind is Template.TEARDROP:
            return Teardrop(firer, aim, options.teardrop_length * INCH, options.teardrop_width * INCH)
        across = options.small_template if kind is Template.SMALL else options.large_template
        return terrain.Cloud(aim, across * INCH // 2)

    def caught(self, shape: Shape, figure: Figure) -> Sight | None:
        return terrain.caught(self.table, shape, figure)

    def scatter(self, aim: Spot, firer: Figure, pip: int, distance: int) -> Spot | None:
        return terrain.scatter(self.table, aim, firer.at, pip, distance)


def legal(spots: Iterator[tuple[str, Spot]], check: Callable[[Spot], object]) -> Iterator[tuple[str, Spot]]:
    """The named spots that `check` does not refuse."""
    for name, spot in spots:
        try:
            check(spot)
        except Illegal:
            continue
        yield name, spot
