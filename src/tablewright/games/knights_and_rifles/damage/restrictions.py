"""Gaining and losing strengths and restrictions in play."""

from msgspec.structs import replace

from tablewright.games.knights_and_rifles.characters.qualities import book_qualities
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of, with_qualities
from tablewright.games.knights_and_rifles.damage import timers
from tablewright.games.knights_and_rifles.state import Campaign, Character, Held, Source
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import amount_of, determined, fire
from tablewright.games.knights_and_rifles.whereabouts import say

# Besides those of vehicles, these are all that an object can suffer.
_OF_OBJECTS = ("burning", "reduced-speed", "immobilized")


def holding(state: Campaign, key: str, focus: str = "", levels: int = 1, source: Source = Source.PICKED) -> Held:
    """A table's own strength or restriction travels with its holder."""
    return Held(key, focus, levels, source, own=state.qualities.get(key) if key in state.qualities else None)


def held_as(who: Character, key: str) -> Held | None:
    for held in who.build.qualities:
        if held.key == key:
            return held
    return None


def hold(who: Character, new: Held) -> None:
    """Add it, or put it in the place of the same one."""
    qualities = who.build.qualities
    if held_as(who, new.key) is None:
        qualities = (*qualities, new)
    who.build = with_qualities(who.build, tuple([new if held.key == new.key else held for held in qualities]))


def release(who: Character, old: Held, levels: int = 0) -> None:
    """Take away some levels, or all."""
    if 0 < levels < old.levels:
        hold(who, replace(old, levels=old.levels - levels))
        return
    who.build = with_qualities(who.build, tuple([held for held in who.build.qualities if held.key != old.key]))
    who.timers = [timer for timer in who.timers if timer.held != old.key]
    who.due = [key for key in who.due if key != old.key]


def temporary(who: Character) -> list[Held]:
    return [held for held in who.build.qualities if held.temporary and held.quality.restriction]


async def gain(
    state: Campaign,
    who: Character,
    key: str,
    cause: Attempt | None = None,
    *,
    focus: str = "",
    levels: int = 1,
    lasting: bool = False,
    resistible: bool = True,
    figures: dict[str, int] | None = None,
) -> bool:
    """Whether they gain it. `figures` stand in for its own Caution and Defense, and may add others."""
    quality = state.qualities.get(key) or book_qualities()[key]
    if who.dead or sheet_of(state, who).immune(key.replace("-", "_")):
        return False
    if who.build.thing and quality.restriction and quality.group != "vehicles" and key not in _OF_OBJECTS:
        return False
    words = f"faces {quality.name}", f"Ward off {quality.name}", f"Take {quality.name}"
    if resistible and quality.restriction and who.determination and await determined(state, who, *words):
        return False
    if quality.cancels and (rival := next((held for held in who.build.qualities if held.id == quality.cancels), None)):
        release(who, rival, 1)
        say(state, who, f" loses a level of {rival.quality.name}.")
        return True
    new = replace(holding(state, key, focus, levels, Source.GAINED), temporary=not lasting, since=state.clock)
    if (old := held_as(who, new.key)) is not None:
        hold(who, new := replace(old, levels=min(quality.levels, old.levels + levels)))
        say(state, who, f" now has {new.name}." if new.levels > old.levels else f" suffers {new.name} again.")
        await fire(state, who, "gained_again", cause, new.key)
        return True
    rolled = dict(figures or {})
    for name, amount in (("caution", quality.caution), ("defense", quality.defense)):
        if name not in rolled and isinstance(amount, str):
            rolled[name] = await amount_of(Attempt(state, who), amount, who, f"{name.title()} of {quality.name}")
    hold(who, new := replace(new, figures=rolled, levels=min(quality.levels, levels)))
    say(state, who, f" gains {new.name}{' for good' if lasting else ''}.", rule=f"quality:{key}")
    if "morning" in sheet_of(state, who).events:
        timers.start_day(state, who, anew=False)
    await fire(state, who, "gained", cause, new.key)
    return True
