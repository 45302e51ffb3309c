"""The book's examples. Where its diagrams gave the figures, ours are chosen to fit the text."""

import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.profiles import Template, Weapon
from tests.games.drowned_earth.situations import (
    BOW,
    FAIL,
    HURT,
    NAILED,
    PASS,
    armed,
    at,
    blue,
    box,
    cavalry,
    fight,
    firefight,
    manoeuvre,
    move,
    react,
    red,
    scene,
    shoot,
)


def test_pierce_lowers_the_save():
    mattock = armed(BOW, Weapon("Mattock", (2, 3), pierce=1))
    game = scene(red("nix", 10, card=mattock), blue("venk", 11.18), dice=[PASS, (3, 4)]).do(fight("venk"))
    assert game["venk"].wounds == 4


@pytest.mark.parametrize(
    ("gap", "faces", "damage"),
    [(13, (5, 2), 3), (10, (5, 2), 4), (10, (5, 8), 3), (12, (5, 2), 4), (18, (5, 2), 3), (13, (5, 8), 0)],
)
def test_range_and_result_decide_the_damage(gap, faces, damage):
    game = scene(red("nix", 5), blue("venk", 6.18 + gap), dice=[faces, HURT * damage]).do(shoot("venk"))
    assert (game["venk"].wounds, game.dice_used) == (5 - damage, True)


@pytest.mark.parametrize(
    ("nix", "lissz", "left"),
    [((4, 9), (7, 8), (3, 5)), ((5, 2), (1, 4), (5, 2)), ((4, 2), (3, 4), (2, 2))],
    ids=["the higher Pass", "the higher Nailed It", "a True Tie"],
)
def test_opposed_close_combat(nix, lissz, left):
    game = scene(red("nix", 10), blue("lissz", 11.18, card={"cc": 7}, ap=1), dice=[nix, lissz, HURT * 6])
    game.do(fight("lissz"), react("lissz", "fight:1:nix"))
    assert (game["nix"].wounds, game["lissz"].wounds) == left


@pytest.mark.parametrize(("style", "far", "stance"), [("crawl", 3, "prone"), ("creep", 2, "standing")])
def test_crawling_costs_an_inch_for_each_change_of_stance(style, far, stance):
    game = scene(red("nix", 10))
    with pytest.raises(Illegal, match=f"{far}.1″ long, and crawling or swimming holds it to {far}″"):
        game.do(manoeuvre(style, 10.1 + far))
    game.do(manoeuvre(style, 10 + far))
    assert (game["nix"].at, game["nix"].stance, game.dice_used) == (at(10 + far, 10), stance, True)


@pytest.mark.parametrize(("faces", "capped", "end"), [(PASS, False, 9), (FAIL, False, 10), (FAIL, True, 9)])
def test_a_pass_can_fall_short_of_the_wall(faces, capped, end):
    wall = [box("ruin", 10.59, 20, top=5)]
    game = scene(red("slethssk", 5, card={"speed": (4, 7)}), terrain=wall, dice=[faces], fail_capped=capped)
    game.do(move(10, (10, 10, 2)))
    assert game["slethssk"].at == at(end, 10)


def test_a_run_a_climb_and_a_leap_take_one_test():
    roofs = [box("ruin", 6.59, 7.2, top=4), box("ruin", 8.6, 12, top=4)]
    game = scene(red("nix", 5, card={"speed": (5, 9)}), terrain=roofs, dice=[NAILED]).do(move((7, 10, 4), (9, 10, 4)))
    assert (game["nix"].at, game.dice_used, game.told("Nix's climb")) == (at(9, 10, 4), True, True)


@pytest.mark.parametrize(
    ("faces", "stance", "height"), [(FAIL, "standing", 0), (PASS, "climbing", 1), (NAILED, "standing", 4)]
)
def test_a_mixed_path_is_tested_as_what_comes_first(faces, stance, height):
    ground = [box("rough", 5, 7, y1=36), box("ruin", 8.2, 14, top=4)]
    game = scene(red("kaneda", 5, card={"speed": (4, 8)}), terrain=ground, dice=[faces]).do(move(7.5, (8.4, 10, 4)))
    assert (game["kaneda"].stance, game["kaneda"].at[2], game.told("Kaneda's leap")) == (stance, height * 100, True)


def chasm(near, far, width, faces):
    roofs = [box("ruin", 2, 5, top=near), box("ruin", 5 + width, 15, top=far)]
    return scene(red("nix", 5, 10, near), terrain=roofs, dice=faces), move((5.1 + width, 10, far))


@pytest.mark.parametrize(("faces", "then", "x"), [(NAILED, [], 10.1), (FAIL, [], 5), (PASS, [("mid_air", "back")], 5)])
def test_a_wide_gap_needs_nailed_it(faces, then, x):
    game, leap = chasm(4, 4, 5, [faces])
    assert game.do(leap, *then)["nix"].at == at(x, 10, 4)


def test_a_leaper_who_runs_out_of_speed_may_fall():
    game, leap = chasm(4, 4, 5, [PASS, HURT * 3])
    game.do(leap, ("mid_air", "fall"))
    assert (game["nix"].at, game["nix"].wounds, game["nix"].stance) == (at(9, 10), 2, "standing")


@pytest.mark.parametrize(("near", "far"), [(4, 7), (7, 4), (4, 6)])
@pytest.mark.parametrize("faces", [PASS, NAILED])
def test_a_short_leap_may_rise_or_drop_three_inches(near, far, faces):
    game, leap = chasm(near, far, 2, [faces])
    assert (game.do(leap)["nix"].at, game.told("Nix's leap")) == (at(7.1, 10, far), True)


@pytest.mark.parametrize(("start", "end"), [((5, 10, 4), (6.5, 10, 0)), ((6.5, 10, 0), (5, 10, 4))])
def test_more_than_three_inches_must_be_climbed(start, end):
    game = scene(red("nix", *start), terrain=[box("ruin", 2, 5, top=4)], dice=[NAILED]).do(move(end))
    assert (game["nix"].at, game.told("Nix's climb"), game.dice_used) == (at(*end), True, True)


def test_a_dodge_opposes_the_shot():
    game = scene(red("nix", 5), blue("kaneda", 15, ap=1), dice=[(3, 9), (4, 9)])
    game.do(shoot("kaneda"), react("kaneda", "dodge"), ("dodge_move", at(15, 11)))
    assert (game["kaneda"].wounds, game["kaneda"].at, game.dice_used) == (5, at(15, 11), True)


@pytest.mark.parametrize(("dodge", "shot", "then", "wounds"), [(NAILED, PASS, ["pass"], 5), (PASS, NAILED, [], 1)])
def test_a_dodge_as_a_firefight(dodge, shot, then, wounds):
    game = scene(red("nix", 5), blue("kaneda", 15, ap=1), dice=[dodge, shot, HURT * 4])
    game.do(move((5, 16)), react("kaneda", "shoot:0:nix", 3), firefight("dodge"), *then)
    assert (game["nix"].wounds, game["nix"].ap, game["kaneda"].ap) == (wounds, 0, 0)


@pytest.mark.parametrize(("point", "needs"), [(None, 7), (0, 6), (6, 6)])
def test_cover_is_judged_where_the_reaction_is_taken(point, needs):
    boxes = [box("crate", 6, 7, 6, 8, top=1), box("crate", 6, 7, 12, 14, top=1)]
    game = scene(red("corian", 5, 7, ap=1), blue("venk", 15, ap=1), terrain=boxes, dice=[FAIL])
    assert game.do(move((5, 13)), react("venk", "shoot:0:corian", point)).told(f"Venk's shot, needing {needs}")


def test_a_reaction_to_a_move_is_unopposed():
    game = scene(red("kaneda", 5), blue("nix", 15, ap=1), dice=[PASS, HURT * 3])
    assert game.do(move(8), react("nix", "shoot:0:kaneda"), "pass")["kaneda"].wounds == 2


@pytest.mark.parametrize(
    ("nix", "slethssk", "dice", "left"),
    [
        ("shoot:0:kaneda", False, [NAILED, PASS, HURT * 4], (5, 1)),
        ("shoot:0:kaneda", True, [NAILED, PASS, HURT * 4, PASS, HURT * 3], (2, 1)),
        (None, True, [NAILED, HURT * 4, PASS, HURT * 3], (2, 1)),
        ("dodge", True, [NAILED, PASS, HURT * 4, PASS, HURT * 3], (2, 1)),
    ],
)
def test_only_the_target_of_a_shot_opposes_it(nix, slethssk, dice, left):
    game = scene(red("kaneda", 5), blue("nix", 15, ap=1), blue("slethssk", 10, 18, ap=1), dice=dice).do(shoot("nix"))
    game.do(*[react("nix", nix)] * bool(nix), *[react("slethssk", "shoot:0:kaneda")] * slethssk)
    game.do(*["pass"] * (not (nix and slethssk)))
    assert (game["kaneda"].wounds, game["nix"].wounds, game.dice_used) == (*left, True)


def test_terrain_shields_a_model_from_a_template():
    bomb = armed(Weapon("Bomb", (2, 3), (12, 18), Template.LARGE))
    wall = [box("wall", 16, 16.3, top=4)]
    game = scene(red("nix", 5, card=bomb), blue("a", 15, 12), blue("b", 17), terrain=wall, dice=[PASS, HURT * 2])
    game.do(("blast:0", at(15, 10)))
    assert (game["a"].wounds, game["b"].wounds, game.dice_used) == (3, 5, True)


def test_past_the_separation_point_only_the_mount_is_hit():
    game = scene(*cavalry(red, "nix", 5), blue("kaneda", 20, ap=1), dice=[NAILED, (10, 10, 1, 1)])
    game.do(manoeuvre("dismount", 11), ("separation", 200), react("kaneda", "shoot:0:nix", 6))
    with pytest.raises(Illegal, match="after the rider has dismounted"):
        game.do(firefight("shoot:0:kaneda", 6))
    game.do("pass", ("set_down", at(7, 12)), ("share", 0))
    assert (game["nix"].wounds, game["nix"].at, game["nix"].mounted) == (5, at(7, 11.77), False)
    assert (game["mount"].wounds, game["mount"].at, game["mount"].activated) == (2, at(11, 10), True)


@pytest.mark.parametrize(("foliage", "downward"), [([], 7), ([box("foliage", 13, 14, top=0.9)], 6)])
def test_cover_can_work_one_way(foliage, downward):
    def shot(shooter, target):
        game = scene(shooter, target, terrain=[box("ruin", 4, 8, top=3), *foliage], dice=[PASS, HURT * 3])
        return game.do(shoot(target.id))

    down = shot(red("nix", 7, 10, 3), blue("kaneda", 15))
    assert down.told(f"needing {downward}") and down.told("Saves on 4")
    up = shot(red("kaneda", 15), blue("nix", 7, 10, 3))
    assert up.told("Needs 6 or less: 7 Marksmanship − 1 Hard Cover") and up.told("Saves on 5")
