"""The rolls that `tablewright odds` can be asked about."""

from tablewright.engine.odds import Odds, OddsRoll
from tablewright.engine.questions import Form, Number
from tablewright.games.ten_million_ad.rolls import kit_roll, move_odds
from tablewright.games.ten_million_ad.vocabulary import Result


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
