import pytest
from msgspec.structs import replace

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.profiles import Role, Template, Type
from tablewright.games.drowned_earth.state import Stance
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
    cavalry,
    fight,
    manoeuvre,
    move,
    react,
    red,
    scene,
    shoot,
)

LEADER, MEDIC, MECH = ({"role": role} for role in (Role.LEADER, Role.MEDIC, Role.MECH))


def order(donor, recipient):
    return "order", {"donor": donor, "recipient": recipient}


@pytest.mark.parametrize(
    ("faces", "then", "ap"),
    [
        (PASS, ["pass"], (1, 1, 3)),
        (NAILED, [("order_size", 2), "pass"], (1, 0, 4)),
        (FEAT, [("order_size", 1), "pass"], (2, 1, 3)),
        (FAIL, [], (1, 2, 2)),
        (BLUNDER, [], (1, 1, 2)),
    ],
)
def test_command_moves_ap_once_a_turn(faces, then, ap):
    game = scene(red("boss", 5, card=LEADER), red("a", 5, 15), red("b", 10), dice=[faces])
    game.do("command", move(6), order("a", "b"), *then)
    assert tuple(game[id].ap for id in ("boss", "a", "b")) == ap
    assert "end" in game.ids and "command" not in game.ids


def test_a_leader_must_see_the_donor_before_the_recipient():
    wall = [box("wall", 6, 30, 9.9, 10.1, top=4)]
    game = scene(red("boss", 5.3, 7.2, card=LEADER), red("a", 20, 8.5), red("b", 20, 11.5), terrain=wall, dice=[PASS])
    game.do("command", move((5.3, 12.8)))
    assert game.do(order("a", "b"))["b"].ap == 3
    tall = [box("ruin", 6, 30, 8, 12, top=4)]
    game = scene(red("boss", 5.3, 7.2, card=LEADER), red("a", 20, 7), red("b", 20, 13), terrain=tall)
    with pytest.raises(Illegal, match="seen the giver first"):
        game.do("command", move((5.3, 12.8)), order("b", "a"))


def test_command_passes_over_the_stealthed_and_the_hired():
    crew = red("a", 10), red("sly", 5, 15, stealthed=True), red("hired", 5, 5, faction="Wayfarers")
    form = scene(red("boss", 5, card=LEADER), *crew).do("command", move(6)).offer("order").question
    assert [option.id for option in form.fields["recipient"].options] == ["a", "boss"]


@pytest.mark.parametrize(
    ("before", "faces", "after"), [(1, PASS, 2), (1, NAILED, 3), (4, NAILED, 5), (2, FAIL, 2), (2, BLUNDER, 1)]
)
def test_first_aid(before, faces, after):
    game = scene(red("doc", 5, card=MEDIC), red("pal", 6.18, wounds=before), dice=[faces])
    assert game.do(("interact", "first_aid:pal"))["pal"].wounds == after


@pytest.mark.parametrize(("faces", "place", "wounds"), [(PASS, "table", 1), (BLUNDER, "taken_out", 0)])
def test_first_aid_for_a_model_that_is_down(faces, place, wounds):
    game = scene(red("doc", 3, card=MEDIC), red("pal", 7, wounds=0, ap=0, stance=Stance.PRONE), dice=[faces])
    pal = game.do(move(7), ("interact", "first_aid:pal"))["pal"]
    assert (pal.place, pal.wounds, pal.ap, pal.stance) == (place, wounds, 0, "prone")


@pytest.mark.parametrize(("faces", "jammed", "ruined"), [(PASS, [], []), (FAIL, ["Bow"], []), (BLUNDER, [], ["Bow"])])
def test_repair(faces, jammed, ruined):
    game = scene(red("fix", 5, card=MECH), red("pal", 6.18, jammed=["Bow"]), dice=[faces])
    assert (game.do(("interact", "repair:pal:0"))["pal"].jammed, game["pal"].ruined) == (jammed, ruined)


def test_beasts_and_cavalry_are_not_treated_and_do_not_crawl():
    beast = {"type": Type.BEAST}
    patients = red("cub", 3.82, card=beast, wounds=1), *cavalry(red, "nix", 6.77, wounds=1)
    assert "interact" not in scene(red("doc", 5, card=MEDIC), *patients).ids
    assert "manoeuvre" not in scene(red("cub", 5, card=beast)).ids


def test_a_pass_hits_the_mount_and_nailed_it_picks():
    game = scene(red("venk", 5), *cavalry(blue, "nix", 15), dice=[PASS, (7, 6, 5), NAILED, (5, 5, 4, 4)])
    game.do(shoot("nix"), shoot("nix"), ("half", "rider"))
    assert (game["mount"].wounds, game["nix"].wounds) == (3, 3)


def test_cavalry_is_never_knocked_down():
    club = armed(replace(BOW, knockdown=True, fire=1))
    game = scene(red("venk", 5, card=club), *cavalry(blue, "nix", 15), dice=[PASS, SAVED * 3]).do(shoot("nix"))
    assert (game["nix"].stance, game["nix"].fire) == ("standing", 1)


@pytest.mark.parametrize(
    ("half", "left", "then", "after"),
    [
        ("nix", 4, [("set_down", at(15, 13))], [("table", 0, 0), ("table", 4, 1)]),
        ("nix", 2, [], [("taken_out", 0, 0), ("table", 4, 1)]),
        ("mount", 4, [("set_down", at(15, 13))], [("table", 5, 1), ("table", 0, 0)]),
        ("mount", 2, [("set_down", at(15, 13))], [("table", 5, 1), ("taken_out", 0, 0)]),
    ],
)
def test_cavalry_parts_when_either_half_falls(half, left, then, after):
    game = scene(red("venk", 5), *cavalry(blue, "nix", 15, ap=1), dice=[NAILED, HURT * 4])
    game[half].wounds = left
    game.do(shoot("nix"), "pass", ("half", "rider" if half == "nix" else "mount"), *then)
    assert [(game[id].place, game[id].wounds, game[id].ap) for id in ("nix", "mount")] == after


def test_dismounting_costs_two_inches_and_remounting_keeps_the_riders_ap():
    game = scene(*cavalry(red, "nix", 5, ap=4))
    with pytest.raises(Illegal, match="Speed allows 7″"):
        game.do(manoeuvre("dismount", 12.5))
    game.do(manoeuvre("dismount", 9), ("separation", 0), ("set_down", at(5, 12)), ("share", 1), ("continue", "nix"))
    assert (game["nix"].ap, game["mount"].ap) == (2, 1)
    nix = game.do(move(9, offer="remount"))["nix"]
    assert (nix.mounted, nix.at, nix.ap, game["mount"].ap, game.state.active) == (True, at(9, 10), 1, 0, "nix")


def test_the_opponent_picks_which_half_burns():
    game = scene(*cavalry(red, "nix", 5, fire=1), blue("venk", 25), dice=[(5,)], onlookers=False).do("end")
    assert game.waiting == ["blue"]
    assert (game.do(("half", "rider"))["nix"].wounds, game["mount"].wounds) == (4, 4)


def test_a_blundered_leap_hurts_the_mount():
    game = scene(*cavalry(red, "nix", 5), terrain=[box("rough", 7, 10, y1=36)], dice=[BLUNDER])
    game.do(move(12), ("fall_point", 100))
    assert (game["nix"].wounds, game["mount"].wounds, game["nix"].stance) == (5, 3, "standing")


def test_the_half_that_stays_conscious_stays_in_the_fight():
    game = scene(red("venk", 10), *cavalry(blue, "nix", 11.77), dice=[PASS, HURT * 2])
    game["mount"].wounds = 1
    assert game.do(fight("nix"))["mount"].place == "taken_out"
    assert game.choices("fight:1") == ["nix"]


def test_a_beast_that_is_knocked_down_does_not_crawl_in_a_dodge():
    game = scene(red("cub", 5, card={"type": Type.BEAST}, stance=Stance.PRONE), dice=[PASS]).do("dodge")
    assert "dodge_move" not in game.ids and game.told("cannot crawl")


def test_remounting_keeps_the_worst_of_both_slow_tokens():
    game = scene(*cavalry(red, "nix", 5, ap=4))
    game.do(manoeuvre("dismount", 8), ("separation", 0), ("set_down", at(5, 12)), ("share", 0))
    game["nix"].slow, game["mount"].slow = (2, 1), (1, 2)
    assert game.do(move(8, offer="remount"))["nix"].slow == (2, 2)


def test_slow_ends_for_the_half_whose_activation_ends_with_the_dismount():
    game = scene(*cavalry(red, "nix", 5, ap=4, slow=(1, 1)))
    game.do(manoeuvre("dismount", 8), ("separation", 0), ("set_down", at(5, 12)), ("share", 0), ("share", "mount"))
    assert (game.state.active, game["nix"].slow, game["mount"].slow) == ("nix", None, None)


def test_a_leader_commands_those_that_its_dodge_move_brings_into_sight():
    def recipients(*step):
        crew = red("boss", 5, 9.5, card=LEADER), red("a", 2, 5), red("b", 20, 11.5)
        game = scene(*crew, terrain=[box("ruin", 6, 30, 0, 10.5, top=4)], dice=[NAILED]).do("command", "dodge", *step)
        return {option.id for option in game.offer("order").question.fields["recipient"].options}

    assert (recipients("pass"), recipients(("dodge_move", at(5, 11.4)))) == ({"a", "boss"}, {"a", "b", "boss"})


def test_orders_go_on_with_any_pair_until_one_fails():
    game = scene(red("boss", 5, card=LEADER), red("a", 5, 15), red("b", 10), dice=[PASS, PASS, FAIL])
    game.do("command", move(6), order("a", "b"), order("b", "boss"), order("a", "b"))
    assert ([game[id].ap for id in ("boss", "a", "b")], game.suspended, game.dice_used) == ([2, 1, 2], False, True)


def test_a_leader_about_to_go_down_still_commands():
    crew = red("boss", 5, card=LEADER, wounds=3), red("a", 5, 15), red("b", 5, 5)
    game = scene(*crew, blue("venk", 15, ap=1), dice=[PASS, HURT * 3, PASS])
    game.do("command", move(6), react("venk", "shoot:0:boss"), "pass", order("a", "b"), "pass")
    assert (game["boss"].down, game["b"].ap) == (True, 3)


def test_a_template_picks_its_half_even_on_a_pass():
    bomb = armed(replace(BOW, template=Template.SMALL))
    game = scene(red("venk", 5, card=bomb), *cavalry(blue, "nix", 15), dice=[PASS, HURT * 3])
    game.do(("blast:0", at(15, 10)), ("half", "rider"))
    assert (game["nix"].wounds, game["mount"].wounds) == (2, 4)


def test_a_shot_may_be_nested_up_to_the_separation_point():
    game = scene(*cavalry(red, "nix", 5, ap=2), blue("venk", 15, 15), dice=[PASS, HURT * 3])
    game.do(manoeuvre("dismount", 11, nest=True), ("separation", 200))
    with pytest.raises(Illegal, match="after the rider has dismounted"):
        game.do(react("", "shoot:0:venk", 2.5, "nest"))
    game.do(react("", "shoot:0:venk", 2, "nest"), ("set_down", at(7, 8)))
    assert (game["venk"].wounds, game["nix"].mounted, game["mount"].at) == (2, False, at(11, 10))


def test_wounds_lost_carry_over_when_a_mount_has_other_figures_ridden():
    nix, mount = cavalry(red, "nix", 5, ap=4)
    mount.card, mount.wounds = replace(mount.card, wounds=8, ridden=(5, 3, 0)), 3
    game = scene(nix, mount)
    game.do(manoeuvre("dismount", 8), ("separation", 0), ("set_down", at(5, 12)), ("share", 0))
    assert (mount.wounds, mount.profile.toughness) == (6, 6)
    game.do(move(8, offer="remount"))
    assert (mount.wounds, mount.profile.toughness) == (3, 3)


def test_a_feat_while_dismounting_pays_the_half_that_goes_on():
    game = scene(*cavalry(red, "nix", 5, ap=2), terrain=[box("rough", 7, 9, y1=36)], dice=[FEAT])
    game.do(manoeuvre("dismount", 11), ("separation", 0), ("set_down", at(5, 12)), ("share", 0))
    assert (game.state.active, game["nix"].ap, game["mount"].ap) == ("nix", 2, 0)
