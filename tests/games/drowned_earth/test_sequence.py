from fractions import Fraction

import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.profiles import Role, Weapon
from tablewright.games.drowned_earth.state import Stance
from tests.games.drowned_earth.situations import (
    BLUNDER,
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

ROOFS = [box("ruin", 2, 5, top=3.5), box("ruin", 10, 15, top=3.5)]
LEAP = move((10.5, 10, 3.5))


def test_ordinary_ground_allows_nailed_it_speed_with_no_roll():
    game = scene(red("nix", 5))
    with pytest.raises(Illegal, match=r"6.5″ long, and its Speed allows 6″"):
        game.do(move(11.5))
    assert (game.do(move(11))["nix"].at, game["nix"].ap, game.dice_used) == (at(11, 10), 1, True)


def test_any_swimming_holds_a_move_to_pass_speed_and_puts_out_fire():
    game = scene(red("nix", 5, fire=2), terrain=[box("water", 7, 20)])
    with pytest.raises(Illegal, match="holds it to 4″"):
        game.do(move(11.5))
    assert (game.do(move(9))["nix"].stance, game["nix"].fire) == ("swimming", 0)


def test_only_a_charge_ends_in_contact_and_only_a_dodge_leaves_it():
    with pytest.raises(Illegal, match="Only a Charge"):
        scene(red("nix", 5), blue("venk", 10)).do(move(8.82))
    game = scene(red("nix", 10), blue("venk", 11.18), dice=[PASS])
    assert game.ids == ["fight:1", "dodge", "end"]
    game.do("dodge")
    with pytest.raises(Illegal, match="this Dodge allows 1″"):
        game.do(("dodge_move", at(8.5, 10)))
    assert "move" in game.do(("dodge_move", at(9, 10))).ids


@pytest.mark.parametrize(("round_up", "damage"), [(False, 2), (True, 3)])
def test_the_opponent_says_where_a_blunder_falls(round_up, damage):
    game = scene(red("nix", 5, 10, 3.5), terrain=ROOFS, dice=[BLUNDER, HURT * damage], falls_round_up=round_up)
    assert game.do(LEAP).waiting == ["blue"]
    nix = game.do(("fall_point", 250))["nix"]
    assert (nix.at, nix.stance, nix.wounds, game.dice_used) == (at(7.5, 10), "prone", 4 - damage, True)


def test_water_breaks_a_fall_but_a_blunder_still_wounds():
    game = scene(red("nix", 5, 10, 3.5), terrain=[*ROOFS, box("water", 5, 10)], dice=[BLUNDER])
    nix = game.do(LEAP, ("fall_point", 250))["nix"]
    assert (nix.stance, nix.wounds, game.dice_used) == ("swimming", 4, True)


def test_what_is_declared_at_a_point_never_reached_lapses_unpaid():
    game = scene(red("nix", 5, 10, 3.5), blue("venk", 14, 14, 3.5, ap=1), terrain=ROOFS, dice=[FAIL])
    game.do(LEAP, react("venk", "shoot:0:nix", 5), firefight("shoot:0:venk", 0))
    assert (game["nix"].ap, game["venk"].ap, game.dice_used) == (1, 1, True)


def test_a_nested_shot_is_opposed_and_leaves_no_firefight():
    game = scene(red("nix", 5, ap=4), blue("venk", 15, ap=1), dice=[NAILED, PASS, HURT * 4])
    game.do(move(8, offer="move_and_act"), react("", "shoot:0:venk", offer="nest"), react("venk", "shoot:0:nix"))
    assert (game["nix"].ap, game["nix"].wounds, game["venk"].wounds, game.dice_used) == (2, 5, 1, True)


def test_a_model_that_goes_down_still_shoots_and_finishes_its_move():
    game = scene(red("nix", 5, wounds=3), blue("a", 15, ap=1), blue("b", 15, 15), dice=[PASS, HURT * 3] * 2)
    game.do(move(9, offer="move_and_act"), react("", "shoot:0:b", 4, "nest"), react("a", "shoot:0:nix", 0))
    assert (game["nix"].at, game["nix"].down, game["nix"].stance, game["b"].wounds) == (at(9, 10), True, "prone", 2)


def test_wounds_add_up_against_twice_what_was_left():
    game = scene(
        red("nix", 5, ap=1, wounds=2), blue("a", 15, ap=1), blue("b", 15, 15, ap=1), dice=[PASS, (9, 9, 1)] * 2
    )
    game.do(move(6), react("a", "shoot:0:nix"), react("b", "shoot:0:nix"))
    assert game["nix"].place == "taken_out"


def test_any_damage_takes_out_a_model_that_is_down():
    game = scene(red("nix", 5), blue("venk", 10, wounds=0, stance=Stance.PRONE), dice=[PASS]).do(shoot("venk"))
    assert (game["venk"].place, game.dice_used) == ("taken_out", True)


def test_a_reaction_needs_sight_even_to_dodge():
    game = scene(red("nix", 5), blue("venk", 15, ap=2), terrain=[box("wall", 10, 11, top=4)]).do(move(7))
    assert (game.suspended, game["nix"].at) == (False, at(7, 10))


def test_a_feat_earns_an_ap_within_the_cap_but_not_for_the_loser():
    game = scene(red("nix", 5), blue("venk", 15, ap=1), dice=[(5, 1), (4, 1), SAVED * 4])
    game.do(shoot("venk"), react("venk", "shoot:0:nix"))
    assert (game["nix"].ap, game["venk"].ap) == (2, 0)
    game = scene(red("nix", 5, 10, 3.5, card={"ap": (2, 2)}), terrain=ROOFS, dice=[FEAT, FEAT])
    assert game.do(move((10.5, 10, 3.5), offer="move_and_act"), "pass")["nix"].ap == 2


def test_a_blunder_tells_even_on_the_loser():
    game = scene(red("nix", 10), blue("venk", 11.18, ap=1), dice=[BLUNDER, PASS, HURT * 3])
    assert game.do(fight("venk"), react("venk", "fight:1:nix"))["nix"].wounds == 2
    game = scene(red("nix", 5), blue("venk", 15), dice=[BLUNDER]).do(shoot("venk"))
    assert (game["nix"].jammed, game["nix"].wounds, "shoot:0" in game.ids) == (["Bow"], 5, False)


@pytest.mark.parametrize(("fails", "wounds"), [(False, 5), (True, 2)])
def test_a_pass_at_long_range_misses_but_can_still_win(fails, wounds):
    rifle = armed(Weapon("Rifle", (3, 4), (20, 30)))
    dice = [(6, 9), (3, 9), HURT * 3]
    game = scene(red("nix", 5), blue("venk", 20, card=rifle, ap=1), dice=dice, long_pass_fails=fails)
    game.do(shoot("venk"), react("venk", "shoot:0:nix"))
    assert (game["nix"].wounds, game["venk"].wounds) == (wounds, 5)


def test_one_dodge_is_compared_with_each_shot():
    dice = [(4, 9), (3, 9), (5, 9), HURT * 3]
    game = scene(red("nix", 5), blue("a", 15, ap=1), blue("b", 15, 15, ap=1), dice=dice)
    game.do("dodge", react("a", "shoot:0:nix"), react("b", "shoot:0:nix"), ("dodge_move", at(5, 9)))
    assert (game["nix"].wounds, game["nix"].at, game.dice_used) == (2, at(5, 9), True)


@pytest.mark.parametrize(
    ("others", "message"),
    [
        ([blue("venk", 25)], "18.82″ away, and Bow reaches 18″"),
        ([blue("venk", 15), red("pal", 15, 11.18)], "in contact with Pal"),
        ([blue("venk", 15), blue("screen", 12, 10.5)], "Screen hides part of Venk"),
        ([blue("venk", 15, stealthed=True)], "Venk is Stealthed"),
    ],
)
def test_an_illegal_shot_is_refused_with_the_reason(others, message):
    with pytest.raises(Illegal, match=message):
        scene(red("nix", 5), blue("open", 5, 5), *others).do(shoot("venk"))


@pytest.mark.parametrize(
    ("stance", "pieces", "needs"),
    [
        (Stance.PRONE, [], 7),
        (Stance.SWIMMING, [box("water", 3, 7)], 6),
        (
            Stance.STANDING,
            [box("crate", 13, 14, top=0.8), box("crate", 12, 13, top=0.9), box("foliage", 9, 10, top=3)],
            5,
        ),
    ],
)
def test_modifiers_to_a_shot(stance, pieces, needs):
    game = scene(red("nix", 5, stance=stance), blue("venk", 15), terrain=pieces, dice=[FAIL])
    assert game.do(shoot("venk")).told(f"needing {needs}")


@pytest.mark.parametrize(("water", "needs"), [(False, 7), (True, 6)])
def test_a_charge_adds_one_unless_it_starts_in_water(water, needs):
    start = {"stance": Stance.SWIMMING} if water else {}
    game = scene(red("nix", 5, **start), blue("venk", 9), terrain=[box("water", 3, 6)] * water, dice=[PASS, HURT * 2])
    game.do(("charge", "venk"))
    assert (game.told(f"blow, needing {needs}"), game["nix"].ap, game["venk"].wounds) == (True, 1, 3)
    assert game["nix"].at == at(7.82, 10)


def test_the_target_of_a_charge_may_shoot_and_bystanders_only_shoot():
    game = scene(red("nix", 5), blue("venk", 10, ap=1), blue("far", 10, 16, ap=1), dice=[PASS, NAILED, HURT * 4])
    game.do(("charge", "venk"))
    assert sorted(game.choices("react:venk")) == ["dodge", "fight:1:nix", "shoot:0:nix"]
    assert game.choices("react:far") == ["shoot:0:nix"]
    game.do(react("venk", "shoot:0:nix"), "pass")
    assert (game["nix"].wounds, game["venk"].wounds, game.suspended, game.dice_used) == (1, 5, False, True)


def test_a_charge_that_falls_short_strikes_no_blow():
    game = scene(red("nix", 5, 10, 3.5), blue("venk", 11.5, 10, 3.5, ap=1), terrain=ROOFS, dice=[FAIL])
    game.do(("charge", "venk"), react("venk", "fight:1:nix"))
    assert (game["venk"].ap, game["nix"].at, game.dice_used) == (1, at(5, 10, 3.5), True)


def test_in_a_crowd_only_standing_enemies_outnumber_and_they_strike_unopposed():
    crowd = [blue("a", 11.18), blue("b", 8.82, ap=1), blue("c", 10, 11.18, stance=Stance.PRONE)]
    game = scene(red("nix", 10), *crowd, dice=[NAILED, SAVED * 3, PASS, HURT * 2])
    game.do(fight("a"), react("b", "fight:1:nix"))
    assert game.told("6 Close Combat − 1 outnumbered") and game["nix"].wounds == 3


def test_a_prone_dodger_is_at_minus_one():
    assert scene(red("nix", 5, stance=Stance.PRONE), dice=[FAIL]).do("dodge").told("6 Agility − 1 Prone")


def test_the_forecast_of_a_shot_is_the_documented_one():
    game = scene(red("nix", 5), blue("venk", 15, wounds=4))
    forecast = game.offer("shoot:0").foresee("venk")
    chances = {chance.label: chance.chance for chance in forecast.chances}
    assert (chances["Venk is Down"], chances["Venk is unhurt"]) == (Fraction(1053, 15625), Fraction(18547, 62500))
    assert forecast.working[0] == "8.82″ away: within Pass range."


def test_the_forecast_of_a_dodge_counts_the_declared_shot():
    sling = armed(Weapon("Sling", (2, 3), (6, 12)))
    target = blue("venk", 15, card={"toughness": 3, "armour": 1}, wounds=2, ap=1)
    game = scene(red("nix", 5, card=sling), target).do(shoot("venk"))
    forecast = game.offer("react:venk").foresee({"choice": "dodge"})
    assert forecast.chances[0].chance == Fraction(385027, 625000)


def test_the_forecast_of_a_leap_says_where_each_result_ends_and_who_sees():
    game = scene(red("nix", 5, 10, 3.5), blue("venk", 14, 14, 3.5, ap=1), terrain=ROOFS, onlookers=False)
    forecast = game.offer("move").foresee(LEAP[1])
    assert [(chance.label, chance.chance * 100) for chance in forecast.chances] == [
        ("Feat: arrives", 10),
        ("Nailed It: arrives", 30),
        ("Pass: stops 0″ along", 24),
        ("Fail: stops 0″ along", 32),
        ("Blunder: falls", 4),
    ]
    assert "Seen by Venk (1 AP)." in forecast.working


def test_the_table_is_told_the_new_odds_when_a_reaction_opposes_the_shot():
    sling = armed(Weapon("Sling", (2, 3), (6, 12)))
    target = blue("venk", 15, card={"toughness": 3, "armour": 1}, wounds=2, ap=1)
    game = scene(red("nix", 5, card=sling), target).do(shoot("venk"), react("venk", "dodge"))
    assert game.told("Nix now has 38% to wound, 16% to fell.")


@pytest.mark.parametrize(("waypoints", "kind"), [([], "leap"), ([(6.41, 10, 1)], "climb")])
def test_a_low_ledge_is_leapt_unless_a_waypoint_is_on_its_face(waypoints, kind):
    game = scene(red("nix", 5), terrain=[box("ruin", 7, 12, top=2)], dice=[NAILED])
    assert game.do(move(*waypoints, (7.5, 10, 2))).told(f"Nix's {kind}")


def test_a_path_may_end_in_the_air_to_drop():
    game = scene(red("nix", 7.1, 10, 3.2), terrain=[box("ruin", 7, 12, top=3.2)], dice=[PASS, HURT * 3])
    nix = game.do(move((5.5, 10, 3.2)))["nix"]
    assert (nix.at, nix.wounds, nix.stance, game.dice_used) == (at(5.5, 10), 2, "standing", True)


def test_no_roll_is_made_where_ordinary_movement_gets_there():
    game = scene(red("nix", 5), terrain=[box("crate", 6.5, 7.5, 9.5, 10.5, top=2)]).do(move(9))
    assert (game["nix"].at, game.dice_used) == (at(9, 10), True)


def test_a_swimmer_climbs_out_and_never_leaps():
    pieces = [box("water", 2, 7), box("ruin", 7, 12, top=2)]
    game = scene(red("nix", 6, stance=Stance.SWIMMING), terrain=pieces, dice=[NAILED])
    assert game.do(move((7.1, 10, 2))).told("Nix's climb")


@pytest.mark.parametrize(("height", "contact"), [(1, True), (1.1, False)])
def test_bases_count_as_an_inch_tall(height, contact):
    game = scene(red("nix", 10), blue("venk", 11.18, 10, height), terrain=[box("ruin", 10.7, 15, top=height)])
    assert ("fight:1" in game.ids, "move" in game.ids) == (contact, not contact)


@pytest.mark.parametrize(("stance", "seen"), [(Stance.STANDING, True), (Stance.PRONE, False)])
def test_a_prone_model_is_seen_only_at_its_base(stance, seen):
    game = scene(red("nix", 5), blue("venk", 15, stance=stance), terrain=[box("wall", 14, 14.3, top=0.9)])
    assert ("shoot:0" in game.ids) == seen


def test_a_fall_onto_an_enemy_ends_an_inch_from_it():
    game = scene(red("nix", 5, 10, 3.5), blue("venk", 7.5), terrain=ROOFS, dice=[BLUNDER, SAVED * 2])
    x, y, _ = game.do(LEAP, ("fall_point", 250))["nix"].at
    assert 218 <= ((x - 750) ** 2 + (y - 1000) ** 2) ** 0.5 <= 250


def test_there_is_one_firefight_however_many_ap_are_left():
    dice = [NAILED, FAIL, SAVED * 4, PASS, HURT * 3]
    game = scene(red("nix", 5, ap=4), blue("a", 15, ap=1), blue("b", 15, 15, ap=1), dice=dice)
    game.do(move(6), react("a", "shoot:0:nix"), react("b", "shoot:0:nix"), firefight("shoot:0:a"))
    assert (game["nix"].ap, game["nix"].wounds, game.suspended, game.dice_used) == (2, 2, False, True)


def test_ap_beyond_the_cap_is_lost():
    game = scene(red("nix", 5, card={"ap": (2, 2)}, first_ap=1), blue("venk", 15), dice=[(1, 2)], onlookers=False)
    assert game.do("end", ("take_initiative", "take"))["nix"].ap == 2


def test_reaching_a_down_enemy_takes_a_charge_but_passing_it_does_not():
    def game(x=5, **more):
        return scene(red("nix", x), blue("venk", 8, wounds=0, stance=Stance.PRONE), **more)

    with pytest.raises(Illegal, match="Only a Charge"):
        game().do(move(6.82))
    assert game().do(move(11))["nix"].at == at(11, 10)
    assert game(dice=[PASS]).do(("charge", "venk"))["venk"].place == "taken_out"
    assert game(6.82).do(move(4))["nix"].at == at(4, 10)


def test_a_failed_climb_that_would_touch_an_enemy_ends_an_inch_from_it():
    game = scene(red("nix", 6), blue("venk", 10, 11.18), terrain=[box("ruin", 10.59, 20, top=5)], dice=[FAIL])
    x, y, _ = game.do(move(10, (10, 10, 2)))["nix"].at
    assert 218 <= ((x - 1000) ** 2 + (y - 1118) ** 2) ** 0.5 <= 223


@pytest.mark.parametrize("height", [0.5, 2])
def test_nobody_hops_on_open_ground_in_hope_of_a_feat(height):
    with pytest.raises(Illegal, match="must cross a gap"):
        scene(red("nix", 5)).do(move((7, 10, height)))


def test_the_forecast_of_a_move_adds_up_its_runs():
    forecast = scene(red("nix", 5)).offer("move").foresee(move(7, (7, 13))[1])
    assert forecast.working[0] == "Run 5″. Speed 4″/6″."


@pytest.mark.parametrize(("start", "end", "far_side", "leaps"), [(8, 8.9, 12, 1), (5, 6.9, 12, 1), (5, 6.9, 7, 0)])
def test_wide_rough_ground_is_not_walked_an_inch_at_a_time(start, end, far_side, leaps):
    game = scene(red("nix", start), terrain=[box("rough", 6, far_side, y1=36)], dice=[NAILED] * leaps).do(move(end))
    assert (game["nix"].at, game.told("Nix's leap"), game.dice_used) == (at(end, 10), leaps, True)


def test_the_active_model_dodges_first_and_then_the_others_in_their_owners_order():
    game = scene(red("nix", 5), blue("a", 15, ap=1), blue("b", 15, 15, ap=1), dice=[PASS] * 3)
    game.do("dodge", react("a", "dodge"), react("b", "dodge"))
    assert (game.waiting, game.offer("dodge_move").label) == (["red"], "Move Nix")
    game.do(("dodge_move", at(5, 9)), ("dodge_order", "b"))
    assert game.offer("dodge_move").label == "Move B"
    assert game.do("pass").offer("dodge_move").label == "Move A"


def test_a_token_does_not_hinder_the_sequence_that_gives_it():
    flash = armed(Weapon("Flash", (1, 1), (12, 18), blind=True, knockdown=True))
    game = scene(red("nix", 5, card=flash), blue("a", 15), blue("b", 15, 15, ap=1, card=flash), dice=[PASS, SAVED] * 2)
    game.do(move(9, offer="move_and_act"), react("", "shoot:0:a", 4, "nest"), react("b", "shoot:0:nix", 0))
    assert game.told("Nix's shot, needing 7")
    assert (game["nix"].at, game["nix"].blind, game["nix"].stance) == (at(9, 10), True, "prone")


@pytest.mark.parametrize(
    ("piece", "waypoints"),
    [
        (box("crate", 6.5, 7.5, y1=36, top=1), [(7, 10, 1)]),
        (box("crate", 6.5, 7.5, y1=36, top=0.5), [(5.5, 10), (7, 10, 0.5), (8.5, 10)]),
        (box("water", 6.5, 7.5, y1=36), [(6.4, 10), (7.6, 10)]),
        (box("rough", 6.5, 7.5, y1=36), [(6.4, 10), (7.6, 10)]),
    ],
)
def test_waypoints_do_not_turn_ordinary_movement_into_a_roll(piece, waypoints):
    game = scene(red("nix", 5), terrain=[piece]).do(move(*waypoints, 9))
    assert (game["nix"].at, game.dice_used) == (at(9, 10), True)


def test_a_waypoint_in_the_air_over_open_ground_is_no_excuse_for_a_roll():
    with pytest.raises(Illegal, match="in the air"):
        scene(red("nix", 5)).do(move((6, 10, 1.5), 8))


def test_waypoints_do_not_make_wide_water_walkable():
    game = scene(red("nix", 5), terrain=[box("water", 6, 8.4, y1=36)])
    assert "swim 2.4″" in game.offer("move").foresee(move(6.8, 7.6, 8.9)[1]).working[0]


@pytest.mark.parametrize("kind", ["ruin", "impassable"])
def test_a_leap_may_land_on_a_face_and_climb_on_unless_the_face_is_sheer(kind):
    game = scene(red("nix", 5, 10, 3.5), terrain=[ROOFS[0], box(kind, 8, 15, top=9)], dice=[NAILED])
    path = move((7.41, 10, 4), (7.41, 10, 6))
    if kind == "ruin":
        assert (game.do(path)["nix"].at, game["nix"].stance) == (at(7.41, 10, 6), "climbing")
        assert game.told("Nix's leap") and game.dice_used
    else:
        with pytest.raises(Illegal):
            game.do(path)


@pytest.mark.parametrize(("faces", "start", "goal"), [(NAILED, 6.41, 2.6), (PASS, 5, 4)])
def test_a_climb_ends_at_a_whole_inch(faces, start, goal):
    game = scene(red("nix", start), terrain=[box("ruin", 7, 12, top=9)], dice=[faces]).do(move((6.41, 10, goal)))
    assert (game["nix"].at, game["nix"].stance) == (at(6.41, 10, 2), "climbing")


def test_a_nailed_dodge_goes_two_inches_or_climbs_one():
    def dodged(faces, *to):
        game = scene(red("nix", 6.41), terrain=[box("ruin", 7, 12, top=9)], dice=[faces])
        return game.do("dodge", ("dodge_move", at(*to)))["nix"]

    assert dodged(NAILED, 4.41, 10).at == at(4.41, 10)
    assert dodged(NAILED, 6.41, 10, 0.6).at[2] % 100 == 0
    assert (dodged(NAILED, 6.41, 10, 1).stance, dodged(FEAT, 6.41, 10, 1).ap) == ("climbing", 2)
    for faces, to, words in (
        (NAILED, (4.3, 10), "allows 2″"),
        (NAILED, (6.41, 10, 2), "allows 1″"),
        (PASS, (6.41, 10, 1), "Nailed It"),
    ):
        with pytest.raises(Illegal, match=words):
            dodged(faces, *to)


def test_a_dodge_does_not_end_in_contact():
    with pytest.raises(Illegal, match="Only a Charge"):
        scene(red("nix", 5), blue("venk", 7), dice=[PASS]).do("dodge", ("dodge_move", at(5.82, 10)))


def test_a_blundered_dodge_hurts_on_top_of_the_shot():
    game = scene(red("nix", 5), blue("venk", 15, ap=1), dice=[PASS, BLUNDER, HURT * 4])
    assert (game.do(shoot("venk"), react("venk", "dodge"))["venk"].wounds, game.dice_used) == (1, True)


def test_a_true_tie_gives_both_the_hit_and_the_dodge_move():
    game = scene(red("nix", 5), blue("venk", 15, ap=1), dice=[PASS, PASS, HURT * 3])
    venk = game.do(shoot("venk"), react("venk", "dodge"), ("dodge_move", at(15, 11)))["venk"]
    assert (venk.wounds, venk.at) == (2, at(15, 11))


def test_a_charge_allows_no_firefight_and_an_interact_allows_one():
    game = scene(red("nix", 5), blue("a", 10), blue("b", 10, 16, ap=1), dice=[FAIL, FAIL])
    assert (game.do(("charge", "a"), react("b", "shoot:0:nix")).suspended, game.dice_used) == (False, True)
    game = scene(red("nix", 5, card={"role": Role.MEDIC}, wounds=4), blue("a", 15), blue("b", 15, 15, ap=1))
    game.do(("interact", "first_aid:nix"), react("b", "shoot:0:nix"))
    assert sorted(game.choices("firefight")) == ["dodge", "shoot:0:b"]
