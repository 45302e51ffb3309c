"""Attacks: one offer for each weapon in hand, and the further attacks that a turn may allow."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from tablewright.engine.log import Seat
from tablewright.engine.menus import Later
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import choose
from tablewright.engine.questions import Flag, Form, OneOf, Option, Question, SomeOf
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.battle import arms, hits, turns
from tablewright.games.knights_and_rifles.characters.figures import UNARMED, Arm
from tablewright.games.knights_and_rifles.characters.sheets import Sheet, noted, sheet_of
from tablewright.games.knights_and_rifles.damage.locations import LOCATIONS, OF_VEHICLES, WING
from tablewright.games.knights_and_rifles.hooks import EFFECTS
from tablewright.games.knights_and_rifles.state import (
    BUILDING,
    DEAD,
    FLEEING,
    FOES,
    GM,
    OBLIVIOUS,
    PARTY,
    RAMPAGING,
    STUNNED,
    Campaign,
    Character,
    Go,
    Plan,
)
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.circumstances import eased
from tablewright.games.knights_and_rifles.tasks.interpreter import fire, force, witness
from tablewright.games.knights_and_rifles.tasks.reckoning import forecast, joined
from tablewright.games.knights_and_rifles.tasks.records import Effect
from tablewright.games.knights_and_rifles.tasks.undertaking import able, undertake

VOLLEYS = (2, 3, 5, 10)
SPREAD = -1
HORROR_OF_VIOLENCE = 9


def aims(marks: Sequence[Character]) -> list[Option[int]]:
    """The locations of people, of vehicles, or of both."""
    sorts = {each.helm is not None for each in marks}
    return [
        Option(place.name, f"{place.name.title()} ({eased(-place.penalty)})", n)
        for n, place in enumerate(LOCATIONS)
        if n and place is not WING and (place in OF_VEHICLES) in sorts
    ]


def task_for(arm: Arm) -> str:
    return "unarmed-attack" if arm.slams else "ranged-attack" if arm.ranged else "melee-attack"


def marks_for(state: Campaign, seat: Seat, who: Character) -> list[Character]:
    """Whom an attack is offered on. Friends can be attacked by way of the list of tasks."""
    friends, found = None if RAMPAGING in who.conditions else who.side, []
    for each in state.cast.values():
        if not (each.side is friends or each.secret or each.stage is BUILDING or DEAD in each.conditions):
            found.append(each)
    return found if seat == GM else whereabouts.known(state, found)


def _allowance(go: Go | None, arm: Arm) -> str | None:
    """Which of a turn's further attacks this one would use up: "" for none, and None if it is not allowed."""
    if go is None or not go.acted:
        return ""
    return next((each for each in (arm.id, "" if arm.ranged else "melee", "any") if each and each in go.more), None)


def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    if not (marks := marks_for(state, seat, who)):
        return []
    sheet, gaps, found = sheet_of(state, who), whereabouts.distances(state, who, marks), []
    nearest = min(gaps)
    for arm in sheet.ready:
        if nearest >= arm.reach[1]:
            continue
        if (go := state.go_of(who)) is not None and go.acted and _allowance(go, arm) is None:
            continue
        bursting = go is not None and go.bursting and arm.id in go.more
        if (bursting or arms.usable(who, sheet, arm)) and (near := arms.reached(state, who, arm, marks, gaps)):
            if len(near) > 1:
                near.sort(key=_readiest)
            aim, label = (state, who, arm, marks, near), "Unarmed" if arm.slams else arm.name
            offer = turns.action(state, seat, f"attack:{arm.id}", label, undertake, partial(_aiming, *aim))
            offer.verb, offer.rule, offer.weight, offer.forecast = "Attack", "attacks", _weight(arm), forecast
            offer.drawn = partial(_any_attack, *aim)
            found.append(offer)
    return found


def _readiest(mark: tuple[Character, int]) -> tuple[bool, int]:
    return not mark[0].standing, mark[1]


def _weight(arm: Arm) -> float:
    return 0.3 if arm.slams or arm.facts["a_shield"] else 3


@noted
def later(sheet: Sheet) -> Later:
    return Later(sum(map(_weight, sheet.ready)), offers)


def _fellow_shooters(state: Campaign, who: Character, arm: Arm) -> list[Character]:
    """Those of the same player and side who have the same weapon ready, and have yet to act in this turn."""
    if who.seat or not arm.ranged or state.battle is None or (go := state.go_of(who)) is None or go.acted:
        return []
    found = []
    for key in dict.fromkeys(state.battle.queue[1:]):
        each = state.cast.get(key)
        if each is None or each is who or each.seat or each.side is not who.side or "owes_go" in each.counts:
            continue
        sheet = sheet_of(state, each)
        theirs = sheet.arms.get(arm.id)
        free = able(state, each) and turns.fighting(each) and FLEEING not in each.conditions
        if free and theirs is not None and theirs.name == arm.name and arms.usable(each, sheet, theirs):
            found.append(each)
    return found


def _aiming(
    state: Campaign, who: Character, arm: Arm, marks: list[Character], near: list[tuple[Character, int]]
) -> Form[Attempt]:
    targets = [Option(each.id, f"{each.name}, {metres} m", each, each.id) for each, metres in near]
    whom = OneOf("Attack whom?", targets, False, targets[0].id if len(targets) == 1 else None)
    fields = {"target": whom, **_manner(state, who, arm, marks)}
    return Form("", fields, lambda target, **given: prepare(state, who, arm, target, given))


def _any_attack(
    state: Campaign, who: Character, arm: Arm, marks: list[Character], near: list[tuple[Character, int]], rng: Random
) -> Attempt:
    target, choices = near[int(rng.random() * len(near))][0], {}
    for name, field in _manner(state, who, arm, marks).items():
        choices[name] = field.draw(rng)
    return prepare(state, who, arm, target, choices)


def _manner(state: Campaign, who: Character, arm: Arm, marks: list[Character]) -> dict[str, Question[Any]]:
    """What there is to choose besides the target."""
    go, options = state.go_of(who), state.options
    fields: dict[str, Question[Any]] = {}
    auto = arm.facts["auto"]
    if auto > 1 and not (go is not None and go.bursting):
        bursts = [Option(count, f"Burst of {count}", count) for count in VOLLEYS if count <= auto]
        spread = [Option("spread", f"{auto} shots, one by one", SPREAD)] if go is not None else []
        fields["volley"] = OneOf("More than one shot?", [*bursts, *spread], True)
        fields["suppress"] = Flag("Suppressive fire", hint="Valor in place of Precision, and they shoot at −2.")
    if fellows := _fellow_shooters(state, who, arm):
        fields["fellows"] = SomeOf(
            "Shoot together with",
            [Option(each.id, each.name, each) for each in fellows],
            least=0,
            hint="One roll for all who have the target in reach. It takes their turn.",
        )
    if arm.has.edged and arm.has.pointed:
        fields["stab"] = Flag("Stab", hint="−2 to get through armour, and 2 more harm.")
    if options.hit_locations:
        low = [Option("low", "Low", hits.LOW)] if options.aim_low else []
        fields["aim"] = OneOf("Aim at", [*low, *aims(marks)], True)
    return fields


def prepare(state: Campaign, who: Character, arm: Arm, target: Character, choices: dict[str, Any]) -> Attempt:
    fellows = []
    for each in choices.pop("fellows", None) or ():
        if choices.get("volley") != SPREAD and arms.reaches(state, each, sheet_of(state, each).arms[arm.id], target):
            fellows.append(each.id)
    given, go = {}, state.go_of(who)
    for name, value in choices.items():
        if value:
            given[name] = int(value)
    bursting = go is not None and go.bursting and arm.id in go.more
    if given.get("volley") or bursting:
        given["burst"], given["follow_up"] = 1, bursting
    if arm.ranged and (given.get("suppress") or (go is not None and go.shots)):
        given["hurried"] = 1
    if go is not None and go.acted:
        given["further"] = 1
    if fellows:
        given["volley"] = given.get("volley", 1) * (1 + len(fellows))
    task = state.task(task_for(arm))
    assert task is not None
    return Attempt(state, who, task, (target,), Plan(who.id, task.id, [target.id], arm.id, given, members=fellows))


def _other_hand(sheet: Sheet, arm: Arm) -> list[str]:
    level = sheet.can("two_weapons")
    if not level or arm.has.two_handed or not (arm.facts["light"] or level > 1):
        return []
    others = [each for each in sheet.ready if each is not arm and not each.slams and (each.has.light or level > 1)]
    return [others[0].id] if others else [UNARMED] if len(sheet.hands) < 2 else []


@EFFECTS.add("attacked")
async def _attacked(attempt: Attempt, effect: Effect, who: Character) -> None:
    """All that follows from making an attack, whatever comes of it."""
    state, actor, sheet = attempt.state, attempt.actor, attempt.sheet
    arm = attempt.arm or sheet.arms.get(UNARMED)
    if (go := state.go_of(actor)) is not None and arm is not None:
        if attempt.get("further") and (used := _allowance(go, arm)):
            go.more.remove(used)
        if not go.shots and "can.two_weapons" in sheet.values:
            go.more += _other_hand(sheet, arm)
        if not go.shots and not arm.ranged:
            go.more += ["melee"] * sheet.can("melee_attacks")
        if attempt.get("volley") == SPREAD:
            go.bursting = True
            go.more += [arm.id] * (arm.facts["auto"] - 1)
        go.shots += 1
        for member in joined(attempt) if attempt.plan.members else ():
            member.actor.counts["owes_go"] = 1
    await fire(state, actor, "attacks", attempt)
    actor.marks["battle_attacked"] = 10**12
    if actor.secret:
        actor.secret = False
        whereabouts.say(state, actor, " appears.")
    who.cease(OBLIVIOUS)
    for each in list(state.cast.values()):
        timid = not each.build.valor and not each.build.thing and each.marks.get("saw_violence", -1) < state.clock
        if (
            (timid or OBLIVIOUS in each.conditions)
            and each is not actor
            and not each.secret
            and whereabouts.aware(each)
            and whereabouts.sees(state, each, who)
        ):
            each.cease(OBLIVIOUS)
            if timid:
                each.marks["saw_violence"] = state.clock
                await force(state, each, "resist-fear", attempt, horror=HORROR_OF_VIOLENCE)
    await witness(state, actor, "saw_attack", attempt)
    if state.battle is None and {actor.side, who.side} == {PARTY, FOES} and turns.contested(state):
        await turns.begin(state)


@EFFECTS.add("counter_charge")
async def _counter_charge(attempt: Attempt, effect: Effect, who: Character) -> None:
    await hits.strike(attempt, attempt.actor, who, arms.set_against_charge(attempt), boost=attempt["velocity"])


@EFFECTS.add("take_charge")
async def _take_charge(attempt: Attempt, effect: Effect, who: Character) -> None:
    if (charge := attempt.cause) is not None and charge.arm is not None:
        await hits.strike(charge, charge.actor, who, charge.arm, boost=attempt["velocity"])


@EFFECTS.add("riposte")
async def _riposte(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They may attack the one who acts, at once."""
    state, foe, sheet = attempt.state, attempt.actor, sheet_of(attempt.state, who)
    ready = [arm for arm in sheet.ready if arms.usable(who, sheet, arm) and arms.reaches(state, who, arm, foe)]
    if turns.fighting(who) and STUNNED not in who.conditions:
        options: list[Option[Arm | None]] = [Option(arm.id, arm.name, arm) for arm in ready]
        options.append(Option("no", "No", None))
        arm = await choose(who.player, f"Does {who.name} strike back?", options, offer="riposte")
        if arm is not None:
            await undertake(prepare(state, who, arm, foe, {}))
