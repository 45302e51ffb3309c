"""Using things up, and changes to a sheet that wear off."""

from msgspec.structs import replace

from tablewright.engine.log import Kind
from tablewright.games.knights_and_rifles.catalogue.items import Gear, Use
from tablewright.games.knights_and_rifles.characters.wealth import adjust
from tablewright.games.knights_and_rifles.damage import timers
from tablewright.games.knights_and_rifles.hooks import EFFECTS
from tablewright.games.knights_and_rifles.state import Campaign, Carried, Character
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.records import Effect
from tablewright.games.knights_and_rifles.whereabouts import say


def carried(who: Character, *uses: Use) -> list[tuple[Carried, Gear]]:
    return [pair for pair in who.build.at_hand if pair[1].use in uses] if uses else list(who.build.at_hand)


def discard(state: Campaign, who: Character, thing: Carried, count: int = 1) -> None:
    """One of a stack, or more."""
    gear = (replace(each, count=each.count - count) if each.id == thing.id else each for each in who.build.gear)
    who.build = replace(who.build, gear=tuple(each for each in gear if each.count > 0))
    if (needs := state.world.needs.get(who.id)) is not None:
        needs.used.pop(thing.id, None)
        if thing.count <= count:
            needs.bought.pop(thing.id, None)


def used(state: Campaign, who: Character, key: str) -> int:
    needs = state.world.needs.get(who.id)
    return needs.used.get(key, 0) if needs is not None else 0


def use_up(state: Campaign, who: Character, thing: Carried, holds: int, amount: int = 1) -> None:
    """Take some of what it `holds`. An empty one is thrown away."""
    gone = state.world.needs_of(who.id).used[thing.id] = used(state, who, thing.id) + amount
    if gone >= holds:
        discard(state, who, thing)
        say(state, who, f" has used up {'one ' * (thing.count > 1)}{thing.name}.", kind=Kind.DETAIL)


def for_a_while(state: Campaign, who: Character, tag: str, value: str, change: int, length: int, text: str) -> None:
    """Change a derived value. The same `tag` again takes the place of the earlier change."""
    for timer in who.timers:
        if timer.tag == tag:
            adjust(who, timer.then[0].what, timer.given["change"])
    adjust(who, value, change)
    timers.later(state, who, length, tag, Effect("adjust", value, "change"), text=text).given = {"change": -change}


@EFFECTS.add("adjust")
def _adjust(attempt: Attempt, effect: Effect, who: Character) -> None:
    """The derived value `what` changes by `amount`, for good."""
    adjust(who, effect.what, attempt.value(effect.amount))
