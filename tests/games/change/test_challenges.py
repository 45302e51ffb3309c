"""Self-set Challenges and purges."""

import pytest

from tests.games.change.situations import ANTS, empty_table, sheet, table_of

STRONG = sheet({1: "Vain--", 2: "Mighty++", 3: "Wise++", 4: "Swift++", 5: "Bold++"})
STRENGTHS = ["Mighty", "Wise", "Swift", "Bold"]
CHAOS = [9, 9, 9, 9, 8, 8, 8, 8]


@pytest.mark.parametrize(
    ("level", "difficulty"), [(1, 3), (2, 7), (3, 12), (4, 18), (5, 25), (6, 33), (7, 42), (10, 75)]
)
def test_each_level_has_its_difficulty_and_as_many_aftermath_dice(level, difficulty):
    table = empty_table(1, dice=[1, *range(1, level + 1)])
    table.play(ANTS, "challenge", level=level)
    table.finish()
    assert table.bonuses == (0, difficulty)
    assert table.regular(ANTS) == dict.fromkeys(range(1, level + 1), "New-")


@pytest.mark.parametrize("level", [0, -1, None, "hard", 1.5])
def test_a_level_is_a_whole_number_from_one(level):
    assert empty_table(1).refusal(ANTS, "challenge", level=level).rule == "challenge"


@pytest.mark.parametrize(
    ("die", "tie", "won"), [(8, "lose", True), (7, "lose", False), (7, "win", True), (6, "win", False)]
)
def test_the_total_must_beat_the_difficulty_unless_the_table_lets_ties_win(die, tie, won):
    table = empty_table(1, dice=[die, 1, 2], self_set_tie=tie)
    table.play(ANTS, "challenge", level=2)
    table.finish()
    assert table.regular(ANTS) == dict.fromkeys([1, 2], "New+" if won else "New-")


def test_a_tie_loses_by_default():
    table = empty_table(1, dice=[3, 1])
    table.play(ANTS, "challenge", level=1)
    assert table.won is False


def test_a_one_can_win():
    table = table_of(STRONG, dice=[1, 1])
    table.play(ANTS, "challenge", level=1, traits=STRENGTHS[:3])
    assert table.won


def test_a_ten_can_lose():
    table = empty_table(1, dice=[10, 1, 2, 3])
    table.play(ANTS, "challenge", level=3)
    assert table.won is False


def test_an_invoked_weakness_turns_the_narrowest_win_into_a_loss():
    table = table_of(STRONG, dice=[4, 1])
    table.play(ANTS, "challenge", level=1, invoke=["Vain"])
    assert table.won is False


def test_a_wide_margin_brings_no_more_dice():
    table = table_of(STRONG, dice=[10, 6])
    table.play(ANTS, "challenge", level=1, traits=STRENGTHS)
    table.finish()
    assert table.rolls == [(10,), (6,)]


def test_only_ones_own_bad_defining_trait_can_be_purged():
    table = table_of(sheet({1: "Vain--", 2: "Mighty++"}, {1: "Debts-"}), sheet({1: "Greedy--"}))
    for target in ("Mighty", "Debts", "Greedy"):
        assert table.refusal(ANTS, "purge", target=target).rule == "purge"


def test_a_group_with_no_bad_defining_trait_has_nothing_to_purge():
    assert "purge" not in table_of(sheet({1: "Mighty++"}, {1: "Debts-"})).moves(ANTS)


def test_a_won_purge_sends_the_trait_to_the_peripheral_row_of_choice_and_brings_only_chaos():
    table = table_of(STRONG, dice=[9, *CHAOS])
    table.play(ANTS, "purge", target="Vain", traits=STRENGTHS, aim="They break every mirror.")
    assert table.bonuses == (4, 12)
    table.play(ANTS, "place", 3)
    table.finish()
    assert 1 not in table.defining(ANTS)
    assert (table.regular(ANTS), table.peripheral(ANTS)) == ({9: "New-"}, {3: "Vain-", 8: "New-"})
    assert table.said("They break every mirror.")


def test_a_lost_purge_keeps_the_trait_and_still_brings_only_chaos():
    table = table_of(STRONG, dice=[8, *CHAOS])
    table.play(ANTS, "purge", target="Vain", traits=STRENGTHS)
    table.finish()
    assert table.sheet(ANTS) == sheet(STRONG["defining"], {9: "New-"}, {8: "New-"})


def test_a_tied_purge_wins_if_the_table_lets_ties_win():
    table = table_of(STRONG, dice=[8], self_set_tie="win")
    table.play(ANTS, "purge", target="Vain", traits=STRENGTHS)
    assert table.moves(ANTS) == {"place"}


def test_the_purged_trait_destroys_the_one_in_its_new_cell():
    table = table_of(STRONG | {"peripheral": {3: "Songs+"}}, dice=[9, *CHAOS])
    table.play(ANTS, "purge", target="Vain", traits=STRENGTHS)
    table.play(ANTS, "place", 3)
    table.finish()
    assert table.peripheral(ANTS) == {3: "Vain-", 8: "New-"}


def test_chaos_can_destroy_the_trait_just_purged():
    table = table_of(STRONG, dice=[9, *CHAOS])
    table.play(ANTS, "purge", target="Vain", traits=STRENGTHS)
    table.play(ANTS, "place", 8)
    table.finish("Riots", "Grudges")
    assert table.peripheral(ANTS) == {8: "Grudges-"}


def test_chaos_can_bring_the_purged_trait_back_as_a_usable_regular_one():
    table = table_of(STRONG | {"regular": {9: "Debts-"}}, dice=[10, *CHAOS, 9, 1])
    table.play(ANTS, "purge", target="Vain", traits=STRENGTHS, invoke=["Vain"])
    table.play(ANTS, "place", 9)
    table.finish()
    assert table.regular(ANTS) == {9: "Vain0"}
    table.play(ANTS, "challenge", level=1, traits=["Vain"])


def test_a_trait_may_be_invoked_against_its_own_purge():
    table = table_of(STRONG, dice=[9, *CHAOS])
    table.play(ANTS, "purge", target="Vain", traits=STRENGTHS, invoke=["Vain"])
    assert table.bonuses == (4, 13)
    assert table.won is False


def test_with_purge_aftermath_three_winning_dice_fall_between_placing_and_chaos():
    table = table_of(STRONG, dice=[9, 1, 2, 9, *CHAOS], purge_aftermath="on")
    table.play(ANTS, "purge", target="Vain", traits=STRENGTHS)
    assert table.rolls == [(9,)]
    table.play(ANTS, "place", 3)
    table.finish()
    assert table.regular(ANTS) == {1: "New+", 2: "New+", 9: "New0"}


def test_with_purge_aftermath_a_lost_purge_takes_three_losing_dice():
    table = table_of(STRONG, dice=[1, 1, 2, 3, *CHAOS], purge_aftermath="on")
    table.play(ANTS, "purge", target="Vain")
    table.finish()
    assert table.regular(ANTS) == dict.fromkeys([1, 2, 3, 9], "New-")
