"""Setting up, making groups, and joining late."""

import pytest

import tablewright
from tests.games.change.situations import ANTS, BEES, CROWS, Table, empty_table, sheet, table_of

TRAITS = {"great": "A", "second_great": "B", "bad": "C", "good": "D", "neutral": "E", "poor": "F"}


def unstarted(seats):
    return Table(tablewright.new("change", seed=1, seats=seats))


def make_group(table, seat):
    table.play(seat, "make_group", name=f"People of {seat}", **TRAITS)


def test_a_new_group_has_six_traits_in_the_first_three_rows_and_nothing_else():
    table = unstarted(1)
    make_group(table, ANTS)
    assert table.sheet(ANTS) == sheet({1: "A++", 2: "B++", 3: "C--"}, {1: "D+", 2: "E0", 3: "F-"})
    assert all(len(table.world["groups"][ANTS][column]) == 10 for column in sheet())
    assert (table.institutions(ANTS), table.world.get("arenas")) == ({}, None)


@pytest.mark.parametrize("missing", ["name", *TRAITS])
def test_a_group_needs_its_name_and_all_six_traits(missing):
    unstarted(1).refusal(ANTS, "make_group", {"name": "Ants", **TRAITS, missing: ""})


def test_a_ready_made_people_is_a_legal_start_and_can_be_taken_once():
    table = unstarted(2)
    table.play(ANTS, "ready_made", "The Reedfolk")
    table.refusal(BEES, "ready_made", "The Reedfolk")
    table.refusal(ANTS, "ready_made", "The Moth Court")
    ranks = [trait["rank"] for column in sheet() for trait in table.world["groups"][ANTS][column] if trait]
    assert ranks == ["++", "++", "--", "+", "0", "-"]


def test_three_seats_are_usual_and_none_is_a_game_master():
    match = tablewright.new("change", seed=1, demo=True)
    assert match.seats == [ANTS, BEES, CROWS]
    assert match.game.gm(match.state) is None
    assert match.seen_by(ANTS) == match.seen_by(BEES) == match.seen_by(None)


@pytest.mark.parametrize("seats", [0, 9])
def test_a_table_has_one_to_eight_groups(seats):
    with pytest.raises(tablewright.Illegal):
        unstarted(seats)


def test_play_begins_when_the_last_group_is_made_in_the_order_of_making():
    table = unstarted(2)
    make_group(table, BEES)
    assert (table.waiting, table.moves(BEES)) == ([ANTS], set())
    make_group(table, ANTS)
    assert table.waiting == [BEES]


def test_those_who_are_ready_may_begin_without_the_others():
    table = unstarted(2)
    assert "begin" not in table.offered(ANTS)
    make_group(table, BEES)
    assert "begin" not in table.offered(ANTS)
    table.play(BEES, "begin")
    assert "begin" not in table.offered(BEES)
    assert "attack" not in table.moves(BEES)
    table.pass_turns(BEES, BEES)
    make_group(table, ANTS)
    table.pass_turns(BEES, ANTS, BEES)


def test_a_late_joiner_holds_nobody_up_and_goes_last_once_made():
    table = empty_table(2)
    table.match.add_seat()
    table.pass_turns(ANTS, BEES)
    assert table.refusal(ANTS, "attack", target=CROWS).rule == "attack"
    make_group(table, CROWS)
    table.pass_turns(ANTS, BEES, CROWS, ANTS)


def test_a_group_made_in_mid_challenge_may_weigh_in():
    table = table_of(sheet(regular={1: "Debts-"}), sheet())
    table.play(ANTS, "challenge", level=1)
    table.match.add_seat()
    make_group(table, CROWS)
    table.play(CROWS, "weigh_in", support="D")
    assert table.bonuses == (1, 3)


def test_a_ninth_seat_is_refused():
    match = tablewright.new("change", seed=1, seats=8, demo=True)
    with pytest.raises(tablewright.Illegal):
        match.add_seat()
    assert len(match.seats) == 8


def test_an_imported_sheet_may_have_any_layout():
    cells = sheet({9: "Mighty++"}, {10: "Rats-", 5: "Route 66+"}, {2: "Half-truths0"})
    assert table_of(cells).sheet(ANTS) == cells


@pytest.mark.parametrize(
    "cells",
    [
        sheet({1: "Spears+"}),
        sheet(regular={1: "Mighty++"}),
        sheet(peripheral={1: "Vain--"}),
        sheet(regular={0: "Spears+"}),
        sheet(regular={11: "Spears+"}),
        sheet(regular={1: "Spears"}),
        sheet(regular={1: "++"}),
    ],
)
def test_an_imported_trait_needs_a_name_a_row_and_a_rank_that_suits_its_column(cells):
    with pytest.raises(tablewright.Illegal) as refused:
        table_of(cells)
    assert refused.value.rule == "sheet"


@pytest.mark.parametrize(
    "given",
    [
        {"setup": {"groups": []}},
        {"setup": {"peoples": 1}},
        {"options": {"self_set_tie": "maybe"}},
        {"options": {"x": 1}},
    ],
)
def test_a_bad_setup_or_option_is_refused(given):
    with pytest.raises(tablewright.Illegal):
        tablewright.new("change", **given)
