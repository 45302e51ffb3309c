import pytest

from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.state import GM, Condition, Place, Side
from tests.games.knights_and_rifles.expeditions import BEST, HIGH, Expedition
from tests.games.knights_and_rifles.situations import FAIL, QUAL, person

PLATED = person(wears="armour/battle-4th")


def armed(weapon, foe=PLATED, apart=10, **more):
    return Expedition(person(holds=weapon, **more), foe, apart=apart, period=Period.LATE_INFORMATION)


@pytest.mark.parametrize(("shots", "bonus", "hits"), [(2, 2, 2), (3, 3, 3), (5, 4, 4), (10, 5, 6)])
def test_a_burst_adds_to_the_roll_and_a_decisive_one_scores_further_hits_without_the_die(shots, bonus, hits):
    table = armed("support/rotary-gun-3rd").attack(6, 5, *FAIL * hits, volley=shots)
    assert table.rolled("Ranged Attack") == [(11 + 2 + 3 + 2 - 1 + bonus, 9 + 3)]  # with its tripod
    assert [total for total, _ in table.rolled("Weapon Hit")] == [2 + 15 + 5] + [2 + 15] * (hits - 1)


def test_a_shotgun_also_attacks_those_within_a_tenth_of_the_distance():
    table = armed("small-arms/shotgun-one-barrel", apart=30)
    table.add("near", PLATED, Side.BYSTANDERS, along=33), table.add("far", PLATED, Side.BYSTANDERS, along=34)
    table.attack(*FAIL, *FAIL)
    assert ("on Near" in table.story, "on Far" in table.story) == (True, False)


def test_a_canister_attacks_all_in_its_cone_and_fire_only_burns():
    table = armed("support/flamethrower-2nd", person()).outdoors((1, 1), (5, 1))
    table.add("between", side=Side.BYSTANDERS, at=(3, 1)), table.add("aside", side=Side.BYSTANDERS, at=(3, 3))
    table.begun("p1", "attack:g1", {"target": "foe"}, (*HIGH, *FAIL, *FAIL))
    assert ("on Between" in table.story, "on Aside" in table.story) == (True, False)
    assert "Foe gains Burning" in table.story


def launched(apart=1200):
    table = armed("support/light-at-missile-2nd", apart=apart)
    return table.fight()


def until_next_turn(table, *dice):
    turn = table.state.battle.turn
    while table.state.battle is not None and table.state.battle.turn == turn:
        table.begun(table.state.acting().player, "end_turn", None, dice)


def fire_at(table, target="foe"):
    while table.state.acting() is not table.hero:
        table.end_turn()
    return table.attack(*BEST, on=target)


def test_a_missile_hits_only_when_it_arrives():
    table = fire_at(launched())
    until_next_turn(table)
    assert (table.rolled("Weapon Hit"), table.state.world.flights[0].flown) == ([], 1000)
    until_next_turn(table)
    assert (len(table.rolled("Weapon Hit")), table.state.world.flights) == (1, [])


def test_a_missile_is_lost_when_its_target_gets_out_of_range():
    table = fire_at(launched())
    table.foe.along = 3001
    until_next_turn(table)
    assert "is clear of" in table.story


def test_active_defense_shoots_a_rocket_down():
    table = armed("support/light-at-rocket-4th")
    tank = table.summon("vehicles/main-battle-tank; active defense", side="bystanders")
    table.attack(*BEST, *BEST, on=tank.id)
    assert ("destroys the shot" in table.story, table.rolled("Weapon Hit")) == (True, [])


def test_chaff_makes_a_missile_resist_stun():
    table = Expedition(
        person(valor=3, packs="sundries/chaff-ecm-and-flares"),
        person(valor=4, holds="support/light-at-missile-2nd"),
        apart=900,
    )
    car = table.ride("vehicles/sedan")
    table.fight().attack(*BEST, on=car.id, by="foe")
    if table.state.acting() is table.foe:
        table.end_turn()
    table.play("p1", "chaff").end_turn(*FAIL)
    assert table.rolled("Resist Stun") == [(2 + 4, 9)]
    assert "is clear of" in table.story


def test_a_spear_is_thrown_with_its_own_figures_and_leaves_the_hand():
    table = armed("melee/short-spear-3rd").play("p1", "throw", {"what": "g1", "target": "foe"}, (*HIGH, *FAIL))
    assert table.rolled("Weapon Hit")[0][0] == 2 + 3 + 2
    assert table.hero.build.gear[0].place is Place.ELSEWHERE


def test_a_boomerang_that_misses_comes_back():
    assert "attack:g1" in armed("early-ranged/boomerang").attack(*FAIL).offers()


def test_a_weapon_set_to_stun_stuns_in_place_of_a_wound():
    table = Expedition(apart=5, period=Period.MID_COSMIC).give("small-arms/laser-pistol-2nd; stun")
    table.play("p1", "stunning").attack(6, 1, *QUAL, *FAIL)
    assert (Condition.STUNNED in table.foe.conditions, table.has("foe")) == (True, set())
    assert table.rolled("Resist Stun") == [(2 + 2 - 1, 9)]


def test_a_flaming_arrow_sets_alight():
    table = armed("early-ranged/shortbow-1st", person(), 5, packs="sundries/flaming-arrows")
    assert "Foe gains Burning" in table.play("p1", "flaming").attack(*HIGH, *FAIL, 1, 3).story


@pytest.mark.parametrize(("packs", "caution"), [("", 10 - 5), ("sundries/silencer", 10 - 5 + 3)])
def test_a_shot_gives_the_shooter_away(packs, caution):
    table = armed("small-arms/pistol", packs=packs).attack(*FAIL)
    assert table.attempt("locate", "p1", by="foe")["target.hiding"] == caution


def test_a_bane_weapon_does_more_to_its_monster():
    table = Expedition().give("melee/mace-3rd; bane orcs; bane-impact 3")
    orc = table.summon("ancestries/orcs", side="bystanders")
    table.attack(*HIGH, *FAIL, on=orc.id).attack(*HIGH, *FAIL)
    on_orc, on_man = table.rolled("Weapon Hit")
    assert on_orc[0] - on_man[0] == 3


def test_a_personal_force_field_takes_the_hit_and_recharges():
    table = armed("small-arms/rail-rifle", person(packs="force-fields/low"))
    field = table.foe.build.gear[0].item
    table.attack(*HIGH, *HIGH)
    assert table.rolled("Weapon Hit")[0][1] == field.critical + 15 + 1
    assert (table.foe.lost, table.foe.force_field.lost) == (0, 7 - 2)  # a point does less to a thing
    assert table.attack(*HIGH, *HIGH).foe.force_field.lost == 5


def test_in_the_wild_a_weapon_runs_out_until_there_are_spares():
    table = armed("small-arms/rifle-2nd").land(upkeep="in the wild")
    for _ in range(1 + 10):
        table.hero.fired, table.hero.lost = {}, 0
        table.attack(*FAIL)
    table.hero.fired = {}
    assert "attack:g1" not in table.offers()
    assert "attack:g1" in table.give("spares/rifle-2nd").wait(1, "turn").offers()


def test_among_settlements_the_well_off_do_not_count_their_shots():
    table = armed("early-ranged/shortbow-1st").land(upkeep="among settlements")
    for _ in range(12):
        table.attack(*FAIL)
    assert "attack:g1" in table.offers()


def test_a_manticore_has_ten_turns_of_spikes_and_grows_them_again_in_a_week():
    table = Expedition()
    beast = table.summon("monsters/manticore", side="bystanders")
    beast.along = 50
    hurl = next(key for key, offer in table.offers(GM).items() if offer.label == "Hurled spikes")
    for _ in range(10):
        table.play(GM, hurl, {"target": "p1"}, FAIL)
    assert hurl not in table.offers(GM)
    assert hurl in table.wait(7, "day").offers(GM)
