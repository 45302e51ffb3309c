"""Action dice and Trouble dice: what they mean, and their exact odds."""

from __future__ import annotations

from fractions import Fraction
from functools import cache

from tablewright.engine.dice import Hits, Roll
from tablewright.engine.log import Term, counted, total
from tablewright.engine.odds import Odds
from tablewright.games.to_serve_the_earth.tray import Pool, Reading

SCORES_FROM, ONE_TIME_FROM, WIDE_ONE_TIME_FROM = 5, 3, 2
LEVELS = ("double_catastrophic", "catastrophic", "failure", "success", "stunning", "double_stunning")


@cache
def scoring(count: int, target: int = SCORES_FROM) -> Roll[int, int]:
    return Roll(Hits(count, 6, target, 6), int)


def action_dice(pool: Pool) -> Roll[int, int]:
    return scoring(max(0, total(pool.action)), pool.target)


def trouble_dice(pool: Pool) -> Roll[int, int]:
    return scoring(max(pool.floor, total(pool.trouble)))


def rungs(count: int) -> int:
    """One for any at all, and one more for every five."""
    return 1 + count // 5 if count else 0


def result(pool: Pool, victories: int, problems: int) -> int:
    """A level, or for the rolls that have none, a number of victories."""
    if pool.reading is Reading.LEVEL:
        return rungs(victories) * (victories >= pool.need) - rungs(problems)
    if pool.reading is Reading.NO_FAIL:
        return 1 + victories // 5
    return victories - problems * (pool.reading is Reading.NET)


def level_name(level: int) -> str:
    if level > 2:
        return f"Stunning+{level - 2}"
    if level < -2:
        return f"Catastrophe ×{-level}"
    return ("Double catastrophe", "Catastrophe", "Failure", "Success", "Stunning success")[level + 2]


def verdict(pool: Pool, victories: int, problems: int) -> str:
    value = result(pool, victories, problems)
    if pool.reading in (Reading.LEVEL, Reading.NO_FAIL):
        return level_name(value)
    net = "net " * (pool.reading is Reading.NET)
    return counted(-value, "net Problem") if value < 0 else counted(value, f"{net}victory", f"{net}victories")


def tallies(pool: Pool) -> Odds[tuple[int, int]]:
    """Victories and Problems, before anybody spends."""
    given, imposed, trouble = total(pool.victories), total(pool.problems), trouble_dice(pool).odds()
    return action_dice(pool).odds().then(lambda won: trouble.map(lambda bad: (won + given, bad + imposed)))


def reckless_chance(pool: Pool, size: int) -> None:
    pool.victories.append(Term(size, "Reckless Chance"))
    pool.problems.append(Term(2 * size, "Reckless Chance"))


def unit_limit(membership: int) -> int:
    """A unit breaks only when its Consequence is greater than Membership."""
    return membership + 1


@cache
def fight_odds(powers: tuple[int, int], troubles: tuple[int, int], limits: tuple[int, int]) -> Odds[str]:
    """A whole fight. Victories never depend on Problems, so all rounds after the first are alike and independent."""

    def harm(side: int, carrying: bool) -> Odds[int]:
        carried = scoring(powers[1 - side] * carrying).odds()
        return carried.then(lambda extra: scoring(troubles[side] + extra).odds())

    def round_of(carrying: bool) -> Odds[tuple[int, int]]:
        theirs = harm(1, carrying)
        return harm(0, carrying).then(lambda own: theirs.map(lambda other: (own, other)))

    later = round_of(True).chances
    # A round that harms nobody changes nothing, so the limit is the sum over those that do.
    harmful = 1 - later.get((0, 0), Fraction(0))
    telling = Odds({taken: chance / harmful for taken, chance in later.items() if taken != (0, 0)})

    @cache
    def from_here(own: int, other: int) -> Odds[str]:
        if own >= limits[0]:
            return Odds.certain("both_break" if other >= limits[1] else "defender_wins")
        if other >= limits[1]:
            return Odds.certain("attacker_wins")
        return telling.then(lambda taken: from_here(own + taken[0], other + taken[1]))

    return round_of(False).then(lambda taken: from_here(*taken))
