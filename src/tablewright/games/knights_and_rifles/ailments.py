"""Diseases and poisons: catching them, their course, and remedies."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from msgspec.structs import replace

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Flag, Form, OneOf, Option, SomeOf
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.belongings import carried, use_up
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.cast import Ailment, Venom
from tablewright.games.knights_and_rifles.catalogue.items import Gear, Use
from tablewright.games.knights_and_rifles.catalogue.rows import slug
from tablewright.games.knights_and_rifles.characters.sheets import Sheet, noted, sheet_of
from tablewright.games.knights_and_rifles.damage import timers, wounds
from tablewright.games.knights_and_rifles.damage.restrictions import gain, held_as, hold, holding, release
from tablewright.games.knights_and_rifles.damage.wounds import Blow, Damage
from tablewright.games.knights_and_rifles.hooks import EFFECTS, FACTS, SUBJECTS, TIME_PASSED, listener
from tablewright.games.knights_and_rifles.state import GM, Campaign, Carried, Character, Held, Plan, Source
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.effects import FOR_EVER
from tablewright.games.knights_and_rifles.tasks.interpreter import amount_of, force, perform, roll_dice
from tablewright.games.knights_and_rifles.tasks.planning import Fields, figures
from tablewright.games.knights_and_rifles.tasks.records import DAY, HOUR, UNITS, Effect
from tablewright.games.knights_and_rifles.whereabouts import say

DISEASE, POISONED = "disease", "poisoned"
CONTAGIOUS_WITHIN = 2
VACCINE_TAKES = 5
_FIGURES = ("caution", "damage", "lethality", "defense")


def named(held: Held) -> Ailment | None:
    return _named("diseases" if held.id == DISEASE else "poisons", held.focus)


@lru_cache(256)
def _named(table: str, name: str) -> Ailment | None:
    return next((row for row in shelves.AILMENTS.table(table) if slug(name) in (row.key, slug(row.name))), None)


def _usual(held: Held) -> Ailment:
    return named(held) or shelves.AILMENTS["diseases/common" if held.id == DISEASE else "poisons/animal"]


def figure(held: Held, name: str) -> int:
    """Each further dose of a poison adds to its Damage and Lethality."""
    doses = held.levels - 1 if held.id == POISONED and name in ("damage", "lethality") else 0
    return held.figures.get(name, getattr(_usual(held), name) or 0) + doses


def _interval_of(held: Held) -> int:
    return held.figures.get("seconds", 60 * _usual(held).interval_minutes) * UNITS["second"]


async def afflict(
    state: Campaign, who: Character, ailment: Ailment | Venom, name: str, cause: Attempt | None = None
) -> None:
    key = DISEASE if isinstance(ailment, Ailment) and ailment.table == "diseases" else POISONED
    await gain(
        state,
        who,
        key,
        cause,
        focus=name,
        figures={each: getattr(ailment, each) for each in _FIGURES} | {"seconds": 60 * ailment.interval_minutes},
    )


async def expose(
    state: Campaign, who: Character, ailment: Ailment, cause: Attempt | None = None, new: bool = False
) -> None:
    """A poison takes hold at once. A disease is resisted first."""
    if ailment.table == "poisons":
        await afflict(state, who, ailment, ailment.key, cause)
    elif not who.build.thing and not any(named(held) is ailment for held in who.build.qualities if held.id == DISEASE):
        await _resist(state, who, "resist-contagion", ailment.id, cause, new=new)


async def _resist(state: Campaign, who: Character, key: str, subject: str, cause: Attempt | None, **given: int) -> None:
    if (task := state.task(key)) is not None and not who.dead:
        await perform(Attempt(state, who, task, (), Plan(who.id, key, [], subject, given), cause))


@EFFECTS.add("run_course")
async def _run_course(attempt: Attempt, effect: Effect, who: Character) -> None:
    """Start the clock of the disease or poison whose effect this is."""
    state, held = attempt.state, attempt.held
    if held is None:
        return
    row = named(held)
    if row is not None and "defense" not in held.figures:
        hold(who, replace(held, figures=held.figures | {"caution": row.caution, "defense": row.defense}))
    resist = "resist-disease" if held.id == DISEASE else "resist-poison"
    text = f"Resists {held.name}"
    timers.later(state, who, _interval_of(held), "course", Effect("interval", resist), text=text, held=held.key)
    for key in filter(None, (row.while_restriction, row.while_strength) if row is not None else ()):
        if not any(each.id == key for each in who.build.qualities):
            hold(who, replace(holding(state, key, source=Source.GAINED), temporary=True, figures={"with_poison": 1}))


@EFFECTS.add("interval")
async def _interval(attempt: Attempt, effect: Effect, who: Character) -> None:
    if (held := attempt.held) is not None:
        await _run_course(attempt, effect, who)  # type: ignore[misc]
        await _resist(attempt.state, who, effect.what, held.key, attempt)


def _suffered(attempt: Attempt) -> Held | None:
    return held_as(attempt.actor, attempt.plan.subject)


def _remedy(attempt: Attempt) -> tuple[Carried, Gear] | None:
    """The best that they carry against it."""
    row = named(held) if (held := _suffered(attempt)) is not None else None
    remedies = [
        (thing, item) for thing, item in carried(attempt.actor, Use.REMEDY) if item.serves in ("", row and row.id)
    ]
    return max(remedies, key=lambda each: each[1].grade, default=None)


def _mark(held: Held | None, what: str) -> str:
    return f"{what}:{_usual(held).id if held is not None else ''}"


def _remedy_grade(attempt: Attempt) -> int:
    """An antidote goes on helping for a day."""
    mark, found = _mark(_suffered(attempt), "dosed"), _remedy(attempt)
    lasting = attempt.actor.counts.get(mark, 0) if attempt.actor.marks.get(mark, -1) >= attempt.state.clock else 0
    return max(lasting, found[1].grade if found is not None else 0)


@EFFECTS.add("medicate")
def _medicate(attempt: Attempt, effect: Effect, who: Character) -> None:
    """A remedy is taken daily."""
    state, held, found = attempt.state, _suffered(attempt), _remedy(attempt)
    mark = _mark(held, "dosed")
    if held is not None and found is not None and who.marks.get(mark, -1) < state.clock:
        who.marks[mark], who.counts[mark] = state.clock + DAY - 1, found[1].grade
        use_up(state, who, found[0], found[1].uses, max(1, _interval_of(held) // DAY))


@EFFECTS.add("sicken")
async def _sicken(attempt: Attempt, effect: Effect, who: Character) -> None:
    """The ailment's Damage and `amount` as harm. A serious wound gives the restriction in its table."""
    if (held := _suffered(attempt)) is not None:
        row, harm = named(held), figure(held, "damage") + await amount_of(attempt, effect.amount, who, "harm")
        blow = Blow(restriction=row.serious) if row is not None else Blow()
        await wounds.damage(attempt.state, who, Damage.HARM, harm, attempt, blow)


@EFFECTS.add("recover")
def _recover(attempt: Attempt, effect: Effect, who: Character) -> None:
    if (held := _suffered(attempt)) is not None:
        release(who, held)
        if held.id == DISEASE:
            who.marks[_mark(held, "immune")] = FOR_EVER
        say(attempt.state, who, f" is over {held.name}.", rule="ailments")
        wear_off(attempt.state, who)


def wear_off(state: Campaign, who: Character) -> None:
    """What came with a poison goes with it."""
    rows = filter(None, (named(each) for each in who.build.qualities if each.id == POISONED))
    brought = {key for row in rows for key in (row.while_restriction, row.while_strength)}
    for held in who.build.with_poison:
        if held.id not in brought:
            release(who, held)


@EFFECTS.add("immunize")
def _immunize(attempt: Attempt, effect: Effect, who: Character) -> None:
    who.marks[f"immune:{attempt.plan.subject}"] = FOR_EVER
    say(attempt.state, who, f" is immune to {shelves.AILMENTS[attempt.plan.subject].name}.", rule="ailments")


@EFFECTS.add("infect")
async def _infect(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They catch the task's disease, or take the poison or disease `what`, with no roll."""
    row = shelves.AILMENTS.get(effect.what or attempt.plan.subject)
    if row is not None:
        await afflict(attempt.state, who, row, row.key, attempt)


@EFFECTS.add("expose")
async def _expose(attempt: Attempt, effect: Effect, who: Character) -> None:
    """To the poison or disease `what`."""
    if (row := shelves.AILMENTS.get(effect.what)) is not None:
        await expose(attempt.state, who, row, attempt)


async def _spread(state: Campaign, since: int) -> None:
    """Once for each stretch of an hour or more, those close to the sick resist contagion."""
    for sick in list(state.cast.values()):
        for held in sick.build.qualities:
            row = named(held) if held.id == DISEASE and not sick.secret and not sick.dead else None
            for other in list(state.cast.values()) if row is not None and row.key != "wound-infection" else ():
                close = (
                    other is not sick
                    and not other.secret
                    and whereabouts.distance(state, sick, other) <= CONTAGIOUS_WITHIN
                )
                for _ in range(min(8, state.clock // HOUR - since // HOUR) if close and row is not None else 0):
                    if (
                        row is not None
                        and f"immune:{row.id}" not in other.marks
                        and not sheet_of(state, other).values["sealed"]
                    ):
                        await expose(state, other, row)


@listener("dirty_wound")
async def _fester(attempt: Attempt) -> None:
    await expose(attempt.state, attempt.actor, shelves.AILMENTS["diseases/wound-infection"])


@listener("harmed")
async def _envenom(attempt: Attempt) -> None:
    """A hit from something poisonous or diseased."""
    state, hit = attempt.state, attempt.cause
    if hit is None or not attempt["hit"] or attempt.actor.build.thing:
        return
    attacker, go = hit.actor, state.go_of(hit.actor)
    natural = hit.arm is None or hit.arm.item is None
    sorts = {mark.partition(":")[0] for mark in attacker.marks}
    for row in shelves.AILMENTS.rows if "carries" in sorts else ():
        if f"carries:{row.id}" in attacker.marks and natural:
            await expose(state, attempt.actor, row, hit)
    for template in shelves.MONSTERS.rows if "monster" in sorts else ():
        if f"monster:{template.key}" in attacker.marks and (venom := template.poison) is not None:
            first = go is None or attacker.counts.get("bitten", -1) != state.clock
            attacker.counts["bitten"] = state.clock
            spikes = hit.arm is not None and "pikes" in hit.arm.name
            if {"every attack": True, "first attack": first, "spikes": spikes}[venom.carried_by]:
                await afflict(state, attempt.actor, venom, template.key, hit)


@noted
def doses_of(sheet: Sheet) -> list[tuple[Carried, Gear]]:
    return [pair for pair in sheet.build.at_hand if pair[1].use is Use.OTHER and pair[1].serves in shelves.AILMENTS]


def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    if not (doses := doses_of(sheet_of(state, who))):
        return []

    def ask() -> Form[tuple[Any, Character]]:
        near = [
            each
            for each in whereabouts.present(state, seat)
            if whereabouts.distance(state, who, each) < 3 and not each.build.thing
        ]
        fields: Fields = {
            "dose": OneOf("What?", [Option(pair[0].id, pair[0].name, pair) for pair in doses]),
            "to": OneOf("To whom?", figures(near), initial=who.id),
        }
        return Form("", fields, lambda dose, to: (dose, to))

    async def run(answer: tuple[tuple[Carried, Gear], Character]) -> None:
        (thing, item), patient = answer
        row = shelves.AILMENTS[item.serves]
        if (go := state.go_of(who)) is not None:
            go.moved = go.acted = True
        say(state, who, f" gives {thing.name} to ", patient, ".", rule="ailments")
        use_up(state, who, thing, item.uses)
        if row.table == "poisons":
            await expose(state, patient, row)
            return
        await force(state, patient, "resist-fatigue")
        if sum(await roll_dice(state, patient, "vaccine", (6, 6))) + item.grade >= VACCINE_TAKES:
            patient.marks[f"immune:{row.id}"] = FOR_EVER
            say(state, patient, f" is immune to {row.name}.", rule="ailments")

    return [action(state, seat, "dose", "Give a dose", run, ask, weight=0.1)]


@cache
def _choices() -> list[Option[Ailment]]:
    return [Option(row.id, row.name, row) for row in shelves.AILMENTS.rows]


def exposing(state: Campaign) -> Offer:
    def ask() -> Form[dict[str, Any]]:
        fields: Fields = {
            "ailment": OneOf("To what?", _choices()),
            "whom": SomeOf("Whom?", figures(whereabouts.present(state, GM)), 1),
            "new": Flag("The disease is new to their people"),
        }
        return Form("", fields, dict)

    async def run(answer: dict[str, Any]) -> None:
        for who in answer["whom"]:
            await expose(state, who, answer["ailment"], new=answer["new"])

    return action(state, GM, "expose", "Poison or disease", run, ask, verb="Expose them", rule="ailments", weight=0.02)


def _sufferings(key: str) -> Callable[[Attempt], list[Option[str]]]:
    return lambda attempt: [
        Option(held.key, held.name, held.key) for held in attempt.actor.build.qualities if held.id == key
    ]


TIME_PASSED.append(lambda state, since: _spread(state, since) if state.clock // HOUR != since // HOUR else None)
SUBJECTS.update(
    {
        "disease": _sufferings(DISEASE),
        "poison": _sufferings(POISONED),
        "contagion": lambda attempt: [Option(row.id, row.name, row.id) for row in shelves.AILMENTS.table("diseases")],
    }
)
FACTS.update(
    lethality=lambda attempt: figure(held, "lethality") if (held := _suffered(attempt)) is not None else 0,
    contagiousness=lambda attempt: (
        (row.contagiousness or 0) if (row := shelves.AILMENTS.get(attempt.plan.subject)) else 0
    ),
    immunized=lambda attempt: f"immune:{attempt.plan.subject}" in attempt.actor.marks,
    remedy=_remedy_grade,
    transplant=lambda attempt: (
        "organ-failure" in attempt.plan.subject
        and any(item.id == "sundries/transplant" for _, item in carried(attempt.actor))
    ),
)
