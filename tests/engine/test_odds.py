from fractions import Fraction

import pytest

from tablewright.engine.odds import Odds, percent
from tests.heist import heist

COIN = Odds({"heads": Fraction(1, 2), "tails": Fraction(1, 2), "edge": Fraction(0)})


def test_impossible_outcomes_are_left_out():
    assert list(COIN.chances) == ["heads", "tails"]
    assert COIN.chance(lambda side: side == "edge") == 0


def test_outcomes_with_one_name_add_up():
    assert COIN.map(len).chances == {5: 1}


def test_a_second_roll_may_depend_on_the_first():
    retried = COIN.then(lambda side: COIN if side == "tails" else Odds.certain(side))
    assert retried.chances == {"heads": Fraction(3, 4), "tails": Fraction(1, 4)}


def test_a_forecast_averages_over_a_hidden_roll():
    # 2d6 make 5, 6, 7, 8, 9 and 10 or more in 30, 26, 21, 15, 10 and 6 ways: 108 of 216.
    sneak, crack = heist().moves("bo")
    assert crack.foresee(None).chances[0].chance == Fraction(1, 2)
    assert sneak.foresee([[0, 1]]) is None


@pytest.mark.parametrize(
    ("chance", "text"),
    [("0", "0%"), ("1/1000", "<1%"), ("1/100", "1%"), ("2/3", "67%"), ("99/100", "99%"), ("999/1000", ">99%")],
)
def test_a_percentage_never_rounds_to_a_certainty(chance, text):
    assert percent(Fraction(chance)) == text
