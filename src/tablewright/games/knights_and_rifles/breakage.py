"""Damage to items: those that lie about, and the one that somebody holds."""

from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.belongings import discard
from tablewright.games.knights_and_rifles.cast import builds
from tablewright.games.knights_and_rifles.catalogue import measures
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.damage import wounds
from tablewright.games.knights_and_rifles.hooks import FACTS, STAND_INS, listener
from tablewright.games.knights_and_rifles.state import Campaign, Carried, Character
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.whereabouts import say

AT_WHAT_THEY_HOLD = "at what they hold"
_HELD = "held:"


def _held(state: Campaign, who: Character | None) -> Carried | None:
    return next(iter(sheet_of(state, who).hands), None) if who is not None else None


def _in_their_place(attack: Attempt, target: Character) -> Character:
    if AT_WHAT_THEY_HOLD not in attack.plan.claims or (thing := _held(attack.state, target)) is None:
        return target
    name, secret = f"{target.name}'s {thing.name}", whereabouts.unseen(attack.state, target)
    build = builds.build_of(thing.item)
    return Character(_HELD + target.id, name, build, secret=secret, at=target.at, along=target.along)


@listener("harmed")
async def _broken(attempt: Attempt) -> None:
    """Serious damage stops a mechanism, and critical damage destroys any item."""
    state, item = attempt.state, attempt.actor
    if "mechanism" not in item.build.printed or not attempt["serious"]:
        return
    if attempt["critical"]:
        await wounds.die(state, item, attempt)
    elif item.build.printed["mechanism"]:
        await wounds.wreck(state, item, attempt)
    owner = state.cast.get(item.id.removeprefix(_HELD)) if item.id.startswith(_HELD) else None
    if item.out and owner is not None and (thing := _held(state, owner)) is not None:
        discard(state, owner, thing)
        say(state, owner, f" loses {thing.name}.")


STAND_INS.append(_in_their_place)
FACTS.update(
    holds_something=lambda attempt: _held(attempt.state, attempt.target) is not None,
    held_size=lambda attempt: (
        measures.toughness(thing.item).size if (thing := _held(attempt.state, attempt.target)) is not None else 0
    ),
)
