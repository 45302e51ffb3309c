"""Rolling the dice. Play and the odds both use it."""

from collections.abc import Sequence
from functools import lru_cache
from types import ModuleType
from typing import Any

from tablewright.engine.dice import Roll, Summary
from tablewright.engine.odds import Odds
from tablewright.games.ten_million_ad.state import clamp
from tablewright.games.ten_million_ad.vocabulary import Result

CAP = 5
SECOND_LINE = {Result.MISS: "clean", Result.WEAK: "bleeding", Result.STRONG: "unconscious"}
REVIVAL = {Result.MISS: "revived_bleeding", Result.WEAK: "revived_unconscious", Result.STRONG: "permanently_dead"}


def kept(faces: Sequence[int], penalty: int) -> list[int]:
    """The places of the two dice that count."""
    return sorted(range(len(faces)), key=lambda place: -faces[place])[penalty : penalty + 2]


class BestTwo(Summary[int], frozen=True):
    """The best two dice, once each penalty die has taken away the highest."""

    penalty: int

    def of(self, faces: tuple[int, ...]) -> int:
        return sum(sorted(faces, reverse=True)[self.penalty : self.penalty + 2])

    def die(self, icepool: ModuleType) -> Any:
        return icepool.d(self.sides).highest(self.count, keep=2, drop=self.penalty)


def result_of(total: int) -> Result:
    return Result.STRONG if total >= 10 else Result.WEAK if total >= 7 else Result.MISS


@lru_cache(maxsize=512)
def move_roll(modifier: int, bonus: int = 0, penalty: int = 0) -> Roll[int, Result]:
    return Roll(BestTwo(2 + bonus + penalty, 6, penalty), lambda dice: result_of(dice + clamp(modifier, CAP)))


@lru_cache(maxsize=2048)
def move_odds(modifier: int, bonus: int = 0, penalty: int = 0) -> Odds[Result]:
    return move_roll(modifier, bonus, penalty).odds()


def kit_roll(lines: int, revive: bool) -> Roll[int, str]:
    """High is bad."""
    plain = move_roll(lines)
    return Roll(plain.summary, lambda dice: (REVIVAL if revive else SECOND_LINE)[plain.outcome(dice)])
