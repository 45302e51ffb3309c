from tablewright.games.drowned_earth.terrain import Cloud, Sight, look, sees_spot
from tests.games.drowned_earth.terrain.scenery import at, model, strip, table


def kaneda(x, y=10, z=0, stance="standing"):
    return model(x, y, z, stance, "kaneda")


def test_a_model_on_a_wall_has_cover_and_gives_none():
    wall, nix = table(strip("wall", 4, 6, 2)), model(5, z=2)
    assert look(wall, nix, kaneda(10)) == Sight(True)
    assert look(wall, kaneda(10), nix) == Sight(True, hard="wall")
    assert "the wall hides part" in look(wall, kaneda(10), nix).reason


def test_foliage_across_one_view_gives_soft_cover_one_way():
    jungle, nix = table(strip("wall", 4, 6, 2), strip("foliage", 8.5, 9.4, 1)), model(5, z=2)
    assert look(jungle, nix, kaneda(10)) == Sight(True, soft="foliage")
    assert look(jungle, kaneda(10), nix) == Sight(True, hard="wall")


def test_a_low_wall_covers_whoever_is_close_behind_it():
    wall = table(strip("wall", 3, 3.4, 0.9))
    assert look(wall, kaneda(14), model(2)).hard == "wall"
    assert look(wall, model(2), kaneda(5)).hard == "wall"
    # From an eye at 1.35, the wall's shadow reaches the ground 4.2 away.
    assert look(wall, model(2), kaneda(6.3)) == Sight(True)


def test_a_high_wall_blocks_and_says_so():
    sight = look(table(strip("wall", 5, 5.4, 2)), model(2), kaneda(9))
    assert (sight.seen, sight.reason) == (False, "No line of sight: the wall is in the way.")


def test_a_narrow_window_is_seen_through():
    window = table(strip("wall", 5, 5.4, 1.1), strip("wall", 5, 5.4, 3, 1.2))
    assert look(window, model(2), kaneda(9)) == Sight(True, hard="wall")


def test_a_floor_hides_whoever_is_under_it():
    floor = table(strip("floor", 2, 12, 3, 2.8))
    assert not look(floor, model(4, z=3), kaneda(9)).seen
    assert look(floor, model(4), kaneda(9)) == Sight(True)


def test_a_hidden_base_is_cover_only_when_not_standing():
    kerb = table(strip("wall", 8, 8.45, 0.15))
    assert look(kerb, model(2), kaneda(9)) == Sight(True)
    assert look(kerb, model(2), kaneda(9, stance="prone")).hard == "wall"


def test_lying_behind_a_low_wall_neither_sees_nor_is_seen():
    wall, prone = table(strip("wall", 8, 8.4, 0.9)), kaneda(9, stance="prone")
    assert not look(wall, model(2), prone).seen
    assert not look(wall, prone, model(2)).seen


def test_a_swimmer_has_soft_cover_and_it_stacks_with_hard():
    swimmer = kaneda(9, stance="swimming")
    assert look(table(strip("water", 6, 12)), model(2), swimmer) == Sight(True, soft="water")
    pier = table(strip("water", 6, 12), strip("wall", 7, 8, 3, north=10.2))
    assert look(pier, model(2), swimmer) == Sight(True, "wall", "water")


def test_smoke_is_noted_but_hides_nothing():
    assert look(table(), model(2), kaneda(12), clouds=[Cloud(at(7), 150)]) == Sight(True, smoke=True)
    assert look(table(), model(2), kaneda(12), clouds=[Cloud(at(7, 12), 150)]) == Sight(True)
    assert look(table(), model(2, z=3), kaneda(12, z=3), clouds=[Cloud(at(7), 150)]) == Sight(True)


def test_models_block_and_screen_but_give_no_cover():
    assert not look(table(), model(2), kaneda(12), [model(4, id="friend")]).seen
    others = [model(10, 9.3, id="far"), model(7, 10.6, id="near"), model(14, id="behind")]
    assert look(table(), model(2), kaneda(12), others) == Sight(True, screens=("near", "far"))
    assert look(table(), model(2), kaneda(12), [model(4, stance="prone", id="friend")]) == Sight(True)


def test_a_spot_is_seen_though_somebody_stands_on_it():
    assert sees_spot(table(), model(2), at(9), [kaneda(9)])
    assert not sees_spot(table(strip("wall", 8, 8.4, 0.9)), model(2), at(9))
