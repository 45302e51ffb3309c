"""What a shot does besides hitting: warheads, spread, missiles in flight, and the defences against them."""

from __future__ import annotations

import math
from collections.abc import Callable

from msgspec.structs import replace

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer
from tablewright.games.knights_and_rifles import explosions, fields, whereabouts
from tablewright.games.knights_and_rifles.battle import arms, hits
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.belongings import carried, discard, use_up
from tablewright.games.knights_and_rifles.catalogue import measures, shelves
from tablewright.games.knights_and_rifles.catalogue.items import Ammo, Feature, Gear, Weapon
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind
from tablewright.games.knights_and_rifles.characters.figures import Arm
from tablewright.games.knights_and_rifles.characters.sheets import Sheet, noted, sheet_for, sheet_of
from tablewright.games.knights_and_rifles.damage import timers
from tablewright.games.knights_and_rifles.hooks import (
    CHARACTER_FACTS,
    EFFECTS,
    FACTS,
    HITTING,
    TIME_PASSED,
    listener,
    noughts,
    refined,
)
from tablewright.games.knights_and_rifles.state import Build, Campaign, Carried, Character, Place, Stage
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.checks import Grade
from tablewright.games.knights_and_rifles.tasks.effects import FOR_EVER
from tablewright.games.knights_and_rifles.tasks.interpreter import force, perform, roll_dice
from tablewright.games.knights_and_rifles.tasks.records import DAY, TURN, Effect
from tablewright.games.knights_and_rifles.vehicles import crew, motion
from tablewright.games.knights_and_rifles.whereabouts import say
from tablewright.games.knights_and_rifles.world import Flight

MISSILE_TOP_SPEED, SINKING = 8_000, 7
DEPTH_CHARGE = "bombs/bomb-100-kg"
_CHAFF = "sundries/chaff-ecm-and-flares"
_FLAMING_ARROWS = "sundries/flaming-arrows"
_USED_ONCE = (RowKind.EXPLOSIVE, RowKind.GEAR)
_LOUD = (Ammo.BULLET, Ammo.MAGAZINE, Ammo.BALL, Ammo.SHOT, Ammo.BELT)


def arm_of(state: Campaign, who: Character, weapon: Weapon, key: str) -> Arm:
    """How they would attack with a weapon that is not on their sheet."""
    gear = (
        *(replace(each, place=Place.PACKED) if each.place is Place.WIELDED else each for each in who.build.gear),
        Carried(key, weapon.like or weapon.id, Place.WIELDED, own=weapon),
    )
    return sheet_for(replace(who.build, gear=gear), state.options).arms[key]


def _speed(state: Campaign, weapon: Weapon, turns: int) -> int:
    speed = weapon.has.missile_speed or weapon.has.torpedo or SINKING
    if Feature.ACCELERATES in weapon.features:
        speed *= 2 * turns + 1
        return speed if state.levels.get("terrain") == "terrain/space" else min(speed, MISSILE_TOP_SPEED)
    return speed


def _fly(state: Campaign, flight: Flight) -> None:
    for _ in range(motion.LONG_TURN if state.world.long_turns else 1):
        flight.flown += _speed(state, flight.weapon, flight.turns)
        flight.turns += 1


def _projectile_defense(weapon: Weapon) -> int | None:
    """None for what cannot be shot down."""
    if speed := weapon.has.missile_speed:
        missiles = [row for row in shelves.PROJECTILES.rows if row.least_speed]
        return measures.reached(missiles, lambda row: row.least_speed or 0, speed).defense
    if weapon.ammunition in (Ammo.SHELL, Ammo.MISSILE, Ammo.GRENADE):
        return shelves.PROJECTILES[
            "projectiles/railgun-shell" if "Rail" in weapon.name else "projectiles/conventional-shell"
        ].defense
    return None


async def _shot_down(state: Campaign, target: Character, weapon: Weapon) -> bool:
    if (
        target.helm is None
        or "Active defense" not in target.helm.fits
        or target.out
        or (defense := _projectile_defense(weapon)) is None
    ):
        return False
    precision = measures.reached(
        shelves.ACTIVE_DEFENSE.rows, lambda row: row.period.order, state.options.period.order
    ).precision
    score = precision + sum(await roll_dice(state, target, "active defense", (6, 6)))
    say(
        state,
        target,
        f"'s active defense {'destroys' if score >= defense else 'misses'} the shot: {score} against {defense}.",
        rule="missiles",
    )
    return score >= defense


async def _arrive(attack: Attempt, target: Character, weapon: Weapon, extra: int) -> None:
    """The hit, any further hits of a burst, and the warhead."""
    state, pierced = attack.state, False
    if await _shot_down(state, target, weapon):
        return
    if Feature.IRRITANT in weapon.features:
        if not sheet_of(state, target).values["sealed"]:
            await force(state, target, "resist-stun", attack)
        return
    attack["from_below"] = weapon.has.torpedo
    shielded = fields.field_of(state, target) is not None
    for number in range(0 if _only_bursts(weapon) else 1 + extra):
        result = await hits.strike(attack, attack.actor, target, attack.arm, prior_e=0 if number else attack["e"])
        pierced = pierced or (result is not None and result.success and not shielded)
    if weapon.blast_radius:
        spot, centre = explosions.spot_of(target), target
        if weapon.id == DEPTH_CHARGE and target.height < 0:
            miss = sum(await roll_dice(state, attack.actor, "metres from the hull", (6, 6, 6)))
            weapon = replace(
                weapon,
                blast_impact=explosions.effective_impact(weapon.blast_impact, weapon.blast_radius, miss),
                blast_radius=1,
            )
        await explosions.explode(attack, spot, weapon, centre, pierced=pierced)


def _only_bursts(weapon: Weapon) -> bool:
    return any(each in weapon.features for each in (Feature.EXPLOSION_ONLY, Feature.FLASH, Feature.SMOKE))


@EFFECTS.add("deliver")
async def _deliver(attempt: Attempt, effect: Effect, who: Character) -> None:
    """A shot with a warhead, or one that takes time to arrive. `amount` is its further hits."""
    state, weapon = attempt.state, attempt.arm.item if attempt.arm is not None else None
    if weapon is None:
        return
    if (
        weapon.has.missile or weapon.has.torpedo or (weapon.id == DEPTH_CHARGE and who.height < 0)
    ) and state.battle is not None:
        flight = Flight(attempt.actor.id, who.id, weapon, explosions.spot_of(attempt.actor), attempt["e"])
        flight.course = _velocity(state, who) if weapon.has.torpedo else None
        _fly(state, flight)
        if flight.flown < (-who.height if weapon.id == DEPTH_CHARGE else attempt["distance"]):
            state.world.flights += [
                replace(flight, e=0 if number else flight.e) for number in range(1 + attempt.value(effect.amount))
            ]
            say(state, attempt.actor, f"'s {weapon.name} is on its way to ", who, ".", rule="missiles")
            return
    await _arrive(attempt, who, weapon, attempt.value(effect.amount))


async def _dazzled(state: Campaign, flight: Flight, by: Character) -> bool:
    """Whether it cannot act this turn."""
    if not flight.dazzled:
        return False
    seeker = Character(
        "missile",
        flight.weapon.name,
        Build(valor=1, spirit=4 if flight.weapon.period >= Period.LATE_INFORMATION else 2),
        secret=by.secret,
    )
    result = await force(state, seeker, "resist-stun")
    flight.dazzled = result is not None and not result.success
    return result is not None and result.grade is not Grade.DECISIVE


def _velocity(state: Campaign, who: Character) -> tuple[float, float]:
    helm = (crew.ride_of(state, who) or who).helm
    if helm is None:
        return 0, 0
    east, south = helm.facing.ahead((0, 0))
    return helm.speed * east / math.hypot(east, south), helm.speed * south / math.hypot(east, south)


def _evaded(flight: Flight, target: Character) -> bool:
    """A torpedo runs straight to where its target was heading, and bursts within half the target's Turning."""
    return target.helm is not None and math.hypot(*flight.astray) > crew.model(target.helm).turning / 2


async def _in_flight(state: Campaign) -> None:
    flights, state.world.flights = state.world.flights, []
    for flight in flights:
        by, target, task = state.cast.get(flight.by), state.cast.get(flight.target), state.task("ranged-attack")
        if by is None or target is None or task is None or target.dead:
            continue
        blind, gap = await _dazzled(state, flight, by), explosions.distance_from(state, flight.start, target)
        _fly(state, flight)
        way = -target.height if flight.weapon.id == DEPTH_CHARGE else gap
        if flight.course is not None:
            (east, south), (x, y) = _velocity(state, target), flight.course
            flight.astray = flight.astray[0] + east - x, flight.astray[1] + south - y
        lost = gap > flight.weapon.range or bool(whereabouts.in_ftl(state, target))
        if lost or (flight.flown >= way and (blind or _evaded(flight, target))):
            say(state, target, f" is clear of the {flight.weapon.name}.", rule="missiles")
        elif flight.flown < way and state.battle is not None:
            state.world.flights.append(flight)
        else:
            attack = Attempt(state, by, task, (target,))
            attack.arm, attack["e"] = arm_of(state, by, flight.weapon, "missile"), flight.e
            await _arrive(attack, target, flight.weapon, 0)


def _bystanders(attempt: Attempt, target: Character) -> list[Character]:
    """Those in a canister's cone, or near enough to the target of a shotgun."""
    state, shooter, arm = attempt.state, attempt.actor, attempt.arm
    assert arm is not None
    gap, found = attempt["distance"], []
    for each in state.cast.values():
        if (
            each is shooter
            or each is target
            or each.dead
            or each.secret
            or each.stage is Stage.BUILDING
            or not arms.reaches(state, shooter, arm, each)
        ):
            continue
        if arm.has.shotgun:
            caught = each.side is not shooter.side and 10 * whereabouts.distance(state, target, each) <= gap
        elif shooter.at is not None and target.at is not None and each.at is not None:
            (x, y), (u, v) = ((cell[0] - shooter.at[0], cell[1] - shooter.at[1]) for cell in (target.at, each.at))
            caught = 20 * abs(x * v - y * u) <= x * u + y * v and x * u + y * v > 0
        else:
            caught = each.side is target.side and (each.along - shooter.along) * (target.along - shooter.along) > 0
        found += [each] * caught
    return found


@EFFECTS.add("spread")
async def _spread(attempt: Attempt, effect: Effect, who: Character) -> None:
    """The same attack, on everybody else whom the shot covers."""
    for each in _bystanders(attempt, who) if attempt.arm is not None else ():
        plan = replace(attempt.plan, targets=[each.id], given={"follow_up": 1, "scattered": 1})
        other = Attempt(attempt.state, attempt.actor, attempt.task, (each,), plan, attempt)
        other.arm = attempt.arm
        await perform(other)


@EFFECTS.add("expend")
def _expend(attempt: Attempt, effect: Effect, who: Character) -> None:
    """A grenade or a spray is gone once it is used. A boomerang that misses comes back."""
    thing = who.build.thing_called(attempt.plan.subject)
    if thing is not None and isinstance(item := thing.item, Weapon):
        if item.kind in _USED_ONCE:
            discard(attempt.state, who, thing)
            who.fired.pop(thing.id, None)
        elif item.features and Feature.RETURNS_ON_A_MISS in item.features and attempt["failed"]:
            who.fired.pop(thing.id, None)


def chaff(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    incoming = [each for each in state.world.flights if each.target == who.aboard and each.weapon.has.missile]
    vehicle = crew.vehicle_of(state, who) if incoming else None
    units = [
        (owner, thing, item)
        for owner in (vehicle, who)
        if vehicle and owner
        for thing, item in carried(owner)
        if item.id == _CHAFF
    ]

    def run() -> None:
        owner, thing, item = units[0]
        use_up(state, owner, thing, item.uses)
        for each in incoming:
            each.dazzled = True
        say(state, who, " releases chaff and flares.", rule="missiles")

    return (
        [action(state, seat, "chaff", "Chaff and flares", run, rule="missiles")]
        if units and not all(each.dazzled for each in incoming)
        else []
    )


@noted
def switchable(sheet: Sheet) -> tuple[bool, bool]:
    """Whether a weapon in hand can be set to stun, and whether there are arrows to light for one."""
    weapons = [arm.item for arm in sheet.ready if arm.item is not None]
    bow = any(each.ammunition in (Ammo.ARROW, Ammo.BOLT) for each in weapons)
    arrows = bow and any(item.id == _FLAMING_ARROWS for _, item in sheet.build.at_hand)
    return any(Feature.STUN_SETTING in each.features for each in weapons), arrows


def settings(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    """A turn switches a weapon to stun, or lights an arrow."""

    def switching(mark: str, label: str, words: str, spend: tuple[Carried, Gear] | None = None) -> Offer:
        def run() -> None:
            if (go := state.go_of(who)) is not None:
                go.moved = go.acted = True
            if who.marks.pop(mark, None) is None:
                who.marks[mark] = FOR_EVER
            if spend is not None:
                use_up(state, who, spend[0], spend[1].uses)
            say(state, who, f" {words}.")

        return action(state, seat, mark, label, run, weight=0.1)

    found, (stuns, flames) = [], switchable(sheet_of(state, who))
    if stuns:
        setting = "kill" if "stunning" in who.marks else "stun"
        found.append(switching("stunning", f"Set to {setting}", f"sets their weapon to {setting}"))
    if "flaming" not in who.marks and flames:
        arrows = next(pair for pair in carried(who) if pair[1].id == _FLAMING_ARROWS)
        found.append(switching("flaming", "Light an arrow at a fire", "lights an arrow", arrows))
    return found


def _loaded_with(hit: Attempt) -> None:
    """What a weapon's bane, its setting or its fire adds to a hit."""
    arm, cause, target = hit.arm, hit.cause, hit.targets[0]
    if cause is not None and (
        cause.get("incendiary") or (arm is not None and arm.ranged and "flaming" in hit.actor.marks)
    ):
        hit["incendiary"] = 1
        hit["permeating"] = not hit["target.sealed"]
    if cause is not None and cause.get("chilling"):
        hit["chilling"] = 1
    if arm is None or (item := arm.item) is None:
        return
    hit["stunning"] = Feature.STUN_SETTING in item.features and "stunning" in hit.actor.marks
    if item.bane and (f"monster:{item.bane}" in target.marks or item.bane in target.build.ancestry):
        hit["impact"] += item.bane_impact
        hit["weapon.damage"] = arm.facts["damage"] + item.bane_damage


def _further_hits(attempt: Attempt) -> int:
    """Of a decisive burst."""
    e, volley = attempt["e"], attempt["volley"]
    return 0 if not e or volley < 2 else 1 if volley < 3 else -(-e // (1 if volley >= 10 else 2 if volley >= 5 else 3))


def _special(attempt: Attempt) -> int:
    """Whether a shot is more than a plain hit."""
    item, target = attempt.arm.item if attempt.arm is not None else None, attempt.target
    if item is None:
        return False
    defended = target is not None and target.helm is not None
    return bool(item.blast_radius or item.has.missile or Feature.IRRITANT in item.features or defended)


def _carrying(key: str) -> Callable[[Attempt], int]:
    return lambda attempt: any(
        each.key == key and each.place is not Place.ELSEWHERE for each in attempt.actor.build.gear
    )


def _weapon_has(feature: Feature) -> Callable[[Attempt], int]:
    return lambda attempt: (
        attempt.arm is not None and attempt.arm.item is not None and feature in attempt.arm.item.features
    )


_takes_a_tripod, _has_a_tripod = _weapon_has(Feature.MAY_USE_TRIPOD), _carrying("sundries/tripod")


def _scoped(attempt: Attempt) -> int:
    item = attempt.arm.item if attempt.arm is not None else None
    fits = item is not None and item.ammunition is not Ammo.THROWN and item.table != "flexible"
    return attempt["scope"] and fits


def shot_caution(who: Character, arm: Arm) -> int:
    """How hard it is to tell where a shot came from."""
    muffled = arm.item is not None and arm.item.ammunition in (Ammo.BULLET, Ammo.MAGAZINE)
    return 10 - arm.facts["damage"] + 3 * (muffled and any(item.id == "sundries/silencer" for _, item in carried(who)))


@refined(CHARACTER_FACTS, "hiding")
def _given_away(usual: Callable[[Campaign, Character], int], state: Campaign, who: Character) -> int:
    caution = usual(state, who)
    return (
        min(caution, who.counts["report"])
        if who.marks.get("report", -1) >= state.clock and "report" in who.counts
        else caution
    )


@listener("attacks", when=lambda state, who: "monster:manticore" in who.marks)
def _count_spikes(attempt: Attempt) -> None:
    """A manticore has only so many to hurl, until they grow again."""
    who, arm = attempt.actor, attempt.cause.arm if attempt.cause is not None else None
    if arm is not None and arm.ranged:
        beast, mark = shelves.MONSTERS["monsters/manticore"], f"empty:{arm.id}"
        who.counts["hurled"] = (who.counts.get("hurled", 0) + 1) % beast.weapon_turns
        if not who.counts["hurled"]:
            who.marks[mark] = FOR_EVER
            wait = beast.regrows_in_days * DAY
            timers.later(attempt.state, who, wait, "spikes", Effect("unmark", mark), text="Has grown new spikes")


@listener("attacks")
def _report(attempt: Attempt) -> None:
    arm, who = attempt.cause.arm if attempt.cause is not None else None, attempt.actor
    if arm is not None and arm.ranged:
        who.marks.pop("flaming", None)
        if arm.item is not None and arm.item.ammunition in _LOUD:
            who.marks["report"], who.counts["report"] = attempt.state.clock + TURN, shot_caution(who, arm)


TIME_PASSED.append(lambda state, since: _in_flight(state) if state.world.flights else None)
HITTING.append(_loaded_with)
noughts("scattered")
FACTS.update(
    special_shot=_special,
    further_hits=_further_hits,
    spray=_weapon_has(Feature.IRRITANT),
    on_a_tripod=lambda attempt: attempt.fact("weapon.tripod") or (_takes_a_tripod(attempt) and _has_a_tripod(attempt)),
    scoped=_scoped,
    scope_quality=lambda attempt: sum(
        (Feature.FINE_SCOPE in item.features) - (Feature.CRUDE_SCOPE in item.features)
        for item in [each for _, each in carried(attempt.actor) if Feature.SCOPE in each.features][:1]
    ),
)
