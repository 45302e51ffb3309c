"""Action dice and Trouble dice: what they mean, and their exact odds."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from typing import Any

from tablewright.engine.dice import Hits, Roll
from tablewright.engine.log import Term, counted, total
from tablewright.engine.odds import Odds, OddsRoll
from tablewright.engine.questions import Form, Number, Question
from tablewright.games.to_serve_the_earth.tray import Pool, Reading

SCORES_FROM, ONE_TIME_FROM, WIDE_ONE_TIME_FROM = 5, 3, 2
_LEVELS = ("double_catastrophic", "catastrophic", "failure", "success", "stunning", "double_stunning")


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


def _action_roll(risk: int, reckless: int, buy_off: int, **given: int) -> Odds[str]:
    pool = Pool(
        Reading.LEVEL,
        [Term(given["action"] + risk, "")],
        [Term(given["trouble"] + risk - given["reduce"], "")],
        [Term(given["auto_victories"], "")],
        [Term(given["auto_problems"], "")],
        need=given["need"],
        target=ONE_TIME_FROM if given["one_time"] else SCORES_FROM,
    )
    reckless_chance(pool, reckless)
    levels = tallies(pool).map(lambda tally: result(pool, tally[0], max(0, tally[1] - buy_off)))
    return levels.map(lambda level: _LEVELS[min(3, max(-2, level)) + 2])


def _net_roll(action: int, trouble: int, risk: int, beat: int) -> Odds[str]:
    pool = Pool(Reading.NET, [Term(action + risk, "")], [Term(trouble + risk, "")])
    nets = tallies(pool).map(lambda tally: result(pool, *tally))
    return nets.map(lambda net: "gain" if net > beat else "troubled" if net < 0 else "no_gain")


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


def _attack(**given: int) -> Odds[str]:
    return fight_odds(
        (given["att_power"], given["def_power"]),
        (given["def_adaptability"], given["att_adaptability"]),
        (unit_limit(given["att_membership"]), unit_limit(given["def_membership"])),
    )


def _keys(**ranges: tuple[int, int, str]) -> dict[str, Question[Any]]:
    return {key: Number(key, least, most, default=least, hint=hint) for key, (least, most, hint) in ranges.items()}


_ACTION_KEYS = _keys(
    action=(0, 20, "Action dice, before risk"),
    trouble=(0, 20, "Trouble dice, before risk"),
    risk=(0, 9, "dice added to both pools"),
    reckless=(0, 3, "the size of a Reckless Chance"),
    auto_victories=(0, 5, "victories given outright"),
    auto_problems=(0, 5, "Problems given outright"),
    need=(1, 5, "victories required"),
    one_time=(0, 1, "1 if a One-time Part is used"),
    reduce=(0, 6, "Trouble dice that Parts remove"),
    buy_off=(0, 10, "Problems that Karma or Darma will remove"),
)
_NET_KEYS = _keys(
    action=(0, 30, "Action dice, before risk"),
    trouble=(0, 30, "Trouble dice, before risk"),
    risk=(0, 3, "dice added to both pools"),
    beat=(0, 10, "the number that net victories must exceed"),
)
_ATTACK_KEYS: dict[str, Question[Any]] = {
    f"{side}_{stat}": Number(f"{side}_{stat}", 1, 5, hint=f"the {name}'s {stat.title()}")
    for side, name in (("att", "attacker"), ("def", "defender"))
    for stat in ("power", "adaptability", "membership")
}
ODDS = {
    "action_roll": OddsRoll("An ordinary roll, read by level.", Form("", _ACTION_KEYS, _action_roll)),
    "net_roll": OddsRoll("A longer move, Growth, or a faction's Consequences.", Form("", _NET_KEYS, _net_roll)),
    "attack": OddsRoll("A whole fight between two Soldier units.", Form("", _ATTACK_KEYS, _attack)),
}
