"""Inventing, assembling and repairing, and the knowledge that helps."""

from __future__ import annotations

from functools import cache
from typing import Any

from msgspec.structs import replace

from tablewright.engine.log import Seat, Term
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import ask, choose
from tablewright.engine.questions import Flag, Form, OneOf, Option, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.belongings import discard
from tablewright.games.knights_and_rifles.catalogue import measures, shelves
from tablewright.games.knights_and_rifles.catalogue.cast import Animal
from tablewright.games.knights_and_rifles.catalogue.formulas import formula
from tablewright.games.knights_and_rifles.catalogue.items import Armour, Feature, Gear, Use, Weapon
from tablewright.games.knights_and_rifles.catalogue.periods import Era
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind, slug
from tablewright.games.knights_and_rifles.catalogue.world import Service
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.characters.wealth import pay
from tablewright.games.knights_and_rifles.damage import timers, wounds
from tablewright.games.knights_and_rifles.damage.restrictions import gain, release, temporary
from tablewright.games.knights_and_rifles.hooks import CIRCUMSTANCES, EFFECTS, FACTS, SUBJECTS
from tablewright.games.knights_and_rifles.state import (
    Boon,
    Campaign,
    Carried,
    Character,
    Condition,
    Held,
    Opening,
    Plan,
)
from tablewright.games.knights_and_rifles.tasks import circumstances, planning
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt, exhausted
from tablewright.games.knights_and_rifles.tasks.effects import FOR_EVER
from tablewright.games.knights_and_rifles.tasks.reckoning import forecast
from tablewright.games.knights_and_rifles.tasks.records import MINUTE, TURN, UNITS, Effect
from tablewright.games.knights_and_rifles.trade.orders import Order, deliver, order_of, period_of
from tablewright.games.knights_and_rifles.trade.shop import OTHER, asking, ordered
from tablewright.games.knights_and_rifles.whereabouts import say
from tablewright.games.knights_and_rifles.world import Design

BATCH = 10
_WRITING_MATERIALS = 4
_IMPROVABLE = {
    Weapon: ("impact", "damage", "accuracy", "deflection", "range"),
    Armour: ("resistance",),
    Gear: ("grade", "range", "security"),
}
_SIMPLE_THINGS = ["lights/torches", "melee/club-1st", "climbing/hempen"]
_INFORMED = (
    "acquire-item",
    "ambush",
    "ask-the-locals",
    "assess-situation",
    "break-in-or-out",
    "conceive-security",
    "invent-item",
    "investigate-the-area",
    "medical-research",
    "sell-item",
)


def _held(state: Campaign, who: Character, key: str) -> list[str]:
    return [held.focus for held in sheet_of(state, who).holdings if held.id == key]


def has_recipe(state: Campaign, who: Character, order: Order) -> bool:
    """A recipe names its items; an artisan has those of Expense 0 in their craft."""
    ware = order.ware
    name = slug(ware.name.partition(" (")[0].partition(",")[0])
    if any(f"-{name}-" in f"-{slug(focus)}-" for focus in _held(state, who, "recipe")):
        return True
    crafts = measures.expertises(ware) if isinstance(ware, Weapon | Armour | Gear) and not ware.expense else ()
    return any(measures.covers(slug(known), craft) for known in _held(state, who, "artisan") for craft in crafts)


def design_of(who: Character, text: str) -> Design | None:
    return next((design for design in who.designs if design.order == text), None)


def eras_ahead(state: Campaign, order: Order | None) -> int:
    return 0 if order is None else max(0, period_of(order.ware).era.order - state.options.period.era.order)


def _can_make(state: Campaign, who: Character, order: Order) -> None:
    if isinstance(order.ware, Animal | Service) or order.number > 1:
        raise Illegal(f"{order.name} cannot be made. Ten of a thing are made as a batch.", "crafting")
    if eras_ahead(state, order) > 1:
        raise Illegal(f"{order.name} is more than an era ahead.", "crafting")
    values = sheet_of(state, who).values
    unobtanium = "dwar" in who.build.ancestry and any("unobtanium" in each.name.lower() for each in who.build.gear)
    for trait, rank in order.needs.items():
        if max(values[trait], values["spirit"] * unobtanium) < rank:
            raise Illegal(f"Making {order.name} needs {trait.title()} {rank}.", "crafting")


def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    """Somebody whose invention has failed can only assemble their earlier designs."""

    def plan_for(order: Order, afresh: bool = False) -> Plan:
        design = design_of(who, order.text)
        known = (design is not None or has_recipe(state, who, order)) and not afresh
        given = {"prior_e": design.e} if known and design is not None and design.e else {}
        title = f"{'Assemble' if known else 'Invent'} {order.name}"
        return Plan(who.id, "assemble" if known else "invent-item", [], order.text, given, title=title)

    def check(order: Order) -> None:
        _can_make(state, who, order)
        planning.checked(state, plan_for(order), seat)

    def feasible(design: Design) -> bool:
        try:
            check(order_of(state, design.order, who))
        except Illegal:
            return False
        return True

    stumped = who.marks.get("stumped_invent_item", -1) >= state.clock
    if not (ideas := [design.order for design in who.designs if feasible(design)] if stumped else _SIMPLE_THINGS):
        return []

    def ask() -> Form[dict[str, Any]]:
        form = asking(state, who, check, afresh=Flag("Invent it afresh, to improve it"))
        return replace(form, sampler=lambda rng: {"order": rng.choice(ideas)})

    offer = action(
        state,
        seat,
        "make",
        "Make something",
        lambda answer: planning.propose(state, seat, plan_for(**answer)),
        ask,
        verb="Next",
        rule="crafting",
        weight=0.02,
        forecast=lambda answer: forecast(planning.checked(state, plan_for(**answer), seat)),
    )
    return [offer]


def _learn(who: Character, design: Design) -> None:
    who.designs = [*(each for each in who.designs if each.order != design.order), design]


@EFFECTS.add("design")
def _design(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They can now assemble what they ordered or, by `what`, a "security" system or a "remedy"."""
    state, e, order = attempt.state, attempt["e"], ordered(attempt)
    if effect.what == "security":
        level = attempt["security_level"]
        figures: dict[str, Any] = {"security": level, "expense": max(0, level - 4 + attempt["guarded_size"])}
        own = Gear(
            id=f"designs/security-{level}",
            name=f"Security System, Security {level}",
            kind=RowKind.GEAR,
            period=state.options.period,
            **figures,
        )
    elif effect.what == "remedy":
        ailment, grade = shelves.AILMENTS.get(attempt.plan.subject), attempt["spirit"] + e
        figures = {
            "grade": grade,
            "expense": max(0, attempt["ailment_defense"] + grade - 10),
            "serves": attempt.plan.subject,
            "uses": 5,
            "load": 0.5,
        }
        name = f"Remedy for {ailment.name if ailment is not None else 'an ailment'}, Grade {grade}"
        own, e = Gear(id=f"designs/{slug(name)}", name=name, kind=RowKind.GEAR, use=Use.REMEDY, **figures), 0
    elif order is None:
        say(state, who, " has worked out how to make it.", rule="crafting")
        who.opening = Opening(("assemble",), [], e, OTHER)
        return
    else:
        own = None
    design = Design(own.id, e, own) if own is not None else Design(attempt.plan.subject, e)
    _learn(who, design)
    who.opening = Opening(("assemble",), [], e, design.order)
    say(state, who, f" can now assemble {order_of(state, design.order, who).name}.", rule="crafting")


def _craft_turns(attempt: Attempt) -> int:
    if attempt.get("snapshot"):
        return 1
    row = measures.band("crafting-time", expense := attempt["expense"])
    return formula(row.value)({"expense": expense}) * UNITS[row.unit] // TURN * (3 if attempt.get("batch") else 1)


def _makings(who: Character, item: object) -> tuple[Carried, int] | None:
    """The rope or the spears that a trap uses up, if they have them."""
    features = item.features if isinstance(item, Gear) else ()
    for each in who.build.gear:
        if Feature.USES_UP_A_ROPE in features and isinstance(each.item, Gear) and each.item.rope:
            return each, 1
        if Feature.USES_UP_TEN_SPEARS in features and "spear" in each.key and each.count >= BATCH:
            return each, BATCH
    return None


def _has_makings(attempt: Attempt) -> int:
    order = ordered(attempt)
    features = order.ware.features if order is not None and isinstance(order.ware, Gear) else ()
    wanted = Feature.USES_UP_A_ROPE in features or Feature.USES_UP_TEN_SPEARS in features
    return not wanted or (order is not None and _makings(attempt.actor, order.ware) is not None)


@EFFECTS.add("parts")
async def _parts(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They pay for parts that cost `amount` less than the thing."""
    state, order = attempt.state, ordered(attempt)
    price = attempt["expense"] - attempt.value(effect.amount)
    if order is not None and isinstance(order.ware, Gear):
        if Feature.WRITTEN in order.ware.features:
            price = 0 if state.options.period.era >= Era.STEAM else _WRITING_MATERIALS
        if (makings := _makings(who, order.ware)) is not None:
            discard(state, who, *makings)
        price = -1 if Feature.FIXED_IN_PLACE in order.ware.features and order.ware.use is Use.TRAP else price
    if price >= 0:
        await pay(state, who, measures.stacked(0, price, BATCH if attempt.get("batch") else 1)[1], attempt)


def improved(value: int) -> int:
    return value + (20 if value >= 100 else 10 if value >= 50 else 5 if value >= 20 else 1)


@EFFECTS.add("build")
async def _build(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They have what they ordered, with `amount` of its figures improved."""
    state, order = attempt.state, ordered(attempt)
    if order is None:
        say(state, who, " has made it.", rule="crafting")
        return
    if isinstance(item := order.ware, Weapon | Armour | Gear):
        if isinstance(item, Gear) and item.use is Use.ART:
            item = replace(item, grade=max(0, attempt["tools"]))
        names = [name for name in _IMPROVABLE[type(item)] if name not in ("range", "security") or getattr(item, name)]
        for _ in range(min(len(names), attempt.value(effect.amount))):
            options = [
                Option(name, f"{name.title()} {getattr(item, name)} → {improved(getattr(item, name))}", name)
                for name in names
            ]
            names.remove(
                name := await choose(
                    who.player, f"What is better about this {item.name}?", options, offer="improve_item"
                )
            )
            item = replace(item, **{name: improved(getattr(item, name))})
        order = order._replace(ware=item, number=BATCH if attempt.get("batch") else 1)
    deliver(state, who, order)
    say(state, who, f" has made {order.name}.", rule="crafting")


async def _fault(who: Character, chooser: Character, question: str) -> Held | None:
    options = [Option(held.key, held.name, held) for held in temporary(who)]
    return await choose(chooser.player, question, options, offer="cure") if options else None


@EFFECTS.add("mend")
async def _mend(attempt: Attempt, effect: Effect, who: Character) -> None:
    """A thing regains `amount` Stamina. It loses one restriction after a decisive success, and all once it is whole."""
    state = attempt.state
    if who.dead:
        who.conditions, who.lost = [Condition.UNCONSCIOUS], sheet_of(state, who).values["stamina"]
    await wounds.heal(state, who, attempt.value(effect.amount))
    if not who.lost:
        who.cease(Condition.UNCONSCIOUS, Condition.WEAKENED)
    one = (
        await _fault(who, attempt.actor, f"What is mended on {who.name}?") if who.lost and attempt["decisive"] else None
    )
    for held in temporary(who) if not who.lost else [one] if one is not None else []:
        release(who, held)
        say(state, who, f" is rid of {held.name}.")


@EFFECTS.add("patch")
async def _patch(attempt: Attempt, effect: Effect, who: Character) -> None:
    """A thing is rid of one restriction: for good after a decisive success, and otherwise for a minute."""
    state = attempt.state
    if (held := await _fault(who, attempt.actor, f"What is patched on {who.name}?")) is not None:
        release(who, held)
        say(state, who, f" is rid of {held.name}{'' if attempt['decisive'] else ' for a minute'}.")
        if not attempt["decisive"]:
            timers.later(
                state, who, MINUTE, f"patch:{held.id}", Effect("gain", held.id, held.levels), text="The patch gives way"
            )


@SUBJECTS.add("thing to work on")
def _workpieces(attempt: Attempt) -> list[Option[str]]:
    if attempt.target is not None:
        return [Option(OTHER, attempt.target.name, OTHER)]
    return [
        Option(OTHER, "Something else", OTHER),
        *(Option(each.id, each.name, each.id) for each in attempt.actor.build.gear),
    ]


@SUBJECTS.add("poison or disease")
def _research_subjects(attempt: Attempt) -> list[Option[str]]:
    return _ailments()


@cache
def _ailments() -> list[Option[str]]:
    return labelled({row.id: row.name for row in shelves.AILMENTS.rows} | {OTHER: "Another ailment"})


@SUBJECTS.add("task to prepare for")
def _informed(attempt: Attempt) -> list[Option[str]]:
    tasks = (attempt.state.task(key) for key in _INFORMED)
    return [Option(task.id, task.name, task.id) for task in tasks if task is not None]


def _scholarly(attempt: Attempt) -> int:
    subjects = {name for row in shelves.RESEARCH.rows if row.task == attempt.plan.subject for name in row.subjects}
    return any(slug(focus) in subjects for focus in _held(attempt.state, attempt.actor, "scholar"))


def _topic(attempt: Attempt) -> str:
    return attempt.plan.subject.replace("-", "_")


@EFFECTS.add("informed")
def _inform(attempt: Attempt, effect: Effect, who: Character) -> None:
    """`amount` for the task that is the subject. It lifts what a failed design or memory had barred."""
    key, bonus = attempt.plan.subject, attempt.value(effect.amount)
    who.boons = [
        *(boon for boon in who.boons if (boon.name, boon.tasks) != ("knowledge", (key,))),
        Boon("knowledge", bonus, (key,)),
    ]
    who.marks.pop(f"stumped_{_topic(attempt)}", None)
    if attempt.task.id == "research-topic":
        who.marks.pop(f"forgot_{_topic(attempt)}", None)
    say(attempt.state, who, f" knows enough for {bonus:+} to {key.replace('-', ' ')}.", rule="research")


@EFFECTS.add("forget")
def _forget(attempt: Attempt, effect: Effect, who: Character) -> None:
    who.marks[f"forgot_{_topic(attempt)}"] = FOR_EVER


@EFFECTS.add("mastery")
async def _mastery(attempt: Attempt, effect: Effect, who: Character) -> None:
    """What decisive research leaves behind."""
    kinds = labelled(
        {
            "area-knowledge": "Area Knowledge of a place",
            "recipe": "The Recipe for an item",
            "knowledgeable": "Knowledgeable about a group",
        }
    )
    form: Form[dict[str, str]] = Form(
        "What has the research taught?",
        {"kind": OneOf("Strength", kinds), "focus": Text("Of what?", 40, example="the harbour")},
        dict,
    )
    answer = await ask(who.player, "mastery", form)
    await gain(attempt.state, who, answer["kind"], attempt, focus=answer["focus"], lasting=True)


FACTS.update(
    craft_turns=_craft_turns,
    eras_ahead=lambda attempt: eras_ahead(attempt.state, ordered(attempt)),
    has_makings=_has_makings,
    known_recipe=lambda attempt: (
        (order := ordered(attempt)) is not None and has_recipe(attempt.state, attempt.actor, order)
    ),
    photograph=lambda attempt: attempt.plan.subject.startswith("art/photo"),
    ailment_defense=lambda attempt: (
        row.defense if (row := shelves.AILMENTS.get(attempt.plan.subject)) is not None else 9
    ),
    scholarly=_scholarly,
    forgotten=lambda attempt: f"forgot_{_topic(attempt)}" in attempt.actor.marks,
    obscurity=lambda attempt: row.penalty if (row := circumstances.level(attempt, "obscurity")) is not None else 0,
)


@CIRCUMSTANCES.add("vehicle")
def _state_of_repair(attempt: Attempt) -> Term | None:
    if (thing := attempt.target) is None:
        return None
    row = 2 if thing.dead else (Condition.WEAKENED in thing.conditions) + exhausted(attempt.state, thing) - 1
    return Term(circumstances.levels("vehicle")[row].penalty, "for its condition") if row >= 0 else None
