"""Exact chances."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from tablewright.engine.questions import Form

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


class Odds(Generic[T]):
    """The chance of each outcome. Impossible ones are left out."""

    def __init__(self, chances: Mapping[T, Fraction]) -> None:
        self.chances = {outcome: chance for outcome, chance in chances.items() if chance}

    @staticmethod
    def certain(outcome: U) -> Odds[U]:
        return Odds({outcome: Fraction(1)})

    def map(self, rename: Callable[[T], U]) -> Odds[U]:
        chances: dict[U, Fraction] = {}
        for outcome, chance in self.chances.items():
            before = chances.get(name := rename(outcome))
            chances[name] = chance if before is None else before + chance
        return Odds(chances)

    def then(self, follow: Callable[[T], Odds[U]]) -> Odds[U]:
        """Chain a roll that depends on this one's outcome."""
        chances: dict[U, Fraction] = {}
        for first, chance in self.chances.items():
            for second, given in follow(first).chances.items():
                chances[second] = chances.get(second, 0) + chance * given
        return Odds(chances)

    def chance(self, wanted: Callable[[T], bool]) -> Fraction:
        return sum((chance for outcome, chance in self.chances.items() if wanted(outcome)), Fraction(0))


class Chance(Struct):
    label: str
    chance: Fraction
    tone: Literal["good", "bad", "even"] = "even"


class Forecast(Struct):
    """What an answer would lead to. The first row of `table` is its header."""

    headline: str
    chances: Sequence[Chance] = ()
    working: Sequence[str] = ()
    table_title: str = ""
    table: Sequence[Sequence[str]] = ()


class OddsRoll(Struct):
    """A roll that `tablewright odds` can be asked about. Parsing its form gives the odds."""

    summary: str
    form: Form[Odds[str]]


def in_order(outcomes: Iterable[str]) -> list[str]:
    """Sorted so that `lost_10` comes after `lost_9`, and −2 before −1."""

    def natural(name: str) -> list[str | int]:
        return [
            int(part) if n % 2 else part for n, part in enumerate(re.split(r"((?<![a-z0-9])-?[0-9]+|[0-9]+)", name))
        ]

    return sorted(outcomes, key=natural)


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that it is not."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    if Fraction(99, 100) < chance < 1:
        return ">99%"
    return f"{round(chance * 100)}%"
