"""The game clock. It runs every timer in order, and can be stopped by the GM when somebody is about to die."""

from collections.abc import Awaitable

from tablewright.engine.log import Kind, tell
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.damage import timers
from tablewright.games.knights_and_rifles.hooks import EFFECTS, TIME_PASSED
from tablewright.games.knights_and_rifles.state import DEAD, Campaign, Character, Timer
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import answering, apply, fire, force
from tablewright.games.knights_and_rifles.tasks.records import DAY, UNITS, Effect
from tablewright.games.knights_and_rifles.whereabouts import say

# So much happening in one stretch stops the clock, and the GM can start it again.
MOST_TIMERS = 300
FIRST_AGING, AGING_INTERVAL = 30, 5


def _next(state: Campaign, end: int) -> tuple[Character, Timer] | None:
    found = None
    for who in state.cast.values():
        for timer in who.timers:
            if timer.at <= end:
                found, end = (who, timer), timer.at - 1
    return found


async def run_until(state: Campaign, end: int) -> bool:
    """Whether the clock got there. Over more than a day, characters are taken to keep to their routines."""
    start = state.clock
    routine, fired = end - state.clock > DAY, 0
    state.ticking, state.screen.lull = True, 0
    while state.ticking and (due := _next(state, end)) is not None:
        who, timer = due
        if timer.at > state.clock:
            state.clock = timer.at
        who.timers.remove(timer)
        if timer.tag != "day":
            await _ring(state, who, timer)
            fired += 1
        else:
            if routine and who.due:
                _keep_to_routine(who)
            await _new_day(state, who)
            fired += "morning" in sheet_of(state, who).events
        if fired >= MOST_TIMERS:
            state.ticking = False
            tell(Kind.EVENT, f"So much has happened that the clock stops at {timers.time_of_day(state.clock)}.")
    arrived, state.ticking = state.ticking, False
    if arrived and end > state.clock:
        state.clock = end
    for listen in TIME_PASSED:
        if (work := listen(state, start)) is not None:
            await work
    return arrived


def _keep_to_routine(who: Character) -> None:
    for held in who.build.daily_duties:
        while held.key in who.due:
            who.due.remove(held.key)


def is_daily(who: Character, key: str) -> bool:
    return any(held.key == key for held in who.build.daily_duties)


def _ring(state: Campaign, who: Character, timer: Timer) -> Awaitable[None]:
    if not timer.then:
        return fire(state, who, timer.tag, None, timer.held)
    held = sheet_of(state, who).holding(timer.held) if timer.held else None
    return apply(answering(state, who, None, held, timer.given), timer.then)


async def spend_time(state: Campaign, who: Character, length: int) -> bool:
    """Outside battle, what different characters do takes place side by side."""
    start = max(who.free_at, state.meanwhile)
    who.free_at = end = start + length
    if end <= state.clock:
        return True
    state.meanwhile = start
    return await run_until(state, end)


async def pass_time(state: Campaign, length: int) -> None:
    await run_until(state, state.clock + length)
    state.meanwhile = state.clock


def begin_day(state: Campaign, who: Character) -> Awaitable[None]:
    timers.start_day(state, who)
    if who.marks:
        who.marks = {
            mark: until for mark, until in who.marks.items() if until >= state.clock and not mark.startswith("today_")
        }
    if who.counts:
        who.counts = {key: count for key, count in who.counts.items() if not key.startswith("today_")}
    return fire(state, who, "day_begins")


async def _new_day(state: Campaign, who: Character) -> None:
    await fire(state, who, "day_ends")
    if DEAD not in who.conditions:
        await begin_day(state, who)
        await fire(state, who, "morning")


EFFECTS["new_day"] = lambda attempt, effect, who: _new_day(attempt.state, who)


@EFFECTS.add("birthday")
async def _birthday(attempt: Attempt, effect: Effect, who: Character) -> None:
    state = attempt.state
    who.age += 1
    timers.later(state, who, UNITS["year"], "birthday", effect)
    say(state, who, f" turns {who.age}.", kind=Kind.DETAIL)
    longevity = sheet_of(state, who).can("longevity")
    slower = 1 + longevity
    if longevity < 2 and who.age >= FIRST_AGING * slower and who.age % (AGING_INTERVAL * slower) == 0:
        await force(state, who, "resist-aging")
