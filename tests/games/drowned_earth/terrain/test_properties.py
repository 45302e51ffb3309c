from itertools import pairwise
from math import cos, dist, hypot, radians, sin
from random import Random

import pytest
from msgspec.structs import replace

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.terrain import (
    Gait,
    Stance,
    destination,
    distance,
    find_route,
    follow,
    generate,
    landing,
    look,
    stop,
)
from tests.games.drowned_earth.terrain.scenery import SPEED, somebody


def gap(piece, x, y):
    """From a point to a piece's footprint, worked out apart from the code under test."""
    c, s, x, y = cos(radians(piece.turn)), sin(radians(piece.turn)), x - piece.x, y - piece.y
    return hypot(max(0, abs(x * c + y * s) - piece.length / 2), max(0, abs(y * c - x * s) - piece.width / 2))


def assert_at_rest(city, figure, spot, stance):
    x, y, z = spot
    solids = [(piece, gap(piece, x, y)) for piece in city.pieces if piece.kind.solid]
    assert not [p for p, apart in solids if apart < figure.radius - 3 and p.bottom < z + figure.height and z < p.top]
    if stance is Stance.CLIMBING:
        assert z % 100 == 0
        assert any(apart < figure.radius * 1.42 + 22 and p.bottom - 100 <= z <= p.top for p, apart in solids)
    else:
        assert z == 0 or any(apart < 2 and piece.top == z for piece, apart in solids)


@pytest.mark.parametrize("seed", range(6))
def test_no_move_or_fall_ends_inside_terrain_or_in_the_air_and_no_route_passes_through_a_wall(seed):
    rng, city, routes = Random(seed), generate(seed), 0
    walls = [piece for piece in city.pieces if piece.kind.solid]
    for _ in range(50):
        nix = somebody(rng, city)
        goal = somebody(rng, city, nix).at
        try:
            route = find_route(city, nix, [goal], SPEED)
        except Illegal:
            continue
        routes += 1
        assert route.end == goal
        assert route.length >= dist(nix.at, goal) - 5
        assert all(one.end == other.start for one, other in pairwise(route.stretches))
        assert all(abs(s.start[2] - s.end[2]) <= 300 for s in route.stretches if s.gait is Gait.LEAP)
        for x, y, z in map(route.point, route.marks(40)):
            nearby = [replace(p, length=p.length - 8, width=p.width - 8) for p in walls if p.bottom <= z < p.top - 3]
            assert all(gap(piece, x, y) > 0 for piece in nearby)
        for allowance in (*SPEED, route.dynamic_from, rng.randrange(700)):
            end = stop(city, nix, route, allowance)
            assert end.along <= allowance
            assert_at_rest(city, nix, end.at, end.stance)
        fall = landing(city, nix, route.point(rng.randrange(700)))
        assert_at_rest(city, nix, fall.at, fall.stance)
    assert routes >= 30


@pytest.mark.parametrize("seed", range(3))
def test_every_suggested_destination_can_be_declared_and_reached(seed):
    rng, city = Random(seed), generate(seed)
    for _ in range(30):
        nix = somebody(rng, city)
        for _, suggested in filter(None, (destination(city, nix, bearing, SPEED) for bearing in range(8))):
            route = find_route(city, nix, [suggested.end], SPEED)
            assert route.length <= SPEED[0 if route.restricted else 1]


def quarter_turn(x, y, turn=0):
    return 3600 - y, x, (turn + 90) % 360


def mirror(x, y, turn=0):
    return 3600 - x, y, -turn % 360


def straight(city, figure, goal):
    try:
        route = follow(city, figure, [goal])
    except Illegal:
        return None
    return route.dynamic, route.restricted, pytest.approx(route.length, abs=5)


@pytest.mark.parametrize("change", [quarter_turn, mirror])
@pytest.mark.parametrize("seed", range(4))
def test_turning_or_mirroring_the_table_changes_no_distance_sight_or_cover(seed, change):
    rng, city, kinds = Random(seed), generate(seed), set()
    pieces = (replace(p, **dict(zip(("x", "y", "turn"), change(p.x, p.y, p.turn), strict=True))) for p in city.pieces)
    changed = replace(city, pieces=tuple(pieces))
    for _ in range(250):
        nix = somebody(rng, city)
        before = [nix, somebody(rng, city, rng.choice((nix, None)), "target"), somebody(rng, city, nix, "other")]
        after = [figure.moved((*change(*figure.at[:2])[:2], figure.at[2])) for figure in before]
        one, other = look(city, *before[:2], before), look(changed, *after[:2], after)
        assert distance(*before[:2]) == distance(*after[:2])
        assert (one.seen, bool(one.hard), one.soft, one.screens) == (other.seen, bool(other.hard), *other[2::2])
        assert straight(city, nix, before[2].at) == straight(changed, after[0], after[2].at)
        kinds.add((one.seen, bool(one.hard)))
    assert kinds >= {(True, True), (True, False), (False, True)}
