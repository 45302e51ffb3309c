"""Setting values by hand, between actions and in the middle of one."""

import pytest

from tablewright.engine.offers import Role
from tests.games.change.situations import ANTS, BEES, add, empty_table, sheet, table_of

CELLS = sheet({1: "Mighty++", 2: "Vain--"}, {1: "Spears+", 2: "Boats0", 3: "Debts-"})
BETWEEN_ACTIONS = {"options", "add_institution", "correct_institution", "correct_segment"}
BETWEEN_ACTIONS |= {"correct_founder"}


def with_arena(**rest):
    table = table_of(CELLS, sheet(), **rest)
    table.give_arena(ANTS, "Guild", power=3)
    table.give_segments(BEES, "Hive", ["by day"], power=1)
    return table


def test_every_correction_needs_consent_at_a_hosted_table():
    corrections = {offer.id for offer in with_arena().match.offers(BEES) if offer.role is Role.CORRECTION}
    assert corrections == {"correct_trait", "add_trait", "turn_order", *BETWEEN_ACTIONS}


def test_a_correction_is_logged_with_its_reason_and_takes_no_turn():
    table = table_of(CELLS, sheet())
    (entry,) = table.play(BEES, "correct_trait", trait="Spears", rank="0", reason="We forgot.").entries
    assert (entry.by, entry.rule) == (BEES, "correction")
    assert all(words in entry.text() for words in ("Spears (0)", "Spears (+)", "We forgot."))
    assert table.actor == ANTS


@pytest.mark.parametrize(
    ("answer", "column", "cells"),
    [
        ({"row": 9}, "regular", {2: "Boats0", 3: "Debts-", 9: "Spears+"}),
        ({"name": "Pikes", "rank": "-"}, "regular", {1: "Pikes-", 2: "Boats0", 3: "Debts-"}),
        ({"remove": True}, "regular", {2: "Boats0", 3: "Debts-"}),
        ({"column": "peripheral"}, "peripheral", {1: "Spears+"}),
        ({"column": "defining", "rank": "++", "row": 5}, "defining", {1: "Mighty++", 2: "Vain--", 5: "Spears++"}),
    ],
)
def test_a_trait_can_be_moved_rewritten_or_removed_and_rows_never_close_up(answer, column, cells):
    table = table_of(CELLS)
    table.play(ANTS, "correct_trait", trait="Spears", **answer)
    assert table.sheet(ANTS)[column] == cells


@pytest.mark.parametrize("answer", [{"row": 2}, {"rank": "++"}, {"column": "defining", "row": 5}])
def test_a_correction_keeps_one_trait_to_a_cell_and_ranks_to_their_columns(answer):
    assert table_of(CELLS).refusal(ANTS, "correct_trait", trait="Spears", **answer).rule == "sheet"


def test_an_empty_world_has_no_trait_to_correct():
    assert "correct_trait" not in empty_table(2).offered(ANTS)


def test_a_recharge_can_be_set_and_cleared():
    table = table_of(CELLS, sheet())
    table.play(ANTS, "correct_trait", trait="Mighty", recharge=1)
    assert table.refusal(ANTS, "challenge", level=1, traits=["Mighty"]).rule == "recharge"
    table.play(ANTS, "correct_trait", trait="Mighty", recharge=0)
    table.play(ANTS, "challenge", level=1, traits=["Mighty"])


def test_a_trait_can_be_added_to_an_empty_cell():
    table = table_of(CELLS, sheet())
    new = {"name": "Wax", "rank": "+", "column": "regular", "row": 1}
    assert table.refusal(ANTS, "add_trait", group=ANTS, **new).rule == "sheet"
    table.play(ANTS, "add_trait", group=BEES, **new)
    assert table.regular(BEES) == {1: "Wax+"}


def test_an_institutions_lock_rest_and_power_can_be_set():
    table = with_arena()
    table.play(ANTS, "correct_institution", institution="Guild", locked=1)
    assert "propose" not in table.moves(ANTS)
    table.play(ANTS, "correct_institution", institution="Guild", locked=0, resting=1)
    assert table.fields(ANTS, "propose")["parts"]["maxItems"] == 1
    assert table.refusal(ANTS, "correct_institution", institution="Guild", power=1).rule == "points"
    table.play(ANTS, "correct_institution", institution="Guild", power=1, resting=0)
    assert table.institutions(ANTS) == {"Guild": 1}


@pytest.mark.parametrize("flag", ["remove", "unbind"])
def test_an_institution_is_removed_or_unbound_only_when_it_holds_no_segment(flag):
    table = with_arena()
    assert table.refusal(ANTS, "correct_institution", institution="Hive", **{flag: True}).rule == "bound"
    table.play(ANTS, "correct_segment", segment="by day", remove=True)
    table.play(ANTS, "correct_institution", institution="Hive", **{flag: True})
    table.pass_turns(ANTS)
    assert ("found_arena" in table.moves(BEES)) == (flag == "unbind")


def test_a_segment_can_be_reworded_and_handed_over():
    table = with_arena()
    table.play(ANTS, "correct_segment", segment="by day", text="by night", holder="Guild")
    assert table.sentence() == [("fight", ANTS), ("by night", ANTS)]


@pytest.mark.parametrize(
    ("answer", "rule"),
    [
        ({"segment": "fight", "holder": "Hive"}, "points"),
        ({"segment": "fight", "remove": True}, "arena"),
        ({"segment": "new", "text": "trade", "holder": "Guild"}, "bound"),
        ({"segment": "arena fight", "text": "at sea"}, "arena"),
        ({"segment": "arena fight", "holder": "Guild"}, "arena"),
        ({"segment": "arena fight", "text": "at sea", "holder": "Guild", "remove": True}, "arena"),
    ],
)
def test_a_corrected_arena_still_obeys_the_rules(answer, rule):
    assert with_arena().refusal(ANTS, "correct_segment", **answer).rule == rule


def test_removing_the_last_segment_removes_the_arena_and_frees_its_institutions():
    table = with_arena(dice=[9])
    table.play(ANTS, "propose", institution="Guild", parts=[add("at sea")])
    table.play(BEES, "for")
    table.finish()
    for segment in ("at sea", "by day", "fight"):
        table.play(ANTS, "correct_segment", segment=segment, remove=True)
    assert "arenas" not in table.world
    assert "arena" not in table.world.get("contest", {})
    assert "found_arena" in table.moves(BEES)


def test_the_founder_and_the_bonus_can_be_set():
    table = with_arena(dice=[5, 1])
    table.refusal(ANTS, "correct_founder", arena="arena fight", bonus=6)
    table.play(ANTS, "correct_founder", arena="arena fight", bonus=2, founder=BEES)
    table.play(ANTS, "propose", institution="Guild", parts=[add("at sea")])
    table.play(BEES, "against")
    table.play(ANTS, "press")
    table.play(BEES, "weigh_in", founders_bonus=True)
    assert table.bonuses == (1, 1 + 2)


def test_one_option_can_be_changed_in_mid_game_and_the_others_stay():
    table = empty_table(1, dice=[3, 1], comeback_rank="earned")
    table.play(ANTS, "options", options={"self_set_tie": "win"})
    assert table.world["options"] == {"self_set_tie": "win", "comeback_rank": "earned"}
    table.play(ANTS, "challenge", level=1)
    assert table.won


# While an action is suspended


def test_institutions_arenas_and_options_cannot_be_corrected_during_an_action():
    table = with_arena(dice=[9, 9])
    table.play(ANTS, "challenge", level=1)
    assert not table.offered(BEES) & BETWEEN_ACTIONS
    table.finish()
    assert table.offered(BEES) >= BETWEEN_ACTIONS


@pytest.mark.parametrize("answer", [{"remove": True}, {"row": 7}, {"column": "peripheral"}])
def test_a_spent_trait_still_counts_after_it_is_moved_or_removed(answer):
    table = table_of(CELLS, sheet(), dice=[3, 9])
    table.play(ANTS, "challenge", level=1, traits=["Spears"])
    table.play(BEES, "correct_trait", trait="Spears", **answer)
    table.finish()
    assert table.won


def test_a_trait_removed_during_the_vote_on_it_does_not_come_back():
    table = table_of(CELLS, sheet())
    table.play(ANTS, "challenge", level=1, traits=["Spears"])
    table.play(BEES, "object", claim="Spears")
    table.play(BEES, "correct_trait", trait="Spears", remove=True)
    table.play(ANTS, "pass")
    assert (table.bonuses, table.regular(ANTS)) == ((0, 3), {2: "Boats0", 3: "Debts-"})


def test_the_open_question_follows_a_correction():
    table = table_of(sheet(), CELLS, dice=[5, 5, 9])
    table.play(ANTS, "attack", target=BEES)
    table.roll()
    table.play(ANTS, "correct_trait", trait="Spears", rank="-")
    table.play(ANTS, "correct_trait", trait="Debts", rank="+")
    assert table.refusal(BEES, "defend", traits=["Spears"]).rule == "traits"
    table.play(BEES, "defend", traits=["Debts"])


def test_the_die_is_rolled_when_a_correction_leaves_nobody_anything_to_add():
    table = table_of(sheet(regular={1: "Debts-"}), sheet(), dice=[9, 9])
    table.play(ANTS, "challenge", level=1)
    table.play(ANTS, "correct_trait", trait="Debts", remove=True)
    assert table.won


@pytest.mark.parametrize("answer", [{"remove": True}, {"rank": "++"}, {"column": "regular", "rank": "-"}])
def test_a_purge_leaves_alone_a_trait_that_is_no_longer_a_flaw(answer):
    strong = sheet({1: "Mighty++", 2: "Vain--", 3: "Wise++", 4: "Bold++"})
    table = table_of(strong, sheet(), dice=[10] + [9] * 8)
    table.play(ANTS, "purge", target="Vain", traits=["Mighty", "Wise", "Bold"])
    table.play(ANTS, "correct_trait", trait="Vain", **answer)
    table.finish()
    assert table.won
    assert table.peripheral(ANTS) == {9: "New-"}


def test_the_chance_of_an_institution_is_withdrawn_when_it_can_no_longer_be_paid_for():
    table = table_of(CELLS, dice=[1, 1, 1])
    table.play(ANTS, "challenge", level=2)
    table.play(ANTS, "correct_trait", trait="Spears", remove=True)
    assert table.moves(ANTS) == {"pass"}
    table.play(ANTS, *table.match.suggest(ANTS))


def awaiting_a_name():
    table = empty_table(2, dice=[9, 4])
    table.play(ANTS, "challenge", level=1)
    (trait,) = table.to_name(ANTS)
    return table, trait


def test_a_trait_moved_while_it_awaits_a_name_is_asked_for_and_named_where_it_now_is():
    table, trait = awaiting_a_name()
    table.play(BEES, "correct_trait", trait=trait, row=8, rank="0")
    assert "Regular 0 trait, row 8" in table.to_name(ANTS)[trait]["title"]
    table.finish("Bridges")
    assert table.regular(ANTS) == {8: "Bridges0"}


def test_a_trait_removed_while_it_awaits_a_name_stays_removed():
    table, trait = awaiting_a_name()
    table.play(BEES, "correct_trait", trait=trait, remove=True)
    table.finish()
    assert table.sheet(ANTS) == sheet()


def test_a_name_given_by_correction_is_not_overwritten_by_a_placeholder():
    table, trait = awaiting_a_name()
    table.play(BEES, "correct_trait", trait=trait, name="Bridges")
    table.play(ANTS, "pass")
    assert table.regular(ANTS) == {4: "Bridges+"}
    assert table.refusal(BEES, "rename", thing="Bridges", name="Planks").rule == "naming"
