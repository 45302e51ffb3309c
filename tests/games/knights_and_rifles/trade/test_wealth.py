import pytest

from tablewright import Illegal
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.characters import builder, legality
from tablewright.games.knights_and_rifles.pages import portraits
from tablewright.games.knights_and_rifles.state import GM
from tests.games.knights_and_rifles.expeditions import Expedition
from tests.games.knights_and_rifles.situations import DEC, person, sheet


@pytest.mark.parametrize(
    ("period", "expense", "money", "load"),
    [
        (Period.EARLY_FORAGING, 7, "Goods", 0),
        (Period.MID_FARMING, 7, "Silver Coins", 3),
        (Period.LATE_STEEL, 7, "Gold Coins", 1),
        (Period.LATE_STEEL, 10, "Gold Coins", 5),
        (Period.LATE_STEEL, 11, "Promissory Note", 0),
        (Period.MID_STEAM, 10, "Paper Money", 2),
        (Period.MID_ATOMIC, 12, "Plastic Card", 0),
    ],
)
def test_a_purse_holds_the_money_of_the_era_and_has_its_load(period, expense, money, load):
    table = Expedition(period=period)
    table.state.screen.chosen = "p1"
    table.play(GM, "get:p1", {"item": f"currency/{expense}"})
    assert table.values()["load"] == load
    assert portraits.currency(table.state, table.hero) == f"{money} worth Expense {expense}"


def test_winnings_weigh():
    table = Expedition().task("gamble", *DEC, wager=5)
    assert (table.hero.purse, table.values()["load"]) == ([5 + 3], 2)


@pytest.mark.parametrize(("has", "area"), [("", 50), ("rich::2", 1000)])
def test_a_home_goes_with_wealth(has, area):
    table = Expedition(person(has=has))
    assert portraits.whole_sheet(table.state, table.hero)["home"].floor_area == area


@pytest.mark.parametrize(("option", "wealth"), [(False, 4), (True, 6)])
def test_status_may_count_as_rich(option, wealth):
    assert sheet(person(has="status:court:2 rich"), landed_status=option).values["wealth"] == wealth


def test_in_cyberpunk_wealth_buys_a_strength():
    table = Expedition()
    assert "implant" not in table.offers()
    table.land(setting="cyberpunk").play("p1", "implant", "attractive::1")
    assert (table.has(), table.values()["wealth"]) == ({"attractive"}, 2)


def test_in_cyberpunk_a_new_character_trades_wealth_for_picks():
    table = Expedition().land(setting="cyberpunk")
    table.state.cast["p1"] = builder.newcomer("p1", 1)
    table.play("p1", "strength:p1", {"which": "attractive"})
    assert not legality.may_play(table.state, table.hero)
    with pytest.raises(Illegal):
        table.play("p1", "trade:p1", {"points": 4})
    table.play("p1", "trade:p1", {"points": 1})
    assert (legality.may_play(table.state, table.hero), table.values()["wealth"]) == (True, 2)
