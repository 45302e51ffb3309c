import pytest

from tablewright import Illegal
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.state import GM, Place
from tablewright.games.knights_and_rifles.trade.orders import order_of, usual_price, wares
from tests.games.knights_and_rifles.expeditions import BEST, HIGH, Expedition
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, person


def test_what_costs_less_than_wealth_needs_no_roll_and_is_worn_or_wielded_at_once():
    table = Expedition().order("buy", "mail (2nd)").order("buy", "melee/long-spear-3rd")
    assert [each.place for each in table.hero.build.gear] == [Place.WORN, Place.WIELDED]
    assert (table.values()["armor"], table.values()["armed"]) == (9 + 4, 1)


@pytest.mark.parametrize(("dice", "wealth", "has"), [(DEC, 3, True), (QUAL, 2, True), ((*FAIL, *HIGH), 3, False)])
def test_acquiring_adds_wealth_and_a_qualified_success_costs_some(dice, wealth, has):
    table = Expedition().order("buy", "Bastard Sword", *dice)
    assert table.rolled("Acquire Bastard Sword") == [(sum(dice[:2]) + 2 + 3, 9 + 4)]
    assert (table.values()["wealth"], table.gear) == (wealth, ["Bastard Sword"] * has)


def test_currency_rated_three_pays_for_something_of_expense_three_and_is_then_gone():
    table = Expedition()
    table.hero.purse = [3]
    table.order("buy", "Handgonne", *QUAL)
    assert (table.hero.purse, table.values()["wealth"], table.gear) == ([], 3, ["Handgonne"])


def test_rare_goods_need_a_roll_however_cheap():
    assert "roll" in Expedition().play("p1", "buy", {"order": "Staff", "rare": True}).offers()


def test_nothing_is_on_sale_before_its_period():
    with pytest.raises(Illegal, match="not on sale before the early industrial"):
        Expedition().order("buy", "Pistol")


def test_a_misspelt_order_is_refused_with_a_suggestion():
    with pytest.raises(Illegal, match="did you mean 'Halberd'"):
        Expedition().order("buy", "Halbert")


def test_settings_sell_some_things_early():
    assert "roll" in Expedition().land(setting="sword-and-sorcery").play("p1", "buy", {"order": "Rapier"}).offers()
    city = Expedition(period=Period.EARLY_ROBOTIC).land(setting="cyberpunk")
    assert order_of(city.state, "communication/mini-2nd").expense == 3 + 4


def test_a_stack_has_the_load_and_the_expense_of_the_table():
    table = Expedition().give("melee/long-spear-3rd; count 10")
    assert (table.values()["load"], order_of(table.state, "melee/long-spear-3rd; count 10").expense) == (1 + 3, 1 + 3)


@pytest.mark.parametrize("period", [Period.EARLY_FORAGING, Period.LATE_STEEL, Period.ULTIMATE])
def test_every_ware_can_be_ordered_at_the_price_on_its_shelf(period):
    state = Expedition(period=period).state
    for key, ware in wares(state.world, period).items():
        assert order_of(state, key).expense == usual_price(ware, state.world, period), key


def test_a_computer_is_rented_for_less():
    state = Expedition(period=Period.MID_ATOMIC).state
    prices = [order_of(state, f"Mainframe (1st){term}").expense for term in ("", "; rented month", "; rented day")]
    assert prices == [10, 8, 5]


def test_an_upgrade_adds_one_and_costs_at_least_eight():
    order = order_of(Expedition(period=Period.MID_INFORMATION).state, "Assault Rifle (3rd); upgrade accuracy")
    assert (order.ware.accuracy, order.expense) == (3 + 1, 8)


def test_an_item_that_grants_a_strength_is_paid_for_in_wealth_or_determination():
    table = Expedition(determination=2).play("p1", "buy", {"order": "Staff; grants fearless"}).answer("determination")
    assert (table.hero.determination, table.values()["has.fearless"]) == (0, 1)


def test_a_cursed_item_is_parted_with_only_by_a_decisive_roll():
    table = Expedition().give("Staff; cursed unattractive")
    assert table.values()["has.unattractive"] == 1
    with pytest.raises(Illegal, match="cannot bear"):
        table.play("p1", "place:p1", {"item": "g1", "place": "gone"})
    assert table.play("p1", "uncurse", "g1", DEC).gear == []


def test_styling_is_one_more_impression_for_eight_hours():
    table = Expedition().give("services/personal-styling")
    assert (table.values()["impression"], table.wait(8, "hour").values()["impression"]) == (3, 2)


def test_a_bought_horse_joins_the_party():
    table = Expedition().order("buy", "animals/horse-light", *BEST)
    assert "board" in table.offers()


@pytest.mark.parametrize(("dice", "wealth", "purse"), [(BEST, 4, []), (HIGH, 3, [4])])
def test_selling_gives_currency_or_if_decisive_and_dear_enough_wealth(dice, wealth, purse):
    table = Expedition(person(wits=3, packs="melee/bastard-sword")).task("sell-item", *dice)
    assert (table.values()["wealth"], table.hero.purse, table.gear) == (wealth, purse, [])


def test_a_performer_is_paid_by_impression_and_audience():
    table = Expedition(person(wits=4)).task("entertain", *HIGH, listeners=3, paid=True)
    (total, against), purse = table.rolled("Entertain")[0], table.hero.purse
    assert (total, purse) == (14, [4 + (against - 9) - 3])


@pytest.mark.parametrize(("dice", "purse"), [(DEC, [2, 5]), (QUAL, [2, 2]), (FAIL, [])])
def test_a_gambler_wins_the_stake_and_the_die_or_loses_it(dice, purse):
    table = Expedition()
    table.hero.purse = [2]
    assert table.task("gamble", *dice, wager=2).hero.purse == purse


def test_three_stacks_make_one_of_the_next_expense():
    table = Expedition()
    table.hero.purse = [2, 2]
    assert table.task("gamble", *QUAL, wager=2).hero.purse == [3]


def test_a_channel_has_its_caution_and_security_and_is_intercepted_against_the_latter():
    radio = "communication/mini-1st"
    table = Expedition(person(packs=radio), person(packs=radio)).task("open-channel", *DEC)
    assert "Caution 10" in table.story
    assert table.task("intercept-a-message", 6, 1, on="p1", by="foe").rolled("Intercept") == [(9, 4 + 3)]


def test_a_radio_does_not_reach_past_its_range():
    assert (
        "cannot succeed" in Expedition(person(packs="communication/mini-1st")).task("open-channel", kilometres=2).story
    )


def test_only_the_gm_gives_things_away():
    table = Expedition()
    table.state.screen.chosen = "p1"
    assert ("take" in table.offers(), "take" in table.offers(GM)) == (False, True)


def test_copies_of_works_are_cheap():
    state = Expedition(period=Period.LATE_INFORMATION).state
    orders = ("art/book; copy print", "art/movie; copy print", "art/movie; copy digital")
    assert [order_of(state, order).expense for order in orders] == [0, 6, 0]
