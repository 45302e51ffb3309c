"""The rolls that `tablewright odds` can be asked about."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tablewright.engine.odds import Odds, OddsRoll
from tablewright.engine.questions import Form, Number, Question
from tablewright.games.knights_and_rifles.battle.hits import chain
from tablewright.games.knights_and_rifles.damage.locations import TORSO, Location, by_die
from tablewright.games.knights_and_rifles.damage.wounds import Severity, severity
from tablewright.games.knights_and_rifles.state import Build
from tablewright.games.knights_and_rifles.tasks.checks import Check, Result, odds_of
from tablewright.games.knights_and_rifles.tasks.circumstances import graded

_MOST = 1000


def task(rank: int, target: int, modifier: int, overskill: int, mitigation: int, **flags: int) -> Odds[str]:
    switches = {name: bool(on) for name, on in flags.items()}
    check = Check(rank + modifier, target, hopeless=not rank, overskill=bool(overskill and not mitigation), **switches)
    return odds_of(check).map(lambda result: f"{result.grade}_{result.e}" if result.e else result.grade.value)


def persuade(
    wits: int,
    impression: int,
    caution: int,
    resolve: int,
    assess_modifier: int,
    persuade_modifier: int,
    penalty: int,
    overskill: int,
) -> Odds[str]:
    def plead(first: Result) -> Odds[str]:
        if not first.success:
            return Odds.certain("no_opening")
        second = Check(impression + persuade_modifier + first.e, resolve + penalty, overskill=bool(overskill))
        return odds_of(second).map(lambda it: f"{it.grade}_{wits + first.e + it.e}" if it.success else "refused")

    return odds_of(Check(wits + assess_modifier, caution, overskill=bool(overskill))).then(plead)


def attack(
    precision: int,
    defense: int,
    impact: int,
    armor: int,
    damage: int,
    serious_wound: int,
    attack_modifier: int,
    hit_modifier: int,
    distance: int,
    **flags: int,
) -> Odds[str]:
    far, overskill = graded("distance", distance), bool(flags["overskill"])

    def hit(location: Location, e: int) -> tuple[Check, Callable[[int], int]]:
        check = Check(impact + hit_modifier + e, armor + far // 2, overskill=overskill)
        return check, lambda own: damage + e + own + location.bonus

    def named(outcome: str | int) -> str:
        if isinstance(outcome, str):
            return outcome
        grade = severity(outcome, serious_wound, serious_wound + 4, bool(flags["overkill"]))
        return grade.value if grade is Severity.NEGLIGIBLE else f"{grade}_{outcome}"

    first = Check(precision + attack_modifier, defense + far, perfect=bool(flags["perfect"]), overskill=overskill)
    return chain(first, by_die(Build()) if flags["hit_locations"] else (TORSO,), hit).map(named)


def _roll(
    summary: str,
    make: Callable[..., Odds[str]],
    needed: dict[str, int],
    optional: dict[str, tuple[int, int]],
    flags: str,
) -> OddsRoll:
    def label(name: str) -> str:
        return name.replace("_", " ").capitalize()

    fields: dict[str, Question[Any]] = {name: Number(label(name), least, _MOST) for name, least in needed.items()}
    fields |= {name: Number(label(name), least, most, 0) for name, (least, most) in optional.items()}
    fields |= {name: Number(label(name), 0, 1, 0) for name in flags.split()}
    return OddsRoll(summary, Form("", fields, make))


_SIGNED = (-_MOST, _MOST)
ODDS = {
    "task": _roll(
        "One roll and its effect die.",
        task,
        {"rank": 0, "target": -_MOST},
        {"modifier": _SIGNED},
        "overskill perfect limit_effect mitigation upgrade downgrade",
    ),
    "persuade": _roll(
        "Assess the situation, then persuade: for how many minutes they comply.",
        persuade,
        {"wits": 1, "impression": -_MOST, "caution": -_MOST, "resolve": -_MOST},
        {"assess_modifier": _SIGNED, "persuade_modifier": _SIGNED, "penalty": (0, _MOST)},
        "overskill",
    ),
    "attack": _roll(
        "An attack, its weapon hit and the wound.",
        attack,
        {"precision": 1, "defense": -_MOST, "impact": -_MOST, "armor": -_MOST, "damage": 1, "serious_wound": -_MOST},
        {"attack_modifier": _SIGNED, "hit_modifier": _SIGNED, "distance": (0, 29_999)},
        "overskill perfect hit_locations overkill",
    ),
}
