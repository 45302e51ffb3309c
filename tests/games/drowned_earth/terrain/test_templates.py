import pytest

from tablewright.games.drowned_earth.terrain import Cloud, Teardrop, caught, covers, scatter
from tests.games.drowned_earth.terrain.scenery import at, model, strip, table


def test_a_round_template_covers_any_part_of_a_base_within_a_radius_of_height():
    small = Cloud(at(10), 150)
    figures = model(11.9), model(12.1), model(10, z=1.5), model(10, z=1.6)
    assert [covers(small, figure) for figure in figures] == [True, False, True, False]


def test_terrain_shields_some_under_a_template_and_covers_others():
    yard, large = table(strip("wall", 11, 11.3, 3), strip("wall", 8.8, 9, 0.6)), Cloud(at(10), 250)
    assert caught(yard, large, model(12)) is None
    assert caught(yard, large, model(8)).hard == "wall"
    assert caught(yard, large, model(10, 12)).hard == ""


@pytest.mark.parametrize(
    ("x", "y", "z", "hit"),
    [
        (10.9, 10, 0, 1),
        (11.1, 10, 0, 0),
        (9, 11.9, 0, 1),
        (9, 12.1, 0, 0),
        (4, 11.2, 0, 0),
        (1, 10, 0, 0),
        (8, 10, 2, 0),
    ],
)
def test_a_teardrop_runs_eight_from_the_base_and_is_three_across_at_its_end(x, y, z, hit):
    assert Teardrop(model(2), at(6)).covers(model(x, y, z)) == hit


def test_a_teardrop_tilts_and_does_not_pass_a_wall_that_its_firer_touches():
    above = model(6.5, z=3, id="above")
    assert caught(table(), Teardrop(model(2), above.at), above).seen
    assert caught(table(strip("wall", 2.5, 2.8, 3)), Teardrop(model(2), at(6)), model(6, id="other")) is None


def test_scatter_turns_clockwise_from_the_centre_of_the_table():
    landed = [scatter(table(), at(10, 18), at(2), pip, 500) for pip in (1, 2, 6)]
    assert landed == [at(15, 18), at(14.05, 20.94), at(5, 18)]
    assert scatter(table(), at(18, 18), at(18, 2), 1, 300) == at(18, 21)


def test_scatter_stops_at_a_wall_drops_off_a_roof_and_is_lost_off_the_table():
    assert scatter(table(strip("wall", 12, 13, 2)), at(10, 18), at(2), 1, 500) == at(11.98, 18)
    assert scatter(table(strip("ruin", 8, 12, 3)), at(10, 18, 3), at(2), 1, 500) == at(15, 18)
    assert scatter(table(), at(2, 18), at(9), 6, 300) is None
