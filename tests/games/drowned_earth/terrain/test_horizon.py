from random import Random

import pytest

from tablewright.games.drowned_earth.terrain import Stance, Trail, generate, in_contact, look, sees, unwalled, walled
from tests.games.drowned_earth.terrain.scenery import at, model, somebody, strip, table


@pytest.mark.parametrize(("viewer", "targets"), [(5, (15, 16)), (15, (5, 4))], ids=["east", "west"])
def test_a_path_is_worth_looking_at_only_where_it_leaves_the_wall(viewer, targets):
    wall = table(strip("wall", 9.8, 10.2, top=3, north=8, south=12))
    path = [at(targets[0], 10), at(targets[1], 11), at(targets[1], 18), at(targets[0], 10, z=6)]
    assert list(unwalled(wall, model(viewer), Trail(model(targets[0], id="venk"), path))) == [2, 3]


def test_two_walls_hide_together_what_neither_hides_alone():
    halves = strip("wall", 9.8, 10.2, top=3, north=8, south=10.1), strip("wall", 11, 11.4, top=3, north=9.9, south=12)
    hidden = [walled(table(*walls), model(5), model(15, id="venk"), scan=True) for walls in (halves[:1], halves)]
    assert hidden == [False, True]


def test_a_prone_viewer_is_ruled_out_only_when_each_of_its_eyes_is():
    # Its eyes are 0.475 either side of y = 10, so a wall that stops at 10.2 leaves the southern one a view.
    north, south = (strip("wall", 6.8, 7.2, top=3, north=n, south=s) for n, s in ((8, 10.2), (10.3, 12)))
    viewer = model(5).moved(model(5).at, Stance.PRONE)
    hidden = [walled(table(*walls), viewer, model(25, id="venk"), scan=True) for walls in ([north], [north, south])]
    assert hidden == [False, True]


@pytest.mark.parametrize("seed", range(3))
def test_the_quick_tests_agree_with_a_full_look(seed):
    rng, city, ruled_out = Random(seed), generate(seed), 0
    for _ in range(30):
        viewer = somebody(rng, city)
        viewer = viewer.moved(viewer.at, rng.choice((viewer.stance, Stance.PRONE)))
        for near in (viewer, None) * 5:
            target = somebody(rng, city, near, "venk")
            seen = look(city, viewer, target).seen
            assert sees(city, viewer, target) == seen
            if walled(city, viewer, target, scan=True):
                ruled_out += 1
                assert not seen and not in_contact(viewer, target)
    assert ruled_out > 50
