"""Driving turn by turn: speed, altitude, turning, losing control and crashing."""

import math
from collections.abc import Awaitable

from tablewright.engine.log import Kind, Term
from tablewright.games.knights_and_rifles import maps, whereabouts
from tablewright.games.knights_and_rifles.battle import hits, maneuvers, movement
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.vehicles import Drive
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.damage import wounds
from tablewright.games.knights_and_rifles.damage.wounds import Damage
from tablewright.games.knights_and_rifles.hooks import (
    CHARACTER_FACTS,
    CIRCUMSTANCES,
    EFFECTS,
    FACTS,
    TIME_PASSED,
    listener,
    noughts,
)
from tablewright.games.knights_and_rifles.maps import Cell, Facing, Gait
from tablewright.games.knights_and_rifles.state import Campaign, Character, Side
from tablewright.games.knights_and_rifles.tasks import circumstances
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import amount_of, force, roll_dice
from tablewright.games.knights_and_rifles.tasks.records import MINUTE, TURN, Effect
from tablewright.games.knights_and_rifles.vehicles import crew, motion
from tablewright.games.knights_and_rifles.whereabouts import say
from tablewright.games.knights_and_rifles.world import Helm

WALL_BRAWN = 3 + 6 * 3


def _driven(attempt: Attempt) -> tuple[Character, Helm] | None:
    vehicle = crew.vehicle_of(attempt.state, attempt.actor)
    return (vehicle, vehicle.helm) if vehicle is not None and vehicle.helm is not None else None


def weightless(state: Campaign, vehicle: Character) -> bool:
    return crew.surroundings(state, vehicle).space and crew.figures_of(state, vehicle).drive is Drive.NEWTONIAN


def _passable(state: Campaign, vehicle: Character, here: Cell, there: Cell) -> bool:
    board, drive = state.map, crew.figures_of(state, vehicle).drive
    assert board is not None
    if vehicle.height > 0 or crew.surroundings(state, vehicle).space:
        return True
    if drive in motion.AFLOAT:
        return board.ground_at(there) is maps.Ground.WATER
    return there in maps.dash(
        board, here, board.scale.diagonal, None, Gait.SWIM if drive in (Drive.HOVER, *motion.FLYING) else Gait.WALK
    )


def _in_the_way(state: Campaign, vehicle: Character, cell: Cell) -> Character | None:
    """Only small squares cannot be shared."""
    if state.map is None or state.map.scale not in (maps.Scale.INDOOR, maps.Scale.OUTDOOR):
        return None
    others = (each for each in state.cast.values() if each is not vehicle and not each.aboard and not each.secret)
    return next(
        (
            each
            for each in others
            if each.at == cell and abs(each.height - vehicle.height) < 3 and (each.build.thing or not each.out)
        ),
        None,
    )


async def advance(attempt: Attempt, vehicle: Character, metres: float, facing: Facing | None = None) -> bool:
    """Straight ahead, or along `facing`. Whether the way was clear. Metres that do not reach a square are lost."""
    state, board, helm = attempt.state, attempt.state.map, vehicle.helm
    assert helm is not None
    facing, helm.moved = helm.facing if facing is None else facing, state.clock
    if metres < 0:
        facing, metres = Facing((facing + 4) % 8), -metres
    blocked, obstacle, goal = False, None, vehicle.at
    if board is None or goal is None:
        vehicle.along += int(metres) * facing.ahead((0, 0))[0]
    else:
        for _ in range(int(metres) // (board.scale.diagonal if facing % 2 else board.scale.straight)):
            if not board.holds(ahead := facing.ahead(goal)):
                say(state, vehicle, " reaches the edge of the map.", kind=Kind.DETAIL)
                break
            obstacle = _in_the_way(state, vehicle, ahead)
            if blocked := obstacle is not None or not _passable(state, vehicle, goal, ahead):
                break
            goal = ahead
    helm.straight += int(metres)
    strangers = whereabouts.strangers(state, state.cast.values())
    vehicle.at = goal
    crew.carry_along(state, vehicle)
    whereabouts.look_around(state)
    await movement.sighted(state, strangers)
    if blocked:
        say(state, vehicle, " finds its way blocked.", rule="driving")
        if helm.wild or not await keep_control(attempt, vehicle):
            await crash(attempt, vehicle, obstacle, int(helm.speed or metres))
        helm.speed = helm.pending = helm.drift = 0
        helm.wild = False
    return not blocked


async def keep_control(attempt: Attempt, ride: Character, **given: int) -> bool:
    driver = crew.driver_of(attempt.state, ride)
    result = (
        await force(attempt.state, driver, "avoid-losing-control", attempt, None, **given)
        if driver is not None
        else None
    )
    return result is not None and result.success


def brawn(state: Campaign, who: Character) -> int:
    return CHARACTER_FACTS["brawn"](state, who)


async def crash(cause: Attempt, mover: Character, other: Character | None, speed: int, ground: bool = False) -> None:
    """Both take a slam. With no `other` it is a wall or the ground."""
    state = cause.state
    if other is not None and other.helm is not None and crew.arc_of(other, mover) == "front":
        speed += int(other.helm.speed)
    speed //= motion.LONG_TURN if state.world.long_turns and mover.helm is not None else 1
    own = brawn(state, mover)
    impact = motion.collision_impact(
        speed, own, own if ground else WALL_BRAWN if other is None else brawn(state, other)
    )
    say(
        state,
        mover,
        " crashes into ",
        other or ("the ground" if ground else "the obstacle"),
        f" at speed {speed}: Impact {impact}.",
        rule="crashes",
    )
    for victim, against in ((mover, other), (other, mover)):
        if victim is not None:
            source = hits.force_of_nature(state, "The crash", victim)
            source.at, source.along = (against.at, against.along) if against is not None else (victim.at, victim.along)
            await hits.strike(Attempt(state, source, cause=cause), source, victim, None, impact=impact)


async def _sink(attempt: Attempt, vehicle: Character, metres: int) -> None:
    assert vehicle.helm is not None
    vehicle.height = max(0, vehicle.height - metres)
    crew.carry_along(attempt.state, vehicle)
    if vehicle.height:
        say(attempt.state, vehicle, f" drops to {vehicle.height} m.", rule="driving")
    else:
        await crash(attempt, vehicle, None, int(max(metres, vehicle.helm.speed)), ground=True)
        vehicle.helm.speed, vehicle.helm.pending, vehicle.helm.wild = 0, 0, False


def _change_speed(state: Campaign, vehicle: Character, change: float) -> None:
    helm = vehicle.helm
    assert helm is not None
    row, around = crew.figures_of(state, vehicle), crew.surroundings(state, vehicle)
    top = motion.top_speed(row, around)
    helm.speed = max(0, min(helm.speed + change, max(top, helm.speed - max(row.deceleration, -change))))


@EFFECTS.add("throttle")
def _throttle(attempt: Attempt, effect: Effect, who: Character) -> None:
    """The speed changes by `amount` quarters now, and by as much again when the turn is over."""
    if (driven := _driven(attempt)) is not None:
        vehicle, helm = driven
        helm.pending = attempt.value(effect.amount) / 4
        if weightless(attempt.state, vehicle) and abs(attempt["turn"]) == 4:
            return
        _change_speed(attempt.state, vehicle, helm.pending)


@EFFECTS.add("altitude")
async def _altitude(attempt: Attempt, effect: Effect, who: Character) -> None:
    if (driven := _driven(attempt)) is None:
        return
    (vehicle, helm), state, rise = driven, attempt.state, attempt.value(effect.amount)
    change, risky = motion.climb(crew.figures_of(state, vehicle), helm.speed, rise)
    if not helm.speed and crew.model(helm).drive is Drive.VTOL_AIRCRAFT:
        change, risky = 0, False
    if risky and (state.world.long_turns or not await keep_control(attempt, vehicle)):
        await _sink(attempt, vehicle, vehicle.height if state.world.long_turns else int(helm.speed))
        return
    vehicle.height, helm.speed = vehicle.height + rise, max(0, helm.speed + change)
    crew.carry_along(state, vehicle)
    say(state, vehicle, f" is {abs(vehicle.height):,} m {'down' if vehicle.height < 0 else 'up'}.", kind=Kind.DETAIL)


def _run(attempt: Attempt, helm: Helm) -> float:
    return max(0, helm.speed - abs(attempt["rise"])) - helm.drift


@EFFECTS.add("straight_on")
async def _straight_on(attempt: Attempt, effect: Effect, who: Character) -> None:
    if (driven := _driven(attempt)) is not None:
        await advance(attempt, driven[0], _run(attempt, driven[1]))


def _swing(state: Campaign, vehicle: Character, helm: Helm, steps: int) -> None:
    helm.facing, helm.straight = Facing((helm.facing + steps) % 8), 0
    if crew.model(helm).drive is not Drive.NEWTONIAN:
        helm.speed = max(0, helm.speed - 45 * abs(steps))
    say(state, vehicle, f" now faces {helm.facing.word}.", kind=Kind.DETAIL)


@EFFECTS.add("steer")
async def _steer(attempt: Attempt, effect: Effect, who: Character) -> None:
    """It moves and turns: `amount` metres into its move at the soonest, or with `what` as "late" at the end."""
    if (driven := _driven(attempt)) is None:
        return
    (vehicle, helm), state, steps = driven, attempt.state, attempt["turn"]
    if weightless(state, vehicle) and abs(steps) == 4:
        _swing(state, vehicle, helm, steps)
        helm.speed, helm.drift = helm.drift, helm.speed
        _change_speed(state, vehicle, helm.pending)
        await advance(attempt, vehicle, _run(attempt, helm))
        return
    run, needed = (
        _run(attempt, helm),
        (motion.run_before_turning(crew.figures_of(state, vehicle), helm.speed) or 0) - helm.straight,
    )
    first = run if effect.what == "late" else min(run, max(0, needed, attempt.value(effect.amount)))
    if state.map is not None and first < run:
        step = state.map.scale.diagonal if helm.facing % 2 else state.map.scale.straight
        first = min(run, math.ceil(first / step) * step)
    if await advance(attempt, vehicle, first):
        _swing(state, vehicle, helm, steps)
        await advance(attempt, vehicle, run - first)


@EFFECTS.add("skid")
async def _skid(attempt: Attempt, effect: Effect, who: Character) -> None:
    if (driven := _driven(attempt)) is None:
        return
    (vehicle, helm), state = driven, attempt.state
    if await advance(attempt, vehicle, _run(attempt, helm)) and not await keep_control(attempt, vehicle):
        steps, side = await roll_dice(state, who, "how far it spins, and which way", (6, 6))
        _swing(state, vehicle, helm, steps if side > 3 else -steps)


@EFFECTS.add("control")
async def _control(attempt: Attempt, effect: Effect, who: Character) -> None:
    """Control is kept, with `amount` fatigue to rider and ride; or with `what` as "lost", it is not."""
    state, ride = attempt.state, crew.ride_of(attempt.state, who)
    fatigue = await amount_of(attempt, effect.amount, who, "fatigue")
    for each in (who, ride) if ride is not None else (who,):
        await wounds.damage(state, each, Damage.FATIGUE, fatigue, attempt)
    if ride is not None and ride.helm is not None:
        ride.helm.wild = effect.what == "lost" and (ride.helm.speed > 0 or ride.height > 0)
    if effect.what == "lost" and ride is not None:
        say(state, who, " loses control of ", ride, ".", rule="driving")
        if ride.helm is None or crew.model(ride.helm).exposed == "wholly":
            result = await force(state, who, "avoid-falling", attempt, drop=max(1, ride.height))
            if result is not None and not result.success:
                crew.alight(state, who)


@EFFECTS.add("cruise")
def _cruise(attempt: Attempt, effect: Effect, who: Character) -> None:
    """`amount` metres of a journey are covered."""
    metres = attempt.value(effect.amount)
    say(attempt.state, who, f" covers {metres:,} m.", rule="journeys")
    if (journey := attempt.state.world.journey) is not None and journey.mode != "ftl" and who.side is Side.PARTY:
        journey.gone = min(journey.length, journey.gone + metres // 1000)


@EFFECTS.add("land")
async def _land(attempt: Attempt, effect: Effect, who: Character) -> None:
    """The aircraft is down, and takes `amount` fatigue; or with `what` as "hard", it crashes."""
    if (driven := _driven(attempt)) is None:
        return
    vehicle, helm = driven
    if effect.what == "hard":
        await _sink(attempt, vehicle, vehicle.height)
        return
    vehicle.height = helm.speed = helm.pending = 0
    say(attempt.state, vehicle, " lands.")
    await wounds.damage(attempt.state, vehicle, Damage.FATIGUE, attempt.value(effect.amount), attempt)


def finish_turn(state: Campaign, vehicle: Character, helm: Helm) -> None:
    _change_speed(state, vehicle, helm.pending)
    helm.pending = 0


@listener("turn_begins", when=lambda state, who: who.aboard or "sluggishness" in who.build.printed)
async def _regain_control(attempt: Attempt) -> None:
    state, who = attempt.state, attempt.actor
    if who.aboard and (driven := _driven(attempt)) is not None and driven[1].wild and driven[1].driver == who.id:
        await keep_control(attempt, driven[0], own_turn=1)
    elif "sluggishness" in who.build.printed and crew.driver_of(state, who) and (go := state.go_of(who)) is not None:
        go.moved = True


@listener("failed", when=lambda state, who: who.aboard)
async def _fumble(attempt: Attempt) -> None:
    """A task that fails at the reins or the wheel puts control at risk."""
    cause = attempt.cause
    if cause is not None and cause.task.group != "riding" and attempt.state.battle is not None:
        ride = crew.ride_of(attempt.state, attempt.actor)
        if ride is not None and attempt["steering"] and (ride.helm is None or ride.helm.speed):
            await keep_control(cause, ride)


def _time_passes(state: Campaign, since: int) -> Awaitable[None] | None:
    vehicles = []
    for each in state.cast.values():
        if each.helm is not None and not each.secret:
            vehicles.append(each)
    return _roll_on(state, since, vehicles) if vehicles else None


async def _roll_on(state: Campaign, since: int, vehicles: list[Character]) -> None:
    """In battle every vehicle covers its speed each turn, driven or not. Otherwise, given time, it comes to rest."""
    for vehicle in vehicles:
        helm, attempt = vehicle.helm, Attempt(state, vehicle)
        assert helm is not None
        if state.battle is None or state.clock - since > motion.LONG_TURN * TURN:
            if state.clock - since >= MINUTE and not vehicle.height and not weightless(state, vehicle):
                helm.speed, helm.pending, helm.wild = 0, 0, False
            continue
        if helm.moved < since and (helm.speed or helm.drift):
            await advance(attempt, vehicle, helm.speed - helm.drift)
        finish_turn(state, vehicle, helm)
        row = crew.figures_of(state, vehicle)
        stalled = row.drive is Drive.AIRCRAFT and helm.speed < row.turning
        if (
            vehicle.height > 0
            and not weightless(state, vehicle)
            and (stalled or vehicle.out or (helm.wild and row.drive in motion.WINGED))
        ):
            await _sink(attempt, vehicle, max(50, int(helm.speed)) if vehicle.out else max(1, int(helm.speed)))
            if vehicle.height and stalled:
                await keep_control(attempt, vehicle)


def _edges(attempt: Attempt) -> int:
    """In how many ways their vehicle has the better of the target's."""
    state, target = attempt.state, attempt.target
    own, other = crew.vehicle_of(state, attempt.actor), target and (crew.vehicle_of(state, target) or target)
    if own is None or other is None or other.helm is None:
        return 5
    one, two = crew.figures_of(state, own), crew.figures_of(state, other)
    ranges = [max((shelves.WEAPONS[mount.weapon].range for mount in row.weapons), default=0) for row in (one, two)]
    return sum(
        (
            one.move > two.move,
            one.acceleration > two.acceleration,
            one.sluggishness < two.sluggishness,
            one.turning < two.turning,
            ranges[0] > ranges[1],
        )
    )


@EFFECTS.add("trample")
async def _trample(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They, or their mount, run up to the target. With `what` as "slam" the target takes one."""
    state, target = attempt.state, attempt.targets[0]
    beast = crew.ride_of(state, who) or who
    values = sheet_of(state, beast).values
    goal, attempt["run_up"] = maneuvers.closest(state, beast, target, 2 * values["move"], 0, True)
    await movement.arrive(state, beast, goal)
    if effect.what == "slam":
        await hits.strike(attempt, beast, target, None, impact=values["valor"], prior_e=attempt["e"])


@CIRCUMSTANCES.add("turning")
def _turning_angle(attempt: Attempt) -> Term | None:
    degrees = 45 * abs(attempt["turn"])
    return Term(circumstances.graded("turning", degrees), f"for {degrees}°")


TIME_PASSED.append(_time_passes)
noughts("turn", "rise")
FACTS.update(
    edges=_edges,
    crawling=lambda attempt: attempt["vehicle.pace"] <= 10 or attempt["scene.space"],
    open_ground=lambda attempt: (
        attempt["vehicle.flies"]
        or attempt["vehicle.floats"]
        or attempt.state.levels.get("terrain", "terrain/open-terrain") == "terrain/open-terrain"
    ),
    die_factor=lambda attempt: motion.die_factor(attempt["vehicle.top_speed"]),
    aloft=lambda attempt: (ride := crew.ride_of(attempt.state, attempt.actor)) is not None and ride.height > 0,
)
