"""Temperature, air, gravity and light, and what they do to those who are out in them."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from tablewright.engine.dice import Throw, throw
from tablewright.engine.log import Kind, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Flag, Form, Json, OneOf, Option
from tablewright.games.knights_and_rifles import ailments, explosions, whereabouts
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.belongings import carried, use_up, used
from tablewright.games.knights_and_rifles.catalogue import measures, shelves
from tablewright.games.knights_and_rifles.catalogue.items import Feature, Gear, Temperature, Use
from tablewright.games.knights_and_rifles.catalogue.vehicles import Drive
from tablewright.games.knights_and_rifles.catalogue.world import Environment
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.characters.wealth import adjust
from tablewright.games.knights_and_rifles.damage import timers, wounds
from tablewright.games.knights_and_rifles.hooks import AFTERWARDS, EFFECTS, FACTS, TIME_PASSED, listener, refined
from tablewright.games.knights_and_rifles.journeys import living
from tablewright.games.knights_and_rifles.maps import Facing
from tablewright.games.knights_and_rifles.state import GM, Campaign, Carried, Character, Condition, Place, Side, Stage
from tablewright.games.knights_and_rifles.tasks import circumstances
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import amount_of, force, roll_dice
from tablewright.games.knights_and_rifles.tasks.planning import Fields
from tablewright.games.knights_and_rifles.tasks.records import DAY, HOUR, TURN, UNITS, Effect, ticks
from tablewright.games.knights_and_rifles.vehicles import crew
from tablewright.games.knights_and_rifles.whereabouts import say
from tablewright.games.knights_and_rifles.world import Land, Latitude, Season, Upkeep

_BANDS = list(Temperature)
# From the least protection to the most.
_SHELTERS = ("", "mask", "sealed", "suit", "pressurized", "hull")
_RESISTED_FROM = {"low": 1, "very-low": 1, "high": 1, "very-high": 2, "ultra-high": 3}
_AIR, _EXPOSURE = "air", "exposure"
_AFTERNOON, _DAYLIGHT = range(12, 18), range(6, 21)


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
    if not key or who.build.thing or sheet_of(state, who).can("gravity") >= _RESISTED_FROM.get(key, 9):
        return None
    return shelves.ENVIRONMENTS[f"gravities/{key}"]


def _air(land: Land) -> Environment | None:
    return shelves.ENVIRONMENTS.get(f"atmospheres/{land.atmosphere.partition(':')[0]}")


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
    outside = [
        _air(state.world.land),
        shelves.ENVIRONMENTS.get(f"extremes/{_now(state)}") if state.world.warmth is not None else None,
    ]
    found = [row for row in outside if row is not None and shelter(state, who) < _SHELTERS.index(row.protection)]
    return [*found, *filter(None, [gravity_on(state, who)])]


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
        if row.weakens and Condition.WEAKENED not in who.conditions and not attempt.sheet.immune("weakened"):
            who.become(Condition.WEAKENED)
        if row.prevents_action:
            who.marks["idle"] = state.clock + TURN
        for key, when in row.forces.items():
            if when[0].isdigit() and not (who.out and key == "resist-unconsciousness"):
                wait = min(wait, ticks(when))
                await force(state, who, key, attempt)
    if not who.dead and _hostile(state):
        timers.later(state, who, wait, _EXPOSURE, effect)


def _hostile(state: Campaign) -> bool:
    world = state.world
    return bool(
        world.land.atmosphere
        or world.land.gravity
        or (world.warmth is not None and _now(state) in (_BANDS[0], _BANDS[-1]))
    )


def _weigh(state: Campaign, who: Character) -> None:
    row, needs = gravity_on(state, who), state.world.needs.get(who.id)
    old = shelves.ENVIRONMENTS.get(needs.gravity) if needs is not None else None
    if row is not old:
        for each, sign in ((old, -1), (row, 1)):
            for name, change in (
                ()
                if each is None
                else (("max_load", each.carrying), ("max_lift", each.carrying), ("load", each.extra_load))
            ):
                adjust(who, name, sign * change)
        state.world.needs_of(who.id).gravity = row.id if row is not None else ""


async def settle_in(state: Campaign) -> None:
    """Newcomers feel the place too."""
    hostile, land = _hostile(state), state.world.land
    if not hostile and not any(needs.gravity for needs in state.world.needs.values()):
        return
    for who in [
        each for each in state.cast.values() if not each.dead and not each.secret and each.stage is not Stage.BUILDING
    ]:
        _weigh(state, who)
        if hostile and not who.build.thing and not timers.pending(who, _EXPOSURE):
            timers.later(state, who, TURN, _EXPOSURE, Effect("exposure"))
        elif who.helm is not None and ":" in land.atmosphere and not timers.pending(who, "corrosion"):
            unit = land.atmosphere.partition(":")[2]
            (face,) = await roll_dice(state, who, f"{unit}s that it lasts", (6,))
            timers.later(state, who, face * UNITS[unit], "corrosion", Effect("die"), text="Is eaten away")


async def _hours_pass(state: Campaign, since: int) -> None:
    world, elapsed = state.world, state.clock - since
    if world.warmth is not None and state.clock // HOUR != since // HOUR:
        show_temperature(state)
    dark = state.levels.get("illumination", "illumination/bright") != "illumination/bright"
    for who in list(state.cast.values()) if dark or world.land.atmosphere else ():
        if world.land.atmosphere and who.side is Side.PARTY and not crew.enclosed(state, who):
            world.needs_of(who.id).used[_AIR] = used(state, who, _AIR) + elapsed
        for thing, item in _lights(state, who)[:1] if dark else ():
            spares = any(each.id == "sundries/spare-light-fuel" for _, each in carried(who))
            use_up(state, who, thing, item.hours * HOUR * (3 if spares else 1), elapsed)


def _lights(state: Campaign, who: Character) -> list[tuple[Carried, Gear]]:
    """A light is lit while it is held or worn."""
    return (
        [pair for pair in carried(who, Use.LIGHT) if pair[0].place is not Place.PACKED]
        if "light" in sheet_of(state, who).grades
        else []
    )


@refined(FACTS, "light")
def _lit(usual: Callable[[Attempt], int], attempt: Attempt) -> int:
    state, dark, seen = attempt.state, usual(attempt), attempt.target or attempt.actor
    if state.world.hazards and explosions.in_smoke(state, attempt.actor, seen) and not attempt["can.dark_sight"]:
        return circumstances.DARK
    if not dark or attempt["can.no_sight"] or Condition.INVISIBLE in seen.conditions:
        return dark
    for bearer in state.cast.values():
        for _, item in _lights(state, bearer):
            if bearer is attempt.actor or Feature.BEAM not in item.features:
                metres = whereabouts.distance(state, bearer, seen)
                weak = circumstances.BRIGHT if attempt["can.dusk_sight"] else circumstances.WEAK
                dark = min(
                    dark, circumstances.BRIGHT if metres <= item.range else weak if metres <= 2 * item.range else dark
                )
    return dark


def _cane(attempt: Attempt) -> int:
    canes = [
        item
        for thing, item in carried(attempt.actor, Use.OPTICAL_AID)
        if thing.place is Place.WIELDED and Feature.FEELS_THE_WAY in item.features
    ]
    if not canes or attempt["light"] != circumstances.DARK or attempt["distance"] > 2:
        return 0
    return 2 + (Feature.READS_MARKERS in canes[0].features and attempt["scene.sprawling_city"])


async def _unsteady(attempt: Attempt, cause: str) -> None:
    state, who = attempt.state, attempt.actor
    row = gravity_on(state, who) if state.world.land.gravity and not who.aboard else None
    if row is not None and cause in row.forces.get("avoid-falling", ""):
        result = await force(state, who, "avoid-falling", attempt)
        if row.key == "zero" and result is not None and not result.success:
            (face,) = await roll_dice(state, who, "drift", (6,))
            say(state, who, f" drifts off at {2 * face} m a turn.", rule="climate")


@listener("moved")
async def _moved(attempt: Attempt) -> None:
    go = attempt.state.go_of(attempt.actor)
    await _unsteady(
        attempt,
        "sprint"
        if go is not None and go.acted and not go.halted and attempt.state.world.land.gravity != "zero"
        else "move",
    )


@listener("attacks")
async def _recoil(attempt: Attempt) -> None:
    arm = attempt.cause.arm if attempt.cause is not None else None
    if arm is None or not (arm.facts["rocket"] or arm.has.destroyer or "Laser" in arm.name):
        await _unsteady(attempt, "recoil")


def describing(state: Campaign) -> Offer:
    world, land = state.world, state.world.land

    def one_of(label: str, choices: Mapping[Any, str], now: Any, hint: str = "") -> OneOf[Any]:
        return OneOf(label, [Option(str(key), name, key) for key, name in choices.items()], initial=str(now), hint=hint)

    def rows(table: str) -> dict[str, str]:
        return {row.key: row.name for row in shelves.ENVIRONMENTS.table(table)}

    def ask() -> Form[dict[str, Any]]:
        airs = {key: name for key, name in rows("atmospheres").items() if key != "destructive"}
        airs |= {
            f"destructive:{unit}": f"Destructive: wrecks vehicles in {unit}s" for unit in ("day", "hour", "minute")
        }
        prices = [Option(row.key, row.name, row.key) for row in shelves.PRICE_CONDITIONS.rows[1:]]
        fields: Fields = {
            "upkeep": one_of(
                "Food, water and sleep",
                {each: each.capitalize() for each in Upkeep},
                land.upkeep,
                "In the wild they must be carried or found.",
            ),
            "average": one_of("Average temperature", {each: each.title() for each in Temperature}, land.average),
            "latitude": one_of("Latitude", {each: each.capitalize() for each in Latitude}, land.latitude),
            "seasons": one_of("Seasons", rows("seasons"), land.seasons),
            "season": one_of(
                "It is",
                {each: each.capitalize() for each in Season},
                land.season,
                "On a locked world, summer is the sunward side.",
            ),
            "inland": Flag("Far from the sea", land.inland),
            "dry": Flag("Very dry", land.dry),
            "atmosphere": one_of("Air", {"": "Breathable"} | airs, land.atmosphere),
            "gravity": one_of("Gravity", {"": "Normal"} | rows("gravities"), land.gravity),
            "wind": OneOf(
                "Wind from the", [Option(way.word, way.word.title(), way) for way in Facing], initial=land.wind.word
            ),
            **{f"price_{each.id}": Flag(f"Prices: {each.label.lower()}", each.id in land.prices) for each in prices},
            "setting": one_of(
                "Setting",
                {"": "Your own"} | {row.key: row.name for row in shelves.SETTINGS.rows},
                world.setting,
                "Some sell things ahead of their period.",
            ),
            "long_turns": Flag("Long turns, of ten each", world.long_turns, hint="For ships, aircraft and spacecraft."),
            "heroic_extras": Flag("An extra's decisive success needs a further 6", world.heroic_extras),
        }

        def sample(rng: Random) -> Json:
            mild = {
                "average": "balmy",
                "atmosphere": rng.choice(("", "", "inconvenient")),
                "gravity": rng.choice(("", "", "low")),
            }
            return {name: field.sample(rng) for name, field in fields.items()} | mild

        return Form("", fields, dict, None, sample)

    async def run(answer: dict[str, Any]) -> None:
        world.setting, world.long_turns, world.heroic_extras = (
            answer.pop(name) for name in ("setting", "long_turns", "heroic_extras")
        )
        prices = tuple(
            name.removeprefix("price_") for name in list(answer) if name.startswith("price_") and answer.pop(name)
        )
        world.land = Land(**answer, prices=prices)
        living.start_keeping(state, land.upkeep)
        if (world.land.atmosphere, world.land.gravity) != (land.atmosphere, land.gravity):
            for who in state.cast.values():
                who.timers = [timer for timer in who.timers if timer.tag not in (_EXPOSURE, "corrosion", "vacuum")]
            for needs in world.needs.values():
                needs.used.pop(_AIR, None)
        if world.warmth is not None or temperature(world.land) != temperature(land):
            world.warmth = world.warmth or 0
            show_temperature(state)
        tell(Kind.EDIT, "The GM describes the land.")

    return action(state, GM, "land", "The land and its air", run, ask, verb="Set", rule="climate", weight=0.01)


TIME_PASSED.append(_hours_pass)
AFTERWARDS.append(settle_in)
FACTS.update(
    surroundings=_surroundings,
    cane=_cane,
    airless=lambda attempt: any(row.lethal_after_turns for row in _perils(attempt.state, attempt.actor)),
)
