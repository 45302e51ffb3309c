"""What a table holds of its world: its own gear and creatures, the land, vehicles, force fields and designs."""

from enum import StrEnum

from msgspec import field

from tablewright.engine.log import Fixed, Record
from tablewright.games.knights_and_rifles.catalogue.cast import Animal, Npc
from tablewright.games.knights_and_rifles.catalogue.items import AnyItem
from tablewright.games.knights_and_rifles.maps import Facing


class Helm(Record):
    """How a vehicle is moving. `key` is its catalogue entry, and `straight` the metres since it last turned."""

    key: str
    fits: tuple[str, ...] = ()
    driver: str = ""
    facing: Facing = Facing.EAST
    speed: float = 0
    straight: int = 0
    wild: bool = False  # out of control
    wrecked: bool = False


class ForceField(Record):
    """It takes hits in its owner's place. `angled` is the side that has `boost` more Armor, and the others 5 less."""

    name: str
    armor: int
    stamina: int
    critical: int
    lost: int = 0
    since: int = 0
    until: int = 0
    radius: int = 0
    angled: str = ""
    boost: int = 0


class Design(Fixed, frozen=True):
    """Something that its inventor can assemble. `e` is the effect die of the invention."""

    item: AnyItem
    e: int = 0


class Season(StrEnum):
    SPRING = "spring or autumn"
    SUMMER = "summer"
    WINTER = "winter"


class World(Record):
    items: dict[str, AnyItem] = field(default_factory=dict)
    npcs: dict[str, Npc] = field(default_factory=dict)
    animals: dict[str, Animal] = field(default_factory=dict)
