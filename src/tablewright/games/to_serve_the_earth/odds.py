"""The rolls that `tablewright odds` can be asked about."""

from __future__ import annotations

from typing import Any

from tablewright.engine.log import Term
from tablewright.engine.odds import Odds, OddsRoll
from tablewright.engine.questions import Form, Number, Question
from tablewright.games.to_serve_the_earth.rolls import (
    LEVELS,
    ONE_TIME_FROM,
    SCORES_FROM,
    fight_odds,
    reckless_chance,
    result,
    tallies,
    unit_limit,
)
from tablewright.games.to_serve_the_earth.tray import Pool, Reading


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
    return levels.map(lambda level: LEVELS[min(3, max(-2, level)) + 2])


def _net_roll(action: int, trouble: int, risk: int, beat: int) -> Odds[str]:
    pool = Pool(Reading.NET, [Term(action + risk, "")], [Term(trouble + risk, "")])
    nets = tallies(pool).map(lambda tally: result(pool, *tally))
    return nets.map(lambda net: "gain" if net > beat else "troubled" if net < 0 else "no_gain")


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
