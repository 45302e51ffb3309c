import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.terrain import (
    Crowd,
    Gait,
    Stance,
    approach,
    destination,
    figure_at,
    find_route,
    follow,
    stop,
)
from tests.games.drowned_earth.terrain.scenery import SPEED, at, gaits, model, strip, table


def test_an_obstacle_of_exactly_an_inch_is_normal_and_its_height_counts():
    route = follow(table(strip("wall", 4, 5, 1)), model(2), [at(7)])
    assert (route.dynamic, route.length) == (None, 700)


def test_a_gap_of_an_inch_is_normal_and_a_wider_one_is_leapt():
    def cross(gap):
        return follow(table(strip("ruin", 1, 4, 3), strip("ruin", 4 + gap, 9, 3)), model(2, z=3), [at(8, z=3)])

    assert gaits(cross(1)) == [("normal", 6)]
    assert gaits(cross(1.1)) == [("normal", 2), ("leap", 1.1), ("normal", 2.9)]


def test_stairs_are_normal():
    stairs = table(strip("ruin", 3, 4.5, 1), strip("ruin", 4.5, 6, 2), strip("ruin", 6, 9, 3))
    route = follow(stairs, model(2), [at(7, z=3)])
    assert (route.dynamic, route.length) == (None, 800)


def test_rough_ground_is_leapt_or_crawled():
    rubble = table(strip("rough", 3, 5))
    assert gaits(follow(rubble, model(2), [at(6)])) == [("normal", 1), ("leap", 2), ("normal", 1)]
    assert gaits(follow(rubble, model(2), [at(6)], crawl=True)) == [("crawl", 4)]
    assert gaits(follow(table(strip("rough", 3, 4)), model(2), [at(6)])) == [("normal", 4)]


def test_water_is_swum_if_pass_speed_is_enough_and_otherwise_leapt():
    canal = table(strip("water", 3, 5))
    assert gaits(find_route(canal, model(2), [at(6)], SPEED)) == [("normal", 1), ("swim", 2), ("normal", 1)]
    assert gaits(find_route(canal, model(2), [at(8)], SPEED)) == [("normal", 1), ("leap", 2), ("normal", 3)]


def test_a_swimmer_climbs_out_where_anybody_else_would_leap():
    quay = strip("ruin", 6, 9, 2)
    assert follow(table(quay), model(4), [at(7, z=2)]).dynamic is Gait.LEAP
    route = follow(table(quay, strip("water", 1, 6)), model(4, stance="swimming"), [at(7, z=2)])
    assert gaits(route) == [("swim", 1.5), ("climb", 2), ("climb", 0.5), ("normal", 1)]


def test_a_swimmer_cannot_leap_to_a_walkway_but_may_be_leapt_to_from_it():
    pier = table(strip("water", 1, 12), strip("walkway", 6, 9, 2, 1.8))
    with pytest.raises(Illegal, match="swimmer cannot leap"):
        find_route(pier, model(4, stance="swimming"), [at(7, z=2)], (100, 100))
    assert follow(pier, model(7, z=2), [at(4)]).dynamic is Gait.LEAP


def test_a_pass_can_fall_short_of_the_wall_that_a_fail_reaches():
    cliff, slethssk = table(strip("ruin", 7.5, 12, 5)), model(2)
    route = find_route(cliff, slethssk, [at(7, z=2)], SPEED)
    assert gaits(route) == [("normal", 5), ("climb", 2)]
    assert stop(cliff, slethssk, route, 400).at == at(6)
    assert route.dynamic_from == 500


def test_run_climb_and_leap_are_one_path_tested_as_a_climb():
    ruins = table(strip("ruin", 4.5, 9, 6), strip("floor", 1, 4.5, 3, 2.8, north=12, south=15))
    route = follow(ruins, model(2), [at(4), at(4, z=3), at(4, 12, 3)])
    assert gaits(route) == [("normal", 2), ("climb", 3), ("leap", 2)]
    assert route.dynamic is Gait.CLIMB


def test_a_mixed_path_ends_at_the_rubble_on_the_wall_or_on_the_ledge():
    ruins = table(strip("rough", 2.5, 4.5), strip("ruin", 5, 6, 1.8), strip("ruin", 6, 9, 2.9))
    kaneda = model(2)
    route = follow(ruins, kaneda, [at(4.5, z=1), at(5.2, z=1.8), at(6.1, z=2.9)])
    assert route.dynamic is Gait.LEAP
    assert stop(ruins, kaneda, route, route.dynamic_from).at == at(2.5)
    assert stop(ruins, kaneda, route, 400)[::2] == (at(4.5, z=1), Stance.CLIMBING)
    assert stop(ruins, kaneda, route, 700).at == at(6.1, z=2.9)


def test_a_pass_over_a_wide_gap_stays_at_the_edge_or_falls_from_the_air():
    roofs, kaneda = table(strip("ruin", 1, 3, 4), strip("ruin", 8, 12, 4)), model(2, z=4)
    route = find_route(roofs, kaneda, [at(8.5, z=4)], SPEED)
    assert stop(roofs, kaneda, route, 400) == (at(3, z=4), 100, Stance.STANDING, at(6, z=4))
    assert stop(roofs, kaneda, route, 700) == (at(8.5, z=4), 650, Stance.STANDING, None)


@pytest.mark.parametrize(("start", "end"), [(at(3, z=1.5), at(8, z=4.5)), (at(8, z=4.5), at(3, z=1.5))])
def test_a_leap_of_exactly_three_up_or_down_is_a_straight_line(start, end):
    roofs = table(strip("ruin", 1, 3, 1.5), strip("ruin", 7, 12, 4.5))
    assert ("leap", 5) in gaits(follow(roofs, model(0).moved(start), [end]))


def test_too_high_a_ledge_is_refused_with_the_measurement():
    ledge = table(strip("walkway", 5, 8, 3.4, 3.2))
    with pytest.raises(Illegal, match=r"ledge is 3\.4 up; a leap allows 3"):
        find_route(ledge, model(2), [at(6, z=3.4)], SPEED)
    with pytest.raises(Illegal, match=r"drop is 3\.4 down"):
        find_route(ledge, model(6, z=3.4), [at(2)], SPEED)


def test_more_than_three_is_climbed_up_and_down():
    tower = table(strip("ruin", 4, 8, 4))
    climb = [("normal", 1.5), ("climb", 4), ("climb", 0.5), ("normal", 1)]
    assert gaits(find_route(tower, model(2), [at(5, z=4)], SPEED)) == climb
    assert gaits(find_route(tower, model(5, z=4), [at(2)], SPEED)) == climb[::-1]


def test_a_climb_ends_at_a_whole_inch():
    tower, nix = table(strip("ruin", 4, 8, 4)), model(2)
    route = follow(tower, nix, [at(5, z=4)])
    assert stop(tower, nix, route, 400)[::2] == (at(3.5, z=2), Stance.CLIMBING)
    assert figure_at(tower, nix, route, 300).stance is Stance.CLIMBING


def test_a_climber_goes_on_up_down_or_along():
    tower, nix = table(strip("ruin", 4, 8, 4)), model(3.5, z=2, stance="climbing")
    assert gaits(follow(tower, nix, [at(5, z=4)])) == [("climb", 2), ("climb", 0.5), ("normal", 1)]
    assert gaits(follow(tower, nix, [at(2)])) == [("climb", 2), ("normal", 1.5)]
    assert gaits(follow(tower, nix, [at(3.5, 13, 2)])) == [("climb", 3)]


def test_a_leap_may_end_on_a_face_or_in_the_air():
    roofs, nix = table(strip("ruin", 1, 3, 4), strip("ruin", 6.5, 12, 9)), model(2, z=4)
    assert stop(roofs, nix, follow(roofs, nix, [at(6, z=4)]), 700).stance is Stance.CLIMBING
    assert stop(roofs, nix, follow(roofs, nix, [at(5, z=4)]), 700).airborne == at(5, z=4)


@pytest.mark.parametrize("end", [at(5, z=0.5), at(5, z=2), at(2, z=2)])
def test_nobody_leaps_about_on_open_ground(end):
    with pytest.raises(Illegal, match="must cross a gap"):
        find_route(table(), model(2), [end], SPEED)


def test_a_high_wall_is_crossed_by_its_top_and_an_impassable_one_never():
    assert find_route(table(strip("wall", 4, 4.4, 2)), model(3), [at(5.5)], SPEED).dynamic is Gait.LEAP
    for height in (0.5, 2):
        with pytest.raises(Illegal, match="sheer rock is in the way"):
            find_route(table(strip("impassable", 4, 4.4, height)), model(3), [at(5.5)], SPEED)


def test_a_way_round_is_preferred_to_a_roll():
    wall = table(strip("wall", 4, 5, 2, north=9, south=11))
    route = find_route(wall, model(1.5), [at(7.5)], (400, 800))
    assert route.dynamic is None
    assert route.length == pytest.approx(250 + 200 + 250, abs=4)


def test_a_waypoint_chooses_the_side():
    wall = table(strip("wall", 4, 5, 2, north=9, south=11))
    for side in (8, 12):
        route = find_route(wall, model(2), [at(4.5, side), at(7)], (500, 900))
        assert at(4.5, side) in [stretch.end for stretch in route.stretches]


def test_friends_are_passed_through_but_not_stopped_on_and_enemies_are_gone_round():
    other, nix = model(6, id="other"), model(2)
    route = find_route(table(), nix, [at(8)], SPEED, Crowd([other]))
    assert route.length == 600
    assert stop(table(), nix, route, 400, Crowd([other])).at == at(5)
    with pytest.raises(Illegal, match="enemy is in the way"):
        follow(table(), nix, [at(8)], Crowd([other], [other]))
    assert 635 <= find_route(table(), nix, [at(8)], SPEED, Crowd([other], [other])).length <= 660


def test_a_charge_goes_to_the_near_side_if_speed_allows():
    enemy = model(10, id="enemy")
    assert approach(table(), model(2), enemy, SPEED, Crowd([enemy], [enemy])).end == at(9)
    assert approach(table(), model(1.9), enemy, SPEED, Crowd([enemy], [enemy])) is None


def test_open_ground_offers_every_direction():
    found = dict(destination(table(), model(18, 18), bearing, SPEED) for bearing in range(8))
    assert len(found) == 8
    assert found["North, on open ground"].end == at(18, 11.07)


def test_waypoints_do_not_make_rough_ground_walkable():
    assert follow(table(strip("rough", 3, 5.5)), model(2), [at(3.9), at(4.8), at(6)]).dynamic is Gait.LEAP
