"""The two-dice test, opposed rolls and Armour Rolls. Play and odds both read the dice through these functions."""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache, partial
from typing import NamedTuple

from tablewright.engine.dice import Faces, Hits, Roll
from tablewright.engine.odds import Odds

SIDES = 10
FEAT_FACE = 1


class Result(StrEnum):
    BLUNDER = "blunder"
    FAIL = "fail"
    PASS = "pass"
    NAILED_IT = "nailed_it"
    FEAT = "feat"

    @property
    def level(self) -> int:
        """0 for anything but a success."""
        return _LEVELS[self]

    @property
    def nailed(self) -> bool:
        return _LEVELS[self] >= 2

    @property
    def locked(self) -> bool:
        """Whether nothing may re-roll or change it."""
        return self is Result.FEAT or self is Result.BLUNDER

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()


_LEVELS = {Result.BLUNDER: 0, Result.FAIL: 0, Result.PASS: 1, Result.NAILED_IT: 2, Result.FEAT: 3}


class Rolled(NamedTuple):
    """`high` is the highest successful die."""

    result: Result
    high: int = 0


def clamp(number: int) -> int:
    return min(9, max(1, number))


def read(faces: tuple[int, ...], target: int, narrative_feats: bool = False) -> Rolled:
    """`faces` are the Attribute Die and then the Feat Die. An Attribute Die alone only passes or fails."""
    high = max((face for face in faces if face <= target), default=0)
    if len(faces) == 1:
        return Rolled(Result.PASS if high else Result.FAIL, high)
    attribute, feat = faces
    if feat == FEAT_FACE or (narrative_feats and attribute == feat <= target):
        return Rolled(Result.FEAT, high)
    if attribute <= target:
        return Rolled(Result.NAILED_IT if feat <= target else Result.PASS, high)
    return Rolled(Result.BLUNDER if attribute == feat else Result.FAIL)


@lru_cache(maxsize=64)
def chances(target: int, narrative_feats: bool = False, reroll_fail: bool = False) -> Odds[Rolled]:
    def settle(faces: tuple[int, ...]) -> Odds[Rolled]:
        first = read(faces, target, narrative_feats)
        if not reroll_fail or first.result is not Result.FAIL:
            return Odds.certain(first)
        return Roll(Faces(1, SIDES), lambda again: read((again[0], faces[1]), target, narrative_feats)).odds()

    return Roll(Faces(2, SIDES), lambda faces: faces).odds().then(settle)


def stands(own: Rolled, other: Rolled | None) -> bool:
    """Whether a roll takes effect against the one that opposes it. In a True Tie both do."""
    if not own.result.level:
        return False
    return other is None or (own.result.level, own.high) >= (other.result.level, other.high)


def at_range(rolled: Rolled, long_range: bool, long_pass_fails: bool) -> Rolled:
    """A Pass beyond Pass range misses, but keeps its level in an opposed test unless the table says otherwise."""
    return Rolled(Result.FAIL) if long_range and long_pass_fails and rolled.result is Result.PASS else rolled


def damage_dealt(result: Result, damage: tuple[int, int], long_range: bool = False) -> int | None:
    """None is a miss. Nailed It buys the longer range or the higher Damage, never both."""
    if long_range:
        return damage[0] if result.nailed else None
    return damage[result.nailed] if result.level else None


def save_number(toughness: int, armour: int, hard_cover: int = 0, pierce: int = 0, sunder: int = 0) -> int:
    return clamp(toughness + max(0, armour + hard_cover - sunder) - pierce)


def armour_roll(damage: int, save: int) -> Roll[int, int]:
    """Gives the Wounds lost."""
    return Roll(Hits(damage, SIDES, save + 1, SIDES), int)


def condition(lost: int, wounds: int) -> str:
    """What losing `lost` Wounds in one sequence does to a model that has `wounds` left."""
    if not lost:
        return "unhurt"
    if lost >= 2 * wounds:
        return "taken_out"
    return "down" if lost >= wounds else f"lost_{lost}"


class Side(NamedTuple):
    """One model's part in an exchange. A Dodge has no `damage`.

    `save` is the other model's, against this attack. A Blunder costs a roll against `stumble`, or a Wound if `natural`.
    """

    target: int
    damage: tuple[int, int] | None = None
    save: int = 0
    long_range: bool = False
    stumble: int = 0
    natural: bool = False


def _losses(damage: int | None, attack: Side | None, blundered: bool, own: Side | None) -> Odds[int]:
    hit = armour_roll(damage, attack.save).odds() if damage and attack else Odds.certain(0)
    if not blundered or own is None or not (own.natural or own.stumble):
        return hit
    stumble = Odds.certain(1) if own.natural else armour_roll(1, own.stumble).odds()
    return hit.then(lambda first: stumble.map(lambda second: first + second))


@lru_cache(maxsize=8192)
def exchange(
    a: Side, b: Side | None = None, narrative_feats: bool = False, long_pass_fails: bool = False
) -> Odds[tuple[int, int]]:
    """The Wounds that each loses. Without `b`, the roll is unopposed."""

    def rolls(side: Side) -> Odds[Rolled]:
        return chances(side.target, narrative_feats).map(lambda r: at_range(r, side.long_range, long_pass_fails))

    def effect(side: Side, own: Rolled, other: Rolled | None) -> tuple[int | None, bool]:
        lands = side.damage is not None and stands(own, other)
        dealt = damage_dealt(own.result, side.damage, side.long_range) if lands and side.damage else None
        return dealt, own.result is Result.BLUNDER

    def against(side: Side) -> Callable[[Rolled], Odds[tuple[tuple[int | None, bool], tuple[int | None, bool]]]]:
        theirs = rolls(side)
        return lambda own: theirs.map(lambda other: (effect(a, own, other), effect(side, other, own)))

    def wounds(effects: tuple[tuple[int | None, bool], tuple[int | None, bool]]) -> Odds[tuple[int, int]]:
        (a_deals, a_blunders), (b_deals, b_blunders) = effects
        of_b = _losses(a_deals, a, b_blunders, b)
        return _losses(b_deals, b, a_blunders, a).then(lambda of_a: of_b.map(lambda lost: (of_a, lost)))

    if b is None:
        return rolls(a).map(lambda own: (effect(a, own, None), (None, False))).then(wounds)
    return rolls(a).then(against(b)).then(wounds)


@lru_cache(maxsize=1024)
def dodging(
    dodge: Side, attacks: tuple[Side, ...], narrative_feats: bool = False, long_pass_fails: bool = False
) -> Odds[int]:
    """The Wounds lost by a model whose one Dodge is compared with each of several attacks."""

    def one(attack: Side, own: Rolled, lost: int) -> Odds[int]:
        def dealt(rolled: Rolled) -> int | None:
            rolled = at_range(rolled, attack.long_range, long_pass_fails)
            lands = stands(rolled, own)
            return damage_dealt(rolled.result, attack.damage, attack.long_range) if lands and attack.damage else None

        hits = chances(attack.target, narrative_feats).map(dealt)
        return hits.then(lambda damage: _losses(damage, attack, False, None)).map(lambda more: lost + more)

    def given(own: Rolled) -> Odds[int]:
        odds = _losses(None, None, own.result is Result.BLUNDER, dodge)
        for attack in attacks:
            odds = odds.then(partial(one, attack, own))
        return odds

    return chances(dodge.target, narrative_feats).then(given)


@lru_cache(maxsize=128)
def _standing(target: int, against: int) -> dict[Result, float]:
    others = chances(against).chances if against else {Rolled(Result.FAIL): 1}
    found = dict.fromkeys(Result, 0.0)
    for own, chance in chances(target).chances.items():
        found[own.result] += float(chance) * sum(float(given) for other, given in others.items() if stands(own, other))
    return found


@lru_cache(maxsize=8192)
def mean_wounds(attack: Side, against: int = 0) -> float:
    """For ranking choices quickly. `against` is the opposing roll's target number, if there is one."""
    damage, far = attack.damage or (0, 0), attack.long_range
    dealt = sum(p * (damage_dealt(result, damage, far) or 0) for result, p in _standing(attack.target, against).items())
    return dealt * (SIDES - attack.save) / SIDES
