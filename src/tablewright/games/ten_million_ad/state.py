"""Everything on the sheets, on the table and behind the MC's screen."""

from functools import lru_cache
from typing import TypeVar

from msgspec import field

from tablewright.engine.log import Record, Ref, Seat, Term
from tablewright.games.ten_million_ad.vocabulary import (
    Deed,
    Due,
    Effect,
    Line,
    Range,
    Result,
    Stage,
    Stat,
    Tag,
    UnitLine,
    UnitTag,
)
from tablewright.props.notebook import Notebook

T = TypeVar("T")
MC: Seat = "mc"
SQUAD = "squad"
# On Python 3.11 looking a member up in its enum is slow, and these are needed at every step.
_DEAD = Line.DEAD
_UNCONSCIOUS = Line.UNCONSCIOUS
_LOWERED_BY = {Stat.WISE: Line.DAZED, Stat.SAVAGE: Line.SHAKEN}
_STAT = Effect.STAT
_OUT = frozenset((_DEAD, _UNCONSCIOUS))
_BROKEN = frozenset((UnitLine.ROUTED, UnitLine.ANNIHILATED))
_INJURIES = [line for line in Line if line is not Line.SCRATCH]


def clamp(value: int, limit: int = 3) -> int:
    return limit if value > limit else -limit if value < -limit else value


@lru_cache(maxsize=64)
def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


def remember(items: list[T], item: T, most: int) -> None:
    """Keep the latest few. The log has them all."""
    items.append(item)
    del items[:-most]


class Options(Record):
    length: str = "war"
    squad_lines: str = "no"
    least_damage: str = "zero"
    unit_order: str = "any"
    hospital: str = "lost"
    protection: str = "single"
    kits: str = "spent"
    ep_cap: str = "under"


class Species(Record):
    name: str
    look: str = ""
    traits: list[str] = field(default_factory=list)


class People(Record):
    name: str
    homeland: str = ""
    government: str = ""
    life: str = ""


class Lore(Record):
    question: str
    answer: str
    by: str


class Trait(Record):
    """A Trait if `inborn`, else a Skill. `on` is the stat or the move that its effect names."""

    name: str
    effect: Effect
    on: str = ""
    inborn: bool = True
    permits: str = ""
    even_if: str = ""
    unless: str = ""


class Weapon(Record):
    name: str
    range: Range = Range.CLOSE
    tags: list[Tag] = field(default_factory=list)
    notes: str = ""
    loaded: bool = True


class Tie(Record):
    """One Trust rating, on its holder's sheet."""

    rating: int = 0
    reasons: list[str] = field(default_factory=list)
    note: str = ""


class Insight(Record):
    """What a survey or a study told."""

    id: str
    deed: Deed
    text: str


class Order(Record):
    """Stuff that the coalition has been asked for."""

    kind: str
    name: str


class Character(Record):
    """`temporary` gives the scene at whose end each temporary mark goes. `trust` is keyed by the other's seat."""

    name: str
    species: str
    people: str
    stats: dict[Stat, int]
    id: str = ""
    seat: Seat = ""
    look: str = ""
    lieutenant: bool = False
    traits: list[Trait] = field(default_factory=list)
    proposed: Trait | None = None
    to_propose: list[Trait] = field(default_factory=list)
    trust: dict[Seat, Tie] = field(default_factory=dict)
    marks: list[Line] = field(default_factory=list)
    temporary: dict[Line, int] = field(default_factory=dict)
    lost: bool = False
    weapons: list[Weapon] = field(default_factory=list)
    kits: int = 1
    armour: bool = True
    gear: list[str] = field(default_factory=list)
    awaited: list[Order] = field(default_factory=list)
    ep: int = 0
    hold: int = 0
    insights: list[Insight] = field(default_factory=list)
    altered: list[str] = field(default_factory=list)
    entered: bool = False
    present: bool = True
    treated_in: int = 0

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    def count(self, effect: Effect, on: str = "") -> int:
        found = 0
        for trait in self.traits:
            if trait.effect is effect and trait.on == on:
                found += 1
        return found

    def suffers(self, line: Line) -> bool:
        return line in self.marks or line in self.temporary

    @property
    def marked(self) -> list[Line]:
        if not self.temporary:
            return self.marks.copy()
        return [*self.marks, *(line for line in self.temporary if line not in self.marks)]

    @property
    def free(self) -> list[Line]:
        scratches = [Line.SCRATCH] * (self.count(Effect.SCRATCH) - self.marks.count(Line.SCRATCH))
        return scratches + [line for line in _INJURIES if line not in self.marks and line not in self.temporary]

    @property
    def alive(self) -> bool:
        return _DEAD not in self.marks

    @property
    def able(self) -> bool:
        return self.entered and _OUT.isdisjoint(self.marks) and _UNCONSCIOUS not in self.temporary

    def stat(self, stat: Stat) -> int:
        hurt = stat in _LOWERED_BY and self.suffers(_LOWERED_BY[stat])
        return clamp(self.stats[stat] + self.count(_STAT, stat) - hurt)


class Unit(Record):
    """A threat card. `distance` is from the squad; `shrunk` is the size that Walking wounded has just cost."""

    name: str
    size: int = 1
    weapon: Weapon = field(default_factory=lambda: Weapon("Standard weapons"))
    tags: list[UnitTag] = field(default_factory=list)
    id: str = ""
    ally: bool = False
    notes: str = ""
    marks: list[UnitLine] = field(default_factory=list)
    shrunk: int = 0
    hold: int = 0
    defended: bool = False
    distance: Range = Range.CLOSE
    checked: str = ""

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    @property
    def routed(self) -> bool:
        return not _BROKEN.isdisjoint(self.marks)


class Attempt(Record):
    """A move from its declaration to its result. `faces` and `terms` are fixed once it is rolled.

    `by` declared it, and `seat` rolls it. `asked` have yet to say whether they help; `heard` have had their say.
    `claims` are the answers that `by` acts on. `weapon` counts from 1, with 0 for bare hands.
    """

    seat: Seat
    deed: Deed
    by: Seat
    words: str = ""
    target: str = ""
    weapon: int = 0
    threat: bool = False
    hinder: bool = False
    order: Order | None = None
    claims: list[Deed] = field(default_factory=list)
    partner_claims: dict[Seat, list[Deed]] = field(default_factory=dict)
    ability: str = ""
    hold: int = 0
    modifier: int = 0
    bonus: int = 0
    penalty: int = 0
    partners: list[Seat] = field(default_factory=list)
    asked: list[Seat] = field(default_factory=list)
    heard: list[Seat] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    judged: bool = True
    faces: tuple[int, ...] = ()
    terms: list[Term] = field(default_factory=list)


class Cast(Record):
    """The latest roll, for the table to look at."""

    seat: Seat
    title: str
    words: str
    faces: tuple[int, ...]
    penalty: int
    terms: list[Term]
    total: int
    result: Result


class Debt(Record):
    """Something owed, which waits without holding anybody else up. `about` is a seat or a unit."""

    seat: Seat
    due: Due
    text: str
    about: str = ""
    count: int = 0
    detail: str = ""
    items: list[str] = field(default_factory=list)
    attempt: Attempt | None = None


class Shift(Record):
    meter: int
    effect: str


class Campaign(Record):
    target: str
    location: str = ""
    stakes: str = ""
    mission: str = ""
    resources: str = ""
    meter: int = 0
    shifts: list[Shift] = field(default_factory=list)
    harms: list[str] = field(default_factory=list)
    won: bool = False
    fate: str = ""


class Plan(Record):
    id: str
    text: str
    happened: bool
    scene: int


class Screen(Record):
    """What only the MC knows. It counts its own ids, so that the public ones betray nothing."""

    reserve: dict[str, Unit] = field(default_factory=dict)
    plans: list[Plan] = field(default_factory=list)
    cards: list[Unit] = field(default_factory=list)
    serial: int = 0

    def new_id(self) -> str:
        self.serial += 1
        return f"s{self.serial}"


class Refreshment(Record):
    members: list[Seat]
    disclosed: list[Seat] = field(default_factory=list)


class War(Record):
    """`host` is the allied unit that the squad fights in. `terrain` is the smallest size that it hampers, or 0.

    `tide` counts how the squad has fared since the meter last moved: a hint for the MC, and no rule.
    """

    seats: list[Seat]
    options: Options
    stage: Stage = Stage.WORLD
    species: dict[str, Species] = field(default_factory=dict)
    peoples: dict[str, People] = field(default_factory=dict)
    relations: dict[str, str] = field(default_factory=dict)
    lore: list[Lore] = field(default_factory=list)
    speakers: list[Seat] = field(default_factory=list)
    characters: dict[Seat, Character] = field(default_factory=dict)
    leader: Seat = ""
    squad: Unit = field(default_factory=lambda: Unit("The squad", id=SQUAD, ally=True))
    host: str = ""
    units: dict[str, Unit] = field(default_factory=dict)
    terrain: int = 0
    attempts: dict[Seat, Attempt] = field(default_factory=dict)
    debts: list[Debt] = field(default_factory=list)
    closed: list[Deed] = field(default_factory=list)
    cast: Cast | None = None
    narration: str = ""
    spotlight: Seat = ""
    scene: int = 0
    refreshment: Refreshment | None = None
    campaign: Campaign | None = None
    past: list[Campaign] = field(default_factory=list)
    planet: int = 0
    tide: int = 0
    screen: Screen = field(default_factory=Screen)
    notebook: Notebook = field(default_factory=Notebook)
    serial: int = 0

    def new_id(self, prefix: str) -> str:
        self.serial += 1
        return f"{prefix}{self.serial}"

    @property
    def players(self) -> list[Seat]:
        """In order round the table."""
        return [seat for seat in self.seats if seat != MC]

    @property
    def members(self) -> list[Character]:
        found, characters = [], self.characters
        for seat in self.seats:
            if seat in characters and characters[seat].entered:
                found.append(characters[seat])
        return found

    @property
    def force(self) -> Unit:
        """The unit that the characters fight as."""
        return self.units.get(self.host, self.squad)

    @property
    def enemies(self) -> list[Unit]:
        return [unit for unit in self.units.values() if not unit.ally]

    def name(self, seat: Seat) -> str:
        if seat in self.characters:
            return self.characters[seat].name
        return "The MC" if seat == MC else f"Player {seat[1:]}"

    def owe(self, seat: Seat, due: Due, text: str, about: str = "", count: int = 0, detail: str = "") -> Debt:
        self.debts.append(debt := Debt(seat, due, text, about, count, detail))
        return debt

    def owes(self, due: Due, seat: Seat = "", about: str = "") -> Debt | None:
        for debt in self.debts:
            if debt.due is due and (not seat or seat == debt.seat) and (not about or about == debt.about):
                return debt
        return None

    def forgive(self, due: Due, about: str = "") -> None:
        self.debts = [debt for debt in self.debts if debt.due is not due or about not in ("", debt.about)]

    def pass_spotlight(self, seat: Seat) -> None:
        """It goes round the table, the MC included. It says who is nudged, and stops nobody else from acting."""
        if seat == self.spotlight:
            self.spotlight = self.seats[(self.seats.index(seat) + 1) % len(self.seats)]
