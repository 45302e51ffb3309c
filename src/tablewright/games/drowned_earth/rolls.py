"""The two-dice test, opposed rolls and Armour Rolls. Play and odds both read the dice through these functions."""

from __future__ import annotations

from enum import StrEnum
from functools import lru_cache, partial, reduce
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
    luck: Luck = PLAIN
    # The other model can be hit only by Nailed It, and rolls so many failed saves again.
    evaded: bool = False
    again: int = 0
    grievous: int = 0
    # If it strikes first, the Wounds that would silence the other model.
    first: int = 0
    # If it loses, each save that it makes is 1 Damage to the winner.
    counters: bool = False
    # For a blow, which alone can be countered: its own `again` and `grievous` against that Damage.
    recoil: tuple[int, int] | None = None
    # Damage that the other model takes whatever is rolled, each figure with its own Armour Roll.
    splashes: tuple[int, ...] = ()

    def rolls(self, narrative_feats: bool, long_pass_fails: bool) -> Odds[Rolled]:
        odds = chances(self.target, narrative_feats, self.luck)
        return odds.map(lambda rolled: at_range(rolled, self.long_range, long_pass_fails))

    def deals(self, own: Rolled, other: Rolled | None) -> int:
        lands = self.damage is not None and stands(own, other)
        return (
            damage_dealt(own.result, self.damage, self.long_range, self.evaded) if lands and self.damage else 0
        ) or 0

    def strike(self, damage: int, countered: bool = False) -> Odds[tuple[int, int]]:
        """The Wounds that it deals, and those that come back."""

        def back(failed: Failed) -> Odds[tuple[int, int]]:
            count = damage - failed.dice if countered and self.recoil else 0
            returned = failing(count, self.stumble, *(self.recoil or ()))
            return returned.map(lambda own: (failed.wounds, own.wounds))

        return failing(damage, self.save, self.again, self.grievous).then(back)

    def splash(self) -> Odds[int]:
        rolls = (failing(n, self.save, self.again, self.grievous).map(lambda f: f.wounds) for n in self.splashes)
        return reduce(_plus, rolls, Odds.certain(0))

    def blunder(self, blundered: bool) -> Odds[int]:
        if not blundered or self.natural or not self.stumble:
            return Odds.certain(int(blundered and self.natural))
        return failing(1, self.stumble).map(lambda failed: failed.wounds)


def _plus(first: Odds[int], second: Odds[int]) -> Odds[int]:
    return first.then(lambda one: second.map(lambda other: one + other))


@lru_cache(maxsize=512)
def exchange(
    a: Side, b: Side | None = None, narrative_feats: bool = False, long_pass_fails: bool = False
) -> Odds[tuple[int, int]]:
    """The Wounds that each loses. Without `b`, the roll is unopposed."""
    if b is not None and b.first and not a.first:
        return exchange(b, a, narrative_feats, long_pass_fails).map(lambda lost: (lost[1], lost[0]))
    other, first = b or Side(0), a.first if b and not b.first else 0
    theirs = b.rolls(narrative_feats, long_pass_fails) if b else Odds.certain(Rolled(Result.FAIL))

    def effects(own: Rolled, rival: Rolled) -> tuple[tuple[int, bool, bool], ...]:
        """For each: its Damage, whether that is countered, and whether it Blundered."""
        return (
            (
                a.deals(own, None if first else rival),
                other.counters and not stands(rival, own),
                own.result is Result.BLUNDER,
            ),
            (other.deals(rival, own), a.counters and not stands(own, rival), rival.result is Result.BLUNDER),
        )

    def wounds(both: tuple[tuple[int, bool, bool], ...]) -> Odds[tuple[int, int]]:
        (a_deals, a_countered, a_blunders), (b_deals, b_countered, b_blunders) = both

        def answer(struck: tuple[int, int]) -> Odds[tuple[int, int]]:
            reply = other.strike(0 if 0 < first <= struck[0] else b_deals, b_countered)
            return reply.map(lambda back: (struck[1] + back[0], struck[0] + back[1]))

        odds = a.strike(a_deals, a_countered).then(answer)
        odds = odds.then(lambda lost: a.blunder(a_blunders).map(lambda more: (lost[0] + more, lost[1])))
        return odds.then(lambda lost: other.blunder(b_blunders).map(lambda more: (lost[0], lost[1] + more)))

    odds = a.rolls(narrative_feats, long_pass_fails).then(lambda own: theirs.map(partial(effects, own))).then(wounds)
    if not (a.splashes or other.splashes):
        return odds
    extra = other.splash().then(lambda taken: a.splash().map(lambda dealt: (taken, dealt)))
    return odds.then(lambda lost: extra.map(lambda more: (lost[0] + more[0], lost[1] + more[1])))


@lru_cache(maxsize=256)
def dodging(
    dodge: Side, attacks: tuple[Side, ...], narrative_feats: bool = False, long_pass_fails: bool = False
) -> Odds[int]:
    """The Wounds lost by a model whose one Dodge is compared with each of several attacks."""

    def one(attack: Side, own: Rolled) -> Odds[int]:
        dealt = attack.rolls(narrative_feats, long_pass_fails).map(
            lambda r: attack.deals(r, None if attack.first else own)
        )
        lost = dealt.then(attack.strike).map(lambda struck: struck[0])
        return _plus(lost, attack.splash()) if attack.splashes else lost

    def given(own: Rolled) -> Odds[int]:
        return reduce(_plus, [one(attack, own) for attack in attacks], dodge.blunder(own.result is Result.BLUNDER))

    return dodge.rolls(narrative_feats, False).then(given)


@lru_cache(maxsize=512)
def _standing(target: int, against: int, luck: Luck) -> dict[Result, float]:
    others = chances(against).chances if against else {Rolled(Result.FAIL): 1}
    found = dict.fromkeys(Result, 0.0)
    for own, chance in chances(target, False, luck).chances.items():
        found[own.result] += float(chance) * sum(float(given) for other, given in others.items() if stands(own, other))
    return found


@lru_cache(maxsize=2048)
def mean_wounds(attack: Side, against: int = 0) -> float:
    """For ranking choices quickly. `against` is the opposing roll's target number, if there is one."""
    results = _standing(attack.target, 0 if attack.first else against, attack.luck)
    dealt = sum(chance * attack.deals(Rolled(result), None) for result, chance in results.items())
    fails = (SIDES - attack.save) / SIDES
    return max(0, dealt * fails - attack.again * fails * (1 - fails) / 2)
