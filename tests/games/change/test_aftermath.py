"""Aftermath dice, doubles and Chaos."""

import pytest

from tests.games.change.situations import ANTS, sheet, table_of


def winning(cells, *faces, **options):
    """A Challenge won through an Arena, so that no trait is spent."""
    level = len(faces)
    table = table_of(cells, dice=[10, *faces], **options)
    table.give_arena(ANTS, "Guild")
    for n in range(max(0, level * (level + 5) // 2 - 10)):
        table.give_segments(ANTS, f"Lodge {n}", [f"way {n}"], power=1)
    table.play(ANTS, "challenge", level=level, arena="Guild")
    assert table.won
    return table


def losing(cells, *faces, then=(), **options):
    table = table_of(cells, dice=[1, *faces, *then], **options)
    table.play(ANTS, "challenge", level=len(faces))
    return table


def chaos(cells, regular, peripheral, **options):
    table = table_of(cells | {"defining": {10: "Vain--"}}, dice=[1, *regular, *peripheral], **options)
    table.play(ANTS, "purge", target="Vain")
    return table


def row(regular, peripheral):
    return sheet(None, regular and {4: regular}, peripheral and {4: peripheral})


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((None, None), ("New+", None)),
        ((None, "Old-"), ("New+", "Old-")),
        (("Now-", None), ("Now0", None)),
        (("Now-", "Old-"), ("Now0", "Old-")),
        (("Now0", "Old0"), ("Now+", "Old0")),
        (("Now+", None), ("New+", "Now+")),
        (("Now+", "Old0"), ("New+", "Now+")),
    ],
    ids=str,
)
def test_a_winning_die_on_each_kind_of_row(before, after):
    table = winning(row(*before), 4)
    table.finish()
    assert table.sheet(ANTS) == row(*after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((None, None), ("New-", None)),
        ((None, "Old-"), ("New-", "Old-")),
        (("Now+", None), ("Now0", None)),
        (("Now+", "Old-"), ("Now0", "Old0")),
        (("Now0", "Old0"), ("Now-", "Old+")),
        (("Now0", "Old+"), ("Now-", "Old+")),
        (("Now-", None), ("New0", "Now-")),
        (("Now-", "Old-"), ("Old0", "Now-")),
        (("Now-", "Old0"), ("Old0", "Now-")),
        (("Now-", "Old+"), ("Old0", "Now-")),
    ],
    ids=str,
)
def test_a_losing_die_on_each_kind_of_row(before, after):
    table = losing(row(*before), 4)
    table.finish()
    assert table.sheet(ANTS) == row(*after)


def test_a_comeback_needs_no_name():
    assert losing(row("Now-", "Old+"), 4).to_name(ANTS) == {}


@pytest.mark.parametrize(("waiting", "returns"), [("Old-", "Old0"), ("Old0", "Old+"), ("Old+", "Old+")])
def test_with_earned_comebacks_the_trait_returns_one_rank_higher(waiting, returns):
    table = losing(row("Now-", waiting), 4, comeback_rank="earned")
    assert table.sheet(ANTS) == row(returns, "Now-")


def test_dice_hit_the_sheet_as_it_stands_after_spending_and_invoking():
    table = table_of(sheet(regular={1: "Spears+", 2: "Debts-"}), dice=[10, 1, 2])
    table.play(ANTS, "challenge", level=2, traits=["Spears"], invoke=["Debts"])
    table.finish()
    assert table.sheet(ANTS) == sheet(regular={1: "Spears+", 2: "Debts+"})


@pytest.mark.parametrize(("roll", "made"), [(winning, "New++"), (losing, "New--")])
def test_a_double_makes_a_defining_trait_and_leaves_the_rest_of_the_row_alone(roll, made):
    table = roll(row("Now0", "Old-"), 4, 4)
    table.finish()
    assert table.sheet(ANTS) == row("Now0", "Old-") | {"defining": {4: made}}


def test_each_pair_makes_its_own_defining_trait():
    table = losing(sheet(), 7, 2, 2, 7)
    table.finish("Second", "Seventh")
    assert table.sheet(ANTS) == sheet({2: "Second--", 7: "Seventh--"})


def test_a_third_matching_die_is_a_free_hit_of_the_same_kind_on_any_row():
    table = winning(sheet(regular={9: "Debts-"}), 4, 4, 4)
    assert table.refusal(ANTS, "free_hit", 11).rule == "free_hit"
    table.play(ANTS, "free_hit", 9)
    table.finish()
    assert table.sheet(ANTS) == sheet({4: "New++"}, {9: "Debts0"})


def test_four_alike_are_one_double_and_two_free_hits_that_may_share_a_row():
    table = losing(sheet(regular={9: "Spears+"}), 4, 4, 4, 4)
    table.play(ANTS, "free_hit", 9)
    table.play(ANTS, "free_hit", 9)
    table.finish()
    assert table.sheet(ANTS) == sheet({4: "New--"}, {9: "Spears-"})


def test_singles_come_first_by_row_then_doubles_then_free_hits():
    table = losing(sheet(), 9, 1, 1, 5, 1)
    table.play(ANTS, "free_hit", 2)
    table.finish("First", "Second", "Third", "Fourth")
    assert table.sheet(ANTS) == sheet({1: "Third--"}, {5: "First-", 9: "Second-", 2: "Fourth-"})


def test_a_displaced_trait_is_placed_after_the_singles_have_hit():
    table = losing(sheet({1: "Mighty++"}), 1, 1, 6)
    table.play(ANTS, "place", 6)
    table.finish("Rats", "Feeble")
    assert table.sheet(ANTS) == sheet({1: "Feeble--"}, {6: "Mighty+"}, {6: "Rats-"})


@pytest.mark.parametrize(("roll", "made"), [(winning, "New++"), (losing, "New--")])
def test_a_displaced_strength_becomes_a_good_regular_trait_and_brings_no_chaos(roll, made):
    table = roll(sheet({4: "Mighty++"}), 4, 4)
    table.play(ANTS, "place", 8)
    table.finish()
    assert table.sheet(ANTS) == sheet({4: made}, {8: "Mighty+"})


def test_a_displaced_strength_pushes_its_new_row_outwards():
    table = losing(sheet({4: "Mighty++"}, {8: "Boats0"}, {8: "Rafts+"}), 4, 4)
    table.play(ANTS, "place", 8)
    table.finish()
    assert table.sheet(ANTS) == sheet({4: "New--"}, {8: "Mighty+"}, {8: "Boats0"})


def test_a_displaced_strength_stops_recharging():
    table = table_of(sheet({4: "Mighty++"}), dice=[10, 4, 4, 10, 1])
    table.play(ANTS, "challenge", level=2, traits=["Mighty"])
    table.play(ANTS, "place", 8)
    table.finish()
    table.play(ANTS, "challenge", level=1, traits=["Mighty"])


def test_an_institution_from_a_displaced_strength_costs_two_traits_paid_before_it_is_placed():
    table = losing(sheet({4: "Mighty++"}, {1: "Spears+", 2: "Boats0"}), 4, 4)
    assert table.refusal(ANTS, "institution", name="Guard", traits=["Spears"]).rule == "institution"
    table.play(ANTS, "institution", name="Guard", traits=["Spears", "Boats"])
    table.play(ANTS, "place", 1)
    table.finish()
    assert table.institutions(ANTS) == {"Guard": 3}
    assert table.sheet(ANTS) == sheet({4: "New--"}, {1: "Mighty+", 2: "Boats-"}, {1: "Spears0"})


def test_a_second_strength_cannot_pay_for_that_institution():
    table = losing(sheet({4: "Mighty++", 5: "Wise++"}, {1: "Spears+", 2: "Boats0"}), 4, 4)
    refusal = table.refusal(ANTS, "institution", name="Guard", traits=["Spears", "Wise"])
    assert refusal.rule == "institution"
    assert "weakness" not in refusal.message


def test_that_institution_can_be_declined():
    table = losing(sheet({4: "Mighty++"}, {1: "Spears+", 2: "Boats0"}), 4, 4)
    table.play(ANTS, "pass")
    table.play(ANTS, "place", 3)
    table.finish()
    assert table.institutions(ANTS) == {}
    assert table.regular(ANTS) == {1: "Spears+", 2: "Boats0", 3: "Mighty+"}


def test_that_institution_is_not_offered_to_a_group_that_cannot_pay():
    assert losing(sheet({4: "Mighty++"}, {1: "Spears+", 2: "Debts-"}), 4, 4).moves(ANTS) == {"place"}


def test_a_winning_double_sends_a_flaw_to_the_periphery_with_no_chaos():
    table = winning(sheet({4: "Vain--"}, None, {2: "Songs+"}), 4, 4)
    table.play(ANTS, "place", 2)
    table.finish()
    assert table.sheet(ANTS) == sheet({4: "New++"}, None, {2: "Vain-"})


def test_a_losing_double_on_a_flaw_brings_chaos():
    table = losing(sheet({4: "Vain--"}), 4, 4, then=[1, 1, 1, 1, 3, 3, 3, 3])
    table.play(ANTS, "place", 2)
    table.finish()
    assert table.sheet(ANTS) == sheet({4: "New--"}, {1: "New-"}, {2: "Vain-", 3: "New-"})


def test_each_displaced_flaw_brings_its_own_chaos_after_the_free_hits():
    table = losing(sheet({4: "Vain--", 5: "Cruel--"}), 4, 4, 5, 5, 5, then=[1] * 4 + [7] * 4 + [2] * 4 + [8] * 4)
    table.play(ANTS, "place", 9)
    table.play(ANTS, "place", 10)
    assert len(table.rolls) == 2
    table.play(ANTS, "free_hit", 3)
    table.finish()
    assert table.regular(ANTS) == dict.fromkeys([1, 2, 3], "New-")
    assert table.peripheral(ANTS) == {7: "New-", 8: "New-", 9: "Vain-", 10: "Cruel-"}


def test_chaos_first_hits_regular_traits_as_losing_dice():
    cells = sheet(None, {1: "Spears+", 2: "Debts-", 3: "Rats-"}, {1: "Clubs-", 3: "Cats+"})
    table = chaos(cells, [1, 2, 3, 4], [9] * 4)
    table.finish("Barter", "Blight", "Grudges")
    assert table.regular(ANTS) == {1: "Spears0", 2: "Barter0", 3: "Cats0", 4: "Blight-"}
    assert table.peripheral(ANTS) == {1: "Clubs0", 2: "Debts-", 3: "Rats-", 9: "Grudges-"}


def test_chaos_then_wears_down_the_periphery_and_leaves_regular_traits_alone():
    cells = sheet(None, {1: "Spears+", 3: "Rats-"}, {1: "Clubs+", 2: "Songs0", 3: "Feuds-"})
    table = chaos(cells, [9] * 4, [1, 2, 3, 4])
    table.finish("Riots", "Grudges", "Exiles")
    assert table.regular(ANTS) == {1: "Spears+", 3: "Rats-", 9: "Riots-"}
    assert table.peripheral(ANTS) == {1: "Clubs0", 2: "Songs-", 3: "Grudges-", 4: "Exiles-"}


def test_the_second_half_of_chaos_hits_what_the_first_pushed_out():
    table = chaos(row("Debts-", None), [4] * 4, [4] * 4)
    table.finish("Barter", "Grudges")
    assert (table.regular(ANTS), table.peripheral(ANTS)) == ({4: "Barter0"}, {4: "Grudges-"})


def test_a_repeated_chaos_face_counts_once_with_no_double_free_hit_or_reroll():
    table = chaos(sheet(None, {1: "Spears+"}, {2: "Songs+"}), [1] * 4, [2] * 4)
    table.finish()
    assert table.sheet(ANTS) == sheet({10: "Vain--"}, {1: "Spears0"}, {2: "Songs0"})
