"""The arithmetic of moving vehicles. Speeds are in metres a turn."""

import math
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from msgspec.structs import asdict, replace

from tablewright.games.knights_and_rifles.catalogue import measures, shelves
from tablewright.games.knights_and_rifles.catalogue.formulas import formula
from tablewright.games.knights_and_rifles.catalogue.periods import Era
from tablewright.games.knights_and_rifles.catalogue.vehicles import Drive, Propulsion, Vehicle

LONG_TURN = 10
MOST_IN_REVERSE = 15
WINGED = (Drive.AIRCRAFT, Drive.VTOL_AIRCRAFT)
FLYING = (*WINGED, Drive.GRAV, Drive.NEWTONIAN)
AFLOAT = (Drive.WATER, Drive.SAIL)
ON_THE_GROUND = (Drive.ROAD, Drive.OFF_ROAD, Drive.ALL_TERRAIN, Drive.MODERN_TRACKS)
_NEWTONIAN_DRAG = {"zero": 0, "very-low": 10, "low": 30, "": 50, "high": 100}
_SUBMERGED_MOVE = 3


class Wind(StrEnum):
    AHEAD = "into the wind"
    CLOSE = "close-hauled"
    BEAM = "on the beam"
    ASTERN = "running"

    @classmethod
    def at(cls, degrees: int) -> "Wind":
        """By the angle between the bow and where the wind comes from."""
        return cls.AHEAD if degrees < 45 else cls.CLOSE if degrees < 90 else cls.BEAM if degrees <= 135 else cls.ASTERN


class Surroundings(NamedTuple):
    """`gravity` is the key of one other than normal."""

    road: bool = True
    space: bool = False
    wind: Wind = Wind.BEAM
    gravity: str = ""
    submerged: bool = False
    long_turns: bool = False


@cache
def fitted_out(key: str, fits: tuple[str, ...] = ()) -> Vehicle:
    """A vehicle with some of its variants, and only the weapons that they give it."""
    vehicle = shelves.VEHICLES[key]
    chosen = [variant for variant in vehicle.variants if variant.name in fits]
    for variant in chosen:
        figures = {name: value for name, value in asdict(variant).items() if value is not None}
        figures |= {"name": vehicle.name, "expense": vehicle.expense + variant.expense}
        vehicle = replace(vehicle, **{name: value for name, value in figures.items() if name != "without"})
    given_up = {variant.without for variant in chosen}
    mounts = (mount for mount in vehicle.weapons if mount.fit in ("", *fits) and mount.weapon not in given_up)
    return replace(vehicle, weapons=tuple(mount for mount in mounts if not mount.optional or "Armed" in fits))


def propulsion(drive: Drive) -> Propulsion:
    return shelves.PROPULSION[f"propulsion/{drive.replace(' ', '-')}"]


def works(vehicle: Vehicle, gravity: str) -> bool:
    if gravity in ("very-high", "ultra-high"):
        return vehicle.drive is Drive.GRAV
    if gravity == "zero":
        return vehicle.drive is Drive.NEWTONIAN
    return not (
        gravity == "high" and (vehicle.drive is Drive.HOVER or (vehicle.drive in WINGED and vehicle.climbing <= 50))
    )


def in_use(vehicle: Vehicle, around: Surroundings, slowed: int = 0) -> Vehicle:
    """Its figures here and now. `slowed` is its level of Reduced Speed."""
    move, faster, slower, climbing = vehicle.move, vehicle.acceleration, vehicle.deceleration, vehicle.climbing
    move = _SUBMERGED_MOVE if around.submerged else move
    if slowed:
        move, faster = max(0, move - slowed * math.ceil(move / 4)), max(0, faster - slowed * math.ceil(faster / 4))
    if vehicle.drive is Drive.NEWTONIAN and not around.space:
        faster = max(0, faster - _NEWTONIAN_DRAG.get(around.gravity, 0))
    if vehicle.drive in WINGED:
        climbing += {"low": 25, "high": -50}.get(around.gravity, 0)
    if vehicle.drive in ON_THE_GROUND and around.gravity == "high":
        move, slower = move // 2, slower * 2
    if not works(vehicle, around.gravity):
        move, faster = 0, 0
    if around.long_turns:
        move, climbing, faster, slower = move * LONG_TURN, climbing * LONG_TURN, faster * 100, slower * 100
    return replace(vehicle, move=move, acceleration=faster, deceleration=slower, climbing=climbing)


def top_speed(vehicle: Vehicle, around: Surroundings) -> float:
    if vehicle.drive is Drive.NEWTONIAN and around.space:
        return math.inf
    if vehicle.drive is Drive.SAIL:
        return (
            vehicle.move * {Wind.AHEAD: 0, Wind.CLOSE: vehicle.close_hauled, Wind.BEAM: 4, Wind.ASTERN: 3}[around.wind]
        )
    row = propulsion(vehicle.drive)
    on_road = (row.on_road_by_muscle if vehicle.muscle_powered else None) or row.on_road
    return int(vehicle.move * (on_road if around.road and on_road else row.off_road))


def most_acceleration(vehicle: Vehicle, speed: float, around: Surroundings, downhill: int = 0) -> float:
    halved = speed > 2 * vehicle.move and not around.space
    return max(0, vehicle.acceleration / (1 + halved) + downhill)


def run_before_turning(vehicle: Vehicle, speed: float) -> int | None:
    """The straight metres that a turn needs. None if it is too slow to steer."""
    if vehicle.drive in AFLOAT:
        return None if speed < vehicle.move / 2 else vehicle.turning
    multiple = max(0, math.ceil(speed / max(1, vehicle.move)) - 1)
    return formula(measures.band("turning-distance", multiple).value)({"turning": vehicle.turning})


class Climb(NamedTuple):
    speed_change: float
    risky: bool


def climb(vehicle: Vehicle, speed: float, rise: int) -> Climb:
    """What a change of altitude does to an aircraft."""
    if vehicle.drive not in WINGED or not rise:
        return Climb(0, False)
    if rise > vehicle.climbing:
        return Climb(-100, True)
    if rise > 0:
        return Climb(-vehicle.acceleration * (1 + (rise > vehicle.climbing / 2)), False)
    return Climb(100, True) if -rise > speed / 2 else Climb(50, True) if -rise > speed / 10 else Climb(0, False)


def collision_impact(speed: int, brawn: int, other_brawn: int) -> int:
    """A party's brawn is its Valor + 6 × Size."""
    return measures.banded("collision", "speed", speed) + min(brawn, other_brawn)


def relative_speed(one: float, other: float, apart: bool) -> int:
    return int(one + other if apart else abs(one - other))


def travel_speed(vehicle: Vehicle, mode: str) -> int:
    figures = {
        "move": vehicle.move,
        "muscle": vehicle.muscle_powered,
        "top_speed": int(top_speed(vehicle, Surroundings(road=False))),
        "acceleration": int(vehicle.acceleration),
        "size": vehicle.size,
        "ftl": vehicle.ftl,
    }
    return formula(shelves.TRAVEL_MODES[f"travel-modes/{mode}"].speed)(figures)


def travel_modes(vehicle: Vehicle) -> list[str]:
    if vehicle.drive is Drive.NEWTONIAN:
        return ["economical", "fast", "all-out", "newtonian", *["ftl"] * bool(vehicle.ftl)]
    return ["economical", "fast", "all-out" if vehicle.drive in (*FLYING, *AFLOAT) else "off-road"]


def range_km(vehicle: Vehicle, mode: str) -> int | None:
    """None where only supplies limit it."""
    factor = shelves.TRAVEL_MODES[f"travel-modes/{mode}"].range_factor
    if mode == "fast" and vehicle.drive in (*FLYING, *AFLOAT):
        factor = 1
    return None if vehicle.range_km is None or factor is None else int(vehicle.range_km * factor)


def die_factor(speed: int) -> int:
    """What each effect die is multiplied by on a journey."""
    return 30 if speed >= 500 else 10 if speed >= 150 else 3 if speed >= 50 else 1


class Salvo(NamedTuple):
    """In a long turn: so many attacks, or one after so many long turns of reloading. `pair` adds a group of two."""

    attacks: int
    reload: int = 0
    pair: bool = False


def long_salvo(reload: int, auto: int, weapons: int = 1) -> Salvo:
    """The fire of one to three like weapons."""
    if auto > 1:
        return Salvo(5 * auto)
    if reload > 30:
        return Salvo(1, max(1, reload // (LONG_TURN * weapons) - 1))
    if reload >= 14:
        return (Salvo(1, 1), Salvo(1), Salvo(1, pair=True))[weapons - 1]
    return Salvo({0: (5, 10, 10), 1: (3, 5, 10)}.get(reload, (2, 3, 5) if reload <= 5 else (1, 2, 3))[weapons - 1])


def vehicle_fits(vehicle: Vehicle) -> list[str]:
    return [
        *(variant.name for variant in vehicle.variants),
        *["Armed"] * any(mount.optional for mount in vehicle.weapons),
        *["Active defense"] * (vehicle.period.era >= Era.INFORMATION),
    ]
