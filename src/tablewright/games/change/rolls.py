"""The arithmetic of every roll. Play and the odds both use it."""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from tablewright.engine.dice import MostAlike, Roll, Total
from tablewright.engine.log import Term, total
from tablewright.engine.odds import Odds, OddsRoll
from tablewright.engine.questions import Form, Number
from tablewright.engine.refusals import Illegal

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


def _challenge(level: int, bonus: int, penalty: int) -> Odds[str]:
    result = self_set(bonus, difficulty(level) + penalty).odds().map(lambda v: "win" if v.actor_wins else "lose")
    return result.then(lambda name: double_odds(level).map(lambda double: f"{name}_{'double' if double else 'plain'}"))


def _attack(attack_bonus: int, defense_bonus: int, attack_roll: int) -> Odds[str]:
    odds = opposed_odds(attack_bonus, defense_bonus, attack_roll)
    return odds.map(lambda v: f"{'attacker' if v.actor_wins else 'defender'}_{losing_dice(v.margin)}")


def _arena(
    change: int,
    bonus: int,
    penalty: int,
    segments_for: int,
    segments_against: int,
    segments_neutral: int,
    founder: int,
    actor_roll: int,
) -> Odds[str]:
    if not segments_for + segments_against + segments_neutral:
        raise Illegal("An Arena has at least one Segment: give segments_for, segments_against or segments_neutral.")
    if founder and not segments_against:
        raise Illegal("A founder who uses the bonus is against, so segments_against cannot be 0.")
    if not contested(bool(change), segments_against):
        return Odds.certain("win")
    ours, theirs = segment_terms(bool(change), segments_for, segments_against, segments_neutral)
    odds = opposed_odds(bonus + total(ours), penalty + founder + total(theirs), actor_roll)
    return odds.map(lambda v: "win" if v.actor_wins else f"lose_{losing_dice(v.margin)}")


def _numbers(**ranges: tuple[int, str]) -> dict[str, Number]:
    return {name: Number(name, 0, most, default=0, hint=hint) for name, (most, hint) in ranges.items()}


_ROLLED = (SIDES, "The face already rolled, or 0")
ODDS = {
    "challenge": OddsRoll(
        "A self-set Challenge, and whether its Aftermath makes a Defining trait",
        Form(
            "challenge",
            {
                "level": Number("level", 1, 10, hint="1 Easy, 2 Medium, 3 Hard, 4 Impossible, and on"),
                **_numbers(bonus=(99, "Traits, Support and Arena"), penalty=(99, "Weaknesses and Support against")),
            },
            _challenge,
        ),
    ),
    "attack": OddsRoll(
        "An attack: who wins, and how many losing dice the loser takes",
        Form(
            "attack",
            _numbers(
                attack_bonus=(99, "All that is added to the attacker's die"),
                defense_bonus=(99, "All that is added to the defender's die"),
                attack_roll=_ROLLED,
            ),
            _attack,
        ),
    ),
    "arena": OddsRoll(
        "Adding or Changing Segments: a win, or how many losing dice",
        Form(
            "arena",
            _numbers(
                change=(1, "1 if any Segment is changed"),
                bonus=(99, "The actor's traits and Support"),
                penalty=(99, "The actor's weaknesses, and Support for the Arena"),
                segments_for=(99, "Segments of the actor and of those in favour"),
                segments_against=(99, "Segments of those against"),
                segments_neutral=(99, "Segments of those who take no side"),
                founder=(FOUNDERS_BONUS, "The Founder's Bonus, if used"),
                actor_roll=_ROLLED,
            ),
            _arena,
        ),
    ),
}
