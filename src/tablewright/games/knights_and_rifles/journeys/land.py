"""Temperature, air, gravity and light, and what they do to those who are out in them."""

from collections.abc import Awaitable

from tablewright.engine.dice import Throw, throw
from tablewright.engine.log import Kind, tell
from tablewright.games.knights_and_rifles import ailments
from tablewright.games.knights_and_rifles.belongings import carried, used
from tablewright.games.knights_and_rifles.caching import bounded_cache
from tablewright.games.knights_and_rifles.catalogue import measures, shelves
from tablewright.games.knights_and_rifles.catalogue.items import Feature, Temperature, Use
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.vehicles import Drive
from tablewright.games.knights_and_rifles.catalogue.world import Environment
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.characters.wealth import adjust
from tablewright.games.knights_and_rifles.damage import timers, wounds
from tablewright.games.knights_and_rifles.hooks import EFFECTS, FACTS, TIME_PASSED, listener
from tablewright.games.knights_and_rifles.journeys import living
from tablewright.games.knights_and_rifles.state import (
    BUILDING,
    DEAD,
    GM,
    PARTY,
    WEAKENED,
    Campaign,
    Character,
)
from tablewright.games.knights_and_rifles.tasks import circumstances
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import amount_of, force, roll_dice
from tablewright.games.knights_and_rifles.tasks.records import DAY, HOUR, TURN, UNITS, Effect, ticks
from tablewright.games.knights_and_rifles.vehicles import crew
from tablewright.games.knights_and_rifles.whereabouts import say
from tablewright.games.knights_and_rifles.world import Land, Latitude, Season

_BANDS = list(Temperature)
_EXTREMES = _BANDS[0], _BANDS[-1]
# From the least protection to the most.
_SHELTERS = ("", "mask", "sealed", "suit", "pressurized", "hull")
_RESISTED_FROM = {"low": 1, "very-low": 1, "high": 1, "very-high": 2, "ultra-high": 3}
# The dose in Sievert, and how often it comes.
RADIATION = {
    "very low": (0, "month"),
    "low": (0, "day"),
    "moderate": (1, "hour"),
    "high": (3, "minute"),
    "very high": (7, "minute"),
}
_AIR, _EXPOSURE = "air", "exposure"
_AFTERNOON, _DAYLIGHT = range(12, 18), range(6, 21)


@bounded_cache(256)
def temperature(land: Land, warmth: int = 0, hour: int = 10) -> Temperature:
    seasons = shelves.ENVIRONMENTS[f"seasons/{land.seasons}"]
    swing = 0 if land.latitude is Latitude.EQUATOR else seasons.inland if land.inland else seasons.coast
    shift = {Latitude.EQUATOR: 2, Latitude.POLE: -2}.get(land.latitude, 0) + warmth
    shift += {Season.SUMMER: swing, Season.WINTER: -swing}.get(land.season, 0)
    shift += (1 + land.dry) * (1 if hour in _AFTERNOON else 0 if hour in _DAYLIGHT else -1)
    return _BANDS[min(max(_BANDS.index(land.average) + shift, 0), len(_BANDS) - 1)]


def _now(state: Campaign) -> Temperature:
    return temperature(state.world.land, state.world.warmth or 0, state.clock % DAY // HOUR)


def show_temperature(state: Campaign) -> Temperature:
    """The scene has the nearest level of the table."""
    band = _now(state)
    state.levels["temperature"] = f"temperature/{_BANDS[min(max(_BANDS.index(band), 1), len(_BANDS) - 2)]}"
    return band


async def roll_weather(state: Campaign) -> None:
    world = state.world
    carry = 2 * ((world.warmth or 0) > 0) - 2 * ((world.warmth or 0) < 0)
    score = sum(await throw(Throw(GM, "The day's temperature", (6, 6)))) + carry
    world.warmth = measures.reached(shelves.DAILY_TEMPERATURE.rows, lambda row: row.least, score).shift
    tell(Kind.EVENT, f"The day is {show_temperature(state)}.", rule="climate")


def gravity_on(state: Campaign, who: Character) -> Environment | None:
    key = state.world.land.gravity
    if not key or who.build.thing:
        return None
    if "can.gravity" in (values := sheet_of(state, who).values) and values["can.gravity"] >= _RESISTED_FROM.get(key, 9):
        return None
    if "camped" in who.marks and _in_a_gravitic_tent(state, who):
        return None
    return _gravity(key)


def _in_a_gravitic_tent(state: Campaign, who: Character) -> bool:
    camped = who.marks["camped"] >= state.clock and state.options.period >= Period.MID_GRAVITIC
    return camped and any(Feature.SEALED_SHELTER in item.features for _, item in carried(who, Use.CAMPING))


@bounded_cache(16)
def _gravity(key: str) -> Environment | None:
    return _environment("gravities", key)


@bounded_cache(64)
def _environment(table: str, key: str) -> Environment | None:
    return shelves.ENVIRONMENTS.get(f"{table}/{key.partition(':')[0]}")


def _air(land: Land) -> Environment | None:
    return _environment("atmospheres", land.atmosphere)


def shelter(state: Campaign, who: Character) -> int:
    """The best that they have, as a place in `_SHELTERS`. Suits and masks last only their hours."""
    sheet, hours = sheet_of(state, who), used(state, who, _AIR) // HOUR
    vehicle = crew.vehicle_of(state, who)
    row = crew.model(vehicle.helm) if vehicle is not None and vehicle.helm is not None and not vehicle.out else None
    hull = row is not None and (row.dives_to or row.drive in (Drive.GRAV, Drive.NEWTONIAN))
    tent = who.marks.get("camped", -1) >= state.clock and any(
        Feature.SEALED_SHELTER in item.features for _, item in carried(who)
    )
    suit, whole = (
        sheet.cover,
        sheet.helmet is None or Feature.AS_ITS_SUIT in sheet.helmet.features or sheet.helmet.has.sealed,
    )
    found = ["hull"] * bool(hull) + ["suit"] * tent + ["pressurized"] * bool(sheet.can("pressurized"))
    if sheet.suit is not None and whole and hours < suit.sealed:
        proof = Feature.RESISTS_DESTRUCTIVE_AIR in sheet.suit.features
        found.append("hull" if proof else "pressurized" if suit.pressurized else "suit")
    for thing, item in carried(who, Use.ENVIRONMENT):
        if hours < item.hours * thing.count:
            found.append(
                "mask"
                if Feature.FAILS_IN_THIN_AIR in item.features
                else "sealed"
                if Feature.FAILS_IN_FIRE in item.features
                else "suit"
            )
    return max(map(_SHELTERS.index, found), default=0)


def _perils(state: Campaign, who: Character) -> list[Environment]:
    world, found = state.world, []
    air = _air(world.land) if world.land.atmosphere else None
    for row in air, None if world.warmth is None else _environment("extremes", _now(state)):
        if row is not None and shelter(state, who) < _SHELTERS.index(row.protection):
            found.append(row)
    if world.land.gravity and (row := gravity_on(state, who)) is not None:
        found.append(row)
    return found


def _surroundings(attempt: Attempt) -> int:
    """What the air and the gravity add to this task."""
    land = attempt.state.world.land
    if not land.atmosphere and not land.gravity:
        return 0
    return sum(row.modifiers.get(attempt.task.id, 0) for row in _perils(attempt.state, attempt.actor))


@EFFECTS.add("exposure")
async def _exposure(attempt: Attempt, effect: Effect, who: Character) -> None:
    state, wait = attempt.state, HOUR
    perils = _perils(state, who)
    for row in perils:
        if row.lethal:
            await wounds.die(state, who, attempt, f"dies of the {row.name.lower()}")
        if row.lethal_after_turns and not timers.pending(who, "vacuum"):
            turns_left = await amount_of(attempt, row.lethal_after_turns, who, "turns to live")
            timers.later(
                state, who, turns_left * TURN, "vacuum", Effect("die", when="airless"), text="Dies without air"
            )
        if row.poison and not any(held.focus == row.poison for held in who.build.qualities):
            await ailments.expose(state, who, shelves.AILMENTS[f"poisons/{row.poison}"], attempt)
        if row.weakens and WEAKENED not in who.conditions and not attempt.sheet.immune("weakened"):
            who.become(WEAKENED)
        if row.prevents_action:
            who.marks["idle"] = state.clock + TURN
        for key, when in row.forces.items():
            if when[0].isdigit() and not (who.out and key == "resist-unconsciousness"):
                wait = min(wait, ticks(when))
                await force(state, who, key, attempt)
    if not who.dead and _hostile(state):
        timers.later(state, who, wait, _EXPOSURE, effect)


@EFFECTS.add("irradiate")
async def _irradiate(attempt: Attempt, effect: Effect, who: Character) -> None:
    state = attempt.state
    if level := state.world.land.radiation:
        dose, unit = RADIATION[level]
        timers.later(state, who, UNITS[unit], "radiation", effect)
        if not attempt["sealed"] and not any(Feature.STOPS_FALLOUT in item.features for _, item in carried(who)):
            await force(state, who, "resist-radiation", attempt, sievert=dose)


def _hostile(state: Campaign) -> bool:
    world = state.world
    return bool(world.land.atmosphere or world.land.gravity or (world.warmth is not None and _now(state) in _EXTREMES))


def _weigh(state: Campaign, who: Character, felt: str, row: Environment | None) -> None:
    """They pass from the gravity that they have `felt` to another."""
    for each, sign in (shelves.ENVIRONMENTS.get(felt), -1), (row, 1):
        if each is not None:
            for name, change in ("max_load", each.carrying), ("max_lift", each.carrying), ("load", each.extra_load):
                adjust(who, name, sign * change)
    state.world.needs_of(who.id).gravity = row.id if row is not None else ""


def feel_the_place(state: Campaign, weighed: bool) -> Awaitable[None] | None:
    """Newcomers feel it too. `weighed` says whether anybody has been under a strange gravity.

    What is left to await is the roll for any vehicle that the air has begun to eat.
    """
    land, needs, hostile = state.world.land, state.world.needs, _hostile(state)
    if not (hostile or weighed or land.radiation):
        return None
    eaten = []
    for who in state.cast.values():
        if who.secret or who.stage is BUILDING or DEAD in who.conditions:
            continue
        if weighed or land.gravity:
            row, felt = gravity_on(state, who), needs[who.id].gravity if who.id in needs else ""
            if felt != (row.id if row is not None else ""):
                _weigh(state, who, felt, row)
        if land.radiation and not who.build.thing and not timers.pending(who, "radiation"):
            timers.later(state, who, UNITS[RADIATION[land.radiation][1]], "radiation", Effect("irradiate"))
        if hostile and not who.build.thing and not timers.pending(who, _EXPOSURE):
            timers.later(state, who, TURN, _EXPOSURE, Effect("exposure"))
        elif who.helm is not None and ":" in land.atmosphere and not timers.pending(who, "corrosion"):
            eaten.append(who)
    return _corrode(state, eaten, land.atmosphere.partition(":")[2]) if eaten else None


async def _corrode(state: Campaign, vehicles: list[Character], unit: str) -> None:
    for each in vehicles:
        (face,) = await roll_dice(state, each, f"{unit}s that it lasts", (6,))
        timers.later(state, each, face * UNITS[unit], "corrosion", Effect("die"), text="Is eaten away")


def _hours_pass(state: Campaign, since: int) -> None:
    world, elapsed = state.world, state.clock - since
    if world.warmth is not None and state.clock // HOUR != since // HOUR:
        show_temperature(state)
    for who in list(state.cast.values()) if world.land.atmosphere else ():
        if who.side is PARTY and not crew.enclosed(state, who):
            world.needs_of(who.id).used[_AIR] = used(state, who, _AIR) + elapsed


def _off_balance(state: Campaign, who: Character) -> bool:
    return bool(state.world.land.gravity) and not who.aboard


async def _unsteady(attempt: Attempt, cause: str) -> None:
    state, who = attempt.state, attempt.actor
    row = gravity_on(state, who)
    if row is not None and cause in row.forces.get("avoid-falling", ""):
        result = await force(state, who, "avoid-falling", attempt)
        if row.key == "zero" and result is not None and not result.success:
            (face,) = await roll_dice(state, who, "drift", (6,))
            say(state, who, f" drifts off at {2 * face} m a turn.", rule="climate")


@listener("moved", when=_off_balance)
async def _moved(attempt: Attempt) -> None:
    go = attempt.state.go_of(attempt.actor)
    await _unsteady(
        attempt,
        "sprint"
        if go is not None and go.acted and not go.halted and attempt.state.world.land.gravity != "zero"
        else "move",
    )


@listener("attacks", when=_off_balance)
async def _recoil(attempt: Attempt) -> None:
    arm = attempt.cause.arm if attempt.cause is not None else None
    if arm is None or not (arm.facts["rocket"] or arm.has.destroyer or "Laser" in arm.name):
        await _unsteady(attempt, "recoil")


def change_land(state: Campaign, new: Land) -> None:
    world, old = state.world, state.world.land
    world.land = new
    living.start_keeping(state, old.upkeep)
    if (new.atmosphere, new.gravity) != (old.atmosphere, old.gravity):
        for who in state.cast.values():
            who.timers = [timer for timer in who.timers if timer.tag not in (_EXPOSURE, "corrosion", "vacuum")]
        for needs in world.needs.values():
            needs.used.pop(_AIR, None)
    for who in state.cast.values() if new.radiation != old.radiation else ():
        timers.cancel(who, "radiation")
    if world.warmth is not None or temperature(new) != temperature(old):
        world.warmth = world.warmth or 0
        show_temperature(state)


TIME_PASSED.append(_hours_pass)
FACTS.update(
    surroundings=_surroundings,
    overlooked=lambda attempt: (
        row.penalty if (row := circumstances.level(attempt, "terrain")) is not None and row.void_from_vantage else 0
    ),
    airless=lambda attempt: any(row.lethal_after_turns for row in _perils(attempt.state, attempt.actor)),
)
