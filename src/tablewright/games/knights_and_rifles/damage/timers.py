"""Setting things to happen later."""

from tablewright.games.knights_and_rifles.state import Campaign, Character, Timer
from tablewright.games.knights_and_rifles.tasks.records import DAY, HOUR, MINUTE, UNITS, Effect

_NEW_DAY, _BIRTHDAY = Effect("new_day"), Effect("birthday")


def cancel(who: Character, tag: str, held: str = "") -> None:
    for place, timer in enumerate(who.timers):
        if timer.tag == tag and timer.held == held:
            del who.timers[place]
            return


def pending(who: Character, tag: str, held: str = "") -> bool:
    for timer in who.timers:  # noqa: SIM110
        if timer.tag == tag and timer.held == held:
            return True
    return False


def later(state: Campaign, who: Character, wait: int, tag: str, *then: Effect, text: str = "", held: str = "") -> Timer:
    """It takes the place of a timer with the same tag. With no effects, the tag is an event to fire."""
    cancel(who, tag, held)
    who.timers.append(timer := Timer(state.clock + (wait if wait > 0 else 1), tag, then, text, held))
    return timer


def start_day(state: Campaign, who: Character, anew: bool = True) -> None:
    if anew or not pending(who, "day"):
        later(state, who, DAY, "day", _NEW_DAY)
    if who.seat and not pending(who, "birthday"):
        later(state, who, UNITS["year"], "birthday", _BIRTHDAY)


def time_of_day(clock: int) -> str:
    return f"Day {clock // DAY + 1}, {clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"
