"""The odds shown while choosing, and that play keeps to them."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt

import pytest

from tests.games.change.situations import ANTS, BEES, add, chance_to_win, chances, change, empty_table, sheet, table_of

SCOUTS = sheet({1: "Mighty++", 2: "Vain--"}, {1: "Spears+", 2: "Boats0", 3: "Debts-"}, {3: "Barter0"})
FARMERS = sheet(regular={1: "Wax+", 2: "Smoke-"})


def dice_in_words(count):
    return f"{count} losing {'die' if count == 1 else 'dice'}"


@pytest.mark.parametrize(
    ("answer", "tenths"),
    [
        ({}, 3),
        ({"traits": ["Mighty"]}, 4),
        ({"traits": ["Mighty", "Spears", "Boats"]}, 6),
        ({"traits": ["Mighty", "Spears", "Boats"], "invoke": ["Debts"]}, 5),
    ],
)
def test_the_odds_move_as_traits_are_ticked_and_nothing_is_spent(answer, tenths):
    table = table_of(SCOUTS)
    before = table.world
    forecast = table.foresee(ANTS, "challenge", level=2, **answer)
    assert forecast.headline == f"{tenths}0% to win"
    assert chance_to_win(forecast) == Fraction(tenths, 10)
    assert table.world == before


def test_the_forecast_gives_the_chance_of_a_new_defining_trait():
    shown = chances(empty_table(1).foresee(ANTS, "challenge", level=2))
    assert list(shown.values()) == [Fraction(n, 100) for n in (3, 27, 63, 7)]


def test_the_forecast_follows_the_tie_option():
    assert chance_to_win(empty_table(1, self_set_tie="win").foresee(ANTS, "challenge", level=2)) == Fraction(4, 10)


def test_the_forecast_of_a_purge_counts_the_arena():
    table = table_of(SCOUTS)
    table.give_arena(ANTS, "Guild")
    forecast = table.foresee(ANTS, "purge", target="Vain", traits=["Mighty", "Spears", "Boats"], arena="Guild")
    assert chance_to_win(forecast) == Fraction(2, 10)


def test_the_working_names_every_modifier():
    forecast = table_of(SCOUTS).foresee(ANTS, "challenge", level=2, traits=["Spears"], invoke=["Vain"])
    assert forecast.working == ["Ants: d10 + 1 Spears", "The difficulty: 7 Medium + 1 Vain"]


@pytest.mark.parametrize(("answer", "headline"), [({"support": "Wax"}, 50), ({"support": "Wax", "oppose": True}, 30)])
def test_a_supporter_sees_the_actors_odds(answer, headline):
    table = table_of(SCOUTS, FARMERS)
    table.play(ANTS, "challenge", level=2, traits=["Spears"])
    assert table.foresee(BEES, "weigh_in", **answer).headline == f"{headline}% for Ants"


def test_the_defender_sees_the_odds_against_the_total_already_rolled():
    table = table_of(SCOUTS, FARMERS, dice=[7])
    table.play(ANTS, "attack", target=BEES, traits=["Spears"])
    table.roll()
    assert chances(table.foresee(BEES, "defend", traits=["Wax"], invoke=["Debts"])) == {
        "Win, dealing 1 losing die": Fraction(3, 10),
        "Win": Fraction(2, 10),
        "Lose": Fraction(1, 10),
        "Lose, taking 1 losing die": Fraction(3, 10),
        "Lose, taking 2 losing dice": Fraction(1, 10),
    }


def test_a_founder_sees_what_the_bonus_would_do():
    table = empty_table(2, dice=[9])
    table.give_arena(BEES, "Hive")
    table.give_institution(ANTS, "Lobby")
    table.play(ANTS, "propose", institution="Lobby", parts=[add("at sea")])
    table.play(BEES, "against")
    table.play(ANTS, "press")
    assert table.foresee(BEES, "weigh_in", founders_bonus=True).headline == "20% for Ants"


def test_the_row_preview_says_what_each_die_would_do():
    rows = table_of(SCOUTS).foresee(ANTS, "challenge", level=1).table
    assert len(rows) == 11
    assert rows[1:5] == [
        ["1", "Spears gives way to a new +", "Spears falls to 0"],
        ["2", "Boats rises to +", "Boats falls to −"],
        ["3", "Debts rises to 0", "Barter returns at 0 for Debts"],
        ["4", "A new + trait", "A new − trait"],
    ]


def test_the_row_preview_allows_for_the_traits_ticked():
    rows = table_of(SCOUTS).foresee(ANTS, "challenge", level=1, traits=["Spears", "Boats"], invoke=["Debts"]).table
    assert rows[1:4] == [
        ["1", "Spears rises to +", "Spears falls to −"],
        ["2", "Boats rises to 0", "Boats gives way to a new 0"],
        ["3", "Debts rises to +", "Debts falls to −; Barter rises"],
    ]


def test_every_pair_of_dice_in_an_attack_adds_up_to_the_odds_shown():
    outcomes = Counter()
    for first, second in product(range(1, 11), repeat=2):
        table = table_of(sheet({1: "Mighty++"}), sheet(), dice=[first, second, 1, 2, 3, 4])
        shown = chances(table.foresee(ANTS, "attack", target=BEES, traits=["Mighty"]))
        table.play(ANTS, "attack", target=BEES, traits=["Mighty"])
        table.roll()
        table.play(BEES, "defend")
        dice = sum(map(len, table.rolls[3:]))
        result, verb = ("Win", "dealing") if table.won else ("Lose", "taking")
        outcomes[f"{result}, {verb} {dice_in_words(dice)}" if dice else result] += Fraction(1, 100)
    assert outcomes == shown


def test_every_pair_of_dice_in_a_change_adds_up_to_the_odds_shown():
    outcomes = Counter()
    for first, second in product(range(1, 11), repeat=2):
        table = empty_table(1, dice=[first, second, 1, 2, 3])
        table.give_arena(ANTS, "Guild", power=3)
        table.play(ANTS, "propose", institution="Guild", parts=[change("fight", "dance")])
        shown = chances(table.foresee(ANTS, "press"))
        table.play(ANTS, "press")
        dice = sum(map(len, table.rolls[2:]))
        outcomes["Win" if table.won else f"Lose, taking {dice_in_words(dice)}" if dice else "Lose"] += Fraction(1, 100)
    assert outcomes == shown
    assert shown["Win"] == Fraction(45, 100)


def test_seeded_challenges_come_out_as_often_as_the_odds_say():
    games, outcomes = 1500, Counter()
    shown = empty_table(1).foresee(ANTS, "challenge", level=2).chances
    for seed in range(1, games + 1):
        table = empty_table(1, seed=seed)
        table.match.play(ANTS, "challenge", {"level": 2})
        outcomes[table.won, bool(table.defining(ANTS))] += 1
    for outcome, row in zip([(True, True), (True, False), (False, False), (False, True)], shown, strict=True):
        assert abs(outcomes[outcome] - games * row.chance) < 4 * sqrt(games * row.chance * (1 - row.chance))


def test_a_purge_previews_chaos_and_an_attack_the_rivals_rows():
    table = table_of(sheet({1: "Vain--"}, {1: "Spears+"}, {1: "Clubs0", 2: "Rafts-"}), sheet(regular={1: "Walls0"}))
    assert table.foresee(ANTS, "purge", target="Vain").table[:3] == [
        ["Die", "Chaos, Regular", "Chaos, Peripheral"],
        ["1", "Spears falls to 0; Clubs rises", "Clubs falls to −"],
        ["2", "A new − trait", "Rafts is lost to a new −"],
    ]
    assert table.foresee(ANTS, "attack", target=BEES).table[1][-1] == "Walls falls to −"
