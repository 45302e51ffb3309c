import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.terrain import (
    Crowd,
    Stance,
    check_rest,
    describe,
    distance,
    in_contact,
    landing,
    levels,
    nearest_rest,
    stance_at,
    touching,
)
from tests.games.drowned_earth.terrain.scenery import at, model, strip, table


def test_distance_is_a_straight_line_between_base_edges():
    assert distance(model(5), model(10)) == 400
    assert distance(model(5), model(10, z=3)) == 500
    assert distance(model(5), model(5, z=3)) == 300


def test_bases_count_as_an_inch_tall_for_contact():
    assert in_contact(model(5), model(6, z=1))
    assert not in_contact(model(5), model(6, z=1.01))
    assert not in_contact(model(5), model(6.1))


def test_a_floor_is_stood_on_and_under_but_a_ruin_only_on():
    ruins = table(strip("floor", 4, 8, 3, 2.8), strip("ruin", 12, 16, 3), strip("impassable", 20, 24, 2))
    assert [levels(ruins, x, 1000) for x in (600, 1400, 2200)] == [[0, 300], [300], []]
    assert describe(ruins, at(6)) == "under the floor"
    assert describe(ruins, at(6, z=3)) == "on the floor, 3 up"


def test_swimming_needs_the_whole_base_in_water_even_across_two_pools():
    lake = table(strip("water", 5, 8), strip("water", 8, 12))
    stances = [stance_at(lake, model(0), at(x)) for x in (5.4, 5.6, 8, 11.6)]
    assert stances == [Stance.STANDING, Stance.SWIMMING, Stance.SWIMMING, Stance.STANDING]


@pytest.mark.parametrize(
    ("spot", "reason"),
    [
        (at(0.4), "over the edge"),
        (at(9.6), "inside the ruin"),
        (at(5, z=2), "in the air, 2 above"),
        (at(21), "1.2 of headroom there; the model needs 1.5"),
        (at(31, z=2), "impassable"),
        (at(29.5, z=1), "in the air"),
        (at(3.5), "Another model"),
        (at(4), "Only a Charge"),
    ],
)
def test_a_bad_resting_place_is_refused_with_the_reason(spot, reason):
    ruins = table(strip("ruin", 10, 14, 4), strip("floor", 20, 22, 1.4, 1.2), strip("impassable", 30, 32, 2))
    enemy = model(3, id="enemy")
    with pytest.raises(Illegal, match=reason):
        check_rest(ruins, model(1), spot, Crowd([enemy], [enemy], [enemy]))


def test_a_model_against_a_face_is_climbing():
    assert check_rest(table(strip("ruin", 10, 14, 4)), model(1), at(9.5, z=2)) is Stance.CLIMBING


def test_a_fall_ends_on_the_first_surface_below():
    ruins = table(strip("floor", 4, 8, 3, 2.8), strip("water", 10, 14))
    assert landing(ruins, model(1), at(6, z=5)) == (at(6, z=3), 200, Stance.STANDING)
    assert landing(ruins, model(1), at(12, z=5)) == (at(12), 500, Stance.SWIMMING)


def test_a_fall_onto_an_enemy_ends_an_inch_away():
    enemy = model(6, id="enemy")
    fall = landing(table(), model(1), at(6.2, z=3), Crowd([enemy], [enemy], [enemy]))
    assert 100 <= distance(model(1).moved(fall.at), enemy) <= 130
    assert fall.at[0] > 700


def test_the_nearest_rest_is_just_clear_of_the_wall():
    assert nearest_rest(table(strip("ruin", 10, 14, 4)), model(1), at(9.7))[0] in range(940, 953)


def test_contact_is_offered_on_the_near_side_first():
    spots = touching(table(), model(2), model(6, id="enemy"))
    assert (spots[0], spots[-1]) == (at(5), at(7))
