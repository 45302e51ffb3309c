"""Between being picked and being rolled a task is a plan, which others can join and the GM can adjust."""

from __future__ import annotations

from collections.abc import Awaitable, Sequence
from typing import Any, TypeAlias

from msgspec.structs import replace

from tablewright.engine.log import Kind, Seat, heard
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Flag, Form, Number, OneOf, Option, Question, SomeOf, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.caching import bounded_cache
from tablewright.games.knights_and_rifles.catalogue.rows import slug
from tablewright.games.knights_and_rifles.hooks import CIRCUMSTANCES, SUBJECTS
from tablewright.games.knights_and_rifles.state import GM, TRAITS, Campaign, Character, Plan
from tablewright.games.knights_and_rifles.tasks import circumstances
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.circumstances import eased
from tablewright.games.knights_and_rifles.tasks.reckoning import forecast, rolled
from tablewright.games.knights_and_rifles.tasks.records import (
    MINUTE,
    MITIGATION,
    Task,
    ticks,
)
from tablewright.games.knights_and_rifles.tasks.undertaking import allowed, attempt_of, insist_on, undertake
from tablewright.games.knights_and_rifles.whereabouts import say

Fields: TypeAlias = dict[str, Question[Any]]
FREE_FORM = "free-form"
LONGEST_IN_BATTLE = 2 * MINUTE
_IN_SECRET = Flag("Roll it in secret")
_TRAITS = [Option(trait, trait.title(), trait) for trait in (*TRAITS, "impression", "presence")]
SUBJECTS["trait"] = lambda attempt: _TRAITS


def figures(cast: Sequence[Character]) -> list[Option[Character]]:
    return [Option(each.id, each.name, each, each.id) for each in cast]


def checked(state: Campaign, plan: Plan, seat: Seat) -> Attempt:
    attempt = attempt_of(state, plan, seat != GM)
    if attempt is None:
        raise Illegal("That task can no longer be tried.")
    insist_on(attempt)
    return as_settled(attempt)


def as_settled(attempt: Attempt) -> Attempt:
    """An allowed attempt, testing the trait that has been settled as its subject."""
    if attempt.task.subject == "trait":
        attempt.task = attempt.task.on_trait(attempt.plan.subject)
    return attempt


def propose(state: Campaign, seat: Seat, plan: Plan) -> Awaitable[None] | None:
    return put_forward(seat, checked(state, plan, seat))


def put_forward(seat: Seat, attempt: Attempt) -> Awaitable[None] | None:
    """Begin the plan of an allowed attempt. One with no roll and nothing to settle is carried out at once."""
    if not attempt.task.trait and not details(attempt):
        return undertake(attempt)
    attempt.state.plans[seat] = attempt.plan
    if heard():
        say(attempt.state, attempt.actor, f" is about to try {attempt.title}.", kind=Kind.DETAIL, hidden=seat == GM)
    return None


@bounded_cache(512)
def _claim(name: str, add: int) -> Option[str]:
    return Option(slug(name), f"{name[0].upper()}{name[1:]} ({eased(add)})", name)


def claims(attempt: Attempt) -> list[Option[str]]:
    """The lines that only people can tell to apply."""
    found = []
    for each in attempt.task.claims:
        if not each.when or attempt.value(each.when):
            found.append(_claim(each.name, attempt.value(each.add) * (-1 if each.penalty else 1)))
    for held, bonus, claim in attempt.sheet.lines(attempt.task).bonuses:
        if not claim:
            continue
        attempt.held = held
        used = attempt.actor.counts.get(f"{held.key}@", 0)
        if not (bonus.uses and used >= attempt.value(bonus.uses)) and (not bonus.when or attempt.value(bonus.when)):
            add = f" ({eased(attempt.value(bonus.add))})" if bonus.add else ""
            found.append(Option(claim, f"{held.name}: {bonus.claim}{add}", claim))
    attempt.held = None
    return found


def details(attempt: Attempt, judging: bool = False) -> Fields:
    """What is still open about a plan. The GM, when `judging` one, also gets what they have already settled."""
    task, plan = attempt.task, attempt.plan
    fields: Fields = {}
    if task.id == FREE_FORM:
        fields["title"] = Text("What is it?", optional=True, initial=plan.title, example="Calm the horse")
    if task.subject and len(options := SUBJECTS[task.subject](attempt)) > 1:
        fields["subject"] = OneOf(task.subject.capitalize(), options, True, plan.subject)
    for each in task.inputs:
        if each.when and not attempt.value(each.when):
            continue
        now = plan.given.get(each.id, each.default)
        if each.choices:
            choices = [Option(value, name, value) for name, value in each.choices.items()]
            fields[each.id] = OneOf(each.label, choices, True, now)
        elif (each.least, each.most) == (0, 1):
            fields[each.id] = Flag(each.label, bool(now))
        else:
            fields[each.id] = Number(each.label, each.least, each.most, now)
    for table in task.circumstances:
        if table not in CIRCUMSTANCES and table not in circumstances.OF_THE_SCENE:
            fields[table] = OneOf(
                circumstances.title(table), circumstances.choices(table), True, plan.levels.get(table)
            )
    if task.haste:
        hastes = [Option(time, f"In {time} ({eased(add)})", time) for time, add in task.haste.items()]
        if attempt.state.battle is None or plan.called:
            fields["haste"] = OneOf(f"Quicker than {task.time}?", hastes, True, plan.haste or None)
        elif len(brief := [each for each in hastes if ticks(each.value) <= LONGEST_IN_BATTLE]) > 1:
            fields["haste"] = OneOf("How quickly?", brief, True, plan.haste or None)
    if judging:
        return fields
    if found := claims(attempt):
        fields["claims"] = SomeOf("What else applies?", found)
    return {name: field for name, field in fields.items() if name not in plan.fixed} if plan.fixed else fields


def settled(state: Campaign, plan: Plan, task: Task, answers: dict[str, Any]) -> Plan:
    """A copy, with these answers to its details."""
    in_battle = state.battle is not None and not plan.called
    plan = replace(plan, given=dict(plan.given), levels=dict(plan.levels))
    for name, value in answers.items():
        if name in task.circumstances:
            plan.levels = {table: row for table, row in (plan.levels | {name: value}).items() if row}
        elif name == "haste":
            plan.haste = value or (plan.haste if in_battle else "")
        elif name in ("title", "claims", "hidden"):
            setattr(plan, name, "" if value is None else value)
        elif name == "subject":
            plan.subject = value or plan.subject
        elif value is not None:
            plan.given[name] = int(value)
    return plan


def plan_offers(state: Campaign, seat: Seat) -> list[Offer]:
    plan = state.plans[seat]

    def drop() -> None:
        del state.plans[seat]

    attempt = attempt_of(state, replace(plan), seat != GM)
    cancel = Offer("cancel", "Never mind", drop, weight=0.1)
    if attempt is None or not allowed(attempt):
        return [cancel]
    task, actor, ready = attempt.task, attempt.actor, attempt.plan

    def ask() -> Form[Attempt]:
        fields = details(attempt)
        if seat == GM and task.trait:
            fields["hidden"] = _IN_SECRET
        return Form("", fields, make, lambda _: None)

    def make(**answers: Any) -> Attempt:
        final = settled(state, ready, task, answers)
        # A plan that has just been allowed needs no second look, unless the answers change it.
        return (attempt_of(state, final, seat != GM) if final == ready else None) or checked(state, final, seat)

    def roll(chosen: Attempt) -> Awaitable[None]:
        del state.plans[seat]
        return undertake(chosen)

    def hand_over() -> None:
        state.plans[actor.seat] = state.plans.pop(GM)
        say(state, actor, f" is asked for {attempt.title}.")

    label = attempt.title if actor.seat == seat else f"{actor.name}: {attempt.title}"
    offers = [
        action(
            state,
            seat,
            "roll",
            label,
            roll,
            ask,
            verb="Roll" if rolled(attempt) else "Do it",
            hint=task.text,
            forecast=forecast,
        )
    ]
    if seat == GM and actor.seat and whereabouts.readers(state, *attempt.targets) is None:
        offers.append(Offer("hand_over", f"Let {actor.name} roll it", hand_over, weight=0.3))
    return offers if plan.called and seat != GM and task.sort is MITIGATION else [*offers, cancel]
