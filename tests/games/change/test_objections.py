"""Putting a trait or an Arena to a vote."""

import pytest

from tests.games.change.situations import ANTS, BEES, CROWS, DEER, add, sheet, table_of

ACTORS = sheet({1: "Mighty++", 2: "Vain--"}, {1: "Spears+", 2: "Boats0", 3: "Debts-"})


def objected(groups, claim="Spears", **rest):
    table = table_of(ACTORS, *[sheet()] * (groups - 1), **rest)
    table.play(ANTS, "challenge", level=1, traits=["Mighty", "Spears"])
    table.play(BEES, "object", claim=claim, reason="Against a flood?")
    return table


def vote(table, votes):
    for seat, answer in votes.items():
        table.play(seat, *(("vote", answer) if answer else ("pass",)))


def test_everybody_but_the_objector_votes_in_secret():
    table = objected(3)
    assert table.waiting == [ANTS, CROWS]
    assert table.said("Against a flood?")
    before = table.world
    assert table.play(ANTS, "vote", "fits").entries == []
    assert table.world == before
    table.refusal(ANTS, "vote", "does_not_fit")
    table.refusal(BEES, "vote", "does_not_fit")


@pytest.mark.parametrize(
    ("votes", "stands"),
    [
        ({ANTS: "fits"}, True),
        ({ANTS: "does_not_fit"}, False),
        ({ANTS: None}, False),
        ({ANTS: "fits", CROWS: "does_not_fit"}, False),
        ({ANTS: "fits", CROWS: None}, True),
        ({ANTS: "fits", CROWS: "fits", DEER: "does_not_fit"}, True),
    ],
)
def test_a_majority_with_the_objector_strikes_a_trait_and_a_tie_lets_it_stand(votes, stands):
    table = objected(len(votes) + 1)
    vote(table, votes)
    assert table.bonuses == (1 + stands, 3)
    assert table.regular(ANTS)[1] == ("Spears0" if stands else "Spears+")


def test_a_struck_trait_cannot_be_tried_again_but_another_can():
    table = objected(2)
    vote(table, {ANTS: "does_not_fit"})
    assert ANTS in table.waiting
    assert table.refusal(ANTS, "add", traits=["Spears"]).rule == "once"
    table.play(ANTS, "add", traits=["Boats"])
    assert table.bonuses == (2, 3)


def test_a_struck_defining_trait_need_not_recharge():
    table = objected(2, "Mighty", dice=[9, 9])
    vote(table, {ANTS: "does_not_fit"})
    table.finish()
    table.pass_turns(BEES)
    table.play(ANTS, "challenge", level=1, traits=["Mighty"])


def test_a_trait_is_voted_on_only_once():
    table = objected(2)
    vote(table, {ANTS: "fits"})
    table.refusal(BEES, "object", claim="Spears")


def test_nobody_objects_to_their_own_claim():
    table = table_of(ACTORS, sheet())
    table.play(ANTS, "challenge", level=1, traits=["Spears"])
    assert "object" not in table.moves(ANTS)


def test_a_struck_weakness_goes_back_to_poor():
    table = table_of(ACTORS, sheet())
    table.play(ANTS, "challenge", level=1)
    table.play(BEES, "weigh_in", invoke=["Debts"])
    table.play(ANTS, "object", claim="Debts")
    vote(table, {BEES: None})
    assert (table.bonuses, table.regular(ANTS)[3]) == ((0, 3), "Debts-")


def test_struck_support_is_refunded_and_may_be_given_with_another_trait():
    table = table_of(ACTORS, sheet(regular={1: "Wax+", 2: "Honey+"}))
    table.play(ANTS, "challenge", level=1)
    table.play(BEES, "weigh_in", support="Wax", oppose=True)
    table.play(ANTS, "object", claim="Wax")
    vote(table, {BEES: None})
    table.play(BEES, "weigh_in", support="Honey", oppose=True)
    assert (table.bonuses, table.regular(BEES)) == ((0, 4), {1: "Wax+", 2: "Honey0"})


def test_the_table_judges_whether_an_arena_fits():
    table = table_of(ACTORS, sheet())
    table.give_arena(ANTS, "Guild")
    table.play(ANTS, "challenge", level=1, arena="Guild")
    table.play(BEES, "object", claim="Guild")
    vote(table, {ANTS: None})
    assert table.bonuses == (0, 3)
    table.refusal(ANTS, "add", arena="Guild")


def test_it_is_too_late_to_object_once_that_sides_die_is_rolled():
    table = table_of(ACTORS, sheet(), dice=[5])
    table.play(ANTS, "attack", target=BEES, traits=["Spears"])
    table.roll()
    table.play(BEES, "defend")
    table.refusal(BEES, "object", claim="Spears")


def test_segments_and_the_founders_bonus_are_not_matters_of_opinion():
    table = table_of(ACTORS, sheet(), dice=[5])
    table.give_arena(BEES, "Hive")
    table.give_institution(ANTS, "Lobby")
    table.play(ANTS, "propose", institution="Lobby", parts=[add("at sea")])
    table.play(BEES, "against")
    table.play(ANTS, "press")
    table.play(BEES, "weigh_in", founders_bonus=True)
    assert table.moves(ANTS) == {"weigh_in", "pass"}


def test_an_arena_that_was_struck_out_cannot_be_claimed_through_another_institution():
    table = table_of(ACTORS, sheet())
    table.give_arena(ANTS, "Guild")
    table.give_segments(ANTS, "Lodge", ["by day"])
    table.play(ANTS, "challenge", level=1, arena="Guild")
    table.play(BEES, "object", claim="Guild")
    vote(table, {ANTS: None})
    table.refusal(ANTS, "add", arena="Lodge")


def test_a_defender_who_has_passed_is_asked_again_when_somebody_supports_the_attack():
    table = table_of(ACTORS, sheet(), sheet(regular={1: "Ropes+"}))
    table.play(ANTS, "attack", target=BEES, traits=["Spears"])
    table.play(BEES, "pass")
    table.play(CROWS, "weigh_in", support="Ropes")
    assert table.waiting == [ANTS, BEES]
