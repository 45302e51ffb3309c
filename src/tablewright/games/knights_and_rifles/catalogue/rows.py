"""What every entry of the catalogue has."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta

from tablewright.engine.log import Fixed
from tablewright.engine.reference import words

Figure: TypeAlias = Annotated[int, Meta(ge=-99, le=999)]
Amount: TypeAlias = Annotated[int, Meta(ge=0, le=999)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
Measure: TypeAlias = Annotated[float, Meta(ge=0, le=10**9)]
Load: TypeAlias = Annotated[float, Meta(ge=0, le=99, multiple_of=0.5)]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=80)]
Word: TypeAlias = Annotated[str, Meta(max_length=120)]


class RowKind(StrEnum):
    ERA_BASELINE = "era-baseline"
    LOOKUP = "lookup"
    CURRENCY = "currency"
    GEAR = "gear"
    SOFTWARE = "software"
    EXPERTISE = "expertise"
    KEYWORD = "keyword"
    HELMET = "helmet"
    ARMOUR = "armour"
    FORCE_FIELD = "force-field"
    WEAPON = "weapon"
    SHIELD = "shield"
    AMMUNITION = "ammunition"
    ATTACK_MODE = "attack-mode"
    EXPLOSIVE = "explosive"
    EXTRAORDINARY_GEAR = "extraordinary-gear"
    CIRCUMSTANCE = "circumstance"
    TASK = "task"
    CRAFTING_MAP = "crafting-map"
    SETTING = "setting"
    SERVICE = "service"
    ANCESTRY = "ancestry"
    RANK = "rank"
    NPC_LEVEL = "npc-level"
    NPC_DETAIL = "npc-detail"
    NPC = "npc"
    MONSTER_TEMPLATE = "monster-template"
    ANIMAL = "animal"
    PROPULSION = "propulsion"
    VEHICLE = "vehicle"
    VEHICLE_WEAPON = "vehicle-weapon"
    TRANSPORT = "transport"
    WALL = "wall"
    DOOR = "door"
    LOCK = "lock"
    BUILDING = "building"
    ENVIRONMENT = "environment"
    PLANET = "planet"
    FIREARM_ALIAS = "firearm-alias"
    RESTRICTION = "restriction"
    STRENGTH = "strength"


class Row(Fixed, frozen=True, kw_only=True):
    """`id` is `table/name-as-a-slug`. `doubtful` names the figures that are a guess, where the book cannot be read."""

    id: Word
    name: Name
    kind: RowKind
    doubtful: tuple[Word, ...] = ()
    note: Annotated[str, Meta(max_length=1000)] = ""

    @property
    def table(self) -> str:
        return self.id.partition("/")[0]

    @property
    def key(self) -> str:
        """The id without its table."""
        return self.id.partition("/")[2]


def slug(name: str) -> str:
    """`Patient's Knife (3rd)` gives `patients-knife-3rd`."""
    return "-".join(words(name))
