"""What others can do to a plan: the GM adjusts it, and players join it in a group check."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from tablewright.engine.log import Kind, Seat, Term
from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Form, Number, Option, SomeOf, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.catalogue.rows import slug
from tablewright.games.knights_and_rifles.state import GM, Campaign, Character, Plan
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.circumstances import eased
from tablewright.games.knights_and_rifles.tasks.planning import Fields, checked, claims, details, settled
from tablewright.games.knights_and_rifles.tasks.reckoning import forecast, reckon
from tablewright.games.knights_and_rifles.tasks.undertaking import able
from tablewright.games.knights_and_rifles.whereabouts import say

USUAL_LINES = {add: eased(add) for add in (-4, -2, -1, 1, 2, 4)}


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
