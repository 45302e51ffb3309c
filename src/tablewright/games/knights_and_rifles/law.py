"""What follows an arrest: the trial, and the sentence."""

from tablewright.engine.log import counted
from tablewright.games.knights_and_rifles.damage import timers
from tablewright.games.knights_and_rifles.hooks import EFFECTS, listener
from tablewright.games.knights_and_rifles.state import Character
from tablewright.games.knights_and_rifles.tasks import circumstances
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import amount_of
from tablewright.games.knights_and_rifles.tasks.records import UNITS, Effect
from tablewright.games.knights_and_rifles.whereabouts import say


@listener("arrested")
async def _charged(attempt: Attempt) -> None:
    offence = attempt.cause and circumstances.level(attempt.cause, "offense")
    attempt.actor.counts["offence"] = circumstances.levels("offense").index(offence) if offence else 0


@EFFECTS.add("verdict")
async def _verdict(attempt: Attempt, effect: Effect, who: Character) -> None:
    """Whoever is on trial goes free after a success, and is otherwise sentenced."""
    if not attempt["failed"]:
        say(attempt.state, who, " is acquitted.", rule="law")
        return
    offence = circumstances.levels("offense")[who.counts.pop("offence", 0)]
    term = await amount_of(attempt, offence.prison, who, f"{offence.prison_unit}s in prison")
    say(
        attempt.state,
        who,
        f" is found guilty of {offence.name.lower()}, and gets {counted(term, offence.prison_unit)} in prison.",
        rule="law",
    )
    timers.later(
        attempt.state,
        who,
        term * UNITS[offence.prison_unit],
        "prison",
        Effect("tell", text="has served their time."),
        text="Is released",
    )
