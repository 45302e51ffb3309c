"""A task that somebody chooses to do: whether they may, and the time that it takes."""

from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.damage import clock
from tablewright.games.knights_and_rifles.hooks import BEGINNINGS, SUBJECTS
from tablewright.games.knights_and_rifles.state import BUILDING, DOWN, STUNNED, Campaign, Character, Plan
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.checks import FAILED
from tablewright.games.knights_and_rifles.tasks.interpreter import conclude, fire, perform
from tablewright.games.knights_and_rifles.tasks.reckoning import duration
from tablewright.games.knights_and_rifles.tasks.records import ANYONE, MINUTE, MITIGATION, NOBODY, TURN, Whom, in_units
from tablewright.games.knights_and_rifles.whereabouts import say

_MOST_TARGETS = {NOBODY: 0, Whom.OTHER: 1, Whom.ANYONE: 1, Whom.GROUP: 99, Whom.MAYBE: 99}
_UNABLE = DOWN | {STUNNED}
_TARGETED = frozenset((Whom.OTHER, Whom.GROUP, Whom.ANYONE))


def attempt_of(state: Campaign, plan: Plan, as_player: bool = False) -> Attempt | None:
    """None if its task or its character is gone. A player's plan loses the targets that have gone out of sight."""
    actor, task = state.cast.get(plan.actor), state.task(plan.task)
    if actor is None or task is None:
        return None
    targets = []
    for key in plan.targets:
        if key in state.cast:
            targets.append(state.cast[key])
    if as_player and targets:
        targets = whereabouts.known(state, targets)
    if task.subject == "trait" and plan.subject:
        task = task.on_trait(plan.subject)
    return Attempt(state, actor, task, targets, plan)


def able(state: Campaign, who: Character) -> bool:
    """Whether they can begin a task at all."""
    if who.stage is BUILDING or who.work is not None or (who.conditions and not _UNABLE.isdisjoint(who.conditions)):
        return False
    return "idle" not in who.marks or who.marks["idle"] < state.clock


def allowed(attempt: Attempt) -> bool:
    """Whether the task can be tried. It settles the plan's subject where that is still open."""
    return _fit_for(attempt) and _problem(attempt) is None


def insist_on(attempt: Attempt) -> None:
    """Refuse one that is not `allowed`, with the reason."""
    if not _fit_for(attempt):
        raise Illegal(f"{attempt.actor.name} is in no state to do that.", "states")
    if (problem := _problem(attempt)) is not None:
        raise Illegal(f"{attempt.task.name}: {problem}.", f"task:{attempt.task.id}")


def _fit_for(attempt: Attempt) -> bool:
    return not attempt.actor.dead if attempt.task.sort is MITIGATION else able(attempt.state, attempt.actor)


def _problem(attempt: Attempt) -> str | None:
    task, plan, actor, targets, whom = attempt.task, attempt.plan, attempt.actor, attempt.targets, attempt.task.whom
    if task.immunity in attempt.sheet.values:
        return f"a restriction of {actor.name}'s forbids it"
    if not targets:
        if whom in _TARGETED:
            return "choose a target"
    elif len(targets) > _MOST_TARGETS[whom]:
        return "it takes no target" if whom is NOBODY else "it takes one target"
    for target in targets:
        if target is actor and whom is not ANYONE:
            return "choose somebody else"
    if task.subject:
        if not (choices := SUBJECTS[task.subject](attempt)):
            return f"there is no {task.subject}"
        for option in choices:
            if option.value == plan.subject:
                break
        else:
            plan.subject = choices[0].value
            attempt.arm = attempt.sheet.arms.get(plan.subject)
    for need in task.requires:
        if not attempt.value(need.holds):
            return need.says
    return None


def immediate_follow_ups(state: Campaign, who: Character) -> list[str]:
    keys = who.opening.tasks if who.opening is not None else ()
    return [key for key in keys if (task := state.task(key)) is not None and task.time == "now" and not task.turns]


async def undertake(attempt: Attempt) -> None:
    """In battle, a task of more than a turn goes on until it is finished. One that the GM calls for takes no turn."""
    state, actor, plan = attempt.state, attempt.actor, attempt.plan
    if attempt.task.sort is MITIGATION:
        await perform(attempt)
        return
    actor.opening = None
    if attempt.task.id in BEGINNINGS:
        BEGINNINGS[attempt.task.id](attempt)
    if "before_task" in attempt.sheet.events:
        await fire(state, actor, "before_task", attempt)
    if attempt.stopped or not actor.standing:
        return
    length, go = duration(attempt), state.go_of(actor)
    attempt["began"] = state.clock
    if state.battle is not None:
        if go is not None and length and not plan.called:
            go.moved = go.acted = True
            if length > TURN:
                plan.given["began"], plan.ends, actor.work = state.clock, state.clock + length - TURN, plan
                say(state, actor, f" begins {attempt.title}, which takes {in_units(length)}.")
                return
        await perform(attempt)
    elif length < MINUTE:
        await perform(attempt)
        if state.battle is None:
            await clock.spend_time(state, actor, length)
    elif await clock.spend_time(state, actor, length) and not actor.out:
        await perform(attempt)
    elif not actor.dead:
        await _interrupted(attempt)


async def _interrupted(attempt: Attempt) -> None:
    say(attempt.state, attempt.actor, f" cannot finish {attempt.title}.", rule="durations")
    await conclude(attempt, FAILED)


async def complete(state: Campaign, who: Character) -> None:
    plan, who.work = who.work, None
    if plan is not None and (attempt := attempt_of(state, plan)) is not None:
        gone = len(attempt.targets) < len(plan.targets)
        await (_interrupted(attempt) if gone or plan.given.get("interrupted") else perform(attempt))
