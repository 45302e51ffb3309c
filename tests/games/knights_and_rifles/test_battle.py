"""Turns, movement, attacks and hits."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import maps, whereabouts
from tablewright.games.knights_and_rifles.battle import hits
from tablewright.games.knights_and_rifles.damage.locations import TORSO
from tablewright.games.knights_and_rifles.state import GM, Condition, Place, Side
from tablewright.games.knights_and_rifles.tasks.reckoning import reckon
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, Table, person

SWORD, KNIFE, REVOLVER, SMG = (
    "melee/sword-3rd",
    "melee/knife-3rd",
    "small-arms/revolver",
    "small-arms/submachine-gun-2nd",
)
STURDY = {"stamina": 99, "serious_wound": 50}


def duel(weapon="", apart=2, foe=None, **options):
    """The hero has Valor 3, so Move 7, and goes first."""
    return Table(person(3, holds=weapon), foe or person(printed=STURDY), apart=apart, **options).battle()


def on_a_map(table, hero, foe, *rows, **more):
    rows = rows or [maps.Ground.FLOOR * 12] * 6
    table.state.map = maps.Map("A hall", len(rows[0]), len(rows), "".join(rows), **more)
    table.hero.at, table.foe.at, table.state.fog = hero, foe, maps.Fog(off=True)
    return table


def hit(table, **given):
    attack = table.attempt("ranged-attack", "foe", subject="g1")
    return reckon(hits.hit_on(attack, table.hero, table.foe, attack.arm, TORSO, **given)).check


def test_turn_order_is_valor_wits_spirit_and_then_a_lot_that_holds():
    table = Table(person(2, 2, 1), person(3, 0, 0))
    for key, build in {"a": person(2, 2, 2), "b": person(2, 3, 0), "c": person(1), "d": person(1)}.items():
        table.add(key, build)
    first = list(table.battle().state.battle.queue)
    assert first[:4] == ["foe", "b", "a", "p1"]
    for _ in first:
        table.end_turn()
    assert (table.state.battle.turn, table.state.battle.queue) == (2, first)


def test_bystanders_keep_out_of_it_until_they_are_hurt():
    table = Table(person(3))
    table.add("miller", person(4), Side.BYSTANDERS)
    assert table.battle().state.battle.queue == ["p1", "foe"]
    assert table.hurt(1, whom="miller").end_turn().end_turn().state.acting().id == "miller"


def test_the_latest_roll_is_the_attack_and_what_came_of_it():
    latest = duel(REVOLVER).attack(6, 2, *QUAL).state.latest
    assert (latest.task, latest.on, latest.then) == ("Ranged Attack", "foe", ["Light wound, 8 harm"])
    assert duel(SWORD, foe=person(wears="armour/plate-4th")).attack(*QUAL, *FAIL).state.latest.then == ["Armour holds"]


def test_a_move_comes_before_the_task_and_makes_one_run():
    table = duel(SWORD, 9).play("p1", "move", {"towards": "foe"})
    assert (table.hero.along, table.hero.conditions, "move" in table.offers()) == (7, [Condition.RUNNING], False)
    assert ("7 against 9" in table.attack(1, 2).story, table.state.acting().id) == (True, "foe")
    assert duel(SWORD, 4).play("p1", "move", {"towards": "foe"}).hero.conditions == []
    assert "move" not in duel(SWORD).attack(*FAIL).offers()


def test_a_sprint_needs_a_run_and_tires():
    table = duel(apart=50)
    assert "sprint" not in table.offers()
    table.play("p1", "move", {"towards": "foe"}).play("p1", "sprint", {"towards": "foe"}, (*FAIL, 2))
    assert (table.hero.along, table.hero.lost, table.state.acting().id) == (21, 2, "foe")


def test_a_step_back_is_a_volt():
    table = duel(SWORD).attack(*FAIL).play("p1", "step", {"towards": "away"})
    assert (table.hero.along, table.check("melee-attack", "p1", by="foe").bonus) == (-2, 0)
    slow = Table(person(3, has="crippled-leg slow")).battle().attack(*FAIL, arm="unarmed")
    assert slow.state.acting().id == "foe"


def test_whoever_wants_no_step_is_not_asked():
    table = duel(SWORD).attack(*FAIL).play("p1", "no_steps")
    assert table.state.acting().id == "foe"
    assert table.end_turn().attack(*FAIL).state.acting().id == "foe"
    assert "step" in table.play("p1", "steps").end_turn().attack(*FAIL).offers()


def test_steps_can_wait_for_the_end_of_the_turn():
    table = duel(SWORD, late_steps=True).attack(*FAIL).attack(*FAIL, arm="unarmed", by="foe", on="p1")
    assert [offer.id for offer in table.match.moves("p1")][:1] == ["step"]
    assert table.end_turn().end_turn().state.battle.turn == 2


def test_dropping_down_out_of_turn_costs_the_next_action():
    table = duel().end_turn().play("p1", "drop_down", None, QUAL).end_turn()
    assert (table.hero.conditions, table.state.acting().id) == ([Condition.PRONE], "foe")
    assert "move" not in table.end_turn().offers()
    assert table.play("p1", "stand").hero.conditions == []


@pytest.mark.parametrize(
    ("weapon", "apart", "option", "reaches"),
    [
        (SWORD, 2, False, True),
        (SWORD, 3, False, False),
        (SWORD, 3, True, True),
        ("melee/halberd", 3, False, True),
        (REVOLVER, 100, False, True),
        (REVOLVER, 101, False, False),
    ],
)
def test_reach_and_range(weapon, apart, option, reaches):
    assert ("attack:g1" in duel(weapon, apart, long_reach=option).offers()) == reaches


@pytest.mark.parametrize(
    ("apart", "penalty"), [(2, 0), (3, 1), (5, 2), (9, 2), (10, 3), (30, 4), (50, 5), (100, 6), (300, 7)]
)
def test_distance_counts_in_full_to_attack_and_by_half_to_hit(apart, penalty):
    table = duel(REVOLVER, apart)
    assert (table.check("ranged-attack", "foe").target, hit(table).target) == (9 + penalty, 9 + penalty // 2)


def test_distance_does_not_weaken_rockets_or_bullets_in_space():
    table = duel(REVOLVER, 50)
    table.state.levels["terrain"] = "terrain/space"
    assert hit(table).target == hit(duel("small-arms/rocket-pistol", 50)).target == 9


@pytest.mark.parametrize(
    ("weapon", "suit", "given", "bonus"),
    [
        (KNIFE, "armour/ballistic-1st", {}, 5 + 6),
        (SWORD, "armour/ballistic-1st", {}, 6),
        (SWORD, "armour/ballistic-1st", {"stab": 1}, 6 + 6 - 2),
        ("melee/crowbar", "", {}, 5 + 2),
        ("melee/crowbar", "armour/plate-4th", {}, 5),
    ],
)
def test_weapons_against_armour(weapon, suit, given, bonus):
    assert hit(duel(weapon, foe=person(wears=suit)), **given).bonus == bonus


@pytest.mark.parametrize(("keyword", "less"), [("spaced", 3), ("composite", 4), ("dynamic", 5), ("reactive", 6)])
def test_armour_against_heat(keyword, less):
    bonuses = [hit(duel("support/light-at-rocket-1st", 50, person(keywords=(it,)))).bonus for it in ("full", keyword)]
    assert bonuses[0] - bonuses[1] == less


@pytest.mark.parametrize(
    ("dice", "harm", "weakened"),
    [((*QUAL, *QUAL), 6, False), ((6, 2, *QUAL), 8, False), ((*QUAL, *DEC), 9, True), ((6, 2, *DEC), 11, True)],
)
def test_harm_is_damage_and_both_effect_dice(dice, harm, weakened):
    table = duel(REVOLVER, foe=person(wears="armour/plate-4th", printed=STURDY)).attack(*dice)
    assert (table.foe.lost, Condition.WEAKENED in table.foe.conditions) == (harm, weakened)


def test_a_miss_tires_and_a_stopped_hit_does_nothing_unless_it_smashes():
    mail = person(wears="armour/mail-2nd")
    assert duel(SWORD).attack(*FAIL).hero.lost == 1
    assert duel(SWORD, foe=mail).attack(*QUAL, *FAIL).foe.lost == 0
    assert duel("melee/crowbar", foe=mail).attack(*QUAL, *FAIL).foe.lost == 3


def test_perfect_conditions_help_the_attack_and_not_the_hit():
    table = duel(REVOLVER)
    table.foe.become(Condition.ASLEEP)
    assert (table.attack(5, 1, *QUAL).foe.lost, Condition.WEAKENED in table.foe.conditions) == (6 + 5, False)


def test_stabbing_and_points_against_objects():
    assert duel(SWORD).attack(*QUAL, *QUAL, stab=True).foe.lost == 6 + 2
    for weapon, harm in ((KNIFE, 4), (f"melee/pickaxe-2nd {KNIFE}", 7)):
        table = duel(weapon)
        table.add("door", person(thing=True, printed=STURDY | {"parry": 5}), Side.BYSTANDERS)
        assert table.attack(1, 1, *QUAL, on="door").state.cast["door"].lost == harm + 1


@pytest.mark.parametrize(
    ("impact", "harm"), [(9, 9), (10, 10), (13, 11), (16, 13), (19, 14), (39, 24), (40, 24), (75, 27)]
)
def test_the_harm_of_a_slam(impact, harm):
    assert Table(person(printed=STURDY)).hurt(impact, *QUAL, what="slam").hero.lost == harm


def test_fists():
    assert duel().attack(6, 2, *DEC, arm="unarmed").foe.lost == 3 + 2 + 3
    assert duel().attack(*QUAL, *FAIL, arm="unarmed").foe.lost == 1
    assert duel(foe=person(holds=KNIFE)).check("unarmed-attack", "foe").bonus == 1


def test_a_net_tangles_without_a_hit_and_a_harpoon_does_not():
    plate = person(wears="armour/plate-4th")
    assert Condition.RESTRAINED in duel("flexible/whip-1st", 3, plate).attack(5, 5, *FAIL, *FAIL).foe.conditions
    assert "Entanglement" not in duel("flexible/harpoon-1st", 2, plate).attack(5, 5, *FAIL).story


def test_flames_only_burn():
    table = duel(
        "support/flamethrower-1st", 5, person(printed={"stamina": 99, "serious_wound": 1, "critical_wound": 90})
    )
    assert table.attack(5, 5, *QUAL, 1).has("foe") == {"~burning::2"}


@pytest.mark.parametrize(("volley", "bonus"), [(2, 2), (3, 3), (5, 4), (10, 5)])
def test_grouped_shots(volley, bonus):
    assert duel(REVOLVER).check("ranged-attack", "foe", subject="g1", volley=volley).bonus == 4 + bonus


def test_a_decisive_burst_hits_again():
    assert duel(SMG).attack(6, 4, *QUAL, *QUAL, *QUAL, volley=3).foe.lost == (6 + 4) + 6 + 6


def test_shots_one_by_one_use_one_turn_of_ammunition():
    table = duel(SMG).attack(*FAIL, volley="spread").attack(*FAIL).attack(*FAIL)
    assert ("attack:g1" in table.offers(), table.hero.fired) == (False, {"g1": 1})


def test_suppressive_fire():
    assert duel(SMG).attack(*FAIL, suppress=True).check("ranged-attack", "p1", by="foe").bonus == 0


def test_reloading_takes_turns():
    table = duel("small-arms/black-powder-pistol-2nd").attack(*FAIL).end_turn().end_turn()
    assert "attack:g1" not in table.offers()
    table.play("p1", "reload:g1")
    for _ in range(4):
        table.end_turn()
    assert (table.hero.fired, table.state.battle.turn) == ({}, 6)


def test_aiming_and_feinting_help_the_next_turn():
    assert duel(REVOLVER).task("aim").end_turn().end_turn().check("ranged-attack", "foe", subject="g1").bonus == 5
    table = duel(SWORD).task("feint").end_turn().end_turn()
    assert table.check("melee-attack", "foe", subject="g1").bonus == 7
    assert table.end_turn().end_turn().check("melee-attack", "foe", subject="g1").bonus == 5


def test_a_decisive_draw_attacks_at_once():
    for dice, at_once in ((DEC, True), (QUAL, False)):
        table = Table(person(3, packs=SWORD)).battle().play("p1", "draw:g1", None, dice)
        assert (table.hero.build.gear[0].place, "attack:g1" in table.offers()) == (Place.WIELDED, at_once)


def test_disarming_pushing_and_grappling():
    assert (
        duel(SWORD, foe=person(holds=SWORD)).task("disarm", *DEC, on="foe").foe.build.gear[0].place is Place.ELSEWHERE
    )
    assert duel().task("push", *DEC, on="foe").foe.along == 2 + 3 + 3
    assert duel().task("grapple", *DEC, *FAIL, on="foe").answer("Trip").foe.conditions == [Condition.PRONE]


def test_a_qualified_disarm_can_be_resisted():
    for dice, place in ((QUAL, Place.WIELDED), (FAIL, Place.ELSEWHERE)):
        assert (
            duel(SWORD, foe=person(holds=SWORD)).task("disarm", *QUAL, *dice, on="foe").foe.build.gear[0].place is place
        )


def test_disabling_a_shield():
    table = duel("melee/great-axe-3rd", foe=person(holds="shields/shield-1st")).task("disable-shield", *QUAL, on="foe")
    assert ("19 against 18" in table.story, table.values("foe")["defense"]) == (True, 9)


def test_a_charge():
    assert [hits.banded("charge", "speed", metres) for metres in (9, 10, 99, 100)] == [4, 4, 12, 15]
    table = duel(SWORD, 10).task("charge-attack", *QUAL, *FAIL, *FAIL, on="foe")
    assert (table.hero.along, "12 against 9" in table.story, table.foe.lost) == (8, True, 6)
    table = duel(SWORD, 10, person(holds="melee/halberd")).change(printed=STURDY)
    assert table.task("charge-attack", *QUAL, 6, 6, *QUAL, *QUAL, on="foe").hero.lost == 6


def test_the_odds_of_an_attack_are_what_the_dice_do():
    def table():
        return duel(SWORD, foe=person(wears="armour/mail-2nd", printed={"stamina": 99}), overskill=True)

    ways = Counter()
    for a, b, c, d in product(range(1, 7), repeat=4):
        first = min(a, b) if 6 in (a, b) or a + b + 5 >= 15 else 0
        harm = 6 + first + (min(c, d) if 6 in (c, d) or c + d + 6 + first >= 19 else 0)
        wound = "Critical" if harm >= 12 else "Serious" if harm >= 8 else "Light"
        ways["Miss" if a + b + 5 < 9 else "Armour holds" if c + d + 6 + first < 13 else f"{wound} wound"] += 1
    assert table().odds() == {label: Fraction(count, 1296) for label, count in ways.items()}


def test_an_attack_begins_a_battle_and_the_last_fall_ends_it():
    table = Table(person(3, holds="small-arms/destroyer-pistol")).attack(*FAIL, 1)
    assert table.state.battle.turn == 1
    assert (table.attack(*QUAL, *QUAL).state.battle, table.state.tally["party_wins"]) == (None, 1)


def test_the_gm_can_skip_somebody_and_nobody_acts_out_of_turn():
    table = duel(SWORD).play(GM, "skip")
    with pytest.raises(Illegal):
        table.attack(*QUAL)


def test_on_a_map_a_diagonal_is_3_m_and_too_far_for_a_sword():
    table = on_a_map(duel(SWORD), (0, 0), (1, 1))
    assert "attack:g1" not in table.offers()
    with pytest.raises(Illegal, match="in 7 m"):
        table.play("p1", "move", {"to": [4, 0]})
    assert "attack:g1" in table.play("p1", "move", {"to": [1, 0]}).offers()


def test_walls_stop_shots_and_furniture_gives_cover():
    floor, walls = maps.Ground.FLOOR, (maps.Wall((200, 0, 200, 100)),)
    assert "attack:g1" not in on_a_map(duel(REVOLVER), (0, 0), (3, 0), floor * 4, walls=walls).offers()
    table = on_a_map(duel(REVOLVER), (0, 0), (3, 0), floor * 2 + maps.Ground.FURNITURE + floor)
    assert table.check("ranged-attack", "foe", subject="g1").bonus == 4 - 2


def test_an_ally_opposite_helps():
    table = on_a_map(Table(friend=person()), (1, 1), (2, 1))
    table.friend.at = (3, 1)
    assert table.check("melee-attack", "foe").bonus == 3


def test_outdoors_anybody_crosses_one_edge():
    table = on_a_map(duel(), (0, 0), (9, 0), scale=maps.Scale.OUTDOOR)
    with pytest.raises(Illegal):
        table.play("p1", "move", {"to": [1, 1]})
    table.play("p1", "move", {"to": [1, 0]}).play("p1", "sprint", {"to": [2, 0]}, QUAL)
    assert whereabouts.distance(table.state, table.hero, table.foe) == 70


def firing_line():
    """Three with revolvers act before the hero. A fourth has none."""
    table = Table(person(1, printed={"stamina": 99, "serious_wound": 50}), person(4, holds=REVOLVER), apart=4)
    table.add("second", person(3, holds=REVOLVER), along=4)
    table.add("third", person(2, holds=REVOLVER), along=4)
    table.add("unarmed", person(1, 1), along=4)
    return table.battle()


def test_three_who_shoot_together_roll_once_at_plus_three_and_spend_their_turns():
    table = firing_line().attack(1, 1, *QUAL, on="p1", by="foe", fellows=["second", "third"])
    assert "10 against 9" in table.story  # dice 2, Valor 4, Accuracy 1, group 3; against Defense 8 and 1 for 4 m
    assert table.story.partition("Foe, Ranged Attack")[0].count("shoots together with Foe") == 2
    assert "Foe, Ranged Attack" in table.story
    assert [table.state.cast[key].fired for key in ("foe", "second", "third")] == [{"g1": 1}] * 3
    assert table.end_turn().state.acting() is table.hero


def test_only_those_with_the_same_weapon_can_join_a_volley():
    fellows = firing_line().offers("gm")["attack:g1"].question.fields["fellows"]
    assert [each.id for each in fellows.options] == ["second", "third"]
