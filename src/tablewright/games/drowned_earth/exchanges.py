"""The exact odds of a whole exchange of attacks, built from the rolls that play uses."""

from __future__ import annotations

from functools import lru_cache, partial, reduce
from typing import NamedTuple

from tablewright.engine.odds import Odds
from tablewright.games.drowned_earth.rolls import (
    PLAIN,
    SIDES,
    Failed,
    Luck,
    Result,
    Rolled,
    at_range,
    chances,
    damage_dealt,
    failing,
    stands,
)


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
