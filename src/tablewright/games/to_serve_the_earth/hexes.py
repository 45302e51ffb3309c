"""A hex of the map, and what stands on it."""

from enum import IntEnum, StrEnum

from msgspec import field

from tablewright.engine.log import Record, Ref, Seat


class Design(StrEnum):
    OUTPOST = "Outpost"
    FACTORY = "Factory"
    GROWTH = "Growth"
    OPERATIONS = "Operations"
    SPECIAL = "Special"


class Facility(Record):
    """`focus` is a Factory's type of unit, a Growth facility's stat, or an Operations facility's two types."""

    id: str
    seat: Seat
    design: Design
    name: str
    focus: tuple[str, ...] = ()

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)


class MapProblem(Record):
    id: str
    text: str
    threat: int = 1

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.text)


class Stage(IntEnum):
    UNEXPLORED = 0
    RAW = 1
    CULTIVATED = 2
    CIVILIZED = 3


class Terrain(StrEnum):
    WASTE = "waste"
    RUINS = "ruins"
    DESERT = "desert"
    PLAINS = "plains"
    FOREST = "forest"
    SWAMP = "swamp"
    MOUNTAINS = "mountains"
    WATER = "water"


class Hex(Record):
    """`site` is a facility being built, with `steps` done. Two or more `claims` make the hex contested."""

    stage: Stage = Stage.UNEXPLORED
    terrain: Terrain | None = None
    name: str = ""
    features: str = ""
    claims: list[Seat] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    problems: list[MapProblem] = field(default_factory=list)
    facilities: list[Facility] = field(default_factory=list)
    site: Facility | None = None
    steps: int = 0

    @property
    def outpost(self) -> Facility | None:
        for facility in self.facilities:
            if facility.design is Design.OUTPOST:
                return facility
        return None
