"""What is on a player's cards: their robots, work units and faction."""

from enum import StrEnum

from msgspec import field

from tablewright.engine.log import Record, Ref, Seat

PURPOSE = "To serve the Earth"
STARTING_KARMA = 6


class Asset(StrEnum):
    """A faction's stats."""

    MEMBERSHIP = "Membership"
    POWER = "Power"
    ADAPTABILITY = "Adaptability"


class Stat(StrEnum):
    """A robot's stats."""

    FORCE = "Force"
    WILL = "Will"
    ADAPT = "Adapt"


class Upgrade(StrEnum):
    ENHANCES = "Enhances"
    POWERFUL = "Powerful"
    EXTREME = "Extreme"
    NEVER_FAILS = "Never Fails"
    ONE_TIME = "One-time"
    USEFUL = "Useful"
    RELIABLE = "Reliable"
    STURDY = "Sturdy"
    HARDENED = "Hardened"
    OTHER = "Other"


class Part(Record):
    """`notes` has the words of each Useful and Other upgrade, in their order."""

    id: str
    name: str
    use: str
    upgrades: list[Upgrade]
    notes: list[str] = field(default_factory=list)


class Deal(Record):
    text: str
    price: int
    karma: int = 0
    darma: int = 0


class Robot(Record):
    """`consequence` and `good` are dice still to roll; `bad` and `credit` are the points that they gave."""

    id: str
    seat: Seat
    name: str
    model: str
    directive: str
    desire: str
    dream: str
    real: dict[Stat, int]
    now: dict[Stat, int]
    quirks: list[str]
    parts: list[Part]
    trouble: dict[Stat, int] = field(default_factory=lambda: dict.fromkeys(Stat, 0))
    unit: str = ""
    stake: str = ""
    renegade: bool = False
    consequence: int = 0
    good: int = 0
    bad: int = 0
    credit: int = 0
    set_up: int = 0
    deal: Deal | None = None

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    @property
    def totaled(self) -> bool:
        return not any(self.now.values()) or all(self.trouble[stat] > real for stat, real in self.real.items())


class Trade(StrEnum):
    """The basic types of work unit. Every other type counts as one of them."""

    SOLDIER = "Soldier"
    UTILITY = "Utility"
    DIPLOMAT = "Diplomat"


class Unit(Record):
    id: str
    seat: Seat
    name: str
    type: str
    trade: Trade
    directive: str
    at: str
    parts: list[Part] = field(default_factory=list)
    moved: bool = False

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)


class FixedRoll(StrEnum):
    """The faction rolls whose dice the rules set, so that nobody is asked for terms."""

    MARCH = "march"
    GROWTH = "growth"
    RECKONING = "reckoning"


class Edge(Record):
    """Terms set ahead of a fixed roll."""

    victories: int = 0
    problems: int = 0
    need: int = 1
    bonus: int = 0
    wild: bool = False


class Faction(Record):
    """`gift` is a free Facility still to define. `lost` says that it lost land or a facility this turn."""

    name: str = ""
    dream: str = ""
    leader: str = ""
    notes: str = ""
    stats: dict[Asset, int] = field(default_factory=dict)
    budget: int = 0
    home: str = ""
    mapped: bool = False
    gift: bool = False
    actions: int = 0
    celebrates: bool = False
    lost: bool = False
    favour: dict[Asset, int] = field(default_factory=dict)
    edges: dict[FixedRoll, Edge] = field(default_factory=dict)

    @property
    def strength(self) -> int:
        return sum(self.stats.values())


class Habit(StrEnum):
    """A standing answer in other people's Problem markets."""

    ASK = "ask"
    HELP = "help"
    STAY_OUT = "stay_out"


class Posting(Record):
    karma: int
    darma: int
    reason: str


class Player(Record):
    """`odd` is a Problem that has not yet made Darma. `served` is their chance at the GM's seat in this cycle."""

    seat: Seat
    name: str = ""
    faction: Faction = field(default_factory=Faction)
    karma: int = STARTING_KARMA
    darma: int = 0
    odd: int = 0
    ledger: list[Posting] = field(default_factory=lambda: [Posting(STARTING_KARMA, 0, "To begin with")])
    times_gm: int = 0
    served: bool = False
    passed: bool = False
    helped: bool = False
    robot: str = ""
    habit: Habit = Habit.ASK
    trusting: bool = False
    obliging: bool = False
    steadfast: bool = False
    willing: bool = False

    @property
    def title(self) -> str:
        return self.faction.name or f"Player {self.seat[1:]}"

    @property
    def ref(self) -> Ref:
        return Ref(self.seat, self.title)
