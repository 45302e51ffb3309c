"""Attack and defence."""

import pytest

from tests.games.change.situations import ANTS, BEES, CROWS, empty_table, sheet, table_of

RAIDERS = sheet({1: "Mighty++", 2: "Vain--"}, {1: "Spears+", 2: "Debts-"})
FARMERS = sheet({1: "Swarm++", 2: "Greedy--"}, {1: "Wax+", 2: "Smoke-"})
ONLOOKERS = sheet(regular={1: "Wings+", 2: "Beaks+", 3: "Lice-"})


def attack_with(bonus, dice, defender=None):
    names = [f"Arm {n}" for n in range(20)]
    host = sheet({n + 1: f"{names[n]}++" for n in range(10)}, {n + 1: f"{names[n + 10]}+" for n in range(10)})
    table = table_of(host, defender or sheet(), dice=dice)
    answer = {"traits": names[: min(bonus, 20)]}
    if bonus > 20:
        table.give_arena(ANTS, "Guild")
        for n in range(bonus - 21):
            table.give_segments(ANTS, f"Lodge {n}", [f"way {n}"], power=1)
        answer["arena"] = "Guild"
    table.play(ANTS, "attack", target=BEES, **answer)
    table.roll()
    table.play(BEES, "defend")
    table.roll()
    return table


def test_a_lone_group_has_nobody_to_attack():
    assert "attack" not in empty_table(1).moves(ANTS)


def test_a_group_cannot_attack_itself():
    assert empty_table(2).refusal(ANTS, "attack", target=ANTS).rule == "attack"


def test_each_side_adds_its_own_traits_and_the_others_weaknesses():
    table = table_of(RAIDERS, FARMERS, dice=[5, 6, 9])
    table.play(ANTS, "attack", target=BEES, traits=["Mighty", "Spears"], invoke=["Greedy", "Smoke"], aim="Honey!")
    table.roll()
    table.play(BEES, "defend", traits=["Wax"], invoke=["Vain", "Debts"], aim="They seal the hive.")
    table.finish()
    assert table.bonuses == (4, 3)
    assert all(map(table.said, ["9 against 9", "Honey!", "They seal the hive."]))
    assert table.regular(ANTS) == {1: "Spears0", 2: "Debts0"}


def test_only_the_defenders_weaknesses_help_the_attacker():
    table = table_of(RAIDERS, FARMERS, ONLOOKERS)
    assert table.refusal(ANTS, "attack", target=BEES, invoke=["Lice"]).rule == "weaknesses"
    assert table.refusal(ANTS, "attack", target=BEES, invoke=["Debts"]).rule == "weaknesses"


def test_the_defender_commits_only_after_seeing_the_attackers_total():
    table = table_of(RAIDERS, FARMERS, dice=[7])
    table.play(ANTS, "attack", target=BEES, traits=["Spears"])
    assert "defend" not in table.moves(BEES)
    table.refusal(BEES, "weigh_in", traits=["Wax"])
    table.refusal(BEES, "weigh_in", support="Wax")
    assert table.refusal(BEES, "weigh_in", invoke=["Debts"]).rule == "weaknesses"
    table.roll()
    assert table.waiting == [BEES]
    assert "came with 8" in table.offer(BEES, "defend").hint


def test_the_attackers_side_adds_nothing_after_its_die():
    table = table_of(RAIDERS, FARMERS, ONLOOKERS, dice=[7])
    table.play(ANTS, "attack", target=BEES)
    table.roll()
    table.play(BEES, "defend")
    assert "add" not in table.moves(ANTS)
    table.refusal(ANTS, "weigh_in", support="Spears")
    assert table.refusal(ANTS, "weigh_in", invoke=["Smoke"]).rule == "weaknesses"
    assert table.refusal(CROWS, "weigh_in", invoke=["Smoke"]).rule == "weaknesses"


def test_an_onlooker_may_support_the_attacker_but_then_not_the_defender():
    table = table_of(RAIDERS, FARMERS, ONLOOKERS, dice=[7])
    table.play(ANTS, "attack", target=BEES)
    table.play(CROWS, "weigh_in", support="Wings", invoke=["Smoke"])
    table.roll()
    table.play(BEES, "defend")
    table.refusal(CROWS, "weigh_in", support="Beaks")
    assert table.bonuses == (2, 0)


def test_an_onlooker_may_wait_for_the_attack_and_support_the_defender():
    table = table_of(RAIDERS, FARMERS, ONLOOKERS, dice=[7])
    table.play(ANTS, "attack", target=BEES)
    table.roll()
    table.play(BEES, "defend")
    table.play(CROWS, "weigh_in", support="Wings", invoke=["Debts"])
    assert table.bonuses == (0, 2)


@pytest.mark.parametrize("self_set_tie", ["lose", "win"])
def test_the_defender_wins_a_tie_and_takes_one_winning_die(self_set_tie):
    table = empty_table(2, dice=[6, 6, 7], self_set_tie=self_set_tie)
    table.play(ANTS, "attack", target=BEES)
    table.finish("Watchful")
    assert (table.sheet(ANTS), table.regular(BEES)) == (sheet(), {7: "Watchful+"})


@pytest.mark.parametrize(
    ("margin", "count"),
    [
        (1, 0),
        (2, 1),
        (4, 1),
        (5, 2),
        (8, 2),
        (9, 3),
        (13, 3),
        (14, 4),
        (19, 4),
        (20, 5),
        (26, 5),
        (27, 6),
        (34, 6),
        (35, 7),
    ],
)
def test_the_margin_sets_the_losing_dice_and_the_winner_always_takes_one(margin, count):
    die = min(10, margin + 1)
    table = attack_with(margin + 1 - die, [die, 1, 10, *range(1, count + 1)])
    assert table.rolls[2:] == [(10,), tuple(range(1, count + 1))][: 1 + bool(count)]
    table.finish()
    assert table.regular(BEES) == dict.fromkeys(range(1, count + 1), "New-")


def test_the_winner_rolls_the_losing_dice_and_names_what_they_make():
    table = empty_table(2, dice=[7, 2, 1, 3, 4])
    table.play(ANTS, "attack", target=BEES)
    table.play(BEES, "defend")
    assert table.rollers == [ANTS, BEES, ANTS, ANTS]
    assert table.waiting == [ANTS]
    table.name(ANTS, "Loot", "Hunted", "Homeless")
    assert (table.regular(ANTS), table.regular(BEES)) == ({1: "Loot+"}, {3: "Hunted-", 4: "Homeless-"})


def test_a_winning_defender_writes_on_the_attackers_sheet():
    table = empty_table(2, dice=[2, 7, 1, 3, 3])
    table.play(ANTS, "attack", target=BEES)
    table.play(BEES, "defend")
    assert table.rollers == [ANTS, BEES, BEES, BEES]
    assert table.to_name(ANTS) == {}
    table.finish("Walls", "Rash")
    assert (table.sheet(ANTS), table.regular(BEES)) == (sheet({3: "Rash--"}), {1: "Walls+"})


def test_the_winner_places_free_hits_on_the_losers_sheet():
    table = attack_with(0, [10, 1, 1, 4, 4, 4], sheet(regular={2: "Wax+"}))
    assert table.waiting == [ANTS]
    table.play(ANTS, "free_hit", 2)
    table.finish()
    assert table.sheet(BEES) == sheet({4: "New--"}, {2: "Wax0"})


def test_the_loser_decides_what_becomes_of_a_displaced_strength_even_off_turn():
    table = attack_with(0, [6, 1, 1, 4, 4], sheet({4: "Swarm++"}, {1: "Wax+", 2: "Honey0"}))
    assert table.waiting == [BEES]
    table.play(BEES, "institution", name="Old Guard", traits=["Wax", "Honey"])
    table.play(BEES, "place", 5)
    table.finish()
    assert table.institutions(BEES) == {"Old Guard": 3}
    assert table.sheet(BEES) == sheet({4: "New--"}, {1: "Wax0", 2: "Honey-", 5: "Swarm+"})
    assert table.actor == BEES


def test_the_loser_places_a_displaced_flaw_and_rolls_and_names_the_chaos():
    table = empty_table(2, dice=[6, 1, 1, 4, 4, 7, 7, 7, 7, 8, 8, 8, 8])
    table.play(BEES, "add_trait", group=BEES, name="Greedy", rank="--", column="defining", row=4)
    table.play(ANTS, "attack", target=BEES)
    table.roll()
    table.play(BEES, "defend")
    table.play(BEES, "place", 2)
    assert table.rollers[-2:] == [BEES, BEES]
    table.name(BEES, "Riots", "Grudges")
    table.name(ANTS, "Loot", "Tasty")
    assert table.sheet(BEES) == sheet({4: "Tasty--"}, {7: "Riots-"}, {2: "Greedy-", 8: "Grudges-"})
