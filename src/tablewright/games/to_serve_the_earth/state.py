"""The world: its map, its players and their cards, and where the episode stands."""

from enum import IntEnum, StrEnum

from msgspec import field

from tablewright.engine.log import Record, Ref, Seat
from tablewright.games.to_serve_the_earth.atlas import ZERO_PRIME, Atlas, Place, atlas_of
from tablewright.games.to_serve_the_earth.tray import Cast, Side
from tablewright.props.notebook import Notebook

PURPOSE = "To serve the Earth"
STARTING_KARMA = 6


class Options(Record):
    budget: int = 5
    reckless: bool = False
    no_minimum: bool = False
    no_consequences: bool = False
    no_opposed: bool = False
    no_threat: bool = False
    firm_minimum: bool = False
    darma_per_roll: bool = False
    raw_contests: bool = False
    pay_every_gm: bool = False
    cheap_repairs: bool = False
    wide_one_time: bool = False
    full_set: bool = False
    one_action_each: bool = False
    sure_building: bool = False
    retreat: bool = False
    any_order: bool = False
    double_actions: bool = False
    safer: bool = False
    harsher: bool = False


class Phase(StrEnum):
    FOUNDING = "founding"
    MAPPING = "mapping"
    CHOOSING = "choosing"
    DETAILS = "details"
    AGENDA = "agenda"
    ACTIONS = "actions"
    GROWTH = "growth"
    RECKONING = "reckoning"
    CELEBRATION = "celebration"
    COUNCIL = "council"
    CASTING = "casting"
    PLAY = "play"
    CLOSING = "closing"


FACTION_TURN = frozenset({Phase.ACTIONS, Phase.GROWTH, Phase.RECKONING, Phase.CELEBRATION})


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


class Chore(StrEnum):
    DETAIL = "detail"
    PROBLEM = "problem"
    UNIT = "unit"
    GM_DETAIL = "gm_detail"
    GM_PROBLEM = "gm_problem"
    FALLOUT = "fallout"
    PLACE = "place"
    UNREST = "unrest"
    DISBAND = "disband"


class Debt(Record):
    """Something that a seat owes the map, `count` times over."""

    seat: Seat
    chore: Chore
    count: int
    at: str = ""
    text: str = ""


class Motion(Record):
    """A map problem, or a rise in the Threat of `problem`, that the `voters` have yet to approve."""

    id: str
    seat: Seat
    chore: Chore
    at: str
    text: str
    voters: list[Seat]
    problem: str = ""


class Npc(Record):
    name: str
    about: str
    seat: Seat


class Scene(Record):
    """`spare` victories may buy details; `complications` are Problems for the GM to turn into bad ones."""

    number: int = 0
    text: str = ""
    acted: list[Seat] = field(default_factory=list)
    quirked: dict[Seat, bool] = field(default_factory=dict)
    spare: dict[Seat, int] = field(default_factory=dict)
    stunning: list[Seat] = field(default_factory=list)
    complications: int = 0
    overcome: bool = False
    commended: bool = False


class Mission(Record):
    """`fallen` names the robots that were totaled and replaced."""

    at: str
    story: str
    problems: list[str]
    scene: Scene = field(default_factory=Scene)
    npcs: list[Npc] = field(default_factory=list)
    successes: int = 0
    failures: int = 0
    fallen: list[str] = field(default_factory=list)


class Story(Record):
    episode: int
    director: str
    cast: list[str]
    synopsis: str
    resolved: list[str]
    helped: list[str]
    points: list[tuple[str, int, int]]


class World(Record):
    """`pending` lists who has yet to act in this phase, and `votes` what the others said. `capital` is Zero Prime."""

    options: Options
    players: dict[Seat, Player]
    hexes: dict[str, Hex]
    name: str = ""
    pages: tuple[Place, ...] = ((0, 0),)
    order: list[Seat] = field(default_factory=list)
    units: dict[str, Unit] = field(default_factory=dict)
    types: dict[str, Trade] = field(default_factory=dict)
    robots: dict[str, Robot] = field(default_factory=dict)
    former: list[Faction] = field(default_factory=list)
    stories: list[Story] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    episode: int = 0
    chapter: int = 0
    phase: Phase = Phase.FOUNDING
    gm: Seat = ""
    last_gm: Seat = ""
    gm_paid: bool = False
    pending: list[Seat] = field(default_factory=list)
    votes: dict[Seat, str] = field(default_factory=dict)
    acted: list[str] = field(default_factory=list)
    contests: list[str] = field(default_factory=list)
    debts: list[Debt] = field(default_factory=list)
    motions: list[Motion] = field(default_factory=list)
    mission: Mission | None = None
    casts: list[Cast] = field(default_factory=list)
    sides: list[Side] = field(default_factory=list)
    notebook: Notebook = field(default_factory=Notebook)
    busy: bool = False
    serial: int = 0
    capital: str = ZERO_PRIME

    @property
    def atlas(self) -> Atlas:
        return atlas_of(self.pages)

    def new_id(self, prefix: str) -> str:
        self.serial += 1
        return f"{prefix}{self.serial}"

    def faction(self, seat: Seat) -> Faction:
        return self.players[seat].faction

    def robot(self, seat: Seat) -> Robot | None:
        return self.robots.get(self.players[seat].robot)

    def units_of(self, seat: Seat) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.seat == seat]

    def after(self, seat: Seat) -> list[Seat]:
        """Everybody in play, from the left of `seat` round to `seat`."""
        cut = self.order.index(seat) + 1
        return self.order[cut:] + self.order[:cut]

    def place(self, at: str) -> Ref:
        land = self.hexes.get(at)
        return Ref(at, f"{land.name} ({at})" if land is not None and land.name else at)

    def owe(self, seat: Seat, chore: Chore, count: int, at: str = "", text: str = "") -> None:
        for debt in self.debts:
            if (debt.seat, debt.chore, debt.at, debt.text) == (seat, chore, at, text):
                debt.count += count
                return
        if count > 0:
            self.debts.append(Debt(seat, chore, count, at, text))

    def enter(self, phase: Phase, pending: list[Seat]) -> None:
        self.phase, self.pending, self.votes = phase, pending, {}
