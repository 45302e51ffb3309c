"""Picking a task: from the list, as a follow-up, or at the GM's call."""

from __future__ import annotations

from collections.abc import Awaitable, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from tablewright.engine.log import Seat
from tablewright.engine.menus import Later
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Form, Json, OneOf, Option, SomeOf
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.battle.turns import action, play
from tablewright.games.knights_and_rifles.caching import bounded_cache
from tablewright.games.knights_and_rifles.damage.wounds import FIRST_AID_WINDOW
from tablewright.games.knights_and_rifles.state import GM, Campaign, Character, Plan
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.circumstances import eased
from tablewright.games.knights_and_rifles.tasks.planning import (
    FREE_FORM,
    LONGEST_IN_BATTLE,
    Fields,
    as_settled,
    checked,
    figures,
    propose,
    put_forward,
)
from tablewright.games.knights_and_rifles.tasks.reckoning import duration, forecast
from tablewright.games.knights_and_rifles.tasks.records import (
    ANYONE,
    NOBODY,
    Sort,
    Task,
    book_tasks,
    in_units,
    ticks,
)
from tablewright.games.knights_and_rifles.tasks.undertaking import allowed, attempt_of

# Random play looks so often for a task that can be tried, and takes one of the usual ones with this chance.
_TRIES, _USUALLY = 12, 0.6
_FOLLOWING = 3
_UNBIDDEN = (Sort.INDEPENDENT, Sort.PREREQUISITE)
_GROUPS = {
    "avoiding": "Avoiding and resisting",
    "brawling": "Fighting",
    "hiding": "Hiding and seeking",
    "table": "Fighting",
}
_GROUPS |= {"praying": "Powers", "riding": "Riding and driving"}
_IN_PEACE = ("assess-situation", "locate", "sneak", "diagnose", "investigate-the-area", FREE_FORM)
_IN_BATTLE = ("aim", "feint", "grapple", "charge-attack", "change-position", FREE_FORM)
_CALLED_FOR = (FREE_FORM, "locate", "resist-fear", "resist-fatigue", "avoid-falling")
_MENUS: dict[bool, tuple[list[Option[Task]], list[Option[Task]]]] = {}


def _group(task: Task) -> str:
    return "" if task.id == FREE_FORM else _GROUPS.get(task.group, task.group.capitalize())


def _tasks(state: Campaign, calling: bool) -> tuple[list[Option[Task]], list[Option[Task]]]:
    """The tasks that anybody can begin or the GM can call for, and those that are open only to some."""
    if not state.tasks and calling in _MENUS:
        return _MENUS[calling]
    tasks = sorted(state.all_tasks().values(), key=lambda task: (task.id != FREE_FORM, _group(task), task.name))
    options = [Option(task.id, task.name, task, group=_group(task)) for task in tasks if task.listed]
    usual = [each for each in options if calling or each.value.sort in _UNBIDDEN or each.value.direct == "1"]
    gated = (each for each in options if each.value.direct not in ("", "1") and not calling)
    menus = usual, [replace(each, group="Open to you") for each in gated]
    if not state.tasks and book_tasks():
        _MENUS[calling] = menus
    return menus


def _menu(state: Campaign, who: Character | None) -> list[Option[Task]]:
    """The tasks that `who` can begin or, for None, that the GM can call for."""
    usual, special = _tasks(state, who is None)
    if who is None:
        return usual
    about = Attempt(state, who)
    return [*usual, *(each for each in special if about.value(each.value.direct))]


def _any_on_the_menu(state: Campaign, who: Character | None, rng: Random) -> Task:
    usual, special = _tasks(state, who is None)
    while (place := int(rng.random() * (len(usual) + len(special))) - len(usual)) >= 0:
        if who is not None and Attempt(state, who).value((task := special[place].value).direct):
            return task
    return usual[place].value


def _usual_haste(state: Campaign, task: Task, targets: Sequence[Character]) -> str:
    """In battle the quickest. A fresh wound is looked at in time for first aid."""
    if task.haste and state.battle is not None:
        return min(task.haste, key=ticks)
    if task.subject != "complaint":
        return ""
    return "1 minute" * _freshly_hurt(state, targets)


def _freshly_hurt(state: Campaign, cast: Sequence[Character]) -> bool:
    return any(at >= state.clock - FIRST_AID_WINDOW for each in cast for at, _ in each.hurts)


def _too_long(attempt: Attempt) -> bool:
    return attempt.state.battle is not None and not attempt.plan.called and duration(attempt) > LONGEST_IN_BATTLE


def _usual_tasks(state: Campaign, who: Character | None) -> tuple[str, ...]:
    if who is None:
        return _CALLED_FOR
    usual: tuple[str, ...] = _IN_PEACE if state.battle is None else _IN_BATTLE
    if who.build.might or who.build.flow or who.build.ward:
        usual = (*usual, "focus")
    return (*usual, "break-in-or-out") if state.locks else usual


def _plan(state: Campaign, who: Character, task: Task, targets: list[Character], called: bool) -> Plan:
    if not targets and task.whom is ANYONE:
        targets = [who]
    plan = Plan(who.id, task.id, [each.id for each in targets] if targets and task.whom is not NOBODY else [])
    plan.haste, plan.called = _usual_haste(state, task, targets), called
    return plan


def _any_attempt(state: Campaign, seat: Seat, who: Character | None, rng: Random) -> Attempt:
    cast, usual = whereabouts.present(state, seat) if who is None else [], _usual_tasks(state, who)
    actor = who or rng.choice([each for each in cast if not each.dead])
    for _ in range(_TRIES):
        if rng.random() < _USUALLY:
            task = state.task(usual[int(rng.random() * len(usual))])
        else:
            task = _any_on_the_menu(state, who, rng)
        assert task is not None
        targets = []
        if task.whom is not NOBODY:
            cast = cast or whereabouts.present(state, seat)
            targets.append(cast[int(rng.random() * len(cast))])
        attempt = Attempt(state, actor, task, targets, _plan(state, actor, task, targets, who is None))
        if allowed(attempt) and not _too_long(attempt):
            return as_settled(attempt)
    return checked(state, Plan(actor.id, FREE_FORM if who is not None else "resist-fatigue", called=who is None), seat)


def _picking(state: Campaign, seat: Seat, who: Character | None) -> Form[Attempt]:
    people, menu, usual = figures(whereabouts.present(state, seat)), _menu(state, who), _usual_tasks(state, who)
    fields: Fields = {"task": OneOf("Task", menu, usual=usual), "targets": SomeOf("On whom, if anybody?", people)}
    if who is None:
        living = [each for each in people if not each.value.dead]
        names = [Option(each.id, each.label, each.value) for each in living]
        chosen = state.screen.chosen if any(each.id == state.screen.chosen for each in living) else None
        fields = {"who": OneOf("Who rolls?", names, initial=chosen), **fields}

    def make(task: Task, targets: list[Character], who: Character | None = who) -> Attempt:
        assert who is not None
        return checked(state, _plan(state, who, task, targets, "who" in fields), seat)

    def check(attempt: Attempt) -> None:
        if _too_long(attempt):
            raise Illegal(f"{attempt.title} takes {in_units(duration(attempt))}: end the battle first.", "durations")

    def sample(rng: Random) -> Json:
        plan = _any_attempt(state, seat, who, rng).plan
        return {**({"who": plan.actor} if who is None else {}), "task": plan.task, "targets": plan.targets}

    return Form("", fields, make, check, sample)


def _offer(state: Campaign, seat: Seat, who: Character | None, key: str, label: str, weight: float) -> Offer:
    ask, drawn = partial(_picking, state, seat, who), partial(_any_attempt, state, seat, who)
    return Offer(
        key, label, partial(_begin, seat), ask, verb="Next", rule="tasks", weight=weight, forecast=forecast, drawn=drawn
    )


def _begin(seat: Seat, attempt: Attempt) -> Awaitable[None] | None:
    """The game moves on only if the task is carried out at once."""
    work = put_forward(seat, attempt)
    return None if work is None else play(attempt.state, seat, lambda: work)


def _choosing(weight: float) -> Later:
    def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
        return [_offer(state, seat, who, "task", "Task" if who.seat else f"Task for {who.name}", weight)]

    return Later(weight, offers)


PICK, PICK_IN_BATTLE = _choosing(1), _choosing(0.3)


def call(state: Campaign) -> Offer:
    offer = _offer(state, GM, None, "call", "Call for a roll", 0.1)
    offer.rule, offer.hint = "", "Any task, for anybody. You can then roll it, in secret too, or hand it to the player."
    return offer


@bounded_cache(256)
def follow_up(key: str) -> Later:
    def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
        opening, task = who.opening, state.task(key)
        assert opening is not None
        targets = [] if task is None or task.whom is NOBODY else opening.targets
        plan = Plan(who.id, key, list(targets), opening.subject, {"prior_e": opening.e} if opening.e else {})
        if (attempt := attempt_of(state, plan, seat != GM)) is None:
            return []
        plan.haste = _usual_haste(state, attempt.task, attempt.targets)
        if (
            not allowed(attempt)
            or _too_long(attempt)
            or (attempt.task.subject == "lock" and plan.subject != opening.subject)
        ):
            return []
        label = f"Follow up: {attempt.task.name}{f' ({eased(opening.e)})' if opening.e else ''}"
        return [action(state, seat, f"follow:{key}", label, partial(propose, state, seat, plan), weight=_FOLLOWING)]

    return Later(_FOLLOWING, offers)
