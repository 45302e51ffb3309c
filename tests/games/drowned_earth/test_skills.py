"""Each published skill, on models of our own. They shoot on 7, fight and Dodge on 6, and save on 4."""

from fractions import Fraction

import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.profiles import Role, Template, Type, Weapon
from tablewright.games.drowned_earth.state import Cloud, Place
from tests.games.drowned_earth.situations import (
    BLUNDER,
    BOW,
    FAIL,
    FEAT,
    HURT,
    NAILED,
    PASS,
    PICK,
    SAVED,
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
)  # fmt: skip

GAP = [box("rough", 6, 8)]
WALL = [box("ruin", 7, 12, top=3.5)]
LOW_WALL = [box("wall", 13, 13.4, top=0.9)]
POOL = [box("water", 2, 20)]


def having(*skills, **card):
    return {"skills": skills, **card}


def beast(name, *skills):
    return {"type": Type.BEAST, "skills": skills, "named": name}


def needs(game, offer, answer):
    """The target number, as the forecast gives it."""
    line = next(line for line in game.offer(offer).foresee(answer).working if line.startswith("Needs"))
    return int(line.split()[1])


def chance(game, offer, answer, label):
    return next(row.chance for row in game.offer(offer).foresee(answer).chances if row.label == label)


def duel(skill, dice=(), theirs=(), **more):
    return scene(red("nix", 5, card=having(*skill)), blue("venk", 15, ap=1, card=having(*theirs)), dice=dice, **more)


def brawl(skill, dice=(), theirs=(), *others, **more):
    pair = red("nix", 5, card=having(*skill)), blue("venk", 6.18, ap=1, card=having(*theirs))
    return scene(*pair, *others, dice=dice, **more)


def run_up(skill, dice=(), theirs=(), *others, ap=0, **more):
    pair = red("nix", 5, card=having(*skill)), blue("venk", 10, ap=ap, card=having(*theirs))
    return scene(*pair, *others, dice=dice, **more)


CHARGE = ("charge", "venk")
SHOT = [shoot("venk"), "pass"]
EXCHANGE = [shoot("venk"), react("venk", "shoot:0:nix")]
BLOW = [fight("venk"), "pass"]

# Re-rolls


@pytest.mark.parametrize(
    ("skill", "stage", "moves", "rolls", "die"),
    [
        ("Savage", brawl, BLOW, 1, 0),
        ("Undaunted", brawl, BLOW, 1, 0),
        ("Aggressor", brawl, BLOW, 1, 1),
        ("Sniper", duel, SHOT, 1, 0),
        ("Gunslinger", duel, EXCHANGE, 2, 0),
        ("Headshot", duel, SHOT, 1, 1),
        ("Bushwhacker", duel, SHOT, 1, 1),
        ("Confound", duel, ["dodge", "pass"], 1, 1),
    ],
)
def test_a_reroll_is_offered_for_its_die(skill, stage, moves, rolls, die):
    assert stage([skill], [FAIL] * rolls).do(*moves).ids == [f"reroll:nix:{die}", "pass"]


@pytest.mark.parametrize(
    ("skill", "moves"), [("Savage", SHOT), ("Sniper", EXCHANGE), ("Gunslinger", SHOT), ("Overwatch", SHOT)]
)
def test_and_not_otherwise(skill, moves):
    assert not duel([skill], [FAIL] * 2).do(*moves).suspended


def test_overwatch_rerolls_a_reaction():
    game = duel([], [FAIL, (3,), HURT * 3], ["Overwatch"]).do(move(6), react("venk", "shoot:0:nix"), "pass")
    assert (game.do("reroll:venk:0")["nix"].wounds, game.dice_used) == (2, True)


@pytest.mark.parametrize(
    ("skill", "terrain", "to", "offered"),
    [
        ("Mobility (Leap)", GAP, (9, 10), True),
        ("Mobility (Climb)", GAP, (9, 10), False),
        ("Mobility (Climb)", WALL, (7.1, 10, 3.5), True),
    ],
)
def test_mobility_rerolls_its_own_kind_of_movement(skill, terrain, to, offered):
    game = scene(red("nix", 5, card=having(skill)), terrain=terrain, dice=[FAIL]).do(move(to))
    assert ("reroll:nix:0" in game.ids) is offered


def test_a_player_who_declined_may_reroll_after_the_opponent_but_no_die_twice():
    game = duel(["Gunslinger"], [PASS, FAIL, (3, 4), HURT * 3], ["Gunslinger"]).do(*EXCHANGE, "pass", "reroll:venk:0")
    assert (game.waiting, game.moves("blue")) == (["red"], [])
    assert (game.do("reroll:nix:0")["venk"].wounds, game.dice_used) == (2, True)


@pytest.mark.parametrize("faces", [FEAT, BLUNDER])
def test_feats_and_blunders_are_final(faces):
    assert not duel(["Sniper", "Headshot"], [faces]).do(*SHOT).suspended


def test_odds_count_a_reroll():
    # At 6 a Fail is 32 in 100; the new die then succeeds 6 times in 10. Pass and Nailed It are 54 before it.
    game = scene(red("nix", 5, card=having("Mobility (Leap)")), terrain=GAP)
    assert chance(game, *move(9), "Pass: arrives") + chance(game, *move(9), "Nailed It: arrives") == Fraction(732, 1000)


@pytest.mark.parametrize(
    ("skill", "again", "left"), [("Reflexes (1)", 1, 3), ("Reflexes (2)", 2, 4), ("Reflexes (3)", 3, 5)]
)
def test_reflexes_roll_failed_saves_again(skill, again, left):
    game = duel([], [PASS, HURT * 3, SAVED * again], [skill]).do(*SHOT)
    assert (game["venk"].wounds, game.dice_used) == (left, True)


def test_reflexes_do_nothing_against_a_blunder():
    game = brawl(["Reflexes (2)"], [BLUNDER, HURT]).do(*BLOW)
    assert (game["nix"].wounds, game.dice_used) == (4, True)


# Modifiers and immunities


def test_camouflage_works_only_while_its_bearer_is_conscious():
    assert needs(duel([], theirs=["Camouflaged"]), *shoot("venk")) == 6
    down = scene(red("nix", 5), blue("venk", 15, wounds=0, card=having("Camouflaged")))
    assert needs(down, *shoot("venk")) == 7


def test_evade_makes_a_pass_miss():
    assert duel([], [PASS], ["Evade"]).do(*SHOT).told("against Venk a Pass is not enough")
    # Nailed It or a Feat is 52 in 100, and four saves on 4 all hold 16 times in 625.
    assert chance(duel([], theirs=["Evade"]), *shoot("venk"), "Venk is unhurt") == 1 - Fraction(52, 100) * Fraction(
        609, 625
    )


def test_sting_like_a_bee_adds_damage_to_a_charge_only():
    assert run_up(["Sting like a Bee"], [PASS]).do(CHARGE).told("for 3 Damage")
    assert brawl(["Sting like a Bee"], [PASS]).do(*BLOW).told("for 2 Damage")


def test_deadeye_ignores_cover_for_aim_but_not_for_armour():
    assert needs(duel([], terrain=LOW_WALL), *shoot("venk")) == 6
    assert duel(["Deadeye"], [PASS], terrain=LOW_WALL).do(*SHOT).told("shot, needing 7")
    assert duel(["Deadeye"], [PASS], terrain=LOW_WALL).do(*SHOT).told("armour, needing 5")


def test_pack_tactics_counts_like_friends_that_touch_the_victim():
    pack = red("mate", 7.36), red("hound", 6.18, 11.18, card={"type": Type.BEAST})
    assert brawl(["Pack Tactics"], [PASS], (), *pack).do(*BLOW).told("for 3 Damage")


@pytest.mark.parametrize(("wounds", "number", "speed"), [(5, 6, "4″/6″"), (4, 7, "5″/7″")])
def test_berserk_starts_with_the_first_wound(wounds, number, speed):
    assert (
        needs(scene(red("nix", 5, wounds=wounds, card=having("Berserk")), blue("venk", 6.18)), *fight("venk")) == number
    )
    alone = scene(red("nix", 5, wounds=wounds, card=having("Berserk")))
    assert speed in alone.offer("move").foresee(move(6)[1]).working[0]


def test_undaunted_charges_further():
    def offered(*skills):
        return "charge" in scene(red("nix", 5, card=having(*skills)), blue("venk", 14)).ids

    assert (offered(), offered("Undaunted")) == (False, True)


def test_dino_hunter():
    game = scene(red("nix", 5, card=having("Dino Hunter")), blue("venk", 6.18, card={"type": Type.BEAST}), dice=[PASS])
    assert game.do(fight("venk")).told("for 3 Damage")
    assert game.told("armour, needing 3")


def test_gun_rage_builds_within_an_activation():
    game = scene(red("nix", 5, ap=3, card=having("Gune Rage")), blue("venk", 15), dice=[FAIL, FAIL])
    assert [needs(game.do(shoot("venk")), *shoot("venk")) for _ in range(2)] == [8, 9]
    assert game.do("end")["nix"].shots == 0


def test_obscured_is_armour_for_a_fight_in_smoke():
    game = brawl(["Obscured"], [FAIL, PASS])
    game.state.clouds.append(Cloud(at(5, 10), 150, "red"))
    assert game.do(fight("venk"), react("venk", "fight:1:nix")).told("Nix's armour, needing 7")
    assert game["nix"].boons == []


@pytest.mark.parametrize(("skills", "stance"), [((), "prone"), (("Rooted",), "standing")])
def test_rooted(skills, stance):
    club = {"weapons": (BOW, Weapon("Club", (0, 0), knockdown=True))}
    game = scene(red("nix", 5, card=club), blue("venk", 6.18, card=having(*skills)), dice=[PASS])
    assert game.do(fight("venk"))["venk"].stance == stance


def test_solid_takes_no_damage_from_a_fall():
    game = scene(red("nix", 11, 10, 3.5, card=having("Solid")), terrain=WALL, dice=[NAILED]).do(move((13, 10, 3.5)))
    assert (game["nix"].at[2], game["nix"].wounds, game.dice_used) == (0, 5, True)


# Granted rules


def test_stealth_and_restealth():
    assert scene(red("nix", 5, card=having("Stealth")))["nix"].stealthed
    seen = scene(red("nix", 5, card=having("Re-stealth")), blue("venk", 15), onlookers=False)
    hidden = scene(red("nix", 5, card=having("Re-stealth")), blue("venk", 15), terrain=WALL, onlookers=False)
    assert "interact" not in seen.ids
    assert hidden.do(("interact", "hide"))["nix"].stealthed


def test_clever_girl_commands_only_itself_and_beasts():
    crew = red("nix", 5, card=beast("Nix", "Clever Girl")), red("hound", 5, 13, card=beast("Hound")), red("man", 5, 7)
    game = scene(*crew).do("command", move(5.5))
    assert [option.id for option in game.offer("order").question.fields["recipient"].options] == ["hound", "nix"]


def test_support_joins_the_leaders_faction():
    assert scene(red("nix", 5, faction="Wayfarers", card=having("Support")))["nix"].faction == "red"


def test_an_inanimate_mount_gets_no_ap_and_no_turn():
    game = scene(*cavalry(red, "nix", 5, skills=("Inanimate",)))
    game.do(manoeuvre("dismount", 8), ("separation", 0), ("set_down", list(at(4, 10))))
    assert (game["mount"].place, game["mount"].ap, game["nix"].ap) == (Place.TABLE, 0, 1)
    assert [model.id for model in game.state.standing("red")] == ["nix"]


# Triggers


def test_run_and_gun_and_float_like_a_butterfly_follow_a_hit():
    assert duel(["Run and Gun"], [PASS, SAVED * 3]).do(*SHOT, ("dodge_move", list(at(5, 11))))["nix"].at == at(5, 11)
    assert not duel(["Run and Gun"], [FAIL]).do(*SHOT).suspended
    assert brawl(["Float Like a Butterfly"], [PASS, SAVED * 2]).do(*BLOW).ids == ["dodge_move", "pass"]


def test_counterstrike_returns_the_saves():
    game = brawl([], [NAILED, PASS, SAVED * 2 + HURT, HURT * 2], ["Counterstrike"])
    game.do(fight("venk"), react("venk", "fight:1:nix"))
    assert (game["venk"].wounds, game["nix"].wounds, game.dice_used) == (4, 3, True)


@pytest.mark.parametrize(("dice", "stance"), [([FAIL, FAIL], "prone"), ([FAIL, PASS], "standing")])
def test_momentum(dice, stance):
    game = run_up(["Momentum"], dice, ap=1).do(CHARGE, react("venk", "fight:1:nix"))
    assert game.told("Venk's blow, needing 5")
    assert game["venk"].stance == stance


def test_haymaker_catches_other_enemies_nearby():
    game = brawl(
        ["Haymaker"], [PASS, SAVED * 2, HURT * 2], (), blue("near", 5, 13), blue("far", 5, 6), red("pal", 3, 10)
    )
    game.do(*BLOW)
    assert ([game[id].wounds for id in ("venk", "near", "far", "pal")], game.dice_used) == ([5, 3, 5, 5], True)


def test_sweeping_strike_hits_and_flings_everybody_even_on_a_miss():
    game = brawl(["Sweeping Strike"], [FAIL, HURT, HURT], (), red("pal", 5, 13)).do(*BLOW)
    assert [(game[id].wounds, game[id].at) for id in ("venk", "pal")] == [(4, at(9.18, 10)), (4, at(5, 16))]


def test_devastating_charge_hurts_even_on_a_miss():
    assert run_up(["Devastating Charge"], [FAIL, HURT]).do(CHARGE)["venk"].wounds == 4


def test_regenerate():
    game = scene(red("nix", 5, wounds=1, card=having("Regenerate")), blue("venk", 25), onlookers=False).do("end")
    assert game["nix"].wounds == 5


# Auras


@pytest.mark.parametrize(("x", "stance"), [(5, "prone"), (25, "standing")])
def test_battle_cry_reaches_ten_inches(x, stance):
    crier = red("crier", x, 15, card=having("Battle Cry"))
    assert run_up([], [PASS, SAVED * 2], (), crier).do(CHARGE)["venk"].stance == stance


def test_barrel_charge_knocks_down_on_a_miss():
    ram = beast("Nix") | {"weapons": (Weapon("Horn", (1, 1), knockdown=True),)}
    game = scene(
        red("nix", 5, card=ram), blue("venk", 10), red("boss", 5, 15, card=having("Barrel Charge")), dice=[FAIL]
    )
    assert game.do(CHARGE)["venk"].stance == "prone"


@pytest.mark.parametrize(("ap", "number"), [(1, 6), (0, 7)])
def test_shield_covers_friends_while_it_has_ap(ap, number):
    game = scene(red("nix", 5), blue("venk", 15), blue("wall", 15, 12.5, ap=ap, card=having("Shield")))
    assert (needs(game, *shoot("venk")), needs(game, *shoot("wall"))) == (number, 7)
    assert any("Wall saves on 7" in line for line in game.offer("shoot:0").foresee("wall").working)


def test_cover_huggers_dodge_further_only_into_cover():
    crew = blue("venk", 15, ap=1, card=beast("Dilophosor")), blue("boss", 20, 15, card=having("Cover Huggers!"))
    game = scene(red("nix", 5), *crew, terrain=[box("wall", 13, 13.4, 11.5, 14, top=0.9)], dice=[FAIL, PASS])
    game.do(shoot("venk"), react("venk", "dodge"))
    with pytest.raises(Illegal, match="allows 1″"):
        game.do(("dodge_move", list(at(15, 7.2))))
    assert game.do(("dodge_move", list(at(15, 12.8))))["venk"].at == at(15, 12.8)


def test_boost_gives_a_pass_without_a_roll():
    game = scene(red("nix", 6.4), red("pal", 5.22, card=having("Boost")), terrain=WALL)
    game.do(move((6.4, 10, 3)), ("boost", "boost"))
    assert (game["nix"].at[2], game.dice_used) == (300, True)


def test_hyperwave_gives_a_one_die_shot_that_can_be_answered():
    game = duel(["Hyperwave"], [PASS, (7,), HURT * 3]).do(
        "dodge", "pass", ("dodge_move", list(at(5, 11))), shoot("venk")
    )
    assert "react:venk" in game.ids
    assert (game.do("pass")["venk"].wounds, game["nix"].ap, game.dice_used) == (2, 1, True)


# Trades


def test_mighty_blow_throws_through_whoever_is_behind():
    game = brawl(["Mighty Blow"], [NAILED, HURT], (), blue("next", 7.6)).do(*BLOW, ("throw", 3))
    assert (game["venk"].wounds, game["venk"].at, game["venk"].stance, game["next"].stance) == (
        4,
        at(9.18, 10),
        "prone",
        "prone",
    )


def test_a_throw_stops_at_a_wall():
    game = brawl(["Mighty Blow"], [NAILED, HURT], terrain=[box("wall", 8, 9, top=3)]).do(*BLOW, ("throw", 3))
    assert 730 <= game["venk"].at[0] <= 743


def test_motivate():
    game = scene(red("nix", 5, card=having("Motivate", role=Role.LEADER)), red("pal", 5, 13, ap=0), dice=[FAIL])
    game.do("command", move(5.5), ("order", {"donor": "nix", "recipient": "pal"}), ("motivate", "yes"), "pass")
    assert (game["pal"].ap, game["pal"].wounds) == (1, 4)


def test_choose_your_poison_takes_one_for_one_shot():
    game = duel(["Choose your Poison"], [PASS, SAVED * 3]).do(shoot("venk"), "boon:nix:0", "pass", ("stun", 1))
    assert (game["venk"].ap, game["nix"].boons) == (0, [])
    venom = duel(["Choose your Poison"], [PASS, SAVED * 3]).do(shoot("venk"), "boon:nix:1", "pass")
    assert venom["venk"].notes == ["Venom(2)"]


def test_kill_or_cure_can_lay_choking_smoke():
    globe = having("Kill or Cure", weapons=(Weapon("Globe", (0, 0), (12, 12), Template.LARGE),))
    game = scene(red("nix", 5, card=globe), blue("venk", 15), dice=[NAILED, HURT]).do(
        ("blast:0", list(at(15, 10))), "boon:nix:0"
    )
    assert (game["venk"].wounds, game.state.clouds[0].noxious) == (4, True)


def test_defensive_surprise():
    game = run_up([], [FAIL], ["Defensive Surprise"]).do(CHARGE, "boon:venk:0")
    assert (game.told("blow, needing 4"), game["venk"].wounds) == (True, 4)


# Reactions


def test_footwork_steps_out_of_a_charge():
    game = run_up([], [(6,), PASS], ["Footwork"]).do(CHARGE, ("dodge_move", list(at(11, 10))))
    assert (game["venk"].wounds, game["nix"].at, game.dice_used) == (5, at(8.82, 10), True)
    assert run_up([], [(7,), FAIL], ["Footwork"]).do(CHARGE).told("blow, needing 7")


@pytest.mark.parametrize(
    ("skill", "y", "offered"), [("Ambush", 15, True), ("Ambush", 16, False), ("Ambush Plus", 16, True)]
)
def test_an_ambush_has_a_range(skill, y, offered):
    game = scene(red("nix", 5), blue("venk", 8, y, ap=1, card=having(skill))).do(move(11))
    assert ("ambush:venk" in game.ids) is offered


def test_an_ambush_halts_the_mover_and_counts_as_a_charge():
    game = scene(red("nix", 5), blue("venk", 8, 14, ap=1, card=having("Ambush")), dice=[PASS, HURT * 2])
    game.do(move(11), ("ambush:venk", 300))
    assert sorted(game.choices("firefight")) == ["dodge", "fight:1:venk"]
    game.do("pass")
    assert (game["nix"].at, game["venk"].at, game["nix"].wounds, game["venk"].ap) == (at(8, 10), at(8, 11.18), 3, 0)
    assert game.told("blow, needing 7")


@pytest.mark.parametrize(
    ("skill", "first", "offered"),
    [("Auto-Turret", move(6), True), ("Auto-Defense", move(6), False), ("Auto-Defense", shoot("venk"), True)],
)
def test_free_one_die_reactions(skill, first, offered):
    game = scene(
        red("nix", 5, ap=1), blue("venk", 15, card=having(skill)), dice=[FAIL] * (first[0] != "move") + [(7,), HURT * 3]
    )
    assert game.do(first).suspended is offered
    if offered:
        assert (game.do(react("venk", "free_shot:0"))["nix"].wounds, game["venk"].ap, game.dice_used) == (2, 0, True)


def test_blink_field_jumps_out_of_sight():
    game = duel([], [PASS], ["Blink Field"], terrain=[box("ruin", 12, 13, 11, 20, top=4)])
    game.do(shoot("venk"), "blink:venk", ("dodge_move", list(at(15, 13))))
    assert (game.told("lapses"), game["venk"].ap, game.dice_used) == (True, 0, True)


# Striking first


@pytest.mark.parametrize(
    ("skill", "x", "moves", "damage"),
    [("Quickshot", 15, EXCHANGE, 3), ("First Strike", 6.18, [fight("venk"), react("venk", "fight:1:nix")], 2)],
)
def test_striking_first_can_silence_a_better_roll(skill, x, moves, damage):
    game = scene(red("nix", 5, card=having(skill)), blue("venk", x, ap=1, wounds=2), dice=[PASS, NAILED, HURT * damage])
    assert (game.do(*moves)["venk"].down, game["nix"].wounds, game.dice_used) == (True, 5, True)


def test_the_odds_of_a_first_strike_ignore_the_other_roll():
    game = duel(["Quickshot"]).do(shoot("venk"))
    alone = chance(duel([]), *shoot("venk"), "Venk is unhurt")
    assert chance(game, *react("venk", "shoot:0:nix"), "Venk is unhurt") == alone


def test_belly_flop_needs_a_leap():
    assert run_up(["Belly Flop"], [NAILED, PASS, SAVED * 2], terrain=GAP).do(CHARGE)["venk"].stance == "prone"
    assert run_up(["Belly Flop"], [PASS, SAVED * 2]).do(CHARGE)["venk"].stance == "standing"


# Movement and activation


def test_submerge_swims_fast_and_unseen():
    game = scene(red("nix", 5, stance="swimming", card=having("Submerge")), blue("venk", 8, 20, ap=1), terrain=POOL).do(
        move(11)
    )
    with pytest.raises(Illegal, match="cannot see"):
        game.do(react("venk", "shoot:0:nix", 3))
    assert game.do("pass")["nix"].at == at(11, 10)


def test_pack_hunter_brings_the_pack():
    pack = red("near", 5, 14, card=beast("Sinoraptor")), red("far", 5, 25, card=beast("Sinoraptor"))
    game = run_up(["Pack Hunter"], [FAIL], (), *pack).do(CHARGE)
    assert game.choices("pack") == ["near"]
    x, y, _ = game.do(("pack", ["near"]))["near"].at
    assert (round(((x - 1000) ** 2 + (y - 1000) ** 2) ** 0.5), game["near"].ap) == (118, 1)


def test_mighty_charge_goes_through_enemies():
    game = run_up(["Mighty Charge"], [FAIL, HURT], (), blue("tiny", 7, 10.3, ap=1, card=having("Ambush"))).do(CHARGE)
    assert "ambush:tiny" not in game.ids
    game.do("pass")
    assert (game["nix"].at, game["tiny"].wounds, game["tiny"].stance, game["tiny"].at[1]) == (
        at(8.82, 10),
        4,
        "prone",
        1230,
    )


@pytest.mark.parametrize(("face", "again"), [(6, True), (7, False)])
def test_blink_move(face, again):
    game = scene(red("nix", 5, card=having("Blink Move")), terrain=[box("impassable", 6, 8, top=9)], dice=[(face,)])
    assert (game.do(("blink", list(at(10, 10))))["nix"].at, "blink" in game.ids) == (at(10, 10), again)


def test_grapple_hauls_the_smaller_base():
    assert duel(["Grapple!"], [PASS, SAVED * 3]).do(*SHOT)["venk"].at == at(6.18, 10)
    game = scene(red("nix", 5, card=having("Grapple!")), blue("venk", 15, card={"size": "B"}), dice=[PASS, SAVED * 3])
    assert game.do(shoot("venk"))["nix"].at == at(13.62, 10)


def test_swing_points_are_left_to_a_token():
    game = scene(red("nix", 5, card=having("King of Swingers")))
    assert game.state.kits["red"].skills["King of Swingers"].unenforced == "Swing points"
    game.play("red", "correct_model", {"model": "nix", "note": "Swing"})
    assert game["nix"].notes == ["Swing"]


def test_coordinated_attack_chains_activations():
    pack = [red(id, 5, y, card=beast("Troodon")) for id, y in (("one", 10), ("two", 13), ("far", 30))]
    game = scene(*pack, red("boss", 8, card=having("Coordinated Attack"))).do("end")
    assert (game.waiting, game.choices("activate")) == (["red"], ["two"])
    assert game.do("hand_over").waiting == ["blue"]


def test_tactical_advance_moves_the_pack_under_one_reaction():
    pack = [red(id, 5, y, card=beast("Sinoraptor")) for id, y in (("one", 13), ("two", 16))]
    game = scene(red("nix", 5, ap=1, card=having("Tactical Advance")), *pack, blue("venk", 15, ap=2), dice=[FAIL])
    game.do(move(6), react("venk", "shoot:0:nix"), move((8, 13)), "pass")
    assert (game["one"].at, game["one"].ap, game["one"].activated, game["two"].at) == (at(8, 13), 1, False, at(5, 16))


def test_a_ranged_teardrop_starts_at_its_spot():
    gun = {"weapons": (Weapon("Sonic", (2, 2), (4, 4), Template.TEARDROP), PICK)}
    game = scene(red("nix", 5, card=gun), blue("venk", 16), blue("near", 7.5, 11.3), dice=[HURT * 2])
    game.do(("blast:0", list(at(9.5, 10))))
    assert (game["venk"].wounds, game["near"].wounds, game.dice_used) == (3, 5, True)


@pytest.mark.parametrize(("crier", "stance"), [(-4.5, "prone"), (20.5, "standing")])
def test_battle_cry_is_measured_where_the_charge_is_declared(crier, stance):
    models = red("nix", 15), red("crier", crier + 10, 10, card=having("Battle Cry")), blue("venk", 22)
    assert scene(*models, dice=[PASS, SAVED * 2]).do(("charge", "venk"))["venk"].stance == stance


def test_reveal_is_a_shot_for_the_skills_of_both_models():
    hidden = blue("venk", 10, stealthed=True, card=having("Camouflaged", "Evade"))
    game = scene(red("nix", 5, card=having("Sniper")), hidden, dice=[FAIL, (2,)])
    # At 6, Nailed It or a Feat is 40%. A Fail with a low Feat Die, 20%, is rolled again and then succeeds on a 6.
    assert game.offer("reveal").foresee("venk").chances[0].chance == Fraction(52, 100)
    assert game.do(("reveal", "venk"), "reroll:nix:0")["venk"].stealthed


def test_after_footwork_the_charger_still_opposes_but_cannot_hurt():
    models = red("nix", 5, card=having("Momentum", "Mighty Blow")), blue("venk", 10, ap=1, card=having("Footwork"))
    game = scene(*models, dice=[(2,), NAILED, PASS])
    game.do(CHARGE, react("venk", "shoot:0:nix"), ("dodge_move", at(11, 10)))
    assert (game["nix"].wounds, game["venk"].wounds, game["venk"].stance) == (5, 5, "standing")
    assert (game.suspended, game.dice_used) == (False, True)


def test_footwork_is_a_dodge_and_so_is_harder_when_prone():
    game = scene(red("nix", 5), blue("venk", 10, stance="prone", card=having("Footwork")), dice=[(6,), FAIL])
    assert game.do(CHARGE).told("Footwork, needing 5")


def test_a_blow_that_cannot_reach_throws_nobody():
    pike = {"weapons": (BOW, Weapon("Pike", (1, 1), reach=2))}
    game = scene(red("nix", 10, card=pike), blue("venk", 13, ap=1, card=having("Mighty Blow")), dice=[PASS, NAILED])
    game.do(fight("venk"), react("venk", "fight:1:nix"))
    assert (game.suspended, game["nix"].at, game.dice_used) == (False, at(10, 10), True)


def test_a_blink_move_does_not_stand_a_model_up():
    game = scene(red("nix", 5, stance="prone", card=having("Blink Move")), dice=[(1,)])
    assert game.do(("blink", at(9, 10)))["nix"].stance == "prone"


def test_whoever_causes_a_skills_harm_picks_the_half_of_cavalry():
    models = red("nix", 10, card=having("Haymaker")), blue("venk", 11.18), *cavalry(blue, "cav", 7)
    game = scene(*models, dice=[PASS, SAVED * 2, HURT * 2]).do(fight("venk"), ("half", "rider"))
    assert (game["cav"].wounds, game["mount"].wounds) == (3, 4)
    game = scene(red("nix", 5), *cavalry(blue, "venk", 10, skills=("Defensive Surprise",)), dice=[FAIL])
    game.do(CHARGE, "boon:venk:0", ("half", "mount"))
    assert (game["venk"].wounds, game["mount"].wounds) == (5, 3)


GLOBE = having("Kill or Cure", weapons=(Weapon("Globe", (0, 0), (12, 12), Template.LARGE),))


def test_kill_or_cure_deals_no_damage_over_a_friend():
    game = scene(red("nix", 5, card=GLOBE), red("pal", 15, 12), blue("venk", 15)).do(("blast:0", at(15, 10)))
    assert game.ids == ["boon:nix:2", "pass"]


@pytest.mark.parametrize(("y", "modes"), [(10, 3), (15, 1)])
def test_kill_or_cure_as_a_reaction_deals_damage_only_over_the_active_model(y, modes):
    game = scene(red("nix", 5), red("pal", 6, 15), blue("venk", 15, ap=1, card=GLOBE))
    assert len(game.do(move(6), react("venk", "shoot:0"), ("aim", at(6, y))).ids) == modes + 1


def test_the_odds_count_damage_that_comes_hit_or_miss():
    # One more die, saved 4 times in 10.
    plain = chance(run_up([]), *CHARGE, "Venk is unhurt")
    for skill in ("Devastating Charge", "Sweeping Strike"):
        assert chance(run_up([skill]), *CHARGE, "Venk is unhurt") == plain * Fraction(2, 5)

    def dodged(*skills):
        return chance(run_up(skills, ap=1).do(CHARGE), *react("venk", "dodge"), "Venk is unhurt")

    assert dodged("Devastating Charge") == dodged() * Fraction(2, 5)


def test_counterstrike_does_not_answer_a_shot_in_play_or_in_the_odds():
    shot = react("venk", "shoot:0:nix")
    game = run_up(["Counterstrike"], [FAIL, PASS, SAVED * 3], ap=1).do(CHARGE)
    assert game.offer(shot[0]).foresee(shot[1]) == run_up([], ap=1).do(CHARGE).offer(shot[0]).foresee(shot[1])
    assert (game.do(shot)["venk"].wounds, game.dice_used) == (5, True)


def test_the_odds_count_reflexes_against_a_counterstrike():
    # Venk's harmless blow leaves Counterstrike and Blunders as the only dangers, and Reflexes works on the first.
    def unhurt(*skills):
        venk = blue("venk", 6.18, ap=1, card=having("Counterstrike", weapons=(Weapon("Reed", (0, 0)),)))
        game = scene(red("nix", 5, card=having(*skills)), venk).do(fight("venk"))
        return chance(game, *react("venk", "fight:0:nix"), "Nix is unhurt")

    assert unhurt("Reflexes (1)") > unhurt()


def test_the_odds_of_a_first_strike_do_not_silence_a_rider():
    def unhurt(*skills):
        game = scene(red("nix", 5, card=having(*skills)), *cavalry(blue, "venk", 15, ap=1, wounds=1))
        return chance(game.do(shoot("venk")), *react("venk", "shoot:0:nix"), "Nix is unhurt")

    assert unhurt("Quickshot") == unhurt()


def test_a_blink_field_is_paid_for_in_choke():
    game = duel([], [FAIL, FAIL], ["Blink Field"])
    game.state.clouds.append(Cloud(at(15, 10), 150, "red", noxious=True))
    assert (game.do(shoot("venk"), "blink:venk")["venk"].wounds, game["venk"].ap) == (4, 0)


def test_a_slow_from_a_pack_move_ends_with_the_next_activation():
    pack = [red(id, 5, y, card=beast("Sinoraptor")) for id, y in (("one", 13), ("two", 16))]
    venk = blue("venk", 15, ap=1, card={"weapons": (Weapon("Glue", (0, 0), (12, 18), slow=(1, 2)),)})
    game = scene(red("nix", 5, ap=1, card=having("Tactical Advance")), *pack, venk, dice=[PASS])
    game.do(move(6), "pass", move((8, 13)), react("venk", "shoot:0:one"), "pass", "pass")
    assert game["one"].slow == (1, 2)
    assert game.do(("activate", "idle0"), "end", ("activate", "one"), "end")["one"].slow is None
