"""Turn order, and what happens as each character's part of a turn begins and ends."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from zlib import crc32

from tablewright.engine.dice import draw
from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer, Role
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.caching import bounded_cache
from tablewright.games.knights_and_rifles.characters.sheets import Sheet, noted, sheet_of
from tablewright.games.knights_and_rifles.damage import clock
from tablewright.games.knights_and_rifles.hooks import AFTERWARDS, EFFECTS
from tablewright.games.knights_and_rifles.state import (
    BUILDING,
    BYSTANDERS,
    DOWN,
    FLEEING,
    FOES,
    GM,
    HANGING,
    OBLIVIOUS,
    PARTY,
    PLAYING,
    RAMPAGING,
    RUNNING,
    STUNNED,
    VOLTING,
    Battle,
    Campaign,
    Character,
    Go,
)
from tablewright.games.knights_and_rifles.tasks import undertaking
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import fire, force
from tablewright.games.knights_and_rifles.tasks.records import TURN, Effect
from tablewright.games.knights_and_rifles.vehicles.motion import LONG_TURN
from tablewright.games.knights_and_rifles.whereabouts import say

# After so many turns in which nobody could act, the GM is asked to go on.
MOST_IDLE_TURNS = 20
SLOWEST_STEPPER = 4
_IDLE = DOWN | {OBLIVIOUS}


def fighting(who: Character) -> bool:
    if who.conditions and not _IDLE.isdisjoint(who.conditions):
        return False
    return not (who.secret or who.build.thing or who.stage is BUILDING)


def order(state: Campaign, lots: int) -> list[str]:
    """Highest Valor, then Wits, then Spirit, then by lot. Super Quick goes before that, and further actions after.

    Bystanders keep out of it until they are hurt.
    """
    places = []
    for who in state.cast.values():
        if (who.lost or who.side is not BYSTANDERS) and fighting(who):
            lot = _lot(lots, who.id)
            for precedence in _goes(sheet_of(state, who)):
                places.append((precedence, lot, who.id))
    places.sort()
    return [key for _, _, key in places]


@bounded_cache(512)
def _lot(lots: int, key: str) -> int:
    return crc32(f"{lots}{key}".encode())


@noted
def _goes(sheet: Sheet) -> list[tuple[int, ...]]:
    values, eager = sheet.values, "can.hesitate" not in sheet.values
    rank = -values["valor"] * eager, -values["wits"] * eager, -values["spirit"]
    return [(again - sheet.can("quick"), *rank) for again in range(1 + sheet.can("actions"))]


def contested(state: Campaign) -> bool:
    found = None
    for who in state.cast.values():
        if who.side is not found and who.side is not BYSTANDERS and fighting(who):
            if found is not None:
                return True
            found = who.side
    return False


async def begin(state: Campaign) -> None:
    if state.battle is None:
        state.plans = {seat: plan for seat, plan in state.plans.items() if plan.called}
        for who in state.cast.values():
            who.opening = None
        state.battle = Battle(lots=await draw(1000))
        state.count("battles")
        tell(Kind.EVENT, "Battle is joined.", rule="turns")
        await next_go(state, opening=True)


async def end(state: Campaign) -> None:
    state.battle, state.meanwhile, state.spotlight = None, state.clock, GM
    standing = {who.side for who in state.cast.values() if fighting(who)}
    state.count("party_wins" if PARTY in standing and FOES not in standing else "battles_not_won")
    tell(Kind.EVENT, "The battle is over.")
    for who in list(state.cast.values()):
        who.cease(RUNNING, VOLTING, FLEEING)
        who.marks = {mark: until for mark, until in who.marks.items() if not mark.startswith("battle_")}
        who.fired, work, who.work = {}, who.work, None
        for count in ("owes_go", "speed", "stride"):
            who.counts.pop(count, None)
        if work is not None and who.seat and work.task != "reload":
            work.ends, state.plans[who.seat] = 0, work
        if whereabouts.aware(who) and not who.secret:
            await fire(state, who, "battle_ends")


def may_step(state: Campaign, who: Character) -> bool:
    able = not who.aboard and RUNNING not in who.conditions and HANGING not in who.conditions
    return able and sheet_of(state, who).values["move"] >= SLOWEST_STEPPER


async def next_go(state: Campaign, opening: bool = False) -> None:
    """On to the next character who can do anything. A battle that the GM began lasts at least its first turn."""
    battle, idle, who = state.battle, 0, state.acting()
    while battle is not None and state.battle is battle:
        if who is not None:
            _finish(state, who)
            await fire(state, who, "turn_ends")
        del battle.queue[:1]
        if not opening and not contested(state):
            await end(state)
            return
        if not battle.queue:
            if state.options.late_steps and battle.turn and not battle.stepping:
                battle.stepping, battle.queue = True, list(dict.fromkeys(order(state, battle.lots)))
            elif (idle := idle + 1) > MOST_IDLE_TURNS:
                battle.queue, battle.go = [""], Go()
                return
            else:
                if battle.turn:
                    await clock.pass_time(state, TURN * (LONG_TURN if state.world.long_turns else 1))
                battle.turn, battle.stepping, battle.queue = battle.turn + 1, False, order(state, battle.lots)
        battle.go = Go()
        if (who := state.acting()) is not None and fighting(who) and await _start(state, battle, who):
            if not who.seat:
                state.screen.chosen = who.id
            return


def _finish(state: Campaign, who: Character) -> None:
    if who.counts:
        who.counts.pop("stride", None)
    if state.plans and (plan := state.plans.get(who.player)) is not None and plan.actor == who.id and not plan.called:
        del state.plans[who.player]
    if "fled" in who.marks and who.marks["fled"] >= state.clock:
        who.cease(FLEEING)


async def _start(state: Campaign, battle: Battle, who: Character) -> bool:
    """Whether they have anything to decide."""
    go = battle.go
    if battle.stepping:
        go.moved = go.acted = True
        return may_step(state, who) and who.work is None and STUNNED not in who.conditions
    if RUNNING in who.conditions or VOLTING in who.conditions:
        who.cease(RUNNING, VOLTING)
    if "speed" in who.counts:
        del who.counts["speed"]
    if who.grip is not None:
        who.grip.tire(1)
    await fire(state, who, "turn_begins")
    if who.conditions:
        if STUNNED in who.conditions:
            await force(state, who, "resist-stun")
        if RAMPAGING in who.conditions and not go.halted:
            await force(state, who, "resist-going-on-a-rampage")
        if FLEEING in who.conditions:
            who.marks["fled"] = state.clock
    if (who.counts and who.counts.pop("owes_go", 0)) or go.halted or (who.conditions and not who.standing):
        return False
    if "idle" in who.marks and who.marks["idle"] >= state.clock:
        return False
    if who.work is not None:
        if who.work.ends <= state.clock:
            go.moved = go.acted = True
            await undertaking.complete(state, who)
            return not _spent(state, who, go)
        return False
    return True


def _spent(state: Campaign, who: Character, go: Go) -> bool:
    if go.halted or who.work is not None or not fighting(who):
        return True
    if not go.acted or go.more or who.counts.get("stride") or (state.plans and who.player in state.plans):
        return False
    if who.opening is not None and undertaking.immediate_follow_ups(state, who):
        return False
    return state.options.late_steps or (who.seat or GM) in state.stepless or not may_step(state, who)


def _turn_is_over(state: Campaign, battle: Battle) -> bool:
    if (who := state.acting()) is None:
        return battle.queue != [""]
    go = battle.go
    return (_spent(state, who, go) and (go.halted or not battle.stepping)) or (go.acted and not contested(state))


def hand_on(state: Campaign, seat: Seat) -> None:
    state.spotlight = _after(state, seat)


def _after(state: Campaign, seat: Seat) -> Seat:
    index = state.seats.index(seat) + 1
    for other in state.seats[index:]:
        if (who := state.cast.get(other)) is not None and who.stage is PLAYING and who.standing:
            return other
    return GM


def action(
    state: Campaign,
    seat: Seat,
    key: str,
    label: str,
    run: Callable[..., Awaitable[None] | None],
    ask: Any = None,
    role: Role = Role.MOVE,
    hint: str = "",
    verb: str = "",
    rule: str = "",
    weight: float = 1,
    forecast: Callable[..., Forecast | None] | None = None,
) -> Offer:
    """An offer after which the game moves on."""
    return Offer(key, label, partial(play, state, seat, run), ask, role, hint, verb, rule, weight, forecast)


async def play(state: Campaign, seat: Seat, run: Callable[..., Awaitable[None] | None], *answer: Any) -> None:
    """Then pass the turn on if it is used up, or the spotlight if there is no battle."""
    if (work := run(*answer)) is not None:
        await work
    if (battle := state.battle) is None:
        following = seat != GM and state.cast[seat].opening is not None
        if state.spotlight == seat and seat not in state.plans and not following:
            hand_on(state, seat)
    elif _turn_is_over(state, battle):
        await next_go(state)
    for follow in AFTERWARDS:
        if (work := follow(state)) is not None:
            await work


async def skip(state: Campaign) -> None:
    await next_go(state)
    for follow in AFTERWARDS:
        if (work := follow(state)) is not None:
            await work


@EFFECTS.add("again")
def _again(attempt: Attempt, effect: Effect, who: Character) -> None:
    """One more task of a turn, at once. With `what`, only an attack: with "subject", "any" or a "melee" weapon."""
    if (go := attempt.state.go_of(who)) is None or go.halted:
        return
    if effect.what:
        go.more.append(attempt.plan.subject if effect.what == "subject" else effect.what)
    else:
        go.acted = False


@EFFECTS.add("surprise")
def _surprise(attempt: Attempt, effect: Effect, who: Character) -> None:
    """It catches the target's whole side, as far as they can be seen."""
    state = attempt.state
    for each in state.cast.values():
        caught = each is who or (
            each.side is who.side and not each.secret and whereabouts.sees(state, attempt.actor, each)
        )
        if caught and each.standing and not each.build.thing:
            each.cease(OBLIVIOUS)
            each.become(STUNNED)
            say(state, each, " is surprised, and stunned.", rule="heists")


@EFFECTS.add("battle")
async def _battle(attempt: Attempt, effect: Effect, who: Character) -> None:
    if contested(attempt.state):
        await begin(attempt.state)
