import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.profiles import Template, Weapon
from tablewright.games.drowned_earth.state import Cloud, Stance
from tests.games.drowned_earth.situations import (
    BLUNDER,
    BOW,
    FAIL,
    FEAT,
    HURT,
    NAILED,
    PASS,
    SAVED,
    armed,
    at,
    blue,
    box,
    fight,
    firefight,
    move,
    react,
    red,
    scene,
    shoot,
)


def gun(**properties):
    return armed(Weapon("Gun", (1, 1), (12, 18), **properties))


def blade(**properties):
    return armed(BOW, Weapon("Blade", (1, 1), **properties))


def bomb(damage=(2, 3), **properties):
    return armed(Weapon("Bomb", damage, (12, 18), Template.SMALL, **properties))


def saved_hit(*then, target=None, **properties):
    game = scene(red("nix", 5, card=gun(**properties)), blue("venk", 15, **(target or {})), dice=[PASS, SAVED])
    return game.do(shoot("venk"), *then)


def test_armour_adds_and_sunder_strips_only_armour():
    shield = {"card": armed(Weapon("Shield", (1, 1), armour=1), armour=1)}
    assert saved_hit(target=shield).told("Saves on 6")
    assert saved_hit(target=shield, sunder=3).told("Saves on 4")


def test_properties_work_even_when_everything_is_saved():
    venk = saved_hit(blind=True, fire=2, knockdown=True, slow=(2, 3))["venk"]
    assert (venk.wounds, venk.blind, venk.fire, venk.stance, venk.slow) == (5, True, 2, "prone", (2, 3))
    assert saved_hit("pass", ("stun", 2), stun=2, target={"ap": 3})["venk"].ap == 1


def test_blind_is_minus_two_until_cleanup():
    game = scene(red("nix", 5, ap=1, blind=True), blue("venk", 15), dice=[FAIL], onlookers=False).do(shoot("venk"))
    assert game.told("7 Marksmanship − 2 Blind") and not game["nix"].blind


def test_slow_lasts_through_the_next_activation_and_does_not_stack():
    game = scene(red("nix", 5, slow=(2, 3)))
    with pytest.raises(Illegal, match="Speed allows 3″"):
        game.do(move(9))
    assert game.do("end")["nix"].slow is None
    game = scene(red("nix", 5, ap=1, slow=(2, 1)), blue("venk", 15, ap=1, card=gun(slow=(1, 2))), dice=[PASS, SAVED])
    assert game.do(move(6), react("venk", "shoot:0:nix"))["nix"].slow == (2, 2)


@pytest.mark.parametrize(("face", "after"), [(4, (2, 5)), (5, (3, 4))])
def test_fire_takes_one_armour_roll_at_cleanup(face, after):
    game = scene(red("nix", 5, fire=3), blue("venk", 15), dice=[(face, 1, 2)], onlookers=False).do("end")
    assert (game["nix"].fire, game["nix"].wounds, game.dice_used) == (*after, True)


def test_a_swimmer_has_soft_cover_and_does_not_burn():
    swimmer = blue("venk", 15, stance=Stance.SWIMMING)
    game = scene(red("nix", 5, card=gun(fire=1)), swimmer, terrain=[box("water", 12, 20)], dice=[PASS, SAVED])
    assert game.do(shoot("venk")).told("− 1 Soft Cover") and not swimmer.fire


@pytest.mark.parametrize(
    ("properties", "after"),
    [({"finite": True}, ([], ["Gun"], 5)), ({"natural": True}, ([], [], 4)), ({}, (["Gun"], [], 5))],
)
def test_what_a_blunder_does_to_a_gun(properties, after):
    nix = scene(red("nix", 5, card=gun(**properties)), blue("venk", 15), dice=[BLUNDER]).do(shoot("venk"))["nix"]
    assert (nix.jammed, nix.ruined, nix.wounds) == after


def test_a_natural_blow_that_blunders_wounds_with_no_roll():
    game = scene(red("nix", 10, card=blade(natural=True)), blue("venk", 11.18), dice=[BLUNDER]).do(fight("venk"))
    assert (game["nix"].wounds, game.dice_used) == (4, True)


def test_anybody_may_repair_a_primitive_weapon():
    assert "interact" not in scene(red("nix", 5, card=gun(), jammed=["Gun"])).ids
    game = scene(red("nix", 5, card=gun(primitive=True), jammed=["Gun"]), dice=[PASS])
    assert game.do(("interact", "repair:nix:0"))["nix"].jammed == []


def test_scarce_runs_out():
    game = scene(red("nix", 5, ap=3, card=gun(scarce=2)), blue("venk", 15), dice=[FAIL, FAIL])
    assert "shoot:0" in game.do(shoot("venk")).ids
    assert "shoot:0" not in game.do(shoot("venk")).ids


@pytest.mark.parametrize(("x", "needs"), [(15, 8), (20, 7)])
def test_spray_helps_only_at_pass_range(x, needs):
    game = scene(red("nix", 5, card=gun(spray=True)), blue("venk", x), dice=[FAIL])
    assert game.do(shoot("venk")).told(f"needing {needs}")


@pytest.mark.parametrize(("answer", "needs"), [("pass", 8), (react("venk", "dodge"), 6)])
def test_sneaky_helps_only_unopposed(answer, needs):
    game = scene(red("nix", 10, card=blade(sneaky=2)), blue("venk", 11.18, ap=1), dice=[FAIL, FAIL])
    assert game.do(fight("venk"), answer).told(f"Nix's blow, needing {needs}")


def test_a_blow_back_at_reach_can_win_but_does_nothing():
    game = scene(red("nix", 10, card=blade(reach=2)), blue("venk", 13, ap=1), dice=[PASS, NAILED])
    game.do(fight("venk"), react("venk", "fight:1:nix"))
    assert (game["nix"].wounds, game["venk"].wounds, game.dice_used) == (5, 5, True)


def test_reach_lengthens_a_charge():
    game = scene(red("nix", 5, card=blade(reach=2)), blue("venk", 14), dice=[PASS, HURT]).do(("charge", "venk"))
    assert game["venk"].wounds == 4 and game.told("+ 1 Charge")


@pytest.mark.parametrize(
    ("dice", "x"), [([NAILED], 10), ([PASS, (1,)], 12), ([FAIL, (5, 6)], 5)], ids=["true", "by its figure", "by a d10"]
)
def test_deviate_scatters_with_one_pointing_at_the_centre(dice, x):
    game = scene(red("nix", 3, 18, card=bomb((0, 0), smoke=True, deviate=2)), dice=dice).do(("blast:0", at(10, 18)))
    assert ([cloud.at for cloud in game.state.clouds], game.dice_used) == ([at(x, 18)], True)


def test_without_deviate_a_miss_lays_nothing():
    game = scene(red("nix", 5, card=bomb((0, 0), smoke=True)), dice=[FAIL]).do(("blast:0", at(10, 10)))
    assert (game.state.clouds, game.dice_used) == ([], True)


def test_smoke_thrown_as_a_reaction_hinders_the_shot_it_answers():
    game = scene(red("nix", 5), blue("venk", 15, ap=1, card=bomb((0, 0), smoke=True)), dice=[NAILED, FAIL])
    game.do(shoot("venk"), react("venk", "shoot:0"), ("aim", at(13, 10)))
    assert game.told("7 Marksmanship − 2 Smoke")


def test_smoke_spoils_a_charge_and_choke_costs_a_wound_for_each_ap():
    game = scene(red("nix", 5), blue("venk", 10), dice=[FAIL])
    game.state.clouds.append(Cloud(at(5, 10), 150, "blue", noxious=True))
    assert game.do(("charge", "venk")).told("blow, needing 6") and game["nix"].wounds == 4


@pytest.mark.parametrize(
    ("others", "message"),
    [
        ([blue("venk", 15), red("pal", 15, 12)], "cover Pal, a friend"),
        ([blue("venk", 16.5), red("pal", 17.68)], "Venk's fight with Pal"),
        ([blue("venk", 15, stealthed=True)], "only if it covers another enemy"),
    ],
)
def test_where_a_damaging_template_may_not_go(others, message):
    with pytest.raises(Illegal, match=message):
        scene(red("nix", 5, card=bomb()), *others).do(("blast:0", at(15, 10)))


def test_a_template_ignores_cover_to_hit_and_its_victims_take_cover_from_its_centre():
    pieces = [box("foliage", 8, 9, top=3), box("crate", 15.6, 15.9, top=0.7)]
    game = scene(red("nix", 5, card=bomb()), blue("venk", 16.6), terrain=pieces, dice=[NAILED, (5, 5, 6)])
    assert game.do(("blast:0", at(15, 10))).told("shot, needing 7") and game["venk"].wounds == 4


@pytest.mark.parametrize(("y", "wounds"), [(12.3, 5), (11.9, 2)])
def test_a_dodge_saves_from_a_template_only_by_getting_clear(y, wounds):
    game = scene(red("nix", 5, card=bomb()), blue("venk", 15, 11.5, ap=1), dice=[NAILED, PASS, HURT * 3])
    game.do(("blast:0", at(15, 10)), react("venk", "dodge"), ("dodge_move", at(15, y)))
    assert game["venk"].wounds == wounds


def test_a_teardrop_needs_no_roll_and_is_never_opposed():
    flamer = armed(Weapon("Flamer", (2, 3), template=Template.TEARDROP))
    game = scene(red("nix", 5, card=flamer), blue("a", 9, ap=1), blue("b", 12, 11), dice=[NAILED, SAVED * 4, HURT * 4])
    game.do(("blast:0", at(9, 10)), react("a", "shoot:0:nix"))
    assert (game["a"].wounds, game["b"].wounds, game.dice_used) == (3, 3, True)


@pytest.mark.parametrize(("dice", "hidden"), [([(8,)], True), ([(7,), SAVED * 2], False)])
def test_a_template_finds_a_stealthed_model_on_one_die(dice, hidden):
    game = scene(
        red("nix", 5, card=bomb()), blue("a", 15, 9), blue("b", 15, 11, stealthed=True), dice=[PASS, SAVED * 2, *dice]
    )
    assert (game.do(("blast:0", at(15, 10)))["b"].stealthed, game.dice_used) == (hidden, True)


@pytest.mark.parametrize(("by_wit", "attribute"), [(False, "Marksmanship"), (True, "Intelligence")])
def test_a_stealthed_mover_can_be_answered_only_with_reveal(by_wit, attribute):
    game = scene(
        red("nix", 5, ap=1, stealthed=True), blue("venk", 13, ap=1), dice=[PASS], reveal_by_intelligence=by_wit
    )
    assert game.do(move(7)).choices("react:venk") == ["reveal:nix"]
    assert not game.do(react("venk", "reveal:nix"))["nix"].stealthed
    assert game.told(f"7 {attribute}") and game["nix"].wounds == 5


@pytest.mark.parametrize(("lingers", "answers"), [(False, True), (True, False)])
def test_shooting_breaks_stealth(lingers, answers):
    game = scene(red("nix", 5, stealthed=True), blue("venk", 13, ap=1), dice=[FAIL], stealth_lingers=lingers)
    assert ("shoot:0:nix" in game.do(shoot("venk")).choices("react:venk")) == answers
    assert not game.do("pass")["nix"].stealthed


def test_anybody_may_walk_through_a_stealthed_model_but_not_charge_it():
    game = scene(red("nix", 5), blue("venk", 8, stealthed=True))
    assert "charge" not in game.ids
    assert game.do(move(11))["nix"].at == at(11, 10)


def test_stun_can_strip_the_ap_that_a_feat_has_just_earned():
    game = scene(
        red("nix", 5), blue("a", 15), blue("b", 15, 15, ap=1, card=gun(stun=2)), dice=[FEAT, SAVED * 4, PASS, SAVED]
    )
    assert game.do(shoot("a"), react("b", "shoot:0:nix"), ("stun", 2))["nix"].ap == 0


def test_a_scattered_template_hits_friends():
    dice = [FAIL, (4, 1), HURT * 2]
    game = scene(red("nix", 3, 18, card=bomb(deviate=1)), red("pal", 14, 18), dice=dice).do(("blast:0", at(10, 18)))
    assert (game["pal"].wounds, game.dice_used) == (3, True)


def test_a_template_that_only_burns_may_not_cover_a_friend():
    with pytest.raises(Illegal, match="cover Pal, a friend"):
        scene(red("nix", 5, card=bomb((0, 0), fire=1)), red("pal", 15, 11)).do(("blast:0", at(15, 10)))


def test_a_model_that_a_wall_shields_is_not_covered():
    def throw(*others):
        wall = [box("wall", 15.5, 15.8, top=4)]
        game = scene(red("nix", 5, card=bomb()), *others, terrain=wall, dice=[PASS, HURT * 2])
        return game.do(("blast:0", at(15, 10)))

    game = throw(blue("venk", 14.5, 11), red("pal", 16.5))
    assert (game["venk"].wounds, game["pal"].wounds, game.dice_used) == (3, 5, True)
    with pytest.raises(Illegal, match="only if it covers another enemy"):
        throw(blue("sly", 14.5, 11, stealthed=True), blue("venk", 16.5))


@pytest.mark.parametrize(("then", "wounds"), [("pass", 2), (("dodge_move", at(5, 17)), 5)])
def test_only_the_dodge_move_takes_a_runner_clear_of_a_template(then, wounds):
    game = scene(red("nix", 5), blue("venk", 15, ap=1, card=bomb()), dice=[NAILED, PASS, HURT * 3])
    game.do(move((5, 16)), react("venk", "shoot:0:nix", 0), ("aim", at(5, 8.5)), firefight("dodge", 0), then)
    assert game["nix"].wounds == wounds
