"""The two-dice test, opposed rolls and Armour Rolls. Play and odds both read the dice through these functions."""

from __future__ import annotations

from enum import StrEnum
from functools import lru_cache, partial
from types import ModuleType
from typing import Any, NamedTuple

from tablewright.engine.dice import Faces, Roll, Summary
from tablewright.engine.odds import Odds

SIDES = 10
FEAT_FACE = 1
D10 = Roll(Faces(1, SIDES), lambda faces: faces[0])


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
    return 1 if number < 1 else 9 if number > 9 else number


@lru_cache(maxsize=2048)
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


class Luck(NamedTuple):
    """How many dice a test has, and which may be rolled again."""

    dice: int = 2
    attribute: bool = False
    feat: bool = False


PLAIN = Luck()


def worth_rerolling(result: Result, die: int) -> bool:
    """What the odds assume, and the bot does: the Attribute Die after a Fail, the Feat Die short of Nailed It."""
    return result is Result.FAIL or (die == 1 and result is Result.PASS)


@lru_cache(maxsize=256)
def chances(target: int, narrative_feats: bool = False, luck: Luck = PLAIN) -> Odds[Rolled]:
    def again(die: int, faces: tuple[int, ...]) -> Odds[tuple[int, ...]]:
        if die >= len(faces) or not worth_rerolling(read(faces, target, narrative_feats).result, die):
            return Odds.certain(faces)
        return Roll(Faces(1, SIDES), lambda new: (*faces[:die], *new, *faces[die + 1 :])).odds()

    odds = Roll(Faces(luck.dice, SIDES), lambda faces: faces).odds()
    for die, allowed in enumerate((luck.attribute, luck.feat)):
        odds = odds.then(partial(again, die)) if allowed else odds
    return odds.map(lambda faces: read(faces, target, narrative_feats))


def stands(own: Rolled, other: Rolled | None) -> bool:
    """Whether a roll takes effect against the one that opposes it. In a True Tie both do."""
    if not own.result.level:
        return False
    return other is None or (own.result.level, own.high) >= (other.result.level, other.high)


def at_range(rolled: Rolled, long_range: bool, long_pass_fails: bool) -> Rolled:
    """A Pass beyond Pass range misses, but keeps its level in an opposed test unless the table says otherwise."""
    return Rolled(Result.FAIL) if long_range and long_pass_fails and rolled.result is Result.PASS else rolled


def damage_dealt(result: Result, damage: tuple[int, int], long_range: bool = False, evaded: bool = False) -> int | None:
    """None is a miss. Nailed It buys the longer range or the higher Damage, never both."""
    if long_range or evaded:
        return damage[not long_range] if result.nailed else None
    return damage[result.nailed] if result.level else None


def save_number(toughness: int, armour: int, hard_cover: int = 0, pierce: int = 0, sunder: int = 0) -> int:
    return clamp(toughness + max(0, armour + hard_cover - sunder) - pierce)


class Failed(NamedTuple):
    """The armour dice that did not save. A `heavy` one costs two Wounds."""

    heavy: int = 0
    light: int = 0

    @property
    def dice(self) -> int:
        return self.heavy + self.light

    @property
    def wounds(self) -> int:
        return 2 * self.heavy + self.light

    def after(self, again: int, new: Failed) -> Failed:
        """Once the worst `again` of them have been rolled again, and given `new`."""
        heavy = min(again, self.heavy)
        return Failed(self.heavy - heavy + new.heavy, self.light - (again - heavy) + new.light)


class _Failures(Summary[int], frozen=True):
    """Light failures, plus 100 for each heavy one."""

    save: int
    grievous: int

    def of(self, faces: tuple[int, ...]) -> int:
        return sum(100 if 0 < self.grievous <= face else 1 for face in faces if face > self.save)

    def die(self, icepool: ModuleType) -> Any:
        return self.count @ icepool.d(self.sides).map(lambda face: self.of((face,)))


def armour_roll(damage: int, save: int, grievous: int = 0) -> Roll[int, Failed]:
    """A failed die that shows `grievous` or more, if that is not 0, is heavy."""
    return Roll(_Failures(damage, SIDES, save, grievous), lambda count: Failed(*divmod(count, 100)))


@lru_cache(maxsize=512)
def failing(damage: int, save: int, again: int = 0, grievous: int = 0) -> Odds[Failed]:
    def reroll(first: Failed) -> Odds[Failed]:
        count = min(again, first.dice)
        return armour_roll(count, save, grievous).odds().map(partial(first.after, count))

    return armour_roll(damage, save, grievous).odds().then(reroll)


def condition(lost: int, wounds: int) -> str:
    """What losing `lost` Wounds in one sequence does to a model that has `wounds` left."""
    if not lost:
        return "unhurt"
    if lost >= 2 * wounds:
        return "taken_out"
    return "down" if lost >= wounds else f"lost_{lost}"
