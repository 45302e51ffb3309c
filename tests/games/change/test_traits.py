"""Spending, invoking and recharging."""

import pytest

from tests.games.change.situations import ANTS, BEES, CROWS, sheet, table_of

MIXED = sheet({1: "Mighty++", 2: "Vain--"}, {1: "Spears+", 2: "Boats0", 3: "Debts-"}, {4: "Songs+", 5: "Feuds-"})


def test_every_trait_is_worth_one_whatever_its_rank():
    table = table_of(MIXED, sheet())
    table.play(ANTS, "challenge", level=1, traits=["Mighty", "Spears", "Boats"], invoke=["Vain", "Debts"])
    assert table.bonuses == (3, 3 + 2)


def test_a_contestant_may_use_any_number_of_traits():
    table = table_of(sheet({n: f"D{n}x++" for n in range(1, 11)}, {n: f"R{n}x+" for n in range(1, 11)}), sheet())
    table.play(ANTS, "challenge", level=1, traits=[f"{column}{n}x" for column in "DR" for n in range(1, 11)])
    assert table.bonuses == (20, 3)


def test_costs_are_paid_before_any_die_and_defining_traits_keep_their_rank():
    table = table_of(MIXED, sheet())
    table.play(ANTS, "challenge", level=1, traits=["Mighty", "Spears", "Boats"], invoke=["Vain", "Debts"])
    assert table.rolls == []
    assert table.defining(ANTS) == {1: "Mighty++", 2: "Vain--"}
    assert table.regular(ANTS) == {1: "Spears0", 2: "Boats-", 3: "Debts0"}


@pytest.mark.parametrize("die", [1, 10])
def test_a_spent_trait_stays_spent_win_or_lose(die):
    table = table_of(MIXED, dice=[die, 9])
    table.play(ANTS, "challenge", level=1, traits=["Spears"])
    table.finish()
    assert table.regular(ANTS)[1] == "Spears0"


def test_spending_a_trait_does_not_raise_the_peripheral_one_beside_it():
    table = table_of(sheet(regular={1: "Spears+"}, peripheral={1: "Clubs-"}), sheet())
    table.play(ANTS, "challenge", level=1, traits=["Spears"])
    assert table.peripheral(ANTS) == {1: "Clubs-"}


@pytest.mark.parametrize(
    ("answer", "rule"),
    [
        ({"traits": ["Debts"]}, "traits"),
        ({"traits": ["Vain"]}, "traits"),
        ({"traits": ["Wax"]}, "traits"),
        ({"traits": ["Spears", "Spears"]}, "traits"),
        ({"traits": ["Songs"]}, "peripheral"),
        ({"invoke": ["Feuds"]}, "peripheral"),
        ({"invoke": ["Boats"]}, "weaknesses"),
        ({"invoke": ["Mighty"]}, "weaknesses"),
        ({"invoke": ["Smoke"]}, "weaknesses"),
        ({"invoke": ["Debts", "Debts"]}, "weaknesses"),
    ],
)
def test_a_trait_that_cannot_be_used_that_way_is_refused_with_its_rule(answer, rule):
    table = table_of(MIXED, sheet(regular={1: "Wax+", 2: "Smoke-"}))
    assert table.refusal(ANTS, "challenge", level=1, **answer).rule == rule


def test_anybody_may_invoke_a_contestants_weaknesses():
    table = table_of(MIXED, sheet(), sheet())
    table.play(ANTS, "challenge", level=1)
    table.play(BEES, "weigh_in", invoke=["Debts"])
    table.play(CROWS, "weigh_in", invoke=["Vain"])
    assert table.bonuses == (0, 5)
    assert table.regular(ANTS)[3] == "Debts0"


def test_weaknesses_that_nobody_invokes_do_not_count():
    table = table_of(MIXED, sheet(), dice=[4, 9])
    table.play(ANTS, "challenge", level=1)
    table.finish()
    assert table.won
    assert table.regular(ANTS)[3] == "Debts-"


def test_a_trait_just_spent_to_poor_cannot_be_invoked():
    table = table_of(MIXED, sheet())
    table.play(ANTS, "challenge", level=1, traits=["Boats"])
    assert table.refusal(BEES, "weigh_in", invoke=["Boats"]).rule == "once"


def test_a_trait_just_invoked_to_neutral_cannot_be_spent():
    table = table_of(MIXED, sheet())
    table.play(ANTS, "challenge", level=1)
    table.play(BEES, "weigh_in", invoke=["Debts"])
    assert table.refusal(ANTS, "add", traits=["Debts"]).rule == "once"


def test_a_good_trait_cannot_be_spent_twice_in_a_challenge():
    table = table_of(MIXED, sheet())
    table.play(ANTS, "challenge", level=1, traits=["Spears"])
    assert table.refusal(ANTS, "add", traits=["Spears"]).rule == "once"


def test_two_players_cannot_invoke_the_same_flaw():
    table = table_of(MIXED, sheet(), sheet())
    table.play(ANTS, "challenge", level=1)
    table.play(BEES, "weigh_in", invoke=["Vain"])
    assert table.refusal(CROWS, "weigh_in", invoke=["Vain"]).rule == "once"


@pytest.mark.parametrize("others", [[], [BEES], [BEES, CROWS]])
@pytest.mark.parametrize("use", [{"traits": ["Mighty"]}, {"invoke": ["Vain"]}])
def test_a_defining_trait_used_on_its_owners_turn_misses_their_next(others, use):
    table = table_of(MIXED, *[sheet()] * len(others), dice=[9, 9, 9, 8])
    table.play(ANTS, "challenge", level=1, **use)
    table.finish()
    table.pass_turns(*others)
    assert table.refusal(ANTS, "challenge", level=1, **use).rule == "recharge"
    table.pass_turns(ANTS, *others)
    table.play(ANTS, "challenge", level=1, **use)


def test_a_recharged_trait_is_back_as_soon_as_that_turn_ends():
    table = table_of(MIXED, sheet(), dice=[9, 9])
    table.play(ANTS, "challenge", level=1, traits=["Mighty"])
    table.finish()
    table.pass_turns(BEES, ANTS)
    table.play(BEES, "challenge", level=1)
    table.play(ANTS, "weigh_in", support="Mighty", invoke=[])
    assert table.bonuses == (1, 3)


@pytest.mark.parametrize("use", [{"traits": ["Mighty"]}, {"invoke": ["Vain"]}])
def test_defining_traits_used_in_somebody_elses_attack_miss_their_owners_next_turn(use):
    table = table_of(sheet(), MIXED, dice=[5, 5, 9])
    table.play(ANTS, "attack", target=BEES, invoke=["Vain"])
    table.roll()
    table.play(BEES, "defend", traits=["Mighty"])
    table.finish()
    assert table.refusal(BEES, "challenge", level=1, **use).rule == "recharge"
    table.pass_turns(BEES, ANTS)
    table.play(BEES, "challenge", level=1, **use)


def test_a_defining_trait_given_as_support_recharges():
    table = table_of(sheet(), MIXED, dice=[9, 9])
    table.play(ANTS, "challenge", level=1)
    table.play(BEES, "weigh_in", support="Mighty")
    table.finish()
    assert table.refusal(BEES, "challenge", level=1, traits=["Mighty"]).rule == "recharge"
