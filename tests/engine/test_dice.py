from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tablewright.engine.dice import Faces, Hits, MostAlike, Roll, Throw, Total, draw, roll, throw
from tests.engine.scripts import running, texts
from tests.heist import heist

BY_HAND = {
    Total: sum,
    (lambda count, sides: Hits(count, sides, 2, 3)): lambda faces: faces.count(2) + faces.count(3),
    MostAlike: lambda faces: max(map(faces.count, faces), default=0),
    Faces: tuple,
}


@pytest.mark.parametrize(("count", "sides"), [(0, 6), (1, 6), (2, 10), (3, 1), (4, 4)])
@pytest.mark.parametrize("summary", BY_HAND, ids=["total", "hits", "most alike", "faces"])
def test_odds_and_reading_agree_with_counting_every_throw(summary, count, sides):
    dice, throws = Roll(summary(count, sides), lambda value: value), list(product(range(1, sides + 1), repeat=count))
    expected = list(map(BY_HAND[summary], throws))
    assert list(map(dice.read, throws)) == expected
    assert dice.odds().chances == {value: Fraction(ways, len(throws)) for value, ways in Counter(expected).items()}


def test_the_outcome_function_gives_both_the_result_and_the_odds():
    move = Roll(Total(2, 6), lambda total: "hit" if total >= 10 else "mixed" if total >= 7 else "miss")
    assert move.read((4, 5)) == "mixed"
    assert move.odds().chances == {"hit": Fraction(6, 36), "mixed": Fraction(15, 36), "miss": Fraction(15, 36)}


def test_a_large_pool_is_not_enumerated():
    assert Roll(Hits(60, 6, 6, 6), bool).odds().chances[False] == Fraction(5, 6) ** 60


def test_rolls_are_logged_for_their_readers_and_draws_for_nobody():
    results = []

    async def action(bank):
        results.append(await roll("bo", "Open", Roll(Total(2, 6), str)))
        results.append(await throw(Throw("ada", "Hidden", (4, 20), to=("ada",))))
        results.append(await roll("bo", "No dice", Roll(Total(0, 6), str)))
        results.append(await draw(52))

    step = heist(2, 5, 4, 17, 52, game=running(action)).play("bo", "go")
    assert results == [("7", (2, 5)), (4, 17), ("0", ()), 51]
    assert texts(step) == texts(step, "bo") == ["Open: 2, 5"]
    assert texts(step, "ada") == ["Open: 2, 5", "Hidden: 4, 17"]
