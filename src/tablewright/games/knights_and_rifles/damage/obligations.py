"""What only people can tell: that a strength's or restriction's occasion has come, or that its demand is met."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import TypeAlias

from tablewright.engine.log import Seat
from tablewright.engine.menus import Later
from tablewright.engine.offers import Offer
from tablewright.engine.questions import OneOf, Option
from tablewright.games.knights_and_rifles.battle import turns
from tablewright.games.knights_and_rifles.characters.qualities import Duty, Trigger
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.damage import clock
from tablewright.games.knights_and_rifles.state import Campaign, Character, Held
from tablewright.games.knights_and_rifles.tasks.interpreter import answering, apply, oblige
from tablewright.games.knights_and_rifles.tasks.records import HOUR
from tablewright.games.knights_and_rifles.whereabouts import say

Deed: TypeAlias = Callable[[], Awaitable[None]]


async def _meet(state: Campaign, who: Character, held: Held, duty: Duty) -> None:
    attempt = answering(state, who, None, held)
    await oblige(attempt, held, duty, "met")
    await apply(attempt, duty.met)
    if state.battle is None:
        await clock.spend_time(state, who, attempt.value(duty.takes) * HOUR)


async def _incur(state: Campaign, who: Character, held: Held, duty: Duty) -> None:
    say(state, who, f", {held.name}: {duty.cue}.", rule="obligations")
    await oblige(answering(state, who, None, held), held, duty, "cue")


async def _cue(state: Campaign, who: Character, held: Held, trigger: Trigger) -> None:
    say(state, who, f", {held.name}: {trigger.cue}.")
    await apply(answering(state, who, None, held), trigger.effects)


def deeds(state: Campaign, who: Character) -> Iterator[Option[Deed]]:
    sheet = sheet_of(state, who)
    for held, duty in sheet.duties:
        if held.key in who.due:
            if duty.asks:
                yield Option(f"meet:{held.key}", f"{held.name}: {duty.asks}", partial(_meet, state, who, held, duty))
        elif duty.cue:
            yield Option(f"incur:{held.key}", f"{held.name}: {duty.cue}", partial(_incur, state, who, held, duty))
    for held, index, trigger in sheet.cues:
        if not trigger.when or answering(state, who, None, held).value(trigger.when):
            yield Option(
                f"cue:{held.key}#{index}", f"{held.name}: {trigger.cue}", partial(_cue, state, who, held, trigger)
            )


def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    sheet = sheet_of(state, who)
    if not (sheet.cues or sheet.duties) or next(deeds(state, who), None) is None:
        return []

    def ask() -> OneOf[Deed]:
        return OneOf("What has happened?", list(deeds(state, who)), rule="obligations")

    return [
        turns.action(
            state, seat, "deed", "Act on a restriction", lambda deed: deed(), ask, verb="So be it", weight=DEEDS.weight
        )
    ]


DEEDS = Later(0.1, offers)
