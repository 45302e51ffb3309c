import pytest

from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.journeys.land import temperature
from tablewright.games.knights_and_rifles.state import GM, Condition
from tablewright.games.knights_and_rifles.world import Land, Latitude, Season
from tests.games.knights_and_rifles.expeditions import BEST, Expedition
from tests.games.knights_and_rifles.situations import DEC, person


@pytest.mark.parametrize(
    ("land", "hour", "band"),
    [
        (Land(), 10, "balmy"),
        (Land(), 14, "warm"),
        (Land(dry=True), 2, "cold"),
        (Land(latitude=Latitude.EQUATOR, season=Season.WINTER), 10, "hot"),
        (Land(latitude=Latitude.POLE, season=Season.WINTER), 10, "freezing"),
        (Land(seasons="extreme", season=Season.SUMMER, inland=True), 10, "searing"),
    ],
)
def test_the_local_temperature(land, hour, band):
    assert temperature(land, 0, hour) == band


def test_clothes_cancel_the_cold_of_their_band_and_its_neighbours():
    bare, clad = (Expedition(person(wears=wears)).land(average="cold") for wears in ("", "clothing/winter"))
    assert (bare.check("walk").target > 9, clad.check("walk").target) == (True, 9)


def test_inconvenient_air_makes_fatigue_harder_to_resist():
    assert Expedition().land(atmosphere="inconvenient").check("resist-fatigue").bonus == 2 - 2


def test_toxic_air_poisons_those_without_a_mask_until_it_runs_out():
    table = Expedition(person(packs="protection/gas-mask")).land(atmosphere="polluted").wait(1, "turn")
    assert (table.has(), table.has("foe")) == (set(), {"~poisoned"})
    for _ in range(4):
        table.begun(GM, "time", {"amount": 1, "unit": "hour"})
    assert "Hero gains Poisoned" in table.story


def test_vacuum_kills_in_valor_and_a_die_of_turns_but_not_in_a_spacesuit():
    table = Expedition(person(wears="armour/spacesuit-1st")).land(atmosphere="vacuum").wait(1, "turn", 3, *DEC)
    assert (table.timer("vacuum"), table.timer("vacuum", "foe")) == (None, pytest.approx(5 * 0.06))


@pytest.mark.parametrize(
    ("gravity", "lift", "load"), [("low", 7, 0), ("very-low", 8, 0), ("zero", 9, 0), ("high", 5, 4)]
)
def test_gravity_changes_what_can_be_carried_until_it_is_normal_again(gravity, lift, load):
    table = Expedition().land(gravity=gravity)
    assert (table.values()["max_lift"], table.values()["load"]) == (lift, load)
    assert (table.land(gravity="").values()["max_lift"], table.values()["load"]) == (5, 0)


def test_high_gravity_weakens_all_but_the_resistant():
    table = Expedition(person(has="gravity-resistant")).land(gravity="high").wait(1, "turn")
    assert (table.hero.conditions, table.foe.conditions) == ([], [Condition.WEAKENED])


@pytest.mark.parametrize(("gravity", "climb", "jump"), [("low", 5, 5), ("very-low", 5, 10)])
def test_low_gravity_helps_to_climb_and_jump(gravity, climb, jump):
    usual, table = Expedition(), Expedition().land(gravity=gravity)
    assert [table.check(key).bonus - usual.check(key).bonus for key in ("climb", "long-jump")] == [climb, jump]


def test_moving_in_zero_gravity_risks_a_fall():
    table = Expedition(apart=50).land(gravity="zero").play("p1", "move", {"towards": "foe"}, BEST)
    assert len(table.rolled("Avoid Falling")) == 1


def test_radioactivity_is_resisted_at_its_interval_except_in_the_right_suit():
    table = Expedition(person(packs="protection/sealed-suit-2nd")).land(radiation="high").wait(2, "minute", *BEST * 2)
    assert (table.rolled("Resist Radiation"), "Hero" in table.story) == ([(14, 7 + 3)] * 2, False)


def test_a_light_makes_it_bright_within_its_range_and_dim_out_to_twice_that():
    table = Expedition(person(holds="lights/lantern"))
    table.state.levels["illumination"], reach = "illumination/darkness", table.hero.build.gear[0].item.range
    seen = []
    for table.foe.along in (reach, 2 * reach, 2 * reach + 1):
        seen.append(table.attempt("locate", "foe")["light"])
    assert seen == [0, 1, 2]


def test_a_light_burns_down_and_spare_fuel_triples_its_life():
    for packs, left in (("", 0), ("sundries/spare-light-fuel", 2)):
        table = Expedition(person(holds="lights/lantern", packs=packs))
        table.state.levels["illumination"] = "illumination/darkness"
        assert len(table.wait(table.hero.build.gear[0].item.hours, "hour").gear) == left


def test_a_cane_helps_to_walk_in_the_dark():
    table = Expedition(person(holds="optical-aids/cane"))
    table.state.levels["illumination"] = "illumination/darkness"
    assert table.check("walk").bonus == 2 + 2


def test_a_vantage_point_voids_the_penalty_of_mountains():
    table = Expedition(period=Period.LATE_STEEL)
    table.state.levels["terrain"] = "terrain/mountains"
    assert (
        table.check("locate", "foe").target,
        table.check("locate", "foe", claims=["from a vantage point"]).target,
    ) == (14, 9)
