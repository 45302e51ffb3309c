"""Who rides in or on what, and what that does to the figures of both."""

from collections.abc import Callable
from operator import attrgetter

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer
from tablewright.engine.questions import OneOf
from tablewright.games.knights_and_rifles import maps, whereabouts
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.belongings import carried
from tablewright.games.knights_and_rifles.catalogue.items import Use
from tablewright.games.knights_and_rifles.catalogue.vehicles import Drive, Vehicle
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.hooks import CHARACTER_FACTS, FACTS, listener, refined
from tablewright.games.knights_and_rifles.maps import Arc, Cell, Facing
from tablewright.games.knights_and_rifles.state import Campaign, Character, Condition
from tablewright.games.knights_and_rifles.tasks import circumstances, heists
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt, unwary
from tablewright.games.knights_and_rifles.tasks.interpreter import force
from tablewright.games.knights_and_rifles.tasks.planning import figures
from tablewright.games.knights_and_rifles.vehicles import motion
from tablewright.games.knights_and_rifles.vehicles.motion import Surroundings, Wind
from tablewright.games.knights_and_rifles.whereabouts import say
from tablewright.games.knights_and_rifles.world import Helm

# The facts that this refines must be there first.
_REFINED = (circumstances, heists)
_aboard = attrgetter("aboard")
BOARDING_REACH = 10
_EVERYDAY = ("sluggishness", "move", "size", "turning", "sensor")


def ride_of(state: Campaign, who: Character) -> Character | None:
    """Their vehicle or mount."""
    return state.cast.get(who.aboard) if who.aboard else None


def vehicle_of(state: Campaign, who: Character) -> Character | None:
    return ride if (ride := ride_of(state, who)) is not None and ride.helm is not None else None


def occupants(state: Campaign, ride: Character) -> list[Character]:
    return [each for each in state.cast.values() if each.aboard == ride.id and not each.dead]


def driver_of(state: Campaign, ride: Character) -> Character | None:
    """Whoever is at the controls, if they are able."""
    who = state.cast.get(ride.helm.driver) if ride.helm is not None else next(iter(occupants(state, ride)), None)
    return who if who is not None and who.aboard == ride.id and who.standing else None


def model(helm: Helm) -> Vehicle:
    return motion.fitted_out(helm.key, helm.fits)


def enclosed(state: Campaign, who: Character) -> bool:
    vehicle = vehicle_of(state, who)
    return vehicle is not None and vehicle.helm is not None and not model(vehicle.helm).exposed


def surroundings(state: Campaign, vehicle: Character) -> Surroundings:
    assert vehicle.helm is not None
    board, land = state.map, state.world.land
    space = state.levels.get("terrain") == "terrain/space" or (board is not None and board.scale is maps.Scale.SPACE)
    road = state.levels.get("roads") != "roads/no-road"
    if board is not None and vehicle.at is not None:
        road = board.ground_at(vehicle.at) in (maps.Ground.ROAD, maps.Ground.FLOOR, maps.Ground.BOARDS)
    wind = Wind.at(vehicle.helm.facing.degrees_to(land.wind))
    return Surroundings(
        road,
        space,
        wind,
        "zero" if space and model(vehicle.helm).drive is Drive.NEWTONIAN else land.gravity,
        vehicle.height < 0,
        state.world.long_turns,
    )


def figures_of(state: Campaign, vehicle: Character) -> Vehicle:
    """Here and now, with its damage."""
    assert vehicle.helm is not None
    values = sheet_of(state, vehicle).values
    slowed = 4 if "has.immobilized" in values or vehicle.out else values.get("has.reduced_speed", 0)
    return motion.in_use(model(vehicle.helm), surroundings(state, vehicle), slowed)


def speed_of(state: Campaign, who: Character) -> float:
    helm = (ride_of(state, who) or who).helm
    return abs(helm.speed - helm.drift) if helm is not None else 0


def _heading(vehicle: Character, other: Character) -> tuple[Cell, Cell]:
    if vehicle.at is not None and other.at is not None:
        return vehicle.at, other.at
    return (vehicle.along, 0), (other.along, 0)


def arc_of(vehicle: Character, other: Character) -> str:
    """`front`, `rear`, `left` or `right`."""
    own, there = _heading(vehicle, other)
    facing = vehicle.helm.facing if vehicle.helm is not None else Facing.EAST
    if (arc := Arc.FRONT if own == there else facing.arc(own, there)) is not Arc.SIDE:
        return arc.value
    return "right" if (maps.bearing(own, there) - facing) % 8 < 4 else "left"


def side_facing(state: Campaign, vehicle: Character, attacker: Character) -> str:
    """`front` or `side`; or `rear`, which has the Armor of top and bottom too."""
    own, there = _heading(vehicle, attacker)
    flat = state.map.scale.between(own, there) if state.map is not None else abs(own[0] - there[0])
    if abs(attacker.height - vehicle.height) >= max(1, flat):
        return "rear"
    return arc if (arc := arc_of(vehicle, attacker)) in ("front", "rear") else "side"


def carry_along(state: Campaign, ride: Character) -> None:
    for each in state.cast.values():
        if each.aboard == ride.id:
            each.at, each.along, each.height = ride.at, ride.along, ride.height


def embark(state: Campaign, who: Character, ride: Character) -> None:
    who.aboard = ride.id
    who.cease(Condition.RUNNING, Condition.PRONE, Condition.COWERING, Condition.COVERED)
    if ride.helm is not None and driver_of(state, ride) is None:
        ride.helm.driver = who.id
    if ride.helm is not None and len(occupants(state, ride)) == 1:
        ride.side = who.side
    carry_along(state, ride)


def alight(state: Campaign, who: Character) -> None:
    who.aboard = ""
    whereabouts.place(state, who, who.at)


def _seats(ride: Character) -> int:
    if ride.helm is not None:
        return 0 if model(ride.helm).remote else model(ride.helm).crew + model(ride.helm).passengers
    return 2 * ("sluggishness" in ride.build.printed and ride.build.printed.get("size", 0) >= 1)


def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    def spend() -> None:
        if (go := state.go_of(who)) is not None:
            go.moved = go.acted = True

    if (own := ride_of(state, who)) is None:
        rides = [
            each
            for each in state.cast.values()
            if "sluggishness" in each.build.printed
            and not (each is who or each.aboard or each.dead)
            and not whereabouts.unseen(state, each)
            and whereabouts.distance(state, who, each) <= BOARDING_REACH
            and (each.side is who.side or not (occupants(state, each) or each.helm is None))
            and len(occupants(state, each)) < _seats(each)
        ]

        if not rides:
            return []

        def board(ride: Character) -> None:
            spend()
            embark(state, who, ride)
            say(state, who, " boards " if ride.helm is not None else " mounts ", ride, ".")

        return (
            [
                action(
                    state,
                    seat,
                    "board",
                    "Get on",
                    board,
                    lambda: OneOf("Which?", figures(rides), initial=rides[0].id),
                    weight=0.3,
                )
            ]
            if rides and not who.build.thing and not occupants(state, who)
            else []
        )

    async def leave() -> None:
        spend()
        height, speed = who.height, int(speed_of(state, who))
        alight(state, who)
        say(state, who, " leaves ", own, ".")
        if height > 0 or speed > 10:
            await force(
                state,
                who,
                "parachute" if height >= 30 and carried(who, Use.PARACHUTE) else "fall",
                height=max(height, speed // 10),
            )

    def take_over() -> None:
        assert own.helm is not None
        spend()
        own.helm.driver = who.id
        say(state, who, " takes the controls of ", own, ".")

    found = [action(state, seat, "alight", "Get off", leave, weight=0.1)]
    if own.helm is not None and own.helm.driver != who.id:
        found.append(action(state, seat, "take_over", "Take the controls", take_over, weight=0.2))
    return found


@listener("moved", when=lambda state, who: who.aboard)
def _ridden(attempt: Attempt) -> None:
    """A rider who charges takes the mount along."""
    who = attempt.actor
    if (ride := ride_of(attempt.state, who)) is not None and driver_of(attempt.state, ride) is who:
        ride.at, ride.along = who.at, who.along


def keep_together(state: Campaign) -> None:
    """Riders are where their rides are."""
    moved = False
    for who in filter(_aboard, state.cast.values()):
        if (ride := state.cast.get(who.aboard)) is None or (ride.out and ride.helm is None):
            alight(state, who)
        elif (who.at, who.along, who.height) != (ride.at, ride.along, ride.height):
            who.at, who.along, who.height, moved = ride.at, ride.along, ride.height, True
    if moved:
        whereabouts.look_around(state)


def _guard(usual: Callable[[Campaign, Character], int], state: Campaign, who: Character) -> int:
    if who.helm is None:
        return usual(state, who)
    driver, row = driver_of(state, who), model(who.helm)
    if driver is None or not speed_of(state, who):
        return 7 - row.size
    return CHARACTER_FACTS["defense"](state, driver) + row.evasion


refined(CHARACTER_FACTS, "defense")(_guard)
refined(CHARACTER_FACTS, "parry")(_guard)


@refined(CHARACTER_FACTS, "helpless")
def _helpless(usual: Callable[[Campaign, Character], int], state: Campaign, who: Character) -> int:
    if who.helm is None:
        return usual(state, who)
    driver = driver_of(state, who)
    return driver is None or unwary(state, driver)


@refined(CHARACTER_FACTS, "hiding")
def _hiding(usual: Callable[[Campaign, Character], int], state: Campaign, who: Character) -> int:
    if who.helm is None:
        return usual(state, who)
    driver, periscope = driver_of(state, who), -10 <= who.height < 0
    camouflage = 4 if periscope else model(who.helm).camouflage
    return (usual(state, driver) if driver is not None else 7) + camouflage


@refined(FACTS, "relative_speed")
def _relative_speed(usual: Callable[[Attempt], int], attempt: Attempt) -> int:
    state, target = attempt.state, attempt.target
    if target is None or not (target.helm is not None or target.aboard or attempt.actor.aboard):
        return usual(attempt)
    own, other = (ride_of(state, each) or each for each in (attempt.actor, target))
    apart = all(arc_of(*pair) == "rear" for pair in ((own, other), (other, own)))
    one, two = (speed_of(state, each) / (motion.LONG_TURN if state.world.long_turns else 1) for each in (own, other))
    return 0 if own is other else motion.relative_speed(one, two, apart)


def _receding(attempt: Attempt) -> int:
    target = attempt.target
    if target is None or target.helm is None or arc_of(target, attempt.actor) != "rear":
        return 0
    return int(target.helm.speed / (motion.LONG_TURN if attempt.state.world.long_turns else 1))


def _of_the_ride(name: str) -> Callable[[Attempt], int]:
    def read(attempt: Attempt) -> int:
        ride = ride_of(attempt.state, attempt.actor)
        if ride is None or ride.helm is None:
            return (
                sheet_of(attempt.state, ride).values.get(name, ride.build.printed.get(name, 0))
                if ride is not None
                else 0
            )
        return int(getattr(figures_of(attempt.state, ride), name))

    return read


def _drive_is(*drives: Drive) -> Callable[[Attempt], int]:
    return lambda attempt: (
        (it := vehicle_of(attempt.state, attempt.actor)) is not None
        and it.helm is not None
        and model(it.helm).drive in drives
    )


def _top_speed(attempt: Attempt) -> int:
    state, ride = attempt.state, ride_of(attempt.state, attempt.actor)
    if ride is None or ride.helm is None:
        return 2 * attempt["vehicle.move"]
    around = surroundings(state, ride)._replace(space=False, long_turns=False)
    return int(motion.top_speed(motion.in_use(model(ride.helm), around), around))


FACTS.update({f"vehicle.{name}": _of_the_ride(name) for name in _EVERYDAY})
FACTS.update(
    {
        "mounted": lambda attempt: ride_of(attempt.state, attempt.actor) is not None,
        "steering": lambda attempt: (
            (ride := ride_of(attempt.state, attempt.actor)) is not None
            and driver_of(attempt.state, ride) is attempt.actor
        ),
        "enclosed": lambda attempt: enclosed(attempt.state, attempt.actor),
        "receding": _receding,
        "sprint": lambda attempt: (
            2 * attempt["vehicle.move"] if attempt["steering"] else attempt.sheet.values["sprint"]
        ),
        "long_turns": lambda attempt: attempt.state.world.long_turns,
        "vehicle.speed": lambda attempt: int(speed_of(attempt.state, attempt.actor)),
        "vehicle.pace": lambda attempt: (
            attempt["vehicle.speed"] // (motion.LONG_TURN if attempt.state.world.long_turns else 1)
        ),
        "vehicle.top_speed": _top_speed,
        "vehicle.flies": _drive_is(*motion.FLYING),
        "vehicle.floats": _drive_is(*motion.AFLOAT),
        "vehicle.unruly": lambda attempt: (
            (ride := ride_of(attempt.state, attempt.actor)) is not None
            and sheet_of(attempt.state, ride).values.get("has.difficult_to_control", 0)
        ),
    }
)
CHARACTER_FACTS["depth"] = lambda state, who: max(0, -who.height) if who.aboard or who.helm is not None else 0
