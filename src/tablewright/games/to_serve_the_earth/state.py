"""The world as a whole, and where the episode stands. Its parts are in `hexes`, `sheets` and `tray`."""

from enum import StrEnum

from msgspec import field

from tablewright.engine.log import Record, Ref, Seat
from tablewright.games.to_serve_the_earth.atlas import ZERO_PRIME, Atlas, Place, atlas_of
from tablewright.games.to_serve_the_earth.hexes import Hex
from tablewright.games.to_serve_the_earth.sheets import Faction, Player, Robot, Trade, Unit
from tablewright.games.to_serve_the_earth.tray import Cast, Side
from tablewright.props.notebook import Notebook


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
