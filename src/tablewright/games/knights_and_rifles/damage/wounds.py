"""Stamina, the three kinds of damage, and the way from a blow to unconsciousness, coma and death."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from tablewright.engine.log import Kind, heard
from tablewright.engine.prompts import choose
from tablewright.engine.questions import Option
from tablewright.games.knights_and_rifles.characters.figures import Arm
from tablewright.games.knights_and_rifles.characters.qualities import Quality, book_qualities
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of, stamina
from tablewright.games.knights_and_rifles.damage import timers
from tablewright.games.knights_and_rifles.damage.locations import LIMBS, TORSO, Location
from tablewright.games.knights_and_rifles.damage.restrictions import gain, held_as, hold, release, temporary
from tablewright.games.knights_and_rifles.state import DEAD, GM, Boon, Campaign, Character, Condition, Held, Source
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import determined, fire, force, roll_dice, witness
from tablewright.games.knights_and_rifles.tasks.records import MINUTE, Effect
from tablewright.games.knights_and_rifles.whereabouts import say

FIRST_AID_WINDOW = 20 * MINUTE
OVERKILL, NEGLIGIBLE, SCORCHING_IMPACT = 6, 6, 20
_TRAUMAS = (
    *(("gloominess", ""), ("loose-cannon", ""), ("indecisive", ""), ("loner", ""), ("chummy", ""), ("cowardice", "")),
    *(("impulsiveness", ""), ("shell-shock", ""), ("prejudice", "unbelievers"), ("fanatic", "a cult")),
    *(
        ("phobia", focus)
        for focus in ("crowds", "death", "animals", "monsters", "tight spaces", "water", "open spaces")
    ),
)
_ENDED_BY_COLLAPSE = (Condition.RUNNING, Condition.VOLTING, Condition.COWERING, Condition.RAMPAGING, Condition.FLEEING)
_WAKE = Effect("wake")
_RESIST_DEATH = Effect("force", "resist-death", when="comatose")


class Damage(StrEnum):
    HARM = "harm"
    TRAUMA = "trauma"
    FATIGUE = "fatigue"


class Severity(StrEnum):
    NEGLIGIBLE = "negligible"
    LIGHT = "light"
    SERIOUS = "serious"
    CRITICAL = "critical"
    OVERKILL = "overkill"


HARM, TRAUMA, FATIGUE = Damage
_NEGLIGIBLE, _LIGHT, _SERIOUS, _CRITICAL, _OVERKILL = Severity


class Blow(NamedTuple):
    """What dealt some harm. A hit has a `location`; a serious wound from anything else gives `restriction`."""

    location: Location | None = None
    weakens: bool = False
    arm: Arm | None = None
    impact: int = 0
    explosion: bool = False
    magical: bool = False
    fire: bool = False
    restriction: str = "immanent-organ-failure"


PLAIN = Blow()


def severity(amount: int, serious: int, critical: int, overkill: bool) -> Severity:
    if overkill and amount >= critical + OVERKILL:
        return _OVERKILL
    if overkill and amount <= serious - NEGLIGIBLE:
        return _NEGLIGIBLE
    return _CRITICAL if amount >= critical else _SERIOUS if amount >= serious else _LIGHT


def severity_for(state: Campaign, who: Character, kind: Damage, amount: int) -> Severity:
    if kind is FATIGUE:
        return _LIGHT
    values, harm = sheet_of(state, who).values, kind is HARM
    serious, critical = ("serious_wound", "critical_wound") if harm else ("serious_trauma", "critical_trauma")
    return severity(amount, values[serious], values[critical], harm and state.options.overkill)


def drain(state: Campaign, who: Character, amount: int) -> None:
    before, most = who.lost, sheet_of(state, who).values["stamina"]
    if amount > 0 and before < most:
        who.lost = min(most, before + amount)
        hurts, now = who.hurts, state.clock
        while hurts and hurts[0][0] < now - 2 * FIRST_AID_WINDOW:
            del hurts[0]
        earlier = hurts.pop()[1] if hurts and hurts[-1][0] // MINUTE == now // MINUTE else 0
        hurts.append((now, earlier + who.lost - before))


async def damage(
    state: Campaign, who: Character, kind: Damage, amount: int, cause: Attempt | None = None, blow: Blow = PLAIN
) -> Severity:
    if amount <= 0 or DEAD in who.conditions or (who.build.thing and kind is TRAUMA):
        return _NEGLIGIBLE
    grade, empty = severity_for(state, who, kind, amount), not stamina(state, who)
    if grade is _NEGLIGIBLE:
        say(state, who, f" shrugs off {amount} harm.", rule="overkill")
        return grade
    drain(state, who, amount)
    if heard():
        where = f" to the {blow.location.name}" if blow.location is not None and state.options.hit_locations else ""
        how = "" if grade is _LIGHT else f", which is {grade}"
        left = f"Stamina {stamina(state, who)}"
        weight = Kind.DETAIL if kind is FATIGUE else Kind.EVENT
        say(state, who, f" takes {amount} {kind}{where}{how}. {left}.", rule="damage", kind=weight)
    if kind is not FATIGUE:
        who.cease(Condition.OBLIVIOUS)
        await _worse(state, who, kind, amount, grade, cause, blow)
    if empty and grade in (_LIGHT, _SERIOUS) and not who.dead:
        await force(state, who, "resist-structural-failure" if who.build.thing else "resist-unconsciousness", cause)
    await fire(state, who, "damaged", cause, "", {"amount": amount})
    return grade


async def _worse(
    state: Campaign, who: Character, kind: Damage, amount: int, grade: Severity, cause: Attempt | None, blow: Blow
) -> None:
    """Weakness, restrictions, amputation and unconsciousness, in that order."""
    serious, critical = grade is not _LIGHT, grade in (_CRITICAL, _OVERKILL)
    if critical and blow.arm is not None and not blow.arm.slams and sheet_of(state, who).can("heads"):
        await grow_a_head(state, who, blow.arm)
        return
    erased = critical and blow.arm is not None and blow.arm.has.destroyer
    if erased or (grade is _OVERKILL and not await determined(state, who, "faces death", "Survive", "Die")):
        await die(state, who, cause, "is erased" if erased else "")
        return
    if blow.weakens:
        await weaken(state, who)
    if kind is TRAUMA:
        if serious:
            await _traumatize(state, who, cause)
    else:
        await _injure(state, who, amount, serious, critical, cause, blow)
        head = blow.location is not None and blow.location.head
        facts = {
            "amount": amount,
            "head": head,
            "hit": blow.location is not None,
            "serious": serious,
            "critical": critical,
        }
        await fire(state, who, "harmed", cause, "", facts)
        await witness(state, who, "saw_harm", cause)
    if serious:
        await witness(state, who, "saw_serious_damage", cause)
    if critical and not who.dead and who.helm is None:
        await (wreck(state, who, cause) if who.build.thing else knock_out(state, who, cause))


async def _injure(
    state: Campaign, who: Character, amount: int, serious: bool, critical: bool, cause: Attempt | None, blow: Blow
) -> None:
    sheet, arm, location = sheet_of(state, who), blow.arm, blow.location
    if serious and cause is not None and cause.get("stunning") and not who.build.thing:
        who.boons.append(Boon("effect dice", -cause["e"] - cause["prior_e"], ("resist-stun",)))
        await force(state, who, "resist-stun", cause)
        return
    if (arm is not None and arm.has.incinerating) or (cause is not None and location and cause.get("incendiary")):
        await gain(state, who, "burning", cause, levels=1 + serious + critical, figures={"defense": 7})
        return
    if blow.fire:
        alight = held_as(who, "~burning:") is not None
        if not alight and (serious or (amount >= 4 and sheet.can("flammable"))):
            await gain(state, who, "burning", cause)
        if not (alight and serious):
            return
    if not serious or sheet.immune("wounds"):
        return
    if who.helm is not None:
        return
    if who.build.thing:
        keys = location.wrecks if location is not None else TORSO.wrecks
    elif location is None:
        keys = (blow.restriction,) if blow.restriction else ()
    else:
        keys = location.blunt if location.blunt and (arm is None or arm.slams or arm.has.smashing) else location.gives
    for key in keys:
        gained = await gain(state, who, key, cause, lasting=critical and key == "crippled-eye")
        if gained and location is not None and location in LIMBS:
            (face,) = await roll_dice(state, who, "left on 1 to 3, or right", (6,))
            say(state, who, f" is hurt in the {'left' if face <= 3 else 'right'} {location.name}.")
    if location is None:
        return
    scorching = (arm is not None and arm.facts["energy"]) or (
        blow.explosion
        and (not blow.magical or (cause is not None and cause.get("chilling")))
        and not sheet.values["sealed"]
    )
    if blow.weakens and scorching and blow.impact >= SCORCHING_IMPACT:
        await gain(state, who, "slow" if cause is not None and cause.get("chilling") else "burning", cause)
    cutting = blow.explosion or (arm is not None and arm.has.edged)
    if location.severs and cutting and (blow.weakens or state.options.easy_amputation):
        await force(state, who, "avoid-amputation", cause, blow=blow.impact, limb=location.severs)


def _shocks(qualities: Mapping[str, Quality]) -> list[Option[tuple[str, str]]]:
    return [
        Option(f"{key}:{focus}", qualities[key].name + (f" ({focus})" if focus else ""), (key, focus))
        for key, focus in _TRAUMAS
    ]


@cache
def _book_shocks() -> list[Option[tuple[str, str]]]:
    return _shocks(book_qualities())


async def _traumatize(state: Campaign, who: Character, cause: Attempt | None) -> None:
    options = _shocks(state.all_qualities()) if state.qualities else _book_shocks()
    key, focus = await choose(who.player, f"What does the shock leave {who.name} with?", options, offer="trauma")
    await gain(state, who, key, cause, focus=focus)


async def grow_a_head(state: Campaign, who: Character, arm: Arm | None) -> None:
    """Multiplying Heads. The keyword in its focus takes a head away instead."""
    bane = next(held.focus for held in sheet_of(state, who).holdings if held.id == "multiplying-heads")
    heads = held_as(who, "additional-melee-attack:")
    if arm is None or not arm.facts.get(bane):
        hold(who, Held("additional-melee-attack", levels=heads.levels + 1 if heads else 1, source=Source.GAINED))
        say(state, who, " grows another head.")
    elif heads is None:
        await die(state, who)
    else:
        release(who, heads, 1)
        say(state, who, " loses a head for good.")


async def weaken(state: Campaign, who: Character) -> None:
    if who.dead or Condition.WEAKENED in who.conditions or sheet_of(state, who).immune("weakened"):
        return
    if not await determined(state, who, "would be weakened", "Stay strong", "Be weakened"):
        who.become(Condition.WEAKENED)
        say(state, who, " is weakened.", rule="states")


async def wreck(state: Campaign, thing: Character, cause: Attempt | None) -> None:
    """Critical damage puts an object out of action."""
    if not thing.out:
        thing.become(Condition.UNCONSCIOUS)
        say(state, thing, " no longer works.")
        await fire(state, thing, "wrecked", cause)


async def knock_out(
    state: Campaign, who: Character, cause: Attempt | None = None, lasts: int = 0, asleep: bool = False
) -> None:
    """With no time that it `lasts`, it ends a little after Stamina is full again."""
    if who.dead:
        return
    if not who.out:
        if await determined(state, who, "would fall unconscious", "Stay conscious", "Fall unconscious"):
            return
        if sheet_of(state, who).can("borrowed_time"):
            await die(state, who, cause, "is destroyed")
            return
        _collapse(who)
        say(state, who, " falls asleep." if asleep else " falls unconscious.", rule="unconsciousness")
        if lasts:
            timers.later(state, who, lasts, "wake", _WAKE, text="Wakes")
    elif not lasts:
        timers.cancel(who, "wake")
    if not asleep:
        await force(state, who, "resist-coma", cause)


def _collapse(who: Character) -> None:
    who.cease(*_ENDED_BY_COLLAPSE)
    who.become(Condition.UNCONSCIOUS, Condition.PRONE)
    who.work = who.opening = None


async def coma(state: Campaign, who: Character, cause: Attempt | None = None, respite: bool = False) -> None:
    """After a failed roll to resist it there is a `respite` before death is resisted, unless a wound is mortal."""
    if who.dead:
        return
    if Condition.COMATOSE not in who.conditions:
        _collapse(who)
        who.become(Condition.COMATOSE)
        say(state, who, " falls into a coma.", rule="unconsciousness")
    timers.cancel(who, "resist-coma")
    if not respite or sheet_of(state, who).can("mortal"):
        await force(state, who, "resist-death", cause)
    elif not timers.pending(who, "resist-death"):
        (face,) = await roll_dice(state, who, "tens of minutes until death must be resisted", (6,))
        timers.later(state, who, face * 10 * MINUTE, "resist-death", _RESIST_DEATH, text="Resists death")


async def revive(state: Campaign, who: Character) -> None:
    if who.dead or not who.out:
        return
    comatose = Condition.COMATOSE in who.conditions
    who.cease(Condition.UNCONSCIOUS, Condition.COMATOSE)
    for tag in ("wake", "resist-coma", "resist-death"):
        timers.cancel(who, tag)
    say(state, who, " comes round.")
    if comatose:
        await fire(state, who, "left_coma")


async def die(state: Campaign, who: Character, cause: Attempt | None = None, how: str = "") -> None:
    """Nobody dies of the clock without the GM's word."""
    if who.dead:
        return
    if state.ticking and not who.build.thing:
        options = [Option("die", f"{who.name} dies", True), Option("spare", "Not yet: stop the clock here", False)]
        if not await choose(GM, f"Time has run out for {who.name}.", options, offer="last_word"):
            state.ticking = False
            say(state, who, " is at death's door. The clock stops.")
            if Condition.COMATOSE in who.conditions:
                timers.later(state, who, 10 * MINUTE, "resist-death", _RESIST_DEATH, text="Resists death")
            return
    who.conditions, who.timers, who.boons, who.due = [Condition.DEAD], [], [], []
    who.work = who.opening = None
    say(state, who, f" {how or ('is destroyed' if who.build.thing else 'dies')}.")
    state.count("players_dead" if who.seat else "others_dead")
    killer = cause
    while killer is not None and (killer.actor is who or "location" not in killer):
        killer = killer.cause
    if killer is not None and not who.build.thing:
        await fire(state, killer.actor, "killed", killer)
    await fire(state, who, "died", cause)


async def heal(state: Campaign, who: Character, amount: int) -> None:
    who.lost = min(who.lost, sheet_of(state, who).values["stamina"])
    if who.dead or not (amount := min(amount, who.lost)) > 0:
        return
    who.lost -= amount
    say(state, who, f" regains {amount} Stamina, and has {stamina(state, who)}.")
    if who.lost:
        return
    who.hurts = []
    who.cease(Condition.WEAKENED)
    if sheet_of(state, who).can("mends"):
        for held in temporary(who):
            release(who, held)
        await revive(state, who)
    elif who.build.thing:
        who.cease(Condition.UNCONSCIOUS)
    elif who.out and not timers.pending(who, "wake"):
        (face,) = await roll_dice(state, who, "minutes until waking", (6,))
        timers.later(state, who, face * MINUTE, "wake", _WAKE, text="Wakes")
