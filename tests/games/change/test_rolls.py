"""The exact odds, against hand figures and a brute-force count."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import perm
from random import Random

import pytest

from tablewright import Illegal
from tablewright.games.change.odds import ODDS

FACES = range(1, 11)


def odds(roll, **given):
    return ODDS[roll].form.parse(given).chances


def fractions(**written):
    return {name: Fraction(chance) for name, chance in written.items()}


def shares(outcomes):
    counts = Counter(outcomes)
    return {name: Fraction(count, counts.total()) for name, count in counts.items()}


def dice_for(margin):
    return max(k for k in range(40) if k * (k + 3) // 2 <= margin)


def test_the_scouting_challenge():
    expected = fractions(win_plain="9/20", win_double="1/20", lose_plain="9/20", lose_double="1/20")
    assert odds("challenge", level=2, bonus=3, penalty=1) == expected


def test_the_talons_attack():
    assert odds("attack", attack_bonus=5, defense_bonus=4) == fractions(
        attacker_0="1/10",
        attacker_1="6/25",
        attacker_2="9/50",
        attacker_3="3/100",
        defender_0="17/100",
        defender_1="9/50",
        defender_2="1/10",
    )


def test_the_childrens_change():
    expected = fractions(win="3/50", lose_0="9/100", lose_1="21/100", lose_2="9/25", lose_3="1/4", lose_4="3/100")
    assert odds("arena", change=1, bonus=1, penalty=1, segments_for=1, segments_against=3) == expected


def test_an_uncountered_addition_is_certain_whatever_else_is_given():
    assert odds("arena", segments_neutral=9, penalty=99, actor_roll=1) == {"win": 1}


@pytest.mark.parametrize(
    ("roll", "given"),
    [
        ("challenge", {}),
        ("challenge", {"level": 0}),
        ("challenge", {"level": 11}),
        ("challenge", {"level": 1, "bonus": -1}),
        ("challenge", {"level": 1, "penalty": 100}),
        ("challenge", {"level": 1, "luck": 1}),
        ("challenge", {"level": 1.5}),
        ("challenge", {"level": True}),
        ("attack", {"attack_bonus": 100}),
        ("attack", {"defense_bonus": -1}),
        ("attack", {"attack_roll": 11}),
        ("attack", {"level": 1}),
        ("arena", {}),
        ("arena", {"change": 1, "bonus": 3}),
        ("arena", {"segments_for": 1, "founder": 1}),
        ("arena", {"segments_against": 1, "founder": 6}),
        ("arena", {"segments_against": 1, "change": 2}),
        ("arena", {"segments_against": 100}),
        ("arena", {"segments_against": 1, "actor_roll": 11}),
    ],
    ids=str,
)
def test_an_unknown_key_or_a_value_out_of_range_is_an_error(roll, given):
    with pytest.raises(Illegal):
        odds(roll, **given)


@pytest.mark.parametrize("level", FACES)
def test_challenge_odds_match_a_count(level):
    target, all_differ = sum(range(3, level + 3)), Fraction(perm(10, level), 10**level)
    for bonus, penalty in [(0, 0), (99, 0), (0, 99), (99, 99), (target, 1), (target, 4), (target - 3, 6)]:
        results = shares("win" if die + bonus > target + penalty else "lose" for die in FACES)
        kinds = {"plain": all_differ, "double": 1 - all_differ}
        expected = {f"{result}_{kind}": a * b for result, a in results.items() for kind, b in kinds.items() if b}
        assert odds("challenge", level=level, bonus=bonus, penalty=penalty) == expected


def test_attack_odds_match_a_count():
    for attack, defence, rolled in product([0, 1, 7, 30, 99], [0, 2, 12, 99], [0, 1, 6, 10]):
        gaps = [first + attack - second - defence for first in ([rolled] if rolled else FACES) for second in FACES]
        expected = shares(f"{'attacker' if gap > 0 else 'defender'}_{dice_for(abs(gap))}" for gap in gaps)
        assert odds("attack", attack_bonus=attack, defense_bonus=defence, attack_roll=rolled) == expected


def test_arena_odds_match_a_count():
    rng = Random(1)
    for _ in range(200):
        change, rolled = rng.randint(0, 1), rng.choice([0, rng.randint(1, 10)])
        bonus, penalty, pro, con, neutral = (rng.choice([0, 0, 1, 2, 3, 5, 8, 99]) for _ in range(5))
        pro, founder = pro or int(not con + neutral), rng.randint(0, 5) if con else 0
        lead = bonus + pro - (con + penalty + founder + change * (pro + con + neutral))
        gaps = [first + lead - second for first in ([rolled] if rolled else FACES) for second in FACES]
        expected = shares("win" if gap > 0 or not (change or con) else f"lose_{dice_for(-gap)}" for gap in gaps)
        segments = {"segments_for": pro, "segments_against": con, "segments_neutral": neutral}
        given = {"change": change, "bonus": bonus, "penalty": penalty, "founder": founder, "actor_roll": rolled}
        assert odds("arena", **given, **segments) == expected
