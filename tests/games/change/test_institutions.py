"""Making Institutions."""

import pytest

from tests.games.change.situations import ANTS, BEES, sheet, table_of

RICH = sheet(
    {1: "Mighty++", 2: "Wise++", 3: "Vain--"}, {1: "Spears+", 2: "Boats+", 3: "Maps0", 4: "Debts-"}, {1: "Clubs+"}
)


def test_three_regular_traits_each_drop_a_rank_for_power_one_with_no_roll():
    table = table_of(RICH, sheet())
    table.play(ANTS, "institution", name="Navy", traits=["Spears", "Boats", "Maps"])
    assert table.institutions(ANTS) == {"Navy": 1}
    assert table.sheet(ANTS) == RICH | {"regular": {1: "Spears0", 2: "Boats0", 3: "Maps-", 4: "Debts-"}}


def test_a_strength_and_two_traits_give_power_three_and_the_strength_turns_regular():
    table = table_of(RICH, sheet())
    table.play(ANTS, "institution", name="Navy", traits=["Spears", "Mighty", "Maps"])
    table.play(ANTS, "place", 9)
    assert table.institutions(ANTS) == {"Navy": 3}
    assert table.defining(ANTS) == {2: "Wise++", 3: "Vain--"}
    assert table.regular(ANTS) == {1: "Spears0", 2: "Boats+", 3: "Maps-", 4: "Debts-", 9: "Mighty+"}
    assert table.actor == ANTS


def test_the_two_traits_are_paid_before_the_devoted_one_pushes_a_row_outwards():
    table = table_of(RICH)
    table.play(ANTS, "institution", name="Navy", traits=["Mighty", "Spears", "Maps"])
    table.play(ANTS, "place", 1)
    assert (table.regular(ANTS)[1], table.peripheral(ANTS)) == ("Mighty+", {1: "Spears0"})


def test_a_recharging_strength_can_be_devoted_and_then_spent_at_once():
    table = table_of(RICH, dice=[9, 9, 9, 8])
    table.play(ANTS, "challenge", level=1, traits=["Mighty"])
    table.finish()
    table.play(ANTS, "institution", name="Navy", traits=["Mighty", "Spears", "Maps"])
    table.play(ANTS, "place", 5)
    table.play(ANTS, "challenge", level=1, traits=["Mighty"])
    assert table.regular(ANTS)[5] == "Mighty0"


@pytest.mark.parametrize(
    ("traits", "rule"),
    [
        (["Spears", "Boats"], "institution"),
        (["Spears", "Boats", "Maps", "Mighty"], "institution"),
        (["Spears", "Spears", "Boats"], "institution"),
        (["Mighty", "Wise", "Spears"], "institution"),
        (["Spears", "Boats", "Debts"], "traits"),
        (["Spears", "Boats", "Vain"], "traits"),
        (["Spears", "Boats", "Wax"], "traits"),
        (["Spears", "Boats", "Clubs"], "peripheral"),
    ],
)
def test_an_institution_takes_three_different_usable_traits_and_one_strength_at_most(traits, rule):
    table = table_of(RICH, sheet(regular={1: "Wax+"}))
    assert table.refusal(ANTS, "institution", name="Navy", traits=traits).rule == rule


def test_an_institution_needs_a_name():
    table_of(RICH).refusal(ANTS, "institution", name=" ", traits=["Spears", "Boats", "Maps"])


def test_two_strengths_and_one_regular_trait_make_no_institution():
    assert "institution" not in table_of(sheet({1: "Mighty++", 2: "Wise++"}, {1: "Spears+"})).moves(ANTS)


def test_any_number_can_be_made_in_a_turn_but_only_one_acts():
    table = table_of(sheet(regular={1: "Spears+", 2: "Boats+", 3: "Maps+"}), sheet(), dice=[9])
    table.play(ANTS, "institution", name="Navy", traits=["Spears", "Boats", "Maps"])
    table.play(ANTS, "institution", name="Army", traits=["Spears", "Boats", "Maps"])
    table.play(ANTS, "found_arena", institution="Navy", verb="sail")
    table.finish()
    assert table.institutions(ANTS) == {"Navy": 1, "Army": 1}
    assert (table.actor, table.moves(ANTS)) == (BEES, set())


def test_a_trait_still_usable_afterwards_can_be_spent_in_the_same_turns_challenge():
    table = table_of(RICH, sheet())
    table.play(ANTS, "institution", name="Navy", traits=["Spears", "Boats", "Maps"])
    table.play(ANTS, "challenge", level=1, traits=["Spears"], invoke=["Maps"])
    assert table.bonuses == (1, 4)


def test_institutions_are_made_only_on_ones_own_turn():
    table_of(sheet(), RICH).refusal(BEES, "institution", name="Navy", traits=["Spears", "Boats", "Maps"])
