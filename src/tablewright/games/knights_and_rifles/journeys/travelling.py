"""A journey, day by day: route, march, foraging, camp and sleep."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tablewright.engine.log import Kind, tell
from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Flag, Form, Number, OneOf, Option, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.vehicles import Vehicle
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.damage import clock, timers
from tablewright.games.knights_and_rifles.hooks import EFFECTS, FACTS
from tablewright.games.knights_and_rifles.journeys import land, living
from tablewright.games.knights_and_rifles.state import GM, Campaign, Character, Plan, Side
from tablewright.games.knights_and_rifles.tasks import circumstances
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.checks import Result
from tablewright.games.knights_and_rifles.tasks.interpreter import perform
from tablewright.games.knights_and_rifles.tasks.planning import Fields
from tablewright.games.knights_and_rifles.tasks.reckoning import forecast
from tablewright.games.knights_and_rifles.tasks.records import DAY, HOUR, Effect
from tablewright.games.knights_and_rifles.tasks.undertaking import able, allowed, attempt_of
from tablewright.games.knights_and_rifles.vehicles import crew, motion
from tablewright.games.knights_and_rifles.vehicles.motion import Surroundings
from tablewright.games.knights_and_rifles.whereabouts import say
from tablewright.games.knights_and_rifles.world import Journey, Upkeep

_CONDITIONS = ("roads", "terrain", "weather", "scarcity")
_KEPT_DAYS = 30


def _transport(state: Campaign, who: Character) -> Character | None:
    journey = state.world.journey
    return (
        state.cast.get(journey.vehicle)
        if journey is not None and journey.vehicle and who.side is Side.PARTY
        else crew.ride_of(state, who)
    )


def _mode(state: Campaign, vehicle: Vehicle) -> str:
    journey = state.world.journey
    return journey.mode if journey is not None and journey.mode in motion.travel_modes(vehicle) else "economical"


def _model(state: Campaign, who: Character) -> Vehicle | None:
    ride = _transport(state, who)
    if ride is None or ride.helm is None:
        return None
    slowed = sheet_of(state, ride).values.get("has.reduced_speed", 0) + 4 * ride.out
    return motion.in_use(
        crew.model(ride.helm), Surroundings(space=True, gravity=state.world.land.gravity), min(4, slowed)
    )


def _pace(attempt: Attempt) -> int:
    """The vehicle's Travel Speed, or else the Move of the slowest."""
    state = attempt.state
    if (vehicle := _model(state, attempt.actor)) is not None:
        return motion.travel_speed(vehicle, _mode(state, vehicle))
    walkers = [attempt.actor, *(state.cast[key] for key in attempt.plan.members if key in state.cast)]
    return min(sheet_of(state, crew.ride_of(state, each) or each).values["move"] for each in walkers)


def _by_ftl(attempt: Attempt) -> bool:
    vehicle = _model(attempt.state, attempt.actor)
    return vehicle is not None and _mode(attempt.state, vehicle) == "ftl"


def _days_march(attempt: Attempt) -> int:
    pace, dice = attempt["pace"], attempt["e"] + attempt["prior_e"]
    if _by_ftl(attempt):
        km = (pace + (attempt["e"] + 1) // 2) * 10
    else:
        km = (pace + dice * (motion.die_factor(pace) if attempt["driven"] else 1)) * 10 * bool(pace)
    return max(0, km * (1 + attempt["relief_crew"]) // (1 + attempt["slow"]) - 10 * attempt["climb"])


def unit_of(journey: Journey) -> str:
    return "light years" if journey.mode == "ftl" else "km"


@EFFECTS.add("progress")
def _progress(attempt: Attempt, effect: Effect, who: Character) -> None:
    """The party's journey goes on by `amount` kilometres, or back. In the wild, fuel limits it."""
    state, km, journey = attempt.state, attempt.value(effect.amount), attempt.state.world.journey
    if journey is None or who.side is not Side.PARTY:
        if effect.what:
            say(state, who, f" covers {km:,} km.", rule="journeys")
        return
    vehicle = _model(state, who)
    reach = (
        motion.range_km(vehicle, _mode(state, vehicle))
        if vehicle is not None and state.world.land.upkeep is Upkeep.WILD
        else None
    )
    if reach is not None and km > (left := max(0, journey.fuelled_at + reach - journey.gone)):
        km = left
        tell(Kind.EVENT, "The fuel runs out.", rule="journeys")
    km = max(-journey.gone, min(km, journey.length - journey.gone))
    journey.gone += km
    left_to_go = (
        f"{journey.length - journey.gone:,} to go" if journey.gone < journey.length else f"they reach {journey.goal}"
    )
    tell(
        Kind.EVENT,
        f"The party {'covers' if km >= 0 else 'loses'} {abs(km):,} {unit_of(journey)}: {left_to_go}.",
        rule="journeys",
    )


@EFFECTS.add("route")
def _route(attempt: Attempt, effect: Effect, who: Character) -> None:
    """The journey has a route, with the effect die `amount`; or with `what` as "lost", it has none."""
    if (journey := attempt.state.world.journey) is not None and who.side is Side.PARTY:
        journey.planned = None if effect.what == "lost" else attempt.value(effect.amount)


def _best_at(state: Campaign, people: Sequence[Character], trait: str) -> Character:
    return max(people, key=lambda each: sheet_of(state, each).values[trait])


async def _do(
    state: Campaign, who: Character, key: str, hours: int, others: Sequence[Character] = (), **given: int
) -> Result | None:
    """None if the clock was stopped, or they were in no state to finish."""
    plan = Plan(who.id, key, given=given, members=[each.id for each in others if each is not who])
    if hours and not await clock.run_until(state, state.clock + hours * HOUR):
        return None
    attempt = attempt_of(state, plan)
    return await perform(attempt) if attempt is not None and allowed(attempt) else None


def _able(state: Campaign) -> list[Character]:
    return [each for each in living.party(state) if able(state, each)]


async def _on_the_road(state: Campaign, journey: Journey, choices: dict[str, Any]) -> None:
    if journey.planned is None and choices["plan"] and _able(state):
        await _do(state, _best_at(state, _able(state), "spirit"), "plan-route", 1)
    if people := _able(state):
        ride = state.cast.get(journey.vehicle)
        lead = (ride and crew.driver_of(state, ride)) or _best_at(state, people, "valor")
        given = {name: int(choices.get(name, 0)) for name in ("slow", "relief_crew", "climb")}
        await _do(state, lead, "march", 8, () if ride else people, prior_e=journey.planned or 0, **given)


async def _find_food(state: Campaign, how: str) -> None:
    if how and _able(state):
        found = await _do(state, _best_at(state, _able(state), "spirit"), "go-foraging", 2)
        if found is not None and found.success and (people := _able(state)):
            await _do(state, _best_at(state, people, "wits"), how, 2, people, prior_e=found.e)


async def _night(state: Campaign, morning: int) -> None:
    wild = state.world.land.upkeep is Upkeep.WILD
    if wild and (people := _able(state)):
        await _do(
            state,
            max(people, key=lambda each: sheet_of(state, each).grades.get("camping", -2) + each.build.spirit),
            "set-up-camp",
            1,
        )
    for who in living.party(state):
        state.world.needs_of(who.id).woke = morning
    if await clock.run_until(state, max(state.clock, morning - 2 * HOUR - 1)):
        state.clock = max(state.clock, morning - 1)
        for who in _able(state):
            await _do(state, who, "sleep", 0)
        await clock.run_until(state, max(state.clock, morning))


async def travel_day(state: Campaign, journey: Journey, choices: dict[str, Any]) -> None:
    start, gone = state.clock, journey.gone
    for table in _CONDITIONS:
        state.levels = {name: row for name, row in (state.levels | {table: choices[table]}).items() if row}
    tell(Kind.EVENT, f"{timers.time_of_day(start)}, on the way to {journey.goal}.")
    await land.roll_weather(state)
    if choices["supplies"]:
        journey.fuelled_at = gone
        for who in living.party(state):
            living.refill(state, who)
    for who in living.party(state) if not choices["no_leisure"] else ():
        who.due = [key for key in who.due if not clock.is_daily(who, key)]
    if not choices["halt"]:
        await _on_the_road(state, journey, choices)
    weather = state.levels["temperature"].partition("/")[2]
    if journey.gone < journey.length:
        await _find_food(state, choices["food"] or "")
        await _night(state, start + DAY)
    else:
        state.world.journey, state.world.land = None, replace(state.world.land, upkeep=Upkeep.UNTRACKED)
        state.levels = {name: row for name, row in state.levels.items() if name not in ("roads", "scarcity")}
        for who in living.party(state):
            living.wash(who, needs := state.world.needs_of(who.id))
            needs.unfed = needs.dry = 0
    journey.days = [*journey.days, f"Day {start // DAY + 1}: {journey.gone - gone:,} {unit_of(journey)}, {weather}"][
        -_KEPT_DAYS:
    ]
    state.meanwhile = state.clock
    for who in state.cast.values():
        who.opening = None


def _setting_out(state: Campaign) -> Offer:
    def ask() -> Form[dict[str, Any]]:
        vehicles = [
            each
            for each in state.cast.values()
            if each.helm is not None and not (each.out or each.secret or each.side is Side.FOES)
        ]
        fields: Fields = {
            "goal": Text("Where to?", example="The pass"),
            "length": Number(
                "How far, in km",
                1,
                10**12,
                200,
                hint="By FTL, in light years.",
            ),
            "wild": Flag("Through the wild", True, hint="Food, water and fuel are counted, and the party camps."),
        }
        if vehicles:
            fields["vehicle"] = OneOf("By vehicle?", [Option(each.id, each.name, each) for each in vehicles], True)
            ways = {mode for each in vehicles if each.helm for mode in motion.travel_modes(crew.model(each.helm))}
            modes = [Option(row.key, row.name, row.key) for row in shelves.TRAVEL_MODES.rows if row.key in ways]
            fields["mode"] = OneOf("How?", modes, True, "economical")
        return Form("", fields, dict, check)

    def check(answer: dict[str, Any]) -> None:
        vehicle = answer.get("vehicle")
        if vehicle is not None and (answer["mode"] or "economical") not in (
            modes := motion.travel_modes(crew.model(vehicle.helm))
        ):
            raise Illegal(f"{vehicle.name} travels in one of these ways: {', '.join(modes)}.", "journeys")

    def run(answer: dict[str, Any]) -> None:
        world, vehicle, before = state.world, answer.get("vehicle"), state.world.land.upkeep
        world.journey = Journey(
            answer["goal"],
            answer["length"],
            vehicle.id if vehicle else "",
            (vehicle and answer["mode"]) or "economical",
        )
        world.land = replace(world.land, upkeep=Upkeep.WILD if answer["wild"] else Upkeep.SETTLED)
        living.start_keeping(state, before)
        # The light, noise and rooms of the last scene stay behind.
        state.levels = {name: row for name, row in state.levels.items() if name in ("weather", "temperature")}
        if vehicle is not None:
            for who in living.party(state):
                crew.embark(state, who, vehicle)
        tell(
            Kind.EVENT,
            f"The party sets out for {answer['goal']}, {answer['length']:,} {unit_of(world.journey)} away.",
            rule="journeys",
        )

    return action(state, GM, "journey", "Begin a journey", run, ask, verb="Set out", rule="journeys", weight=0.03)


def _next_day(state: Campaign, journey: Journey) -> Offer:
    def ask() -> Form[dict[str, Any]]:
        fields: Fields = {}
        for table in _CONDITIONS:
            rows = circumstances.choices(table)
            fields[table] = OneOf(circumstances.title(table), rows, True, state.levels.get(table))
        fields["food"] = OneOf(
            "Look for food?", labelled({"gather-food-and-water": "Gather food and water", "hunt": "Hunt"}), True
        )
        fields |= {
            "plan": Flag("Plan the route first, if there is none", True),
            "slow": Flag("Slow pace", hint="+4, and half the distance."),
            "climb": Number("Kilometres climbed", 0, 20, 0),
            "supplies": Flag("Fresh water and fuel are to be had"),
            "halt": Flag("Stay put today"),
            "no_leisure": Flag("No time for habits", hint="What restrictions demand each day goes unmet."),
        }
        if journey.vehicle:
            fields["relief_crew"] = Flag("The crew keeps going round the clock")
        return Form("", fields, dict)

    def foresee(choices: dict[str, Any]) -> Forecast | None:
        if not (people := _able(state)) or choices["halt"]:
            return None
        ride = state.cast.get(journey.vehicle)
        lead = (ride and crew.driver_of(state, ride)) or _best_at(state, people, "valor")
        given = {
            "slow": int(choices["slow"]),
            "prior_e": journey.planned or 0,
            "routed": journey.planned is not None or choices["plan"],
        }
        plan = Plan(
            lead.id,
            "march",
            given=given,
            levels={table: choices[table] for table in _CONDITIONS if choices[table]},
            members=[each.id for each in people if each is not lead and not ride],
            timeless=True,
        )
        return forecast(attempt) if (attempt := attempt_of(state, plan)) is not None else None

    return action(
        state,
        GM,
        "travel",
        "Travel a day",
        lambda choices: travel_day(state, journey, choices),
        ask,
        verb="Travel",
        rule="journeys",
        weight=0.5,
        forecast=foresee,
    )


def gm_offers(state: Campaign) -> list[Offer]:
    if state.battle is not None or not living.party(state):
        return []
    if (journey := state.world.journey) is None:
        return [_setting_out(state)]

    def give_up() -> None:
        state.world.journey, state.world.land = None, replace(state.world.land, upkeep=Upkeep.UNTRACKED)
        tell(Kind.EVENT, f"The journey to {journey.goal} ends here.")

    return [_next_day(state, journey), action(state, GM, "end_journey", "End the journey", give_up, weight=0.1)]


def _far(attempt: Attempt) -> int:
    """How much of the journey is left, as plan route grades it."""
    if (journey := attempt.state.world.journey) is None:
        return attempt["reach"]
    left = journey.length - journey.gone
    return 4 if journey.mode == "ftl" else 3 if journey.mode == "newtonian" else (left >= 100) + (left >= 1000)


def _off_the_ground(attempt: Attempt) -> int:
    vehicle = _model(attempt.state, attempt.actor)
    return vehicle is not None and vehicle.drive in (*motion.FLYING, *motion.AFLOAT)


def _search_pace(attempt: Attempt) -> int:
    """What the radius of a search is a multiple of."""
    if not attempt["mounted"]:
        return attempt["move"]
    return attempt["pace"] * (10 if attempt["off_the_ground"] else 1)


def _overflight(attempt: Attempt) -> int:
    """The penalty for searching the ground from an aircraft's height and speed."""
    aloft = attempt["aloft"] and not attempt["scene.space"]
    return circumstances.graded("distance", attempt.actor.height + attempt["vehicle.pace"] // 2) if aloft else 0


FACTS.update(
    search_pace=_search_pace,
    overflight=_overflight,
    pace=_pace,
    days_march=_days_march,
    driven=lambda attempt: _model(attempt.state, attempt.actor) is not None,
    off_the_ground=_off_the_ground,
    farness=_far,
    journeying=lambda attempt: attempt.state.world.journey is not None,
    routed=lambda attempt: (
        attempt["marked.route"] if (journey := attempt.state.world.journey) is None else journey.planned is not None
    ),
    machete=lambda attempt: max((arm.has.marching for arm in attempt.sheet.arms.values()), default=0),
)
