"""Vehicles, for encounters, and means of transport, for journeys."""

from enum import StrEnum
from typing import Literal

from tablewright.engine.log import Fixed
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.rows import Row


class Drive(StrEnum):
    ROAD = "road"
    OFF_ROAD = "off road"
    LEGS = "legs"
    ALL_TERRAIN = "all terrain"
    MODERN_TRACKS = "modern tracks"
    HOVER = "hover"
    GRAV = "grav"
    WATER = "water"
    SAIL = "sail"
    AIRCRAFT = "aircraft"
    VTOL_AIRCRAFT = "vtol aircraft"
    NEWTONIAN = "newtonian"


class Plating(StrEnum):
    SPACED = "spaced"
    REACTIVE = "reactive"
    COMPOSITE = "composite"
    DYNAMIC = "dynamic"


class Propulsion(Row, frozen=True, kw_only=True):
    """Top speeds are multiples of Move. Its Armor is `armor` + Size, or else the vehicle's general Armor."""

    letter: str
    off_road: float
    on_road: float | None = None
    on_road_by_muscle: float | None = None
    armor: int | None = None


class Mount(Fixed, frozen=True):
    """`count` weapons that share their arcs. No arcs means all round. `fit` names the variant that has them."""

    weapon: str
    count: int = 1
    arcs: tuple[Literal["front", "left", "right", "rear"], ...] = ()
    optional: bool = False
    fit: str = ""


class Field(Fixed, frozen=True):
    armor: int
    stamina: int
    critical: int


class Variant(Fixed, frozen=True):
    """What a fitting changes. `expense` is added; the other figures replace the vehicle's."""

    name: str
    expense: int = 0
    without: str = ""  # a weapon that it gives up
    passengers: int | None = None
    max_lifting: int | None = None
    max_load: int | None = None
    move: int | None = None
    drive: Drive | None = None
    muscle_powered: bool | None = None
    ftl: int | None = None
    force_field: Field | None = None


class Vehicle(Row, frozen=True, kw_only=True):
    period: Period
    evasion: int
    sensor: int
    camouflage: int
    stamina: int
    size: int
    serious: int
    critical: int
    front_armor: int
    side_armor: int
    armor: int
    front_plating: Plating | None = None
    side_plating: Plating | None = None
    plating: Plating | None = None
    move: int
    acceleration: float
    deceleration: float
    drive: Drive
    close_hauled: int = 0  # a sail's multiple of Move
    sluggishness: int
    turning: int
    crew: int
    passengers: int = 0
    valor: int
    max_lifting: int
    max_load: int
    expense: int
    range_km: int | None = None  # None where only supplies limit it
    muscle_powered: bool = False
    remote: bool = False
    night_vision: bool = False
    exposed: Literal["", "wholly", "with cover", "heads"] = ""
    ceiling: int = 0
    climbing: int = 0
    dives_to: int = 0
    length: int = 0
    ftl: int = 0
    force_field: Field | None = None
    fighters: int = 0
    shuttles: int = 0
    weapons: tuple[Mount, ...] = ()
    variants: tuple[Variant, ...] = ()


class Going(StrEnum):
    ROAD = "road"
    OFF_ROAD = "off road"
    JUNGLE = "jungle"
    WATER = "water"
    FLIGHT = "flight"


JOURNEY_KM = (6, 20, 60, 200, 600, 2_000, 6_000, 20_000)


class Transport(Row, frozen=True, kw_only=True):
    """`times` has a time such as `3h`, or `-`, for each distance of `JOURNEY_KM`. `m` is months."""

    vehicle: str
    period: Period
    evasion: int
    stamina: int | None = None
    serious: int | None = None
    critical: int | None = None
    armor: int | None = None
    passengers: int | None = None
    max_lifting: int | None = None
    max_load: int | None = None
    times: dict[Going, tuple[str, ...]]
