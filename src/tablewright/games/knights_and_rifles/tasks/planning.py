"""From picking a task to rolling it. In between it is a plan, which others can join and the GM can adjust."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any, TypeAlias

from msgspec.structs import replace

from tablewright.engine.log import Kind, Seat, Term
from tablewright.engine.menus import Later
from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Form, Json, Number, OneOf, Option, Question, SomeOf, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.catalogue.rows import slug
from tablewright.games.knights_and_rifles.damage.wounds import FIRST_AID_WINDOW
from tablewright.games.knights_and_rifles.hooks import CIRCUMSTANCES, SUBJECTS
from tablewright.games.knights_and_rifles.state import GM, TRAITS, Campaign, Character, Plan
from tablewright.games.knights_and_rifles.tasks import circumstances
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.circumstances import eased
from tablewright.games.knights_and_rifles.tasks.reckoning import duration, forecast, reckon, rolled
from tablewright.games.knights_and_rifles.tasks.records import (
    MINUTE,
    MITIGATION,
    NOBODY,
    Sort,
    Task,
    Whom,
    book_tasks,
    in_units,
    ticks,
)
from tablewright.games.knights_and_rifles.tasks.undertaking import able, attempt_of, objection, undertake
from tablewright.games.knights_and_rifles.whereabouts import say

Fields: TypeAlias = dict[str, Question[Any]]
FREE_FORM = "free-form"
USUAL_LINES = {add: eased(add) for add in (-4, -2, -1, 1, 2, 4)}
LONGEST_IN_BATTLE = 2 * MINUTE
# Random play looks so often for a task that can be tried, and takes one of the usual ones with this chance.
_TRIES, _USUALLY = 12, 0.6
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
_TRAITS = [Option(trait, trait.title(), trait) for trait in (*TRAITS, "impression", "presence")]
SUBJECTS["trait"] = lambda attempt: _TRAITS
_MENUS: dict[bool, tuple[list[Option[Task]], list[Option[Task]]]] = {}


def figures(cast: Sequence[Character]) -> list[Option[Character]]:
    return [Option(each.id, each.name, each, each.id) for each in cast]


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


def checked(state: Campaign, plan: Plan, seat: Seat) -> Attempt:
    attempt = attempt_of(state, plan, seat != GM)
    if attempt is None:
        raise Illegal("That task can no longer be tried.")
    if (problem := objection(attempt)) is not None:
        raise problem
    return attempt if attempt.task.subject != "trait" else attempt_of(state, plan, seat != GM) or attempt


async def propose(state: Campaign, seat: Seat, plan: Plan) -> None:
    """Begin a plan. One with no roll and nothing to settle is carried out at once."""
    attempt = checked(state, plan, seat)
    if not attempt.task.trait and not details(attempt):
        await undertake(attempt)
        return
    state.plans[seat] = plan
    say(state, attempt.actor, f" is about to try {attempt.title}.", kind=Kind.DETAIL, hidden=seat == GM)


def _usual_haste(state: Campaign, task: Task, targets: Sequence[Character]) -> str:
    """In battle the quickest. A fresh wound is looked at in time for first aid."""
    if task.haste and state.battle is not None:
        return min(task.haste, key=ticks)
    if task.subject != "complaint":
        return ""
    return "1 minute" * any(at >= state.clock - FIRST_AID_WINDOW for each in targets for at, _ in each.hurts)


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
    if not targets and task.whom is Whom.ANYONE:
        targets = [who]
    keys = [] if task.whom is NOBODY else [each.id for each in targets]
    return Plan(who.id, task.id, keys, haste=_usual_haste(state, task, targets), called=called)


def _any_plan(state: Campaign, seat: Seat, who: Character | None, rng: Random) -> Plan:
    cast, usual = whereabouts.present(state, seat), _usual_tasks(state, who)
    actor = who or rng.choice([each for each in cast if not each.dead])
    for _ in range(_TRIES):
        if rng.random() < _USUALLY:
            task = state.task(usual[int(rng.random() * len(usual))])
        else:
            task = _any_on_the_menu(state, who, rng)
        assert task is not None
        targets = [] if task.whom is NOBODY else [cast[int(rng.random() * len(cast))]]
        plan = _plan(state, actor, task, targets, who is None)
        attempt = Attempt(state, actor, task, targets, replace(plan))
        if objection(attempt) is None and not _too_long(attempt):
            return plan
    return Plan(actor.id, FREE_FORM if who is not None else "resist-fatigue", called=who is None)


def _picking(state: Campaign, seat: Seat, who: Character | None) -> Form[Plan]:
    people, menu, usual = figures(whereabouts.present(state, seat)), _menu(state, who), _usual_tasks(state, who)
    fields: Fields = {"task": OneOf("Task", menu, usual=usual), "targets": SomeOf("On whom, if anybody?", people)}
    if who is None:
        living = [each for each in people if not each.value.dead]
        names = [Option(each.id, each.label, each.value) for each in living]
        chosen = state.screen.chosen if any(each.id == state.screen.chosen for each in living) else None
        fields = {"who": OneOf("Who rolls?", names, initial=chosen), **fields}

    def make(task: Task, targets: list[Character], who: Character | None = who) -> Plan:
        assert who is not None
        return _plan(state, who, task, targets, "who" in fields)

    def check(plan: Plan) -> None:
        attempt = checked(state, plan, seat)
        if _too_long(attempt):
            raise Illegal(f"{attempt.title} takes {in_units(duration(attempt))}: end the battle first.", "durations")

    def sample(rng: Random) -> Json:
        plan = _any_plan(state, seat, who, rng)
        return {**({"who": plan.actor} if who is None else {}), "task": plan.task, "targets": plan.targets}

    return Form("", fields, make, check, sample)


def _choosing(weight: float) -> Later:
    def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
        offer = action(
            state,
            seat,
            "task",
            "Task" if who.seat else f"Task for {who.name}",
            lambda plan: propose(state, seat, plan),
            lambda: _picking(state, seat, who),
            verb="Next",
            rule="tasks",
            weight=weight,
            forecast=lambda plan: forecast(checked(state, plan, seat)),
        )
        offer.drawn = lambda rng: _any_plan(state, seat, who, rng)
        return [offer]

    return Later(weight, offers)


PICK, PICK_IN_BATTLE = _choosing(1), _choosing(0.3)


def call(state: Campaign) -> Offer:
    offer = action(
        state,
        GM,
        "call",
        "Call for a roll",
        lambda plan: propose(state, GM, plan),
        lambda: _picking(state, GM, None),
        verb="Next",
        hint="Any task, for anybody. You can then roll it, in secret too, or hand it to the player.",
        weight=0.1,
        forecast=lambda plan: forecast(checked(state, plan, GM)),
    )
    offer.drawn = lambda rng: _any_plan(state, GM, None, rng)
    return offer


def follow_ups(state: Campaign, seat: Seat, who: Character, keys: Sequence[str]) -> list[Offer]:
    offers, opening = [], who.opening
    for key in keys if opening is not None else ():
        assert opening is not None
        task = state.task(key)
        targets = [] if task is None or task.whom is NOBODY else opening.targets
        plan = Plan(who.id, key, list(targets), opening.subject, {"prior_e": opening.e} if opening.e else {})
        attempt = attempt_of(state, plan, seat != GM)
        if attempt is not None:
            plan.haste = _usual_haste(state, attempt.task, attempt.targets)
        if attempt is not None and objection(attempt) is None and not _too_long(attempt):
            if attempt.task.subject == "lock" and plan.subject != opening.subject:
                continue
            label = f"Follow up: {attempt.task.name}{f' ({eased(opening.e)})' if opening.e else ''}"
            offers.append(
                action(state, seat, f"follow:{key}", label, lambda plan=plan: propose(state, seat, plan), weight=3)
            )
    return offers


def claims(attempt: Attempt) -> list[Option[str]]:
    """The lines that only people can tell to apply."""
    found = []
    for each in attempt.task.modifiers:
        if each.claim and (not each.when or attempt.value(each.when)):
            add = eased(attempt.value(each.add) * (-1 if each.penalty else 1))
            found.append(Option(slug(each.name), f"{each.name[0].upper()}{each.name[1:]} ({add})", each.name))
    for held, bonus, claim in attempt.sheet.lines(attempt.task).bonuses:
        attempt.held = held
        used = attempt.actor.counts.get(f"{held.key}@", 0)
        if (
            claim
            and not (bonus.uses and used >= attempt.value(bonus.uses))
            and (not bonus.when or attempt.value(bonus.when))
        ):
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
    if attempt is None or objection(attempt) is not None:
        return [cancel]
    task, actor, ready = attempt.task, attempt.actor, attempt.plan

    def ask() -> Form[Attempt]:
        fields = details(attempt)
        if seat == GM and task.trait:
            fields["hidden"] = Flag("Roll it in secret")
        return Form("", fields, make, lambda _: None)

    def make(**answers: Any) -> Attempt:
        final = settled(state, ready, task, answers)
        # A plan that has just been allowed needs no second look, unless the answers change it.
        return (attempt_of(state, final, seat != GM) if final == ready else None) or checked(state, final, seat)

    async def roll(chosen: Attempt) -> None:
        drop()
        await undertake(chosen)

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


def adjusting(state: Campaign, seat: Seat) -> Offer:
    """The GM's say in a plan. A detail that they change is no longer the player's to choose."""
    plan = state.plans[seat]

    def prepared() -> tuple[Attempt, list[str]]:
        attempt = checked(state, replace(plan, struck=[], claims=[]), GM)
        attempt.plan.claims = [option.value for option in claims(attempt)]
        reckoning = reckon(attempt) if attempt.task.trait else None
        terms = [] if reckoning is None else reckoning.lines[1:] + reckoning.against[1:]
        return attempt, list(dict.fromkeys(term.name for term in terms))

    def ask() -> Form[Plan]:
        try:
            attempt, names = prepared()
        except Illegal:
            return Form("", {}, lambda: plan)
        open_fields = details(attempt, judging=True)
        allies = (each for each in whereabouts.present(state, seat) if each.side is attempt.actor.side)
        others = [each for each in allies if each.id != plan.actor and able(state, each)]
        fields: Fields = {
            **open_fields,
            **{f"strike_{slug(name)}": Flag(f"Strike out: {name}", name in plan.struck) for name in names},
            "line": Text("Add a line", 40, optional=True, example="slippery floor"),
            "value": Number("Its value", -30, 30, 0, usual=USUAL_LINES, hint="Below 0 is harder."),
            "penalty": Flag("It moves the target number, and not the roll"),
            "perfect": Flag("Perfect conditions", plan.perfect),
            "timeless": Flag("It takes no time", plan.timeless),
            "members": SomeOf("Add to a group check", [Option(each.id, each.name, each.id) for each in others]),
        }

        def make(
            line: str, value: int, penalty: bool, perfect: bool, timeless: bool, members: list[str], **rest: Any
        ) -> Plan:
            new = settled(state, plan, attempt.task, {name: rest[name] for name in open_fields})
            for name, field in open_fields.items():
                before = (
                    getattr(field, "default", None) if isinstance(field, Number) else getattr(field, "initial", None)
                )
                if rest[name] not in (before, None) and name not in new.fixed:
                    new.fixed = [*new.fixed, name]
            new.struck = [name for name in names if rest[f"strike_{slug(name)}"]]
            new.added, new.penalties = (
                [term for term in terms if term.name not in new.struck] for terms in (plan.added, plan.penalties)
            )
            if value:
                (new.penalties if penalty else new.added).append(
                    Term(-value if penalty else value, line or "from the GM")
                )
            new.perfect, new.timeless, new.members = perfect, timeless, list(dict.fromkeys([*plan.members, *members]))
            return new

        return Form("", fields, make)

    def run(new: Plan) -> None:
        state.plans[seat] = new
        if (actor := state.cast.get(new.actor)) is not None:
            say(state, actor, "'s task is adjusted by the GM.", kind=Kind.EDIT, hidden=seat == GM)

    def foresee(new: Plan) -> Forecast:
        return forecast(checked(state, new, GM))

    return Offer(f"adjust:{seat}", "Adjust the roll", run, ask, Role.EDIT, verb="Adjust", forecast=foresee)


def joining(state: Campaign, who: Character) -> list[Offer]:
    """Nobody has to take part in a group check."""
    offers = []
    for seat, plan in state.plans.items():
        task, lead = state.task(plan.task), state.cast.get(plan.actor)
        if (
            seat not in (GM, who.seat)
            and task is not None
            and task.trait
            and lead is not None
            and not task.id.endswith("-attack")
        ):

            def toggle(plan: Plan = plan, lead: Character = lead) -> None:
                inside = who.id in plan.members
                plan.members = [key for key in plan.members if key != who.id] + [who.id] * (not inside)
                say(
                    state,
                    who,
                    " leaves the group check of " if inside else " joins ",
                    lead,
                    "." if inside else " in a group check.",
                    rule="group-checks",
                )

            label = (
                "Leave the group check" if who.id in plan.members else f"Join {lead.name} in {plan.title or task.name}"
            )
            offers.append(Offer(f"join:{seat}", label, toggle, role=Role.EDIT))
    return offers
