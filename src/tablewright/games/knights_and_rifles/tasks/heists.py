"""Doors and locks, and who notices whom."""

from __future__ import annotations

from tablewright.engine.log import Kind, Seat
from tablewright.engine.menus import Later
from tablewright.engine.offers import Offer
from tablewright.engine.questions import OneOf, Option
from tablewright.games.knights_and_rifles import maps, whereabouts
from tablewright.games.knights_and_rifles.battle import movement, turns
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.hooks import CHARACTER_FACTS, EFFECTS, FACTS, SUBJECTS
from tablewright.games.knights_and_rifles.maps import Door, DoorState
from tablewright.games.knights_and_rifles.state import GM, Campaign, Character, Condition, Opening, Side
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import force
from tablewright.games.knights_and_rifles.tasks.records import Effect
from tablewright.games.knights_and_rifles.whereabouts import say


def doors_by(state: Campaign, who: Character) -> list[Door]:
    return [] if state.map is None or who.at is None else maps.doors_at(state.map, who.at)


async def set_door(state: Campaign, door: Door, to: DoorState) -> None:
    assert state.map is not None
    strangers = whereabouts.strangers(state, state.cast.values())
    state.map = maps.with_door(state.map, door.id, to)
    state.locks.pop(door.id, None)
    whereabouts.look_around(state)
    await movement.sighted(state, strangers)


def door_offer(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    """Foes have the keys. In battle a door takes the turn's task."""
    if not (doors := doors_by(state, who)):
        return []

    def ask() -> OneOf[Door]:
        options = [
            Option(door.id, f"{'Shut' if door.state is DoorState.OPEN else 'Open'} {door.name}", door, door.id)
            for door in doors
        ]
        return OneOf("Which door?", options, initial=options[0].id if len(options) == 1 else None)

    async def run(door: Door) -> None:
        if (go := state.go_of(who)) is not None:
            go.moved = go.acted = True
        if door.state is DoorState.LOCKED and who.side is Side.PARTY:
            state.locks[door.id] = door.security
            who.opening = Opening(("break-in-or-out",), [], subject=door.id)
            say(
                state, who, f" finds {door.name} locked. Breaking in must beat Security {door.security}.", rule="heists"
            )
            return
        opens = door.state is not DoorState.OPEN
        words = f" {'opens' if opens else 'shuts'} {door.name}."
        say(state, who, words, kind=Kind.DETAIL, reveals=opens and not state.fog.off)
        await set_door(state, door, DoorState.OPEN if opens else DoorState.SHUT)

    return [turns.action(state, seat, "door", "Door", run, ask, verb="Do it", weight=DOOR.weight)]


DOOR = Later(0.6, door_offer)


@SUBJECTS.add("lock")
def _locks(attempt: Attempt) -> list[Option[str]]:
    locked = [door for door in doors_by(attempt.state, attempt.actor) if door.id in attempt.state.locks]
    return [Option(door.id, door.name.capitalize(), door.id) for door in locked] or [Option("other", "A lock", "other")]


@EFFECTS.add("unlock")
async def _unlock(attempt: Attempt, effect: Effect, who: Character) -> None:
    for door in doors_by(attempt.state, who):
        if door.id == attempt.plan.subject:
            await set_door(attempt.state, door, DoorState.OPEN)


@EFFECTS.add("reveal")
async def _reveal(attempt: Attempt, effect: Effect, who: Character) -> None:
    if who.secret and attempt.actor.side is Side.PARTY:
        who.secret = False
        await movement.sighted(attempt.state, [who])


@EFFECTS.add("search")
def _search(attempt: Attempt, effect: Effect, who: Character) -> None:
    """Secret doors in sight within `amount` metres are found."""
    state, board = attempt.state, attempt.state.map
    if board is None or who.at is None or who.side is not Side.PARTY:
        return
    near = [who.at, *maps.reach(board, who.at, attempt.value(effect.amount))]
    for door in {door.id: door for cell in near for door in maps.doors_at(board, cell, True) if door.secret}.values():
        state.map = board = maps.with_door(board, door.id, secret=False)
        say(state, who, f" finds {door.name}.")


def _sharpest(state: Campaign, cast: list[Character]) -> Character:
    return max(cast, key=lambda each: sheet_of(state, each).values["wits"])


def _watchers(state: Campaign, side: Side) -> list[Character]:
    return [
        each
        for each in state.cast.values()
        if each.side is side and each.standing and not each.secret and not each.build.thing
    ]


@EFFECTS.add("alarm")
async def _alarm(attempt: Attempt, effect: Effect, who: Character) -> None:
    """The nearest unwary guard, or else the target, gets a chance to locate them."""
    state, other = attempt.state, Side.FOES if who.side is Side.PARTY else Side.PARTY
    guards = [each for each in _watchers(state, other) if Condition.OBLIVIOUS in each.conditions]
    guard = attempt.target or min(guards, key=lambda each: whereabouts.distance(state, who, each), default=None)
    if guard is not None and guard.standing:
        await force(state, guard, "locate", attempt, who, by_ear=not whereabouts.sees(state, guard, who))


def first_sight(state: Campaign) -> list[Offer]:
    """Each side's sharpest looks for the nearest of the other, the higher Wits first, until one is found."""
    party, foes = _watchers(state, Side.PARTY), _watchers(state, Side.FOES)
    if not party or not any(Condition.OBLIVIOUS in each.conditions for each in foes):
        return []

    async def run() -> None:
        pairs = [(_sharpest(state, party), foes), (_sharpest(state, foes), party)]
        for seeker, others in sorted(pairs, key=lambda pair: -sheet_of(state, pair[0]).values["wits"]):
            nearest = min(
                others,
                key=lambda each: (not whereabouts.sees(state, seeker, each), whereabouts.distance(state, seeker, each)),
            )
            result = await force(
                state, seeker, "locate", None, nearest, by_ear=not whereabouts.sees(state, seeker, nearest)
            )
            if result is not None and result.success:
                return

    return [turns.action(state, GM, "first_sight", "Who notices whom?", run, rule="heists", weight=0.2)]


@EFFECTS.add("conceal")
def _conceal(attempt: Attempt, effect: Effect, who: Character) -> None:
    """Until they move, they are located against a Caution of `amount`, if that is better than their own."""
    who.counts["concealed"] = attempt.value(effect.amount)
    say(attempt.state, who, " lies in wait.", kind=Kind.DETAIL)


CHARACTER_FACTS["hiding"] = lambda state, who: max(
    who.counts.get("concealed", -99), sheet_of(state, who).values["caution"]
)
FACTS["lock"] = lambda attempt: attempt.state.locks.get(attempt.plan.subject, 0)
