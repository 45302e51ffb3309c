"""Running a task record: the roll, its outcome, and the events that strengths and restrictions answer."""

from __future__ import annotations

from collections.abc import Awaitable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from tablewright.engine.dice import Throw, fallen, throw
from tablewright.engine.log import Kind
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import window
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.catalogue.formulas import formula
from tablewright.games.knights_and_rifles.characters.qualities import Duty
from tablewright.games.knights_and_rifles.characters.sheets import heeding, sheet_of
from tablewright.games.knights_and_rifles.hooks import EFFECTS, LISTENERS, Concern, Listener
from tablewright.games.knights_and_rifles.state import (
    BREAKDOWN,
    DEAD,
    GM,
    STUNNED,
    Campaign,
    Character,
    Held,
    Plan,
    Rerolls,
    Roll,
)
from tablewright.games.knights_and_rifles.tasks.attempts import NO_TASK, Attempt
from tablewright.games.knights_and_rifles.tasks.checks import DECISIVE, FAILED, FAILURE, QUALIFIED, Result
from tablewright.games.knights_and_rifles.tasks.reckoning import (
    Reckoning,
    applying,
    boons_for,
    joined,
    reckon,
    rolled,
)
from tablewright.games.knights_and_rifles.tasks.records import BOTH, CAUSE, MITIGATION, SELF, Amount, Effect
from tablewright.games.knights_and_rifles.whereabouts import say

# The facts that come with an event.
Given: TypeAlias = Mapping[str, int] | None
# Tasks that force each other stop here, so that no table's own records can go round for ever.
DEEPEST, MOST_CONSEQUENCES = 24, 3000
_ALWAYS, _FAILURES = Rerolls.ALWAYS, Rerolls.FAILURES


def roll_dice(
    state: Campaign, who: Character, label: str, sides: tuple[int, ...], hidden: bool = False
) -> Awaitable[tuple[int, ...]]:
    to = (GM,) if hidden else None if who.seat else whereabouts.readers(state, who)
    return throw(Throw(GM if hidden else who.seat or GM, f"{who.name}, {label}", sides, to))


async def amount_of(attempt: Attempt, amount: Amount, who: Character, label: str) -> int:
    """The value of a formula, rolling any dice in it."""
    if type(amount) is int:
        return amount
    compiled = formula(amount)
    if not compiled.dice:
        return attempt.value(amount)
    dice = compiled.dice
    return compiled(attempt, fallen(dice) or await roll_dice(attempt.state, who, label, dice, attempt.plan.hidden))


async def determined(state: Campaign, who: Character, title: str, spend: str, accept: str, grave: bool = True) -> bool:
    """Whether its player spends a point of Determination. A standing pass never answers a `grave` question."""
    if who.determination < 1:
        return False
    taken: list[bool] = []

    def take() -> tuple[()]:
        taken.append(True)
        return ()

    def moves(seat: str) -> list[Offer]:
        label = f"{spend} (1 of {who.determination} Determination)"
        return (
            []
            if taken or who.determination < 1
            else [Offer("determination", label, take, rule="determination", weight=0.5)]
        )

    public = "" if whereabouts.readers(state, who) else f"{who.name} {title}"
    await window(public, lambda: (who.player,), moves, passing=lambda seat: accept, standing=not grave)
    if taken:
        who.determination -= 1
        who.spent += 1
        say(state, who, f" spends a point of Determination: {spend[0].lower()}{spend[1:]}.", rule="determination")
    return bool(taken)


async def _roll(attempt: Attempt, reckoning: Reckoning) -> Result:
    state, actor, task, check = attempt.state, attempt.actor, attempt.task, reckoning.check
    hidden, title, on = attempt.plan.hidden, attempt.plan.title or task.name, attempt.target
    if on is not None and (on is actor or len(attempt.targets) != 1 or task.sort is MITIGATION):
        on = None
    aimed: tuple[str | Character, ...] = () if on is None else (" on ", on)
    if check.hopeless:
        say(state, actor, f": {title}", *aimed, " cannot succeed.", rule="rank-zero", hidden=hidden)
        return FAILED
    shown = attempt.cause is None and not hidden and whereabouts.readers(state, actor, *attempt.targets) is None
    while True:
        faces = (unheard := fallen((6, 6))) or await roll_dice(state, actor, title, (6, 6), hidden)
        result, score = check.read(faces), faces[0] + faces[1] + check.bonus
        if not unheard:
            die = f", effect die {result.e}" if result.e else ""
            words = f": {title}", *aimed, f". {score} against {check.target}: {result.grade.label}{die}."
            kind = Kind.EVENT if attempt.cause is None else Kind.DETAIL
            say(state, actor, *words, kind=kind, rule="tasks", working=reckoning.working, hidden=hidden)
        if shown:
            state.latest = Roll(
                actor.id, title, faces, score, check.target, result.grade, result.e, on.id if on else ""
            )
        if not actor.determination or hidden or check.bonus + 12 < check.target:
            return result
        if not (actor.rerolls is _ALWAYS or (actor.rerolls is _FAILURES and result.grade is FAILURE)):
            return result
        if not await determined(state, actor, f"may roll {title} again", "Roll again", "Keep this roll", False):
            return result


def came_of_it(hit: Attempt, target: Character, words: str) -> None:
    """Add to the latest roll, if that scored this hit."""
    latest = hit.state.latest
    own = latest is not None and (latest.who, latest.on) == (hit.actor.id, target.id)
    if latest is not None and own and not hit.plan.hidden and whereabouts.readers(hit.state, hit.actor, target) is None:
        latest.then.append(words)


def _spend(attempt: Attempt) -> None:
    """Use up the boons and the limited claims that the roll has counted."""
    actor = attempt.actor
    if actor.boons:
        counted, now, left = boons_for(attempt), attempt.state.clock, []
        for boon in actor.boons:
            if (boon.lasts or boon not in counted) and (not boon.until or boon.until >= now):
                left.append(boon)
        actor.boons = left
    if attempt.plan.claims:
        for held, bonus in applying(attempt, attempt.sheet.lines(attempt.task).bonuses):
            if bonus.uses:
                key = f"{held.key}@"
                actor.counts[key] = actor.counts.get(key, 0) + 1


async def perform(attempt: Attempt) -> Result:
    """Roll, and apply the outcome. Time and turns are the caller's business."""
    state, actor, task, plan = attempt.state, attempt.actor, attempt.task, attempt.plan
    members = joined(attempt) if plan.members else ()
    if members and attempt.arm is not None and attempt.arm.ranged:
        for member in members:
            say(state, member.actor, " shoots together with ", actor, ".")
    if (
        actor.conditions
        and task.id.startswith("avoid-")
        and not plan.called
        and (actor.out or STUNNED in actor.conditions)
    ):
        say(state, actor, f" is in no state to {task.name.lower()}.", rule="helpless")
        result = FAILED
    elif task.trait and rolled(attempt):
        reckoning = reckon(attempt)
        if actor.boons or plan.claims:
            _spend(attempt)
        result = await _roll(attempt, reckoning)
    else:
        result = QUALIFIED
    if result.e and state.world.heroic_extras and "extra" in actor.marks:
        confirmed = await roll_dice(state, actor, "a 6 to make it decisive", (6,), plan.hidden) == (6,)
        result = result if confirmed else QUALIFIED
    await conclude(attempt, result)
    if members:
        for member in members:
            await conclude(member, result, own_part=True)
        for each in (attempt, *members):
            await fire(state, each.actor, "group_check", each)
    return result


def _is_own_part(effect: Effect) -> bool:
    return effect.who is SELF and effect.do != "open"


async def conclude(attempt: Attempt, result: Result, own_part: bool = False) -> None:
    """Apply an outcome. The other members of a group check take only their `own_part` of it."""
    task, state, actor, (grade, e) = attempt.task, attempt.state, attempt.actor, result
    success = grade is not FAILURE
    attempt["e"], attempt["decisive"], attempt["failed"] = e, grade is DECISIVE, not success
    effects = (task.failure if not success else (task.decisive if e else task.qualified) + task.success) + task.always
    if own_part:
        effects = tuple(filter(_is_own_part, effects))
    if effects:
        await apply(attempt, effects)
    if success and attempt.sheet.shifts:
        for held, shift in attempt.sheet.lines(task).shifts:
            attempt.held = held
            if shift.success and (not shift.when or attempt.value(shift.when)):
                await apply(attempt, shift.success)
        attempt.held = None
    if task.trait and task.sort is not MITIGATION and "location" not in attempt:
        await fire(state, actor, "succeeded" if success else "failed", attempt)
        await witness(state, actor, "saw_success" if success else "saw_failure", attempt)


async def apply(attempt: Attempt, effects: Iterable[Effect]) -> None:
    for effect in effects:
        if effect.when and not attempt.value(effect.when):
            if effect.do == "all":
                await apply(attempt, effect.otherwise)
            continue
        if effect.who is SELF:
            if (work := EFFECTS[effect.do](attempt, effect, attempt.actor)) is not None:
                await work
            continue
        if effect.who is CAUSE:
            whom: Sequence[Character] = () if attempt.cause is None else (attempt.cause.actor,)
        else:
            whom = attempt.targets
            if effect.who is BOTH and id(attempt.actor) not in map(id, whom):
                whom = (attempt.actor, *whom)
        for who in whom:
            if (work := EFFECTS[effect.do](attempt, effect, who)) is not None:
                await work


def _runaway(cause: Attempt | None) -> bool:
    """Whether one more consequence would be too many. Each is counted on the attempt that began it all."""
    if cause is None:
        return False
    depth = 1
    while cause.cause is not None:
        cause, depth = cause.cause, depth + 1
    cause["consequences"] = count = cause.get("consequences", 0) + 1
    return depth > DEEPEST or count > MOST_CONSEQUENCES


async def force(
    state: Campaign,
    who: Character,
    key: str,
    cause: Attempt | None = None,
    against: Character | None = None,
    **given: int,
) -> Result | None:
    """A task that somebody must roll at once. None if there is no roll to make."""
    if (task := state.task(key)) is None or DEAD in who.conditions or _runaway(cause):
        return None
    if who.build.thing and task.trait != ("valor",) and task.sort is MITIGATION:
        return None
    plan = Plan(who.id, key, [], "", given)
    if cause is not None:
        plan.levels = cause.plan.levels
    return await perform(Attempt(state, who, task, () if against is None else (against,), plan, cause))


def answering(
    state: Campaign, who: Character, cause: Attempt | None, held: Held | None, given: Given = None
) -> Attempt:
    """The setting in which an event's effects are read. Its target is the other party to the cause."""
    other = None if cause is None else cause.target if cause.actor is who else cause.actor
    attempt = Attempt(state, who, NO_TASK, () if other is None else (other,), None, cause)
    attempt.held = held
    if given:
        attempt.update(given)
    return attempt


class _Nothing:
    """Awaiting it does nothing, and costs less than a coroutine that does nothing."""

    __await__: Any = ().__iter__


_NOTHING: Awaitable[None] = _Nothing()


def fire(
    state: Campaign, who: Character, event: str, cause: Attempt | None = None, only: str = "", given: Given = None
) -> Awaitable[None]:
    """Something has happened to `who`. `only` is the key of the one strength or restriction that it concerns."""
    if event in LISTENERS:
        listeners = iter(LISTENERS[event])
        for concerns, listen in listeners:
            if concerns is None or concerns(state, who):
                return _listen(listen, listeners, answering(state, who, cause, None, given), event, only, given)
    known_for, sheet = who.build.worked_out
    if event in (sheet if known_for is state.options else sheet_of(state, who)).events:
        return _answer(state, who, event, cause, only, given)
    return _NOTHING


async def _listen(
    first: Listener,
    rest: Iterable[tuple[Concern | None, Listener]],
    about: Attempt,
    event: str,
    only: str,
    given: Given,
) -> None:
    state, who = about.state, about.actor
    if (work := first(about)) is not None:
        await work
    for concerns, listen in rest:
        if concerns is None or concerns(state, who):
            about.sheet = sheet_of(state, who)
            if (work := listen(about)) is not None:
                await work
    if event in sheet_of(state, who).events:
        await _answer(state, who, event, about.cause, only, given)


async def _answer(state: Campaign, who: Character, event: str, cause: Attempt | None, only: str, given: Given) -> None:
    """What their own strengths and restrictions do about it."""
    if cause is not None and _runaway(cause):
        return
    sheet = sheet_of(state, who)
    for held, trigger in sheet.triggers.get(event, ()):
        if DEAD not in who.conditions and (not only or only == held.key) and trigger.mode in ("", held.mode):
            attempt = answering(state, who, cause, held, given)
            if not trigger.when or attempt.value(trigger.when):
                await apply(attempt, trigger.effects)
    for held, duty in sheet.duties:
        bears = event in duty.begins or ((event in duty.events or event == "met") and held.key in who.due)
        if bears and DEAD not in who.conditions and (not only or only == held.key):
            await oblige(answering(state, who, cause, held, given), held, duty, event)


async def oblige(attempt: Attempt, held: Held, duty: Duty, event: str) -> None:
    who, breaking = attempt.actor, held.mode is BREAKDOWN
    if held.key in who.due:
        if event == "met" or (event in duty.ends and (not duty.when or attempt.value(duty.when))):
            who.due.remove(held.key)
            say(attempt.state, who, f" has satisfied {held.name}.", kind=Kind.DETAIL)
        elif event == duty.breaks and breaking:
            who.due.remove(held.key)
            await _break_down(attempt, held)
    if event in duty.begins and (
        event in ("cue", "day_begins", "session_begins") or not duty.when or attempt.value(duty.when)
    ):
        if breaking and duty.breaks == "now":
            await _break_down(attempt, held)
        elif held.key not in who.due:
            who.due.append(held.key)


async def _break_down(attempt: Attempt, held: Held) -> None:
    if not attempt.actor.out:
        say(attempt.state, attempt.actor, f" is tried by {held.name}.", rule="obligations")
        await force(attempt.state, attempt.actor, "resist-breakdown", attempt)


def witness(state: Campaign, seen: Character, event: str, cause: Attempt | None = None) -> Awaitable[None]:
    """Tell of an event everybody who cares about it and can see `seen`."""
    heedful = heeding(state, event)
    return _tell_of(state, seen, event, cause, heedful) if heedful else _NOTHING


async def _tell_of(state: Campaign, seen: Character, event: str, cause: Attempt | None, cast: list[Character]) -> None:
    for each in cast:
        watching = each is not seen and whereabouts.aware(each) and not seen.secret and not each.secret
        if watching and whereabouts.sees(state, each, seen):
            about = Attempt(state, seen) if cause is None or cause.actor is not seen else cause
            await fire(state, each, event, about)
