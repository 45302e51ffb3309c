"""The power that changes one thing into another."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablewright.engine.log import counted
from tablewright.engine.prompts import choose
from tablewright.engine.questions import Option, labelled
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.cast import builds
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.rows import Row
from tablewright.games.knights_and_rifles.damage import timers
from tablewright.games.knights_and_rifles.hooks import EFFECTS, FACTS, SUBJECTS
from tablewright.games.knights_and_rifles.powers import affected, allowed
from tablewright.games.knights_and_rifles.state import (
    EXTRAORDINARY,
    Build,
    Campaign,
    Character,
    Condition,
)
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.effects import FOR_EVER
from tablewright.games.knights_and_rifles.tasks.interpreter import force
from tablewright.games.knights_and_rifles.tasks.records import MINUTE, Effect
from tablewright.games.knights_and_rifles.whereabouts import say

_CHANGES = {
    "self-into-animal": "Yourself into an animal",
    "self-into-monster": "Yourself into a monster",
    "self-into-person": "Yourself into another person",
    "other-into-animal": "Somebody into an animal",
    "other-into-monster": "Somebody into a monster",
    "other-into-matter": "Somebody into lifeless matter",
    "dead-into-undead": "The dead into undead",
    "other-into-person": "Somebody into another person",
    "thing-into-thing": "A thing into another",
    "thing-into-animal": "A thing into an animal",
}


def _forms(state: Campaign, kind: str) -> list[Option[str]]:
    rows: Iterable[Row] = (
        shelves.MONSTERS.rows if kind.endswith("monster") else (*shelves.ANIMALS.rows, *state.world.animals.values())
    )
    return [Option(row.id, row.name, row.id) for row in rows]


async def _new_form(attempt: Attempt, who: Character) -> tuple[str, Build]:
    """A creature keeps its mind and its powers."""
    state, kind, old = attempt.state, attempt.plan.subject, who.true_form or who.build
    if kind.endswith(("animal", "monster")):
        key = await choose(attempt.actor.player, "Into what?", _forms(state, kind), offer="form")
        template = shelves.MONSTERS.get(key)
        animal = (
            builds.body_for(template) if template is not None else state.world.animals.get(key) or shelves.ANIMALS[key]
        )
        mind = {} if old.thing else {trait: getattr(old, trait) for trait in ("wits", "spirit", *EXTRAORDINARY)}
        return (template or animal).name, replace(builds.animal_build(animal, template), **mind)
    if kind.endswith("matter"):
        return "lifeless matter", replace(old, thing=True)
    if kind.endswith("undead"):
        return "one of the undead", builds.of_ancestry(old, shelves.ANCESTRIES["ancestries/undead"])
    return "another shape", old


@EFFECTS.add("transform")
async def _transform(attempt: Attempt, effect: Effect, who: Character) -> None:
    """For `amount` minutes. A second decisive change in a row is for good."""
    state = attempt.state
    name, build = await _new_form(attempt, who)
    if attempt["illusion"]:
        say(state, who, f" seems to be {name}.", rule="powers")
        for each in [each for each in whereabouts.enemies(state, attempt.actor) if whereabouts.sees(state, each, who)]:
            await force(state, each, "avoid-illusion", attempt, attempt.actor)
        return
    lasting, minutes = (
        attempt["decisive"] and who.marks.pop("half_changed", None) is not None,
        attempt.value(effect.amount),
    )
    who.true_form, who.build = None if lasting else who.true_form or who.build, build
    risen = who.dead and attempt.plan.subject == "dead-into-undead"
    if risen:
        who.conditions, who.lost, who.side = [], 0, who.side if who.seat else attempt.actor.side
    timers.cancel(who, "true_form")
    if not lasting:
        who.marks.update({"half_changed": FOR_EVER} if attempt["decisive"] else {})
        timers.later(state, who, minutes * MINUTE, "true_form", Effect("revert", "dead" * risen), text="Changes back")
    say(
        state,
        who,
        f" is changed into {name} {'for good' if lasting else 'for ' + counted(minutes, 'minute')}.",
        rule="powers",
    )


@EFFECTS.add("revert")
def _revert(attempt: Attempt, effect: Effect, who: Character) -> None:
    if who.true_form is not None:
        who.build, who.true_form = who.true_form, None
        who.conditions = [Condition.DEAD] if effect.what else who.conditions
        say(attempt.state, who, " changes back.", rule="powers")


def _changes(attempt: Attempt) -> list[Option[str]]:
    target = attempt.target
    start = "self" if target is None else "dead" if target.dead else "thing" if target.build.thing else "other"
    return allowed(
        attempt, "transformation", labelled({key: label for key, label in _CHANGES.items() if key.startswith(start)})
    )


def _change_barred(attempt: Attempt) -> int:
    return any(each.marks.get("unchangeable", -1) >= attempt.state.clock for each in affected(attempt))


SUBJECTS["kind of change"] = _changes
FACTS.update(
    change_barred=_change_barred,
    across_species=lambda attempt: (
        attempt.plan.subject.endswith(("animal", "monster", "matter")) and not attempt.plan.subject.startswith("thing")
    ),
    into_life=lambda attempt: attempt.plan.subject in ("thing-into-animal", "dead-into-undead"),
)
