"""Buying and selling, and winning or earning currency."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from tablewright.engine.log import Kind, Seat
from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer, Role
from tablewright.engine.prompts import choose
from tablewright.engine.questions import Flag, Form, Json, OneOf, Option, Question, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.belongings import discard
from tablewright.games.knights_and_rifles.catalogue import measures
from tablewright.games.knights_and_rifles.catalogue.cast import Animal
from tablewright.games.knights_and_rifles.catalogue.items import Feature, Gear
from tablewright.games.knights_and_rifles.catalogue.vehicles import Vehicle
from tablewright.games.knights_and_rifles.catalogue.world import Service
from tablewright.games.knights_and_rifles.characters import gear
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.characters.wealth import change_wealth, pay, take_from_purse
from tablewright.games.knights_and_rifles.hooks import EFFECTS, FACTS, SUBJECTS, noughts
from tablewright.games.knights_and_rifles.state import GM, Campaign, Carried, Character, Plan, Stage
from tablewright.games.knights_and_rifles.tasks import circumstances, planning
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.checks import Grade
from tablewright.games.knights_and_rifles.tasks.interpreter import force
from tablewright.games.knights_and_rifles.tasks.reckoning import forecast
from tablewright.games.knights_and_rifles.tasks.records import Effect
from tablewright.games.knights_and_rifles.trade.orders import Order, deliver, order_of, period_of, surcharge, wares
from tablewright.games.knights_and_rifles.whereabouts import say

OTHER = "other"
LONGEST_ORDER = 400


def ordered(attempt: Attempt) -> Order | None:
    """What the task is about, if that is an order."""
    try:
        return order_of(attempt.state, attempt.plan.subject, attempt.actor) if "/" in attempt.plan.subject else None
    except Illegal:
        return None


@SUBJECTS.add("order")
def _order(attempt: Attempt) -> list[Option[str]]:
    order = ordered(attempt)
    return [
        Option(OTHER, "Something not in the catalogue", OTHER)
        if order is None
        else Option("order", order.name, order.text)
    ]


def _thing(attempt: Attempt) -> Carried | None:
    return next((each for each in attempt.actor.build.gear if each.id == attempt.plan.subject), None)


def worth(thing: Carried) -> int:
    return measures.stacked(thing.item.load, thing.item.expense, thing.count)[1]


def _expense(attempt: Attempt) -> int:
    """Of an order, a thing carried or a vehicle; or else as people say."""
    if (order := ordered(attempt)) is not None:
        return order.expense
    if (thing := _thing(attempt)) is not None:
        return worth(thing)
    return (
        attempt.target.build.printed.get("expense", attempt["price"])
        if attempt.target is not None and attempt.target.build.thing
        else attempt["price"]
    )


def _named(attempt: Attempt) -> int:
    thing = attempt.target is not None and "expense" in attempt.target.build.printed and attempt.target.build.thing
    return thing or attempt.plan.subject not in ("", OTHER)


noughts("price")
FACTS.update(
    audience=lambda attempt: circumstances.graded("targets", max(len(attempt.targets), attempt["listeners"])),
    expense=_expense,
    known_price=_named,
)


def cursed(thing: Carried) -> bool:
    return any(held.quality.restriction for held in thing.grants)


@SUBJECTS.add("goods")
def _goods(attempt: Attempt) -> list[Option[str]]:
    things = [
        each
        for each in attempt.actor.build.gear
        if Feature.FIXED_IN_PLACE not in each.item.features and not cursed(each)
    ]
    options = [
        Option(each.id, f"{each.name} (Expense {worth(each)})", each.id)
        for each in sorted(things, key=worth, reverse=True)
    ]
    return [*options, Option(OTHER, "Something else", OTHER)]


@EFFECTS.add("acquire")
async def _acquire(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They get what they ordered, and with `what` as "paying" pay for it."""
    state, order = attempt.state, ordered(attempt)
    if effect.what == "paying":
        await pay(state, who, attempt["expense"], attempt)
    if order is not None:
        deliver(state, who, order)
    say(state, who, f" acquires {order.name if order is not None else 'it'}.", rule="trade")


def pocket(state: Campaign, who: Character, expense: int) -> None:
    who.purse = sorted([*who.purse, expense])
    while three := next(([stack] for stack in who.purse if who.purse.count(stack) >= 3), None):
        start = who.purse.index(three[0])
        who.purse = sorted([*who.purse[:start], three[0] + 1, *who.purse[start + 3 :]])
    say(state, who, f" gains currency worth Expense {expense}.", rule="wealth")


@EFFECTS.add("earn")
def _earn(attempt: Attempt, effect: Effect, who: Character) -> None:
    """Currency worth `amount`."""
    if (expense := attempt.value(effect.amount)) >= 0:
        pocket(attempt.state, who, min(expense, 30))


@EFFECTS.add("stake")
async def _stake(attempt: Attempt, effect: Effect, who: Character) -> None:
    """A loss of `amount`, which comes out of the purse first."""
    if take_from_purse(who, stake := attempt.value(effect.amount)):
        say(attempt.state, who, f" loses currency worth Expense {stake}.", rule="wealth")
    else:
        await pay(attempt.state, who, stake, attempt)


@EFFECTS.add("sell")
async def _sell(attempt: Attempt, effect: Effect, who: Character) -> None:
    state, expense = attempt.state, attempt["expense"]
    if (thing := _thing(attempt)) is not None:
        discard(state, who, thing, thing.count)
        say(state, who, f" sells {thing.name}.", rule="trade")
    if attempt["decisive"] and expense > attempt["wealth"]:
        await change_wealth(state, who, 1, attempt)
    else:
        pocket(state, who, min(expense, 30))


def asking(
    state: Campaign, who: Character, check: Callable[[Order], None], **more: Question[Any]
) -> Form[dict[str, Any]]:
    """An order, by name or id. Fittings follow it, after semicolons."""

    def make(order: str, **rest: Any) -> dict[str, Any]:
        check(found := order_of(state, order, who))
        return {"order": found, **rest}

    def sample(rng: Random) -> Json:
        known = list(wares(state.world, state.options.period))
        for _ in range(200):
            try:
                make(key := rng.choice(known))
            except Illegal:
                continue
            return {"order": key}
        return {"order": "services/water"}

    return Form("", {"order": Text("What?", LONGEST_ORDER, example="Lantern; count 2"), **more}, make, None, sample)


def _room(who: Character, order: Order) -> None:
    if len(who.build.gear) >= gear.MOST_THINGS and not isinstance(order.ware, Service):
        raise Illegal(f"{who.name} has {gear.MOST_THINGS} things already.")


def _on_sale(state: Campaign, who: Character, order: Order) -> None:
    _room(who, order)
    if surcharge(order.ware, state.world, state.options.period) is None:
        raise Illegal(f"{order.ware.name} is not on sale before the {period_of(order.ware)} period.", "trade")
    if (order.needs or order.grants) and not state.options.extraordinary:
        raise Illegal("This table plays without extraordinary things.", "trade")


def buying(state: Campaign, seat: Seat, who: Character) -> Offer:
    def plan_for(order: Order, rare: bool) -> Plan | None:
        to_hand = isinstance(order.ware, Service) or who.counts.get("today_taken", 0) < gear.TAKEN_A_DAY
        if order.expense < sheet_of(state, who).values["wealth"] and to_hand and not rare:
            return None
        lead = who.opening.e if who.opening is not None and "acquire-item" in who.opening.tasks else 0
        return Plan(
            who.id, "acquire-item", [], order.text, {"prior_e": lead} if lead else {}, title=f"Acquire {order.name}"
        )

    async def run(answer: dict[str, Any]) -> None:
        order: Order = answer["order"]
        if order.grants and not order.grants[0].quality.restriction and not await _empower(state, who, order):
            return
        if order.grants and not order.grants[0].quality.restriction:
            deliver(state, who, order)
        elif (plan := plan_for(**answer)) is not None:
            if (work := planning.propose(state, seat, plan)) is not None:
                await work
        else:
            deliver(state, who, order)
            who.counts["today_taken"] = who.counts.get("today_taken", 0) + (not isinstance(order.ware, Service))
            say(state, who, f" buys {order.name}.", rule="trade")

    def foresee(answer: dict[str, Any]) -> Forecast:
        plan = plan_for(**answer)
        return Forecast("Within your means") if plan is None else forecast(planning.checked(state, plan, seat))

    def ask() -> Form[dict[str, Any]]:
        return asking(state, who, partial(_on_sale, state, who), rare=Flag("It is rare or restricted"))

    return action(state, seat, "buy", "Buy", run, ask, rule="trade", weight=0.1, forecast=foresee)


async def _empower(state: Campaign, who: Character, order: Order) -> bool:
    """An item that grants a strength costs Wealth or Determination."""
    picks, wealth = order.grants[0].quality.cost, sheet_of(state, who).values["wealth"]
    ways = {"wealth": f"{picks} Wealth"} if wealth >= picks else {}
    ways |= {"determination": f"{2 * picks} Determination"} if who.determination >= 2 * picks else {}
    way = await choose(
        who.player, f"What does {who.name} give for it?", labelled(ways | {"nothing": "Leave it"}), offer="price"
    )
    if way == "wealth":
        await change_wealth(state, who, -picks)
    elif way == "determination":
        who.determination -= 2 * picks
    say(
        state,
        who,
        f" does without {order.name}." if way == "nothing" else f" gives {ways[way]} for {order.name}.",
        rule="trade",
    )
    return bool(way != "nothing")


def taking(state: Campaign, seat: Seat, who: Character) -> Offer:
    """A half-made character takes starting gear, and the GM gives anything to the chosen one."""

    def check(order: Order) -> None:
        _room(who, order)
        if seat != GM:
            _on_sale(state, who, order)
            if isinstance(order.ware, Vehicle | Animal | Service):
                raise Illegal("Vehicles, animals and services are bought in play, or given by the GM.", "trade")

    def run(answer: dict[str, Any]) -> None:
        order: Order = answer["order"]
        if (
            isinstance(order.ware, Gear)
            and order.ware.like == "software/assisting"
            and state.world.setting == "cyberpunk"
            and who.stage is Stage.BUILDING
        ):
            order = order._replace(ware=replace(order.ware, expense=2))
        deliver(state, who, order)
        say(state, who, f" gets {order.name}.", kind=Kind.EDIT)

    label = f"Give {who.name} something" if seat == GM else "Take starting gear"
    return Offer("take", label, run, lambda: asking(state, who, check), Role.EDIT)


def _parting(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    async def run(thing: Carried) -> None:
        result = await force(state, who, "resist-breakdown")
        if result is not None and result.grade is Grade.DECISIVE:
            discard(state, who, thing, thing.count)
        say(
            state,
            who,
            f" {'is rid of' if result and result.e else 'cannot bear to part with'} {thing.name}.",
            rule="curses",
        )

    things = [Option(each.id, each.name, each) for each in who.build.gear if each.grants and cursed(each)]
    return (
        [action(state, seat, "uncurse", "Part with a cursed item", run, lambda: OneOf("Which?", things), weight=0.1)]
        if things
        else []
    )


def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    return [buying(state, seat, who), *_parting(state, seat, who)]
