"""The arithmetic of every roll. Play and the odds both use it."""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from tablewright.engine.dice import MostAlike, Roll, Total
from tablewright.engine.log import Term
from tablewright.engine.odds import Odds

SIDES = 10
D10 = Total(1, SIDES)
HARD = 3
FOUNDERS_BONUS = 5
DOUBLE = 2


class Verdict(NamedTuple):
    actor_wins: bool
    margin: int


def difficulty(level: int) -> int:
    """3, 7, 12, 18, ..."""
    return level * (level + 5) // 2


def level_name(level: int) -> str:
    return ("Easy", "Medium", "Hard", "Impossible")[level - 1] if level <= 4 else f"level {level}"


def losing_dice(margin: int) -> int:
    """The k-th losing die needs a margin of k(k+3)/2: 2, 5, 9, 14, ..."""
    return (isqrt(9 + 8 * margin) - 3) // 2


def judge(actor: int, opposition: int, tie_wins: bool = False) -> Verdict:
    return Verdict(actor > opposition or (tie_wins and actor == opposition), abs(actor - opposition))


def self_set(bonus: int, target: int, tie_wins: bool = False) -> Roll[int, Verdict]:
    return Roll(D10, lambda die: judge(die + bonus, target, tie_wins))


def opening(bonus: int) -> Roll[int, int]:
    """The actor's roll in an attack or an Arena."""
    return Roll(D10, lambda die: die + bonus)


def reply(actor: int, bonus: int) -> Roll[int, Verdict]:
    """The defender's or the Arena's roll, against the actor's total."""
    return Roll(D10, lambda die: judge(actor, die + bonus))


@lru_cache(maxsize=1024)
def opposed_odds(actor_bonus: int, other_bonus: int, rolled: int = 0) -> Odds[Verdict]:
    first = opening(actor_bonus)
    totals = Odds.certain(first.read((rolled,))) if rolled else first.odds()
    return totals.then(lambda actor: reply(actor, other_bonus).odds())


def double_odds(dice: int) -> Odds[bool]:
    # One die more than there are faces already makes a double certain.
    return Roll(MostAlike(min(dice, SIDES + 1), SIDES), lambda alike: alike >= DOUBLE).odds()


def contested(change: bool, against: int) -> bool:
    return change or against > 0


def segment_terms(change: bool, in_favour: int, against: int, neutral: int) -> tuple[list[Term], list[Term]]:
    """What the Segments give the actor, and the Arena. In a Change, opposing Segments count twice."""
    whole = [Term(in_favour + against + neutral, "Segments in the Arena")] if change else []
    return [Term(in_favour, "Segments in favour")], [*whole, Term(against, "Segments against")]
