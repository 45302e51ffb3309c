"""Founding Arenas, Adding and Changing Segments, and the Founder's Bonus."""

import pytest

from tests.games.change.situations import ANTS, BEES, CROWS, DEER, add, change, empty_table, sheet, table_of

ACTORS = sheet({1: "Vain--"}, {1: "Spears+", 2: "Boats+", 3: "Debts-"})
FOUNDERS = sheet({1: "Greedy--"}, {1: "Wax+", 2: "Honey+", 3: "Smoke-"})


def bees_arena(*sheets, power=3, **rest):
    """The Bees founded (fight) and hold (by day) too. The Ants, to play, have a Lobby that has entered no Arena."""
    table = table_of(*(sheets or [sheet()] * 2), **rest)
    table.give_arena(BEES, "Hive", power=3)
    table.play(BEES, "correct_segment", segment="arena fight", text="by day", holder="Hive")
    table.give_institution(ANTS, "Lobby", power)
    return table


def propose(table, *parts, stance="against"):
    table.play(ANTS, "propose", institution="Lobby", parts=list(parts))
    table.play(BEES, stance)


def to_the_arenas_side(table):
    table.play(ANTS, "press")
    table.roll_first_die()


# Founding


def test_founding_makes_one_verb_unopposed_and_unrolled():
    table = table_of(sheet(), FOUNDERS, dice=[7])
    table.give_institution(ANTS, "Guild", 3)
    table.play(ANTS, "found_arena", institution="Guild", verb="trade")
    assert table.waiting == [ANTS]
    table.finish()
    assert (table.sentence(), table.founders_bonus()) == ([("trade", ANTS)], 5)
    assert (table.regular(ANTS), table.actor) == ({7: "New+"}, BEES)


def test_the_other_points_of_a_founding_institution_wait_for_later_turns():
    table = empty_table(1, unopposed_die="none")
    table.give_institution(ANTS, "Guild", 3)
    table.play(ANTS, "found_arena", institution="Guild", verb="fight")
    table.finish()
    table.play(ANTS, "propose", institution="Guild", parts=[add("by night"), add("at sea")])
    table.finish()
    assert len(table.sentence()) == 3
    assert "propose" not in table.moves(ANTS)


@pytest.mark.parametrize(("typed", "kept"), [("(fight)", "fight"), ("fight (dirty)", "fight (dirty)")])
def test_brackets_typed_around_a_segment_are_dropped_and_others_kept(typed, kept):
    table = empty_table(1, unopposed_die="none")
    table.give_institution(ANTS, "Guild", 3)
    table.play(ANTS, "found_arena", institution="Guild", verb=typed)
    table.finish()
    table.play(ANTS, "propose", institution="Guild", parts=[add(typed, to=kept)])
    assert table.sentence() == [(kept, ANTS)] * 2


@pytest.mark.parametrize(("option", "founding", "adding"), [("both", 1, 1), ("founding", 1, 0), ("none", 0, 0)])
def test_the_table_chooses_which_unopposed_work_earns_a_winning_die(option, founding, adding):
    table = empty_table(1, dice=[1, 2], unopposed_die=option)
    table.give_institution(ANTS, "Guild", 3)
    table.play(ANTS, "found_arena", institution="Guild", verb="fight")
    table.finish()
    assert len(table.regular(ANTS)) == founding
    table.play(ANTS, "propose", institution="Guild", parts=[add("by night")])
    table.finish()
    assert len(table.regular(ANTS)) == founding + adding


def test_arena_work_needs_an_institution():
    assert not empty_table(2).moves(ANTS) & {"found_arena", "propose"}


def test_an_institution_that_has_entered_an_arena_serves_no_other():
    table = bees_arena()
    table.give_arena(ANTS, "Market", "trade", power=3)
    assert table.refusal(ANTS, "found_arena", institution="Market", verb="rule").rule == "bound"
    assert table.refusal(ANTS, "propose", institution="Market", parts=[add("by night")]).rule == "bound"


def test_one_proposal_cannot_span_two_arenas():
    table = bees_arena()
    table.give_arena(ANTS, "Market", "trade")
    parts = [add("by night"), add("in salt", to="trade")]
    assert table.refusal(ANTS, "propose", institution="Lobby", parts=parts).rule == "bound"


def test_each_segment_proposed_needs_a_free_point_of_the_acting_institution():
    table = bees_arena(power=1)
    table.give_institution(ANTS, "Senate", 3)
    table.give_segments(ANTS, "Spent", ["at sea"], power=1)
    assert table.refusal(ANTS, "propose", institution="Lobby", parts=[add("a"), add("b")]).rule == "points"
    assert table.refusal(ANTS, "propose", institution="Senate", parts=[add(t) for t in "abcd"]).rule == "points"
    assert table.refusal(ANTS, "propose", institution="Spent", parts=[add("a")]).rule == "points"
    assert table.refusal(ANTS, "propose", institution="Lobby", parts=[]).rule == "points"


def test_a_point_freed_by_a_proposal_cannot_pay_for_it():
    table = bees_arena()
    table.give_segments(ANTS, "Senate", ["at sea", "in fog"])
    parts = [change("at sea", "on land"), add("by night")]
    assert table.refusal(ANTS, "propose", institution="Senate", parts=parts).rule == "points"


def test_a_proposal_changes_a_segment_only_once():
    parts = [change("by day", "by night"), change("by day", "at dusk")]
    assert bees_arena().refusal(ANTS, "propose", institution="Lobby", parts=parts).rule == "proposal"


# Taking sides


def test_only_the_other_holders_take_sides_and_before_any_die():
    table = bees_arena(sheet(), sheet(), sheet(), sheet())
    table.give_segments(DEER, "Herd", ["in spring"])
    table.give_segments(ANTS, "Senate", ["at sea"])
    table.play(ANTS, "propose", institution="Lobby", parts=[add("by night")])
    assert table.waiting == [BEES, DEER]
    assert table.moves(BEES) == {"for", "against", "pass"}
    table.refusal(CROWS, "against")
    table.play(BEES, "for")
    table.refusal(BEES, "against")


@pytest.mark.parametrize("stance", ["for", "pass"])
def test_an_addition_that_nobody_counters_goes_through_unrolled(stance):
    table = bees_arena(ACTORS, FOUNDERS, dice=[7])
    propose(table, add("at sea"), stance=stance)
    table.finish()
    assert table.sentence() == [("fight", BEES), ("by day", BEES), ("at sea", ANTS)]
    assert table.regular(ANTS)[7] == "New+"


@pytest.mark.parametrize(
    ("parts", "against"),
    [([add("x")], 2), ([change("by day", "x")], 2 + 9), ([add("x"), change("by day", "y")], 2 + 9)],
    ids=["addition", "change", "both"],
)
def test_segments_count_by_stance_and_a_change_adds_them_all_to_the_difficulty(parts, against):
    table = bees_arena(sheet(), sheet(), sheet(), sheet())
    table.give_segments(ANTS, "Senate", ["at sea"])
    table.give_segments(CROWS, "Murder", ["in fog", "for spite", "aloft"])
    table.give_segments(DEER, "Herd", ["in spring", "in rut", "at dawn"])
    propose(table, *parts)
    table.play(CROWS, "for")
    table.play(DEER, "pass")
    assert table.bonuses == (1 + 3, against)


def test_an_unopposed_change_is_still_rolled():
    table = bees_arena(dice=[1, 2])
    propose(table, change("by day", "by night"), stance="for")
    table.play(ANTS, "press")
    assert table.bonuses == (2, 2)
    assert table.won is False


def test_a_change_of_ones_own_segment_is_rolled_and_rests_its_point():
    table = empty_table(1, dice=[6, 5, 9])
    table.give_arena(ANTS, "Guild", power=3)
    table.play(ANTS, "propose", institution="Guild", parts=[change("fight", "duel")])
    table.finish()
    assert table.said("7 against 6")
    assert table.refusal(ANTS, "propose", institution="Guild", parts=[add(t, to="duel") for t in "ab"]).rule == "points"
    table.pass_turns(ANTS)
    assert table.fields(ANTS, "propose")["parts"]["maxItems"] == 2


# The Challenge


def test_only_the_actor_uses_traits_freely_and_everybody_else_supports_with_one():
    table = bees_arena(ACTORS, FOUNDERS, sheet(regular={1: "Wings+"}), dice=[5])
    propose(table, change("by day", "by night"))
    table.play(ANTS, "press", traits=["Spears", "Boats"])
    table.play(CROWS, "weigh_in", support="Wings")
    table.roll_first_die()
    table.refusal(BEES, "weigh_in", traits=["Wax", "Honey"])
    table.play(BEES, "weigh_in", support="Wax", invoke=["Debts"])
    table.refusal(BEES, "weigh_in", support="Honey")
    assert table.bonuses == (3, 2 + 2 + 1 + 1)


def test_a_group_with_no_segment_may_still_support_the_arena():
    table = bees_arena(ACTORS, sheet(), sheet(regular={1: "Wings+"}), dice=[5])
    propose(table, add("at sea"))
    to_the_arenas_side(table)
    table.play(CROWS, "weigh_in", support="Wings")
    assert table.bonuses == (0, 3)


def test_the_actor_adds_nothing_after_their_die():
    table = bees_arena(ACTORS, FOUNDERS, dice=[5])
    propose(table, add("at sea"))
    to_the_arenas_side(table)
    table.refusal(ANTS, "add", traits=["Spears"])
    table.refusal(ANTS, "weigh_in", support="Spears")


def test_by_default_an_opposing_holders_weaknesses_do_not_count():
    table = bees_arena(ACTORS, FOUNDERS)
    propose(table, add("at sea"))
    assert table.refusal(ANTS, "press", invoke=["Smoke"]).rule == "weaknesses"


def test_the_table_may_expose_opposing_holders_but_nobody_else():
    table = bees_arena(ACTORS, FOUNDERS, sheet(regular={1: "Lice-"}), arena_weaknesses="all")
    table.give_segments(CROWS, "Murder", ["in fog"])
    propose(table, add("at sea"))
    table.play(CROWS, "pass")
    assert table.refusal(ANTS, "press", invoke=["Lice"]).rule == "weaknesses"
    table.play(ANTS, "press", invoke=["Smoke", "Greedy"])
    assert table.bonuses == (2, 2)
    assert table.regular(BEES)[3] == "Smoke0"


@pytest.mark.parametrize("self_set_tie", ["lose", "win"])
def test_a_tie_is_a_loss_with_no_dice(self_set_tie):
    table = bees_arena(dice=[7, 5], self_set_tie=self_set_tie)
    propose(table, add("at sea"))
    table.finish()
    assert table.won is False
    assert (len(table.sentence()), table.sheet(ANTS), table.sheet(BEES)) == (2, sheet(), sheet())


def test_a_win_moves_every_segment_for_one_winning_die_and_costs_opponents_nothing():
    table = bees_arena(dice=[10, 1, 7], unopposed_die="none")
    propose(table, add("at sea"), change("by day", "by night"), add("in fog"))
    table.finish()
    assert table.sentence() == [("fight", BEES), ("by night", ANTS), ("at sea", ANTS), ("in fog", ANTS)]
    assert (table.regular(ANTS), table.sheet(BEES)) == ({7: "New+"}, sheet())


def test_a_loss_moves_nothing_and_the_actor_rolls_and_names_the_losing_dice():
    table = bees_arena(dice=[3, 4, 1, 2])
    propose(table, add("at sea"), change("by day", "by night"))
    table.play(ANTS, "press")
    table.roll()
    assert (table.waiting, table.rollers[-1]) == ([ANTS], ANTS)
    table.name(ANTS, "Shame", "Debts")
    assert table.sentence() == [("fight", BEES), ("by day", BEES)]
    assert (table.regular(ANTS), table.sheet(BEES)) == ({1: "Shame-", 2: "Debts-"}, sheet())


def test_after_a_loss_the_actor_places_their_own_free_hits():
    table = bees_arena(dice=[1, 8, 4, 4, 4])
    propose(table, add("at sea"))
    table.play(ANTS, "press")
    table.roll()
    assert table.moves(ANTS) == {"free_hit"}


def test_a_loss_locks_the_whole_institution_through_its_owners_next_turn_but_binds_nothing():
    table = bees_arena(dice=[7, 5, 9])
    table.give_institution(ANTS, "Senate")
    propose(table, add("at sea"))
    table.finish()
    table.pass_turns(BEES)
    assert table.refusal(ANTS, "propose", institution="Lobby", parts=[add("at sea")]).rule == "proposal_lost"
    assert table.refusal(ANTS, "found_arena", institution="Lobby", verb="rule").rule == "proposal_lost"
    table.pass_turns(ANTS, BEES)
    table.play(ANTS, "found_arena", institution="Lobby", verb="rule")


def locked_with_a_segment():
    table = bees_arena(dice=[6, 5])
    table.play(ANTS, "correct_segment", segment="arena fight", text="at sea", holder="Lobby")
    propose(table, add("in fog"))
    table.finish()
    return table


def test_a_locked_institutions_segments_still_count_in_a_proposal():
    table = locked_with_a_segment()
    table.play(BEES, "propose", institution="Hive", parts=[add("in swarms")])
    assert table.waiting == [ANTS]
    table.play(ANTS, "against")
    assert table.bonuses == (2, 1)


def test_a_locked_institution_still_gives_the_arena_bonus():
    table = locked_with_a_segment()
    table.pass_turns(BEES)
    table.play(ANTS, "challenge", level=1, arena="Lobby")
    assert table.bonuses == (3, 3)


def test_a_change_rests_only_the_freed_point_through_its_owners_next_turn():
    table = bees_arena(dice=[10, 1, 7])
    propose(table, change("by day", "by night"))
    table.finish()
    assert table.fields(BEES, "propose")["parts"]["maxItems"] == 1
    table.pass_turns(BEES, ANTS)
    assert table.fields(BEES, "propose")["parts"]["maxItems"] == 2


def test_an_institution_stays_bound_after_losing_every_segment():
    table = bees_arena(dice=[10, 1, 7])
    table.give_arena(ANTS, "Market", "trade")
    propose(table, change("fight", "dance"), change("by day", "by night"))
    table.finish()
    table.pass_turns(BEES, ANTS)
    assert "found_arena" not in table.moves(BEES)
    assert table.refusal(BEES, "propose", institution="Hive", parts=[add("in wax", to="trade")]).rule == "bound"
    table.play(BEES, "propose", institution="Hive", parts=[add(text, to="dance") for text in "abc"])


def test_reordering_the_sentence_keeps_the_order_of_creation_and_the_verb():
    table = bees_arena(dice=[10, 1, 7])
    ids = table.ids()
    assert f"reorder:{ids['arena fight']}" not in table.offered(ANTS)
    assert table.refusal(BEES, f"reorder:{ids['arena fight']}", [ids["by day"]]).rule == "arena"
    table.play(BEES, f"reorder:{ids['arena fight']}", [ids["by day"], ids["fight"]])
    propose(table, change("by day", "by night"))
    table.finish()
    segments = table.world["arenas"][0]["segments"]
    assert [(s["text"], s["made"], s.get("verb", False)) for s in segments] == [
        ("by night", 3, False),
        ("fight", 1, True),
    ]
    assert table.founders_bonus() == 5


# The Founder's Bonus


def test_the_founders_bonus_adds_its_value_and_falls_by_one_until_it_is_gone():
    table = bees_arena(dice=[face for bonus in (5, 4, 3, 2, 1, 0) for face in (bonus + 3, 1)])
    for bonus in (5, 4, 3, 2, 1):
        propose(table, add("at sea"))
        to_the_arenas_side(table)
        table.play(BEES, "weigh_in", founders_bonus=True)
        table.finish()
        assert (table.bonuses, table.founders_bonus()) == ((0, 2 + bonus), bonus - 1)
        table.pass_turns(BEES, ANTS, BEES)
    propose(table, add("at sea"))
    table.play(ANTS, "press")
    assert (table.bonuses, table.won, table.founders_bonus()) == ((0, 2), False, 0)


def test_the_founders_bonus_falls_even_when_the_proposal_passes():
    table = bees_arena(dice=[10, 1, 7])
    propose(table, add("at sea"))
    to_the_arenas_side(table)
    table.play(BEES, "weigh_in", founders_bonus=True)
    table.finish()
    assert (table.won, table.founders_bonus()) == (True, 4)


def test_declining_the_founders_bonus_costs_nothing():
    table = bees_arena(dice=[7, 5])
    propose(table, add("at sea"))
    table.finish()
    assert (table.bonuses, table.founders_bonus()) == ((0, 2), 5)


def test_the_founders_bonus_stacks_with_support_and_is_spent_exactly_once_a_use():
    table = bees_arena(ACTORS, FOUNDERS, dice=[10, 2])
    propose(table, add("at sea"))
    to_the_arenas_side(table)
    table.foresee(BEES, "weigh_in", founders_bonus=True)
    table.refusal(BEES, "weigh_in", founders_bonus=True, invoke=["Spears"])
    assert table.founders_bonus() == 5
    table.play(BEES, "weigh_in", founders_bonus=True, support="Wax")
    table.refusal(BEES, "weigh_in", founders_bonus=True)
    table.play(BEES, "rename", thing="Hive", name="Comb")
    table.refusal(BEES, "correct_trait", trait="Wax", rank="++")
    table.match = table.match.copy()
    table.finish()
    assert (table.bonuses, table.founders_bonus()) == ((0, 2 + 5 + 1), 4)


@pytest.mark.parametrize("stance", ["for", "pass"])
def test_a_founder_who_is_not_against_has_no_bonus(stance):
    table = bees_arena(ACTORS, FOUNDERS, dice=[5])
    propose(table, change("by day", "by night"), stance=stance)
    to_the_arenas_side(table)
    table.refusal(BEES, "weigh_in", founders_bonus=True)


def test_the_founders_bonus_is_not_for_other_holders():
    table = bees_arena(ACTORS, FOUNDERS, sheet(), dice=[5])
    table.give_segments(CROWS, "Murder", ["in fog"])
    propose(table, add("at sea"))
    table.play(CROWS, "against")
    to_the_arenas_side(table)
    table.refusal(CROWS, "weigh_in", founders_bonus=True)


def test_the_founders_bonus_is_no_defence_against_an_attack():
    table = bees_arena(dice=[5])
    table.play(ANTS, "attack", target=BEES)
    table.refusal(BEES, "defend", arena="Hive", founders_bonus=True)


@pytest.mark.parametrize(("dice", "left"), [([10, 1, 7], 0), ([5, 1], 5)])
def test_only_a_successful_change_of_the_verb_ends_the_founders_bonus(dice, left):
    table = bees_arena(dice=dice)
    propose(table, change("fight", "dance"))
    table.finish()
    assert table.founders_bonus() == left


def test_a_founder_who_changes_their_own_verb_loses_the_bonus_too():
    table = empty_table(1, dice=[10, 1, 7])
    table.give_arena(ANTS, "Guild", power=3)
    table.play(ANTS, "propose", institution="Guild", parts=[change("fight", "dance")])
    table.finish()
    assert table.founders_bonus() == 0
