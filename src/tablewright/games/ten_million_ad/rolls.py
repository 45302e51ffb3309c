"""Rolling the dice, and the odds of each roll."""

from collections.abc import Sequence
from functools import lru_cache
from types import ModuleType
from typing import Any

from tablewright.engine.dice import Roll, Summary
from tablewright.engine.odds import Odds, OddsRoll
from tablewright.engine.questions import Form, Number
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


def _dice_granted(rollers: int, trust: int) -> Odds[int]:
    one, count = move_odds(trust).map(lambda result: int(result is not Result.MISS)), Odds.certain(0)
    for _ in range(rollers):
        count = count.then(lambda so_far: one.map(lambda die: so_far + die))
    return count


def _move(mod: int, bonus: int, penalty: int, ep: int = 0) -> Odds[str]:
    return move_odds(mod + ep, bonus, penalty).map(str)


def _assisted(
    mod: int, bonus: int, penalty: int, allies: int, ally_trust: int, rivals: int, rival_trust: int
) -> Odds[str]:
    hindrance = _dice_granted(rivals, rival_trust)
    return _dice_granted(allies, ally_trust).then(
        lambda more: hindrance.then(lambda worse: _move(mod, bonus + more, penalty + worse))
    )


def _keys(**ranges: tuple[int, int]) -> dict[str, Number]:
    return {key: Number(key, least, most, default=0) for key, (least, most) in ranges.items()}


_MOD, _TRUST, _FLAG = (-10, 10), (-3, 3), (0, 1)
_ASSISTED = _keys(
    mod=_MOD, bonus=(0, 2), penalty=(0, 2), allies=(0, 4), ally_trust=_TRUST, rivals=(0, 2), rival_trust=_TRUST
)
ODDS = {
    "move": OddsRoll("A player move", Form("", _keys(mod=_MOD, bonus=(0, 6), penalty=(0, 4), ep=_FLAG), _move)),
    "assisted_move": OddsRoll("A move, before help and hindrance are rolled", Form("", _ASSISTED, _assisted)),
    "medkit": OddsRoll(
        "A medi-kit's risky roll",
        Form(
            "",
            {"lines": Number("lines", 1, 10), **_keys(revive=_FLAG)},
            lambda lines, revive: kit_roll(lines, bool(revive)).odds(),
        ),
    ),
}
