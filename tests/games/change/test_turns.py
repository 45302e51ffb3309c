"""Whose turn it is."""

from tests.games.change.situations import ANTS, BEES, CROWS, empty_table, sheet, table_of


def test_turns_go_round_and_only_the_actor_may_act():
    table = empty_table(3)
    for seat in (ANTS, BEES, CROWS, ANTS):
        assert table.waiting == [seat]
        assert [other for other in table.match.seats if table.moves(other)] == [seat]
        table.pass_turns(seat)
    table.refusal(ANTS, "challenge", level=1)
    assert not table.match.over


def test_a_turn_offers_five_kinds_of_action_and_institutions_and_a_pass():
    table = table_of(sheet({1: "Vain--"}, {1: "Spears+", 2: "Boats+", 3: "Maps+"}), sheet())
    table.give_arena(BEES, "Hive")
    table.give_institution(ANTS, "Lobby")
    assert table.moves(ANTS) == {"challenge", "attack", "purge", "found_arena", "propose", "institution", "pass"}


def test_a_turn_holds_one_action():
    table = empty_table(2, dice=[9, 9])
    table.play(ANTS, "challenge", level=1)
    table.refusal(ANTS, "attack", target=BEES)
    table.finish()
    table.refusal(ANTS, "challenge", level=1)


def test_the_table_may_pick_a_new_turn_order():
    table = empty_table(3)
    table.refusal(ANTS, "turn_order", order=[CROWS, BEES])
    table.play(ANTS, "turn_order", order=[CROWS, BEES, ANTS])
    table.pass_turns(CROWS, BEES, ANTS, CROWS)


def test_a_new_order_that_starts_with_the_actor_goes_on_with_the_same_turn():
    table = empty_table(3)
    table.play(ANTS, "turn_order", order=[ANTS, CROWS, BEES])
    assert table.world["turn"] == 1
    table.pass_turns(ANTS, CROWS, BEES)


def test_a_new_order_agreed_in_mid_challenge_goes_on_from_the_actor():
    table = empty_table(3, dice=[9, 9])
    table.play(ANTS, "challenge", level=1)
    table.play(BEES, "turn_order", order=[BEES, ANTS, CROWS])
    table.finish()
    table.pass_turns(CROWS, BEES, ANTS)


def test_a_turn_cut_short_by_a_new_order_recharges_nothing():
    table = table_of(sheet({1: "Mighty++"}), sheet(), dice=[9, 9])
    table.play(ANTS, "challenge", level=1, traits=["Mighty"])
    table.finish()
    table.pass_turns(BEES)
    table.play(ANTS, "turn_order", order=[BEES, ANTS])
    table.pass_turns(BEES)
    assert table.refusal(ANTS, "challenge", level=1, traits=["Mighty"]).rule == "recharge"
