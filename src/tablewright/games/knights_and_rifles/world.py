"""What a table holds of its world: its own gear and creatures, the land, vehicles, force fields and designs."""

from enum import StrEnum

from msgspec import field

from tablewright.engine.log import Fixed, Record
from tablewright.games.knights_and_rifles.caching import kept
from tablewright.games.knights_and_rifles.catalogue.cast import Animal, Npc
from tablewright.games.knights_and_rifles.catalogue.items import AnyItem, Temperature, Weapon
from tablewright.games.knights_and_rifles.maps import Cell, Facing


class Helm(Record):
    """How a vehicle is moving. `key` is its catalogue entry, and `straight` the metres since it last turned.

    In space it keeps a `drift` astern. `pending` is the second half of this turn's change of speed, and `moved` the
    time of its last move.
    """

    key: str
    fits: tuple[str, ...] = ()
    driver: str = ""
    facing: Facing = Facing.EAST
    speed: float = 0
    drift: float = 0
    pending: float = 0
    straight: int = 0
    moved: int = -1
    wild: bool = False  # out of control
    ftl: bool = False


class ForceField(Record):
    """It takes hits in its owner's place. `angled` is the side that has `boost` more Armor, and the others 5 less.

    It has been recharging `since` a time. A bubble lasts `until` one.
    """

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
    """Something that its inventor can assemble, and the effect die of the invention. No shop sells an `own` item."""

    order: str
    e: int = 0
    own: AnyItem | None = None


class Spot(Fixed, frozen=True):
    """A square or, with no map, a place along the line."""

    at: Cell | None = None
    along: int = 0
    height: int = 0


class Flight(Record):
    """A missile or torpedo on its way. `e` is the effect die of the attack.

    A torpedo is laid for its target's `course`, in metres a turn east and south. The target is now so far `astray`.
    """

    by: str
    target: str
    weapon: Weapon
    start: Spot
    e: int = 0
    flown: int = 0
    turns: int = 0
    dazzled: bool = False
    course: tuple[float, float] | None = None
    astray: tuple[float, float] = (0, 0)


class Hazard(Record):
    """A charge that goes off `at` a time or, with no weapon, smoke that clears then. Players know of an `open` one."""

    spot: Spot
    at: int
    weapon: Weapon | None = None
    open: bool = True


class Season(StrEnum):
    MILD = "spring or autumn"
    SUMMER = "summer"
    WINTER = "winter"


class Latitude(StrEnum):
    EQUATOR = "equator"
    MIDDLE = "middle latitudes"
    POLE = "pole"


class Upkeep(StrEnum):
    UNTRACKED = "untracked"
    SETTLED = "among settlements"
    WILD = "in the wild"


class Land(Fixed, frozen=True, cache_hash=True, dict=True):
    """`atmosphere`, `gravity`, `radiation` and `seasons` are keys of their tables. `wind` is where it blows from."""

    average: Temperature = Temperature.BALMY
    latitude: Latitude = Latitude.MIDDLE
    seasons: str = "moderate"
    season: Season = Season.MILD
    inland: bool = False
    dry: bool = False
    atmosphere: str = ""
    gravity: str = ""
    radiation: str = ""
    wind: Facing = Facing.NORTH
    upkeep: Upkeep = Upkeep.UNTRACKED
    prices: tuple[str, ...] = ()

    @kept
    def harsh(self) -> bool:
        return bool(self.atmosphere or self.gravity or self.radiation)


class Journey(Record):
    """`mode` is a key of the travel modes, and `planned` the route's effect die, or None without a route.

    `length` and `gone` are in kilometres, or in light years by FTL. `days` tells each day in a line.
    """

    goal: str
    length: int
    vehicle: str = ""
    mode: str = "economical"
    gone: int = 0
    planned: int | None = None
    fuelled_at: int = 0
    days: list[str] = field(default_factory=list)


class Needs(Record):
    """How somebody has been living. `food` and `water` are days' worth that they have found.

    `used` is how much of each thing carried is gone, and `bought` when they got it.
    """

    food: int = 0
    water: int = 0
    unfed: int = 0
    dry: int = 0
    unwashed: int = 0
    ate: int = 0
    woke: int = 0
    gravity: str = ""
    used: dict[str, int] = field(default_factory=dict)
    bought: dict[str, int] = field(default_factory=dict)


class World(Record):
    """`warmth` is today's shift in temperature, in bands."""

    items: dict[str, AnyItem] = field(default_factory=dict)
    npcs: dict[str, Npc] = field(default_factory=dict)
    animals: dict[str, Animal] = field(default_factory=dict)
    setting: str = ""
    heroic_extras: bool = False
    long_turns: bool = False
    land: Land = Land()
    warmth: int | None = None
    journey: Journey | None = None
    needs: dict[str, Needs] = field(default_factory=dict)
    flights: list[Flight] = field(default_factory=list)
    hazards: list[Hazard] = field(default_factory=list)

    def needs_of(self, who: str) -> Needs:
        return self.needs.setdefault(who, Needs())
