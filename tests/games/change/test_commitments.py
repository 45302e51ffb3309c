"""Support, the Arena bonus, and who may add what before a die."""

import pytest

from tests.games.change.situations import ANTS, BEES, CROWS, add, change, empty_table, sheet, table_of

FLAWED = sheet({1: "Vain--"}, {1: "Debts-", 2: "Rats-", 3: "Spears+"})
HELPER = sheet({1: "Swarm++"}, {1: "Wax+", 2: "Honey0", 3: "Smoke-"}, {1: "Hives+"})


@pytest.mark.parametrize(("trait", "row", "after"), [("Wax", 1, "Wax0"), ("Honey", 2, "Honey-")])
def test_support_is_worth_one_at_the_usual_cost(trait, row, after):
    table = table_of(FLAWED, HELPER)
    table.play(ANTS, "challenge", level=1)
    table.play(BEES, "weigh_in", support=trait)
    assert table.bonuses == (1, 3)
    assert table.regular(BEES)[row] == after


@pytest.mark.parametrize(
    ("action", "answer", "target"), [("challenge", {"level": 1}, 3), ("purge", {"target": "Vain"}, 12)]
)
def test_support_may_oppose_a_self_set_challenge_or_a_purge(action, answer, target):
    table = table_of(FLAWED, HELPER)
    table.play(ANTS, action, **answer)
    table.play(BEES, "weigh_in", support="Swarm", oppose=True)
    assert table.bonuses == (0, target + 1)


def test_a_supporter_gives_one_trait_only():
    table = table_of(FLAWED, HELPER)
    table.play(ANTS, "challenge", level=1)
    table.refusal(BEES, "weigh_in", traits=["Wax", "Honey"])
    assert table.refusal(BEES, "weigh_in", support=["Wax", "Honey"]).rule == "support"
    table.play(BEES, "weigh_in", support="Wax")
    table.refusal(BEES, "weigh_in", support="Honey")
    table.refusal(BEES, "weigh_in", support="Honey", oppose=True)


@pytest.mark.parametrize(("trait", "rule"), [("Smoke", "traits"), ("Hives", "peripheral"), ("Spears", "traits")])
def test_support_is_a_usable_trait_of_ones_own(trait, rule):
    table = table_of(FLAWED, HELPER)
    table.play(ANTS, "challenge", level=1)
    assert table.refusal(BEES, "weigh_in", support=trait).rule == rule


def test_a_supporter_gets_no_aftermath():
    table = table_of(sheet(), HELPER, dice=[9, 1])
    table.play(ANTS, "challenge", level=1)
    table.play(BEES, "weigh_in", support="Swarm")
    table.finish()
    assert table.sheet(BEES) == HELPER


def test_invoking_has_no_limit_and_does_not_use_up_support():
    table = table_of(FLAWED, HELPER)
    table.play(ANTS, "challenge", level=1)
    table.play(BEES, "weigh_in", invoke=["Vain", "Debts"])
    table.play(BEES, "weigh_in", support="Wax", oppose=True)
    table.play(BEES, "weigh_in", invoke=["Rats"])
    assert table.bonuses == (0, 3 + 4)


def test_a_supporters_weaknesses_cannot_be_invoked():
    table = table_of(FLAWED, HELPER)
    table.play(ANTS, "challenge", level=1)
    table.play(BEES, "weigh_in", support="Wax", oppose=True)
    assert table.refusal(ANTS, "add", invoke=["Smoke"]).rule == "weaknesses"


def test_weighing_in_with_nothing_is_refused():
    table = table_of(FLAWED, HELPER)
    table.play(ANTS, "challenge", level=1)
    assert table.refusal(BEES, "weigh_in", how="Just watching.").rule == "timing"


def test_the_die_waits_for_everybody_who_could_weigh_in():
    table = table_of(FLAWED, sheet(), sheet(), dice=[9, 9])
    table.play(ANTS, "challenge", level=1)
    assert table.waiting == [BEES, CROWS]
    table.play(CROWS, "pass")
    assert table.rolls == []
    table.play(BEES, "pass")
    assert table.rolls == [(9,), (9,)]


def test_nobody_is_asked_who_could_do_nothing():
    table = empty_table(3, dice=[9, 9])
    table.play(ANTS, "challenge", level=1)
    assert table.rolls == [(9,), (9,)]


def test_the_actor_may_answer_an_invocation_and_the_table_may_answer_that():
    table = table_of(FLAWED, sheet())
    table.play(ANTS, "challenge", level=1)
    table.play(BEES, "weigh_in", invoke=["Debts"])
    assert table.waiting == [ANTS]
    table.play(ANTS, "add", traits=["Spears"])
    assert table.waiting == [BEES]
    assert table.bonuses == (1, 4)


def test_the_aim_and_how_traits_apply_go_into_the_chronicle():
    table = table_of(FLAWED, HELPER)
    table.play(ANTS, "challenge", level=1, aim="Ford the river.", traits=["Spears"], how="They sound the depth.")
    table.play(BEES, "weigh_in", support="Wax", how="It seals the rafts.")
    assert all(map(table.said, ["Ford the river.", "They sound the depth.", "It seals the rafts."]))


def shared_arena(*sheets, **rest):
    """Ants hold one Segment of four, and Bees the others."""
    table = table_of(*sheets, **rest)
    table.give_arena(ANTS, "Guild")
    table.give_segments(BEES, "Hive", ["by day", "in swarms", "for honey"])
    return table


@pytest.mark.parametrize(("action", "answer"), [("challenge", {"level": 3}), ("purge", {"target": "Vain"})])
def test_the_arena_bonus_counts_every_segment_and_costs_nothing(action, answer):
    table = shared_arena(FLAWED, sheet())
    arenas = table.world["arenas"]
    table.play(ANTS, action, arena="Guild", **answer)
    assert table.bonuses == (4, 12)
    assert (table.sheet(ANTS), table.world["arenas"]) == (FLAWED, arenas)


def test_the_arena_bonus_can_be_claimed_turn_after_turn():
    table = shared_arena(sheet(), sheet(), dice=[1, 1])
    table.play(ANTS, "challenge", level=1, arena="Guild")
    table.finish()
    table.pass_turns(BEES)
    table.play(ANTS, "challenge", level=1, arena="Guild")
    assert table.bonuses == (4, 3)


def test_both_sides_of_an_attack_may_claim_the_same_arena():
    table = shared_arena(sheet(), sheet(), dice=[5])
    table.play(ANTS, "attack", target=BEES, arena="Guild")
    table.roll()
    table.play(BEES, "defend", arena="Hive")
    assert table.bonuses == (4, 4)


def test_only_one_arena_counts_in_a_challenge():
    table = shared_arena(FLAWED, sheet())
    table.give_arena(ANTS, "Market", "trade")
    table.play(ANTS, "challenge", level=1, arena="Market")
    table.refusal(ANTS, "add", arena="Guild")
    assert table.bonuses == (1, 3)


def test_the_arena_bonus_needs_an_attached_institution_of_ones_own():
    table = shared_arena(sheet(), sheet(), sheet())
    table.give_institution(ANTS, "Idlers")
    table.give_institution(CROWS, "Murder")
    assert table.refusal(ANTS, "challenge", level=1, arena="Idlers").rule == "arena_bonus"
    assert table.refusal(ANTS, "challenge", level=1, arena="Hive").rule == "arena_bonus"
    table.pass_turns(ANTS, BEES)
    table.refusal(CROWS, "challenge", level=1, arena="Murder")


def test_a_group_that_has_lost_its_last_segment_has_no_arena_bonus():
    table = shared_arena(sheet(), sheet(), dice=[10, 1, 1])
    table.give_institution(BEES, "Drones")
    table.pass_turns(ANTS)
    table.play(BEES, "propose", institution="Drones", parts=[change("fight", "dance")])
    table.play(ANTS, "pass")
    table.finish()
    table.refusal(ANTS, "challenge", level=1, arena="Guild")


def test_a_supporter_gets_no_arena_bonus():
    table = shared_arena(sheet(), HELPER)
    table.play(ANTS, "challenge", level=1)
    table.refusal(BEES, "weigh_in", support="Wax", arena="Hive")


def test_there_is_no_arena_bonus_in_a_proposal():
    table = shared_arena(sheet(), sheet())
    table.give_institution(ANTS, "Lobby")
    table.play(ANTS, "propose", institution="Lobby", parts=[add("at dusk")])
    table.play(BEES, "against")
    table.refusal(ANTS, "press", arena="Guild")


@pytest.mark.parametrize(("draws", "hindrance"), [([1, 2, 3], 1), ([1, 1, 1], 3), ([2, 3, 2], 0)])
def test_fate_invokes_each_weakness_one_time_in_three(draws, hindrance):
    table = table_of(FLAWED, dice=[*draws, 9, 9])
    table.play(ANTS, "fate", True)
    table.play(ANTS, "challenge", level=1)
    assert table.bonuses == (0, 3 + hindrance)
    if hindrance:
        assert table.rolls == [], "the actor may answer what fate has invoked"
        table.play(ANTS, "pass")
    assert table.rolls == [(9,), (9,)]


def test_fate_charges_the_usual_price_and_can_be_switched_off():
    table = table_of(sheet(regular={1: "Debts-", 2: "Rats-"}), dice=[1, 2, 9, 9, 9, 8])
    table.play(ANTS, "fate", True)
    table.play(ANTS, "challenge", level=1)
    table.finish()
    assert table.regular(ANTS) == {1: "Debts0", 2: "Rats-", 9: "New+"}
    table.play(ANTS, "fate", False)
    table.play(ANTS, "challenge", level=1)
    assert table.bonuses == (0, 3)


def test_fate_works_against_a_defender_before_the_attackers_die():
    table = table_of(sheet(), sheet(regular={1: "Smoke-"}), dice=[1, 5])
    table.play(BEES, "fate", True)
    table.play(ANTS, "attack", target=BEES)
    assert table.bonuses == (1, 0)
