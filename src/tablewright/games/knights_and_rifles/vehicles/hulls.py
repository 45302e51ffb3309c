"""Hits on vehicles: which Armor they meet, what they break, and what happens to those inside."""

from tablewright.engine.dice import draw
from tablewright.games.knights_and_rifles import explosions
from tablewright.games.knights_and_rifles.battle import hits
from tablewright.games.knights_and_rifles.catalogue import measures, shelves
from tablewright.games.knights_and_rifles.catalogue.items import Weapon
from tablewright.games.knights_and_rifles.catalogue.periods import Era, Period
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind
from tablewright.games.knights_and_rifles.catalogue.vehicles import Drive, Plating, Vehicle
from tablewright.games.knights_and_rifles.damage import wounds
from tablewright.games.knights_and_rifles.damage.locations import HULL, LOCATIONS, PROPULSION
from tablewright.games.knights_and_rifles.damage.restrictions import gain
from tablewright.games.knights_and_rifles.damage.wounds import Damage
from tablewright.games.knights_and_rifles.hooks import HITTING, STAND_INS, listener
from tablewright.games.knights_and_rifles.state import Campaign, Character, Condition
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import determined, roll_dice
from tablewright.games.knights_and_rifles.vehicles import crew, motion

WINDOW, SLIT = "through a window", "behind a vision slit"
# An armed vehicle with this much side Armor counts as armoured.
_ARMOURED = 20
OCCUPANT_SLAM = 10


def _glass(attack: Attempt, vehicle: Character) -> int | None:
    """The Armor of the window or slit that a shot claims to go through. None where there is no such thing."""
    assert vehicle.helm is not None
    row, claims = crew.model(vehicle.helm), attack.plan.claims
    armoured = bool(row.weapons) and row.side_armor >= _ARMOURED
    if armoured and row.drive in motion.ON_THE_GROUND:
        return 0 if SLIT in claims and row.period.era < Era.ATOMIC else None
    if WINDOW not in claims:
        return None
    if armoured:
        return 22 if row.period >= Period.MID_INFORMATION else 19
    return 13 if row.period.era >= Era.INDUSTRIAL else 9


def _screening(attack: Attempt, target: Character) -> Character:
    """A vehicle takes the hits aimed at those inside it, unless they come through a window or from within."""
    vehicle = crew.vehicle_of(attack.state, target) if target.aboard else None
    if vehicle is None or attack.get("inside") or attack.actor.aboard == vehicle.id:
        return target
    return vehicle if crew.enclosed(attack.state, target) and _glass(attack, vehicle) is None else target


def _armour_met(hit: Attempt) -> None:
    state, target = hit.state, hit.targets[0]
    if hit.cause is not None and (vehicle := crew.vehicle_of(state, target)) is not None:
        hit["armor_there"] = max(hit["armor_there"], _glass(hit.cause, vehicle) or 0)
    if target.helm is None:
        return
    row, torpedo = crew.model(target.helm), hit.cause is not None and hit.cause.get("from_below")
    side = "rear" if torpedo else crew.side_facing(state, target, hit.actor)
    armor, plating = {"front": (row.front_armor, row.front_plating), "side": (row.side_armor, row.side_plating)}.get(
        side, (row.armor, row.plating)
    )
    if LOCATIONS[hit["location"]] is PROPULSION:
        own = motion.propulsion(row.drive).armor
        armor, plating = (row.armor, row.plating) if own is None else (own + row.size, None)
        if row.drive is Drive.SAIL:
            hit["ignored_below"], hit["target.can.homogeneous"] = row.critical, 1
    if hit.get("bare"):
        armor, plating = 7 + row.valor + row.size, None
    hit.update({f"target.{kind}": kind is plating for kind in Plating}, armor_there=armor, soft_there=0)


@listener("harmed")
async def _damaged(attempt: Attempt) -> None:
    state, vehicle, hit = attempt.state, attempt.actor, attempt.cause
    if vehicle.helm is None or vehicle.dead or attempt["amount"] < attempt["serious_wound"]:
        return
    row, critical = crew.model(vehicle.helm), attempt["amount"] >= attempt["critical_wound"]
    part = LOCATIONS[hit["location"]] if hit is not None and attempt["hit"] else HULL
    keys = ("immobilized",) if part is PROPULSION and critical and row.drive is not Drive.SAIL else part.wrecks
    if hit is not None and hit.arm is not None and hit.arm.has.incinerating:
        keys = ("burning",)
    for key in keys:
        spared = await _spared(state, vehicle, f"Ward off {state.all_qualities()[key].name}")
        if not spared and await gain(state, vehicle, key, hit):
            await _shake(attempt, vehicle, row, hit["e"] + hit["prior_e"] if hit is not None else 0)
    if (
        critical
        and part is not PROPULSION
        and not vehicle.out
        and not await _spared(state, vehicle, f"Keep {vehicle.name} going")
    ):
        await wounds.wreck(state, vehicle, hit)
        laden = not row.muscle_powered and row.drive is not Drive.SAIL
        if laden and (await roll_dice(state, vehicle, "whether it explodes", (6,)))[0] == 1:
            blast = Weapon(
                id="",
                name=f"The wreck of {vehicle.name}"[:80],
                kind=RowKind.EXPLOSIVE,
                blast_impact=5 * row.size + 5,
                blast_radius=max(5, 10 * row.size),
            )
            for each in crew.occupants(state, vehicle):
                crew.alight(state, each)
            await explosions.set_off(state, explosions.spot_of(vehicle), blast, vehicle)


async def _spared(state: Campaign, vehicle: Character, spend: str) -> bool:
    for each in crew.occupants(state, vehicle):
        if not each.out and await determined(state, each, "could save the vehicle", spend, "Let it be"):
            return True
    return False


async def _shake(attempt: Attempt, vehicle: Character, row: Vehicle, effect_dice: int) -> None:
    """Some of the occupants are caught. In a large crew, most of those are nobody in particular."""
    state, aboard, count = attempt.state, crew.occupants(attempt.state, vehicle), max(1, row.size - 2) + effect_dice
    if aboard and row.crew > 5:
        least = measures.reached(shelves.PASSENGER_HITS.rows, lambda each: each.least, row.crew + row.passengers).roll
        count = (
            1 + effect_dice
            if sum(await roll_dice(state, vehicle, "whether anybody named is caught", (6, 6))) >= least
            else 0
        )
    caught = aboard if count >= len(aboard) else [aboard.pop(await draw(len(aboard))) for _ in range(count)]
    if not caught:
        return
    (face,) = await roll_dice(state, vehicle, "its occupants", (6,))
    for each in caught if face > 2 else ():
        if face < 5:
            await wounds.damage(state, each, Damage.HARM, (await roll_dice(state, each, "harm", (6,)))[0], attempt)
            each.become(*[Condition.STUNNED] * each.standing)
        else:
            source = hits.force_of_nature(state, "The impact", each)
            inside = Attempt(state, source, cause=attempt)
            inside["inside"] = inside["past_field"] = 1
            await hits.strike(inside, source, each, None, impact=OCCUPANT_SLAM)


STAND_INS.insert(0, _screening)
HITTING.append(_armour_met)
