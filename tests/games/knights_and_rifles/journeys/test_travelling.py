import pytest

from tablewright import Illegal
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.state import GM
from tablewright.games.knights_and_rifles.tasks.records import DAY, HOUR
from tablewright.games.knights_and_rifles.vehicles import motion
from tests.games.knights_and_rifles.expeditions import BEST, HIGH, Expedition
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, person

MILD = (3, 4)


def setting_out(table=None, length=1000, **more):
    return (table or Expedition()).play(GM, "journey", {"goal": "the pass", "length": length, "wild": True, **more})


def test_a_planned_march_covers_ten_kilometres_for_move_and_each_effect_die():
    table = Expedition().task("plan-route", *DEC).follow("march", 6, 2, *HIGH)
    assert (table.rolled("March"), len(table.rolled("Resist Fatigue"))) == ([(8 + 2 + 3, 11)], 1)
    assert f"covers {(6 + 3 + 2) * 10} km" in table.story


def test_a_slow_march_without_a_route_halves_the_distance_and_a_climb_costs_ten():
    table = Expedition().task("march", *HIGH, *HIGH, slow=True, climb=1)
    assert (table.rolled("March"), "covers 20 km" in table.story) == ([(10 + 2 - 5 + 4, 11)], True)


def test_a_failed_march_tires_and_risks_getting_lost():
    table = Expedition().task("march", *FAIL, 4, *QUAL, *HIGH)
    assert (len(table.rolled("Avoid Getting Lost")), table.hero.lost >= 4) == (1, True)


def test_the_drive():
    table = Expedition(person(2, 1, 3), overskill=True, period=Period.LATE_INFORMATION)
    car = table.ride("vehicles/wheeled-apc")
    assert motion.travel_speed(motion.fitted_out(car.helm.key), "fast") == 75
    table.play(GM, "brew.gear", {"name": "Navigator", "use": "map", "grade": "8"}).give("Navigator")
    table.play("p1", "task", {"task": "plan-route"}).play(GM, "adjust:p1", {"value": -2, "penalty": True})
    table.play("p1", "roll", {}, (2, 3))
    setting_out(table, 5000, vehicle=car.id, mode="fast", wild=False).state.world.journey.planned = 2
    table.play("p1", "follow:march").play(GM, "adjust:p1", {"value": -2, "penalty": True})
    table.play("p1", "roll", {}, (6, 4, *HIGH))
    assert (table.rolled("Plan Route"), table.rolled("March")) == ([(16, 9)], [(14, 13)])
    assert table.state.world.journey.gone == 930


def test_a_day_on_the_road_is_weather_route_march_camp_and_sleep():
    table = setting_out(Expedition(person(packs="provisions/dryed-2-days water/3-days camping/cloth")), 90)
    table.play(GM, "travel", {"plan": True}, (*MILD, *HIGH, *HIGH, *HIGH, *HIGH, *HIGH))
    order = [line.partition(": ")[2].partition(".")[0] for line in table.story.splitlines() if " against " in line]
    assert order == ["Plan Route", "March", "Resist Fatigue", "Set up Camp", "Sleep"]
    assert (table.state.world.journey.gone, table.state.clock) == (60, 8 * HOUR + DAY)
    assert table.state.world.needs["p1"].used == {"g1": 1, "g2": 1}
    table.play(GM, "travel", {"plan": True}, (*MILD, *HIGH, *HIGH))
    assert ("they reach the pass" in table.story, table.state.world.journey) == (True, None)


@pytest.mark.parametrize("no_leisure", [False, True])
def test_daily_habits_are_kept_on_the_road_unless_the_gm_says_otherwise(no_leisure):
    table = setting_out(Expedition(person(has="compulsion:reading!")), wild=False)
    table.hero.due = ["compulsion:reading"]
    assert ("is tried by" in table.begun(GM, "travel", {"no_leisure": no_leisure}).story) == no_leisure


def test_a_party_goes_at_the_pace_of_its_slowest():
    table = setting_out(Expedition(person(valor=4), friend=person(valor=1)))
    assert table.begun(GM, "travel", {"plan": True}, (*MILD, *HIGH, *HIGH)).state.world.journey.gone == 50


def test_in_the_wild_a_vehicle_goes_no_further_than_its_fuel():
    table = Expedition(person(valor=4))
    car = table.ride("vehicles/sedan")
    setting_out(table, 900, vehicle=car.id).begun(GM, "travel", {"plan": True}, (*MILD, *HIGH, *HIGH))
    assert (table.state.world.journey.gone, "fuel runs out" in table.story) == (200, True)


def test_a_vehicle_travels_only_in_its_own_ways():
    table = Expedition()
    table.summon("vehicles/space-freighter", side="party")
    with pytest.raises(Illegal, match="economical, fast, off-road"):
        setting_out(table, vehicle=table.ride("vehicles/sedan").id, mode="ftl")


def test_gathering_feeds_and_waters_by_both_dice():
    table = Expedition().task("go-foraging", *DEC, scarcity="scarcity/scarce").follow("gather-food-and-water", 6, 2)
    needs = table.state.world.needs["p1"]
    assert (table.rolled("Go Foraging"), needs.food, needs.water) == ([(11, 7 + 4)], 6, 6)


def test_a_hunt_adds_the_weapon_and_feeds_for_two_days():
    table = Expedition(person(holds="melee/long-spear-3rd")).task("go-foraging", *QUAL).follow("hunt", *QUAL)
    assert (table.rolled("Hunt"), table.state.world.needs["p1"].food) == ([(8 + 2 + 5, 15)], 2)


def test_farming_feeds_its_output_for_a_year():
    assert Expedition().task("farming", *HIGH, output=3).state.world.needs["p1"].food == 3 * 365


@pytest.mark.parametrize(("dice", "sleep"), [(BEST, 6), (HIGH, 0), (FAIL, -4)])
def test_the_camp_helps_or_hinders_sleep(dice, sleep):
    assert Expedition().task("set-up-camp", *dice).check("sleep").bonus == 2 + sleep


def test_a_decisive_watch_helps_to_locate():
    assert Expedition().task("standing-guard", *DEC).check("locate", "foe").bonus == 2 + 3


@pytest.mark.parametrize(("dice", "metres"), [(DEC, "3,600"), (QUAL, "2,400"), ((*FAIL, *HIGH), "1,200")])
def test_walking(dice, metres):
    assert f"covers {metres} m" in Expedition().task("walk", *dice).story


def test_going_without_food_and_water_is_resisted_each_day_and_bars_rest():
    table = Expedition().land(upkeep="in the wild").wait(1, "day", *BEST, *BEST)
    assert (table.rolled("Resist Hunger"), table.rolled("Resist Thirst")) == ([(14, 7)], [(14, 8)])
    with pytest.raises(Illegal, match="needs food and water"):
        table.task("rest")


def test_sleep_is_resisted_after_sixteen_hours_and_every_four_from_then():
    table = Expedition().land(upkeep="in the wild").wait(15, "hour").wait(6, "hour", *BEST, *BEST)
    assert len(table.rolled("Resist Sleep")) == 2


def test_three_unwashed_days_cost_impression():
    table = Expedition(person(packs="provisions/dryed-10-days water/10-days")).land(upkeep="in the wild")
    assert (table.wait(2, "day").values()["impression"], table.wait(1, "day").values()["impression"]) == (2, 1)


def test_spoilt_food_poisons():
    table = Expedition().give("provisions/dryed-2-days").give("water/3-years")
    table.state.world.needs["p1"].bought["g1"] = -3650 * DAY
    assert "~poisoned" in table.land(upkeep="in the wild").wait(1, "day", *BEST).has()


def test_the_penniless_in_town_get_malnutrition():
    table = Expedition(person(adjusted={"wealth": -3})).land(upkeep="among settlements")
    assert "~malnutrition" in table.begun(GM, "time", {"amount": 1, "unit": "day"}).has()
