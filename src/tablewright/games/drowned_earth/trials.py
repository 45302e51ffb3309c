"""Making attribute tests, with their working and their re-rolls."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from tablewright.engine.dice import Throw, throw
from tablewright.engine.log import Kind, Seat, Term, tell, total, working
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import window
from tablewright.games.drowned_earth import skills
from tablewright.games.drowned_earth.profiles import Attribute
from tablewright.games.drowned_earth.rolls import SIDES, Result, Rolled, clamp, read
from tablewright.games.drowned_earth.state import SEATS, Battle, Model

if TYPE_CHECKING:
    from tablewright.games.drowned_earth.deeds import Deed

_DICE = ("Attribute Die", "Feat Die")


@dataclass(eq=False)
class Trial:
    """`purpose` is what the table calls it: "shot", "leap", "First Aid"."""

    battle: Battle
    model: Model
    purpose: str
    terms: list[Term]
    deed: Deed | None = None
    opposed: bool = False
    dice: int = 2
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
        return f"Needs {self.target} or less: {working(self.terms)}"


def prepare(
    battle: Battle,
    model: Model,
    attribute: Attribute,
    purpose: str,
    terms: list[Term] | None = None,
    deed: Deed | None = None,
    opposed: bool = False,
) -> Trial:
    found = [Term(model.profile.score(attribute) or 0, attribute.label), *(terms or ())]
    if model.blind and attribute is not Attribute.INTELLIGENCE:
        found.append(Term(-2, "Blind"))
    trial = Trial(battle, model, purpose, found, deed, opposed)
    for party in (model, deed.target) if deed and deed.target else (model,):
        for skill in skills.of(battle, party):
            skill.modify(party, trial)
    return trial


def _may_reroll(trial: Trial) -> list[int]:
    allowed = {die for skill in skills.of(trial.battle, trial.model) for die in skill.rerolls(trial)}
    dice = [die for die in range(trial.dice) if die in allowed and die not in trial.rerolled]
    return dice if dice and not trial.rolled.result.locked else []


async def _reroll(trial: Trial, die: int) -> None:
    (face,) = await throw(Throw(trial.model.seat, f"{trial.model.name}'s {_DICE[die]} again", (SIDES,), rule="rerolls"))
    trial.faces = (*trial.faces[:die], face, *trial.faces[die + 1 :])
    trial.rerolled.append(die)


async def roll_together(*trials: Trial) -> None:
    for trial in trials:
        label = f"{trial.model.name}'s {trial.purpose}, needing {trial.target}"
        trial.faces = await throw(Throw(trial.model.seat, label, (SIDES,) * trial.dice, rule="test"))

    def rerolls(seat: Seat) -> list[Offer]:
        return [
            Offer(f"reroll:{t.model.id}:{die}", f"Re-roll {t.model.name}'s {_DICE[die]}", partial(_reroll, t, die))
            for t in trials
            if t.model.seat == seat
            for die in _may_reroll(t)
        ]

    if any(map(_may_reroll, trials)):
        await window("Re-rolls", lambda: SEATS, rerolls, passing=lambda seat: "Keep the dice")
    for trial in trials:
        words = f"'s {trial.purpose}: {trial.rolled.result.label}."
        tell(Kind.DETAIL, trial.model.ref, words, by=trial.model.seat, rule="test", working=(trial.working,))


async def attempt(battle: Battle, model: Model, attribute: Attribute, purpose: str) -> Result:
    """An unopposed test with no modifiers of its own."""
    await roll_together(trial := prepare(battle, model, attribute, purpose))
    return trial.rolled.result
