"""Making attribute tests, with their working and their re-rolls."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from msgspec import Struct, field

from tablewright.engine.dice import Throw, throw
from tablewright.engine.log import Kind, Seat, Term, heard, tell, total, working
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import window
from tablewright.games.drowned_earth import skills
from tablewright.games.drowned_earth.abilities import Fact, Modifier, Reroll
from tablewright.games.drowned_earth.profiles import Attribute
from tablewright.games.drowned_earth.rolls import SIDES, Luck, Result, Rolled, clamp, read, worth_rerolling
from tablewright.games.drowned_earth.state import SEATS, Battle, Model
from tablewright.games.drowned_earth.witness import enquire

_DICE = ("Attribute Die", "Feat Die")
_FACTS = {
    Attribute.AGILITY: {Fact.AGILITY},
    Attribute.INTELLIGENCE: {Fact.INTELLIGENCE},
    "leap": {Fact.LEAP, Fact.MOVEMENT},
    "climb": {Fact.CLIMB, Fact.MOVEMENT},
}


class Trial(Struct, eq=False):
    """`purpose` is what the table calls it: "shot", "leap", "First Aid"."""

    battle: Battle
    model: Model
    purpose: str
    terms: list[Term]
    opposed: bool = False
    dice: int = 2
    second_tries: Sequence[skills.Held[Reroll]] = ()
    faces: tuple[int, ...] = ()
    rerolled: list[int] = field(default_factory=list)

    @property
    def target(self) -> int:
        return clamp(total(self.terms))

    @property
    def rolled(self) -> Rolled:
        return read(self.faces, self.target, self.battle.options.narrative_feats)

    @property
    def working(self) -> str:
        names = [one.ability.name for one in self.second_tries if not one.ability.limit]
        return f"Needs {self.target} or less: {working(self.terms)}" + f", with {', '.join(names)}" * bool(names)

    def second_try(self, die: int) -> skills.Held[Reroll] | None:
        """What lets that die be rolled again. A skill is used before a card."""
        kit, wanted = self.battle.kits.get(self.model.seat), ("either", ("attribute", "feat")[die])
        found = [
            s for s in self.second_tries if s.effect.die in wanted and kit and not kit.used_up(s.ability, s.bearer.id)
        ]
        return min(found, key=lambda source: source.ability.limit, default=None) if die < self.dice else None

    @property
    def luck(self) -> Luck:
        """Odds count the re-rolls that cost nothing."""
        free = [bool(self.second_tries and (s := self.second_try(die)) and not s.ability.limit) for die in (0, 1)]
        return Luck(self.dice, free[0], free[1])


def prepare(
    battle: Battle,
    model: Model,
    attribute: Attribute,
    purpose: str,
    terms: Sequence[Term] = (),
    facts: skills.Facts = skills.NONE,
    counts: dict[str, int] | None = None,
) -> Trial:
    """`counts` has the figures that a modifier may be multiplied by."""
    found = [Term(model.profile.score(attribute) or 0, attribute.label), *terms]
    if model.blind and attribute is not Attribute.INTELLIGENCE:
        found.append(Term(-2, "Blind"))
    trial = Trial(battle, model, purpose, found, Fact.OPPOSED in facts)
    if model.seat in battle.kits:
        facts = {*facts, *_FACTS.get(attribute, ()), *_FACTS.get(purpose, ())}
        for modifier, ability, _ in skills.held(battle, model, Modifier, facts):
            if not modifier.theirs and (
                by := modifier.by * ((counts or {}).get(modifier.per, 0) if modifier.per else 1)
            ):
                found.append(Term(by, ability.name))
        trial.second_tries = [one for one in skills.held(battle, model, Reroll, facts) if one.effect.die != "armour"]
    return trial


def _may_reroll(trial: Trial) -> list[int]:
    if not trial.second_tries or (result := trial.rolled.result).locked:
        return []
    # With nothing to beat, a successful Attribute Die can only get worse.
    useful = [die for die in (0, 1) if die or trial.opposed or not result.level]
    return [die for die in useful if die not in trial.rerolled and trial.second_try(die)]


async def _reroll(trial: Trial, die: int) -> None:
    source = trial.second_try(die)
    assert source is not None
    skills.use(trial.battle, source, trial.model)
    (face,) = await throw(Throw(trial.model.seat, f"{trial.model.name}'s {_DICE[die]} again", (SIDES,), rule="rerolls"))
    trial.faces = (*trial.faces[:die], face, *trial.faces[die + 1 :])
    trial.rerolled.append(die)


def _reroll_offer(trial: Trial, die: int) -> Offer:
    source, result = trial.second_try(die), trial.rolled.result
    assert source is not None
    label = f"{source.ability.name}: re-roll {trial.model.name}'s {_DICE[die]}, a {trial.faces[die]}"
    id, hint = f"reroll:{trial.model.id}:{die}", f"As it stands: {result.label}."
    weight = 2 if worth_rerolling(result, die) else 0.5
    return Offer(id, label, partial(_reroll, trial, die), hint=hint, rule="rerolls", weight=weight)


async def roll_together(*trials: Trial) -> None:
    for trial in trials:
        label = f"{trial.model.name}'s {trial.purpose}, needing {trial.target}"
        trial.faces = await throw(Throw(trial.model.seat, label, (SIDES,) * trial.dice, rule="test", names=_DICE))

    def rerolls(seat: Seat) -> list[Offer]:
        return [_reroll_offer(t, die) for t in trials if t.model.seat == seat for die in _may_reroll(t)]

    if any(map(_may_reroll, trials)):
        await window("Re-rolls", lambda: SEATS, rerolls, passing=lambda seat: "Keep the dice")
    for trial in trials if heard() else ():
        words = f"'s {trial.purpose}: {trial.rolled.result.label}."
        tell(Kind.DETAIL, trial.model.ref, words, by=trial.model.seat, rule="test", working=(trial.working,))


async def attempt(battle: Battle, model: Model, attribute: Attribute, purpose: str) -> Result:
    """An unopposed test with no modifiers of its own."""
    await roll_together(trial := await enquire(battle, model.seat, lambda: prepare(battle, model, attribute, purpose)))
    return trial.rolled.result
