"""The World sheet, the group-sheets, and the Challenge in progress."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, field

from tablewright.engine.log import Record, Ref, Seat

ROWS = 10
LOST_KEPT = 20


class Rank(StrEnum):
    GREAT = "++"
    GOOD = "+"
    NEUTRAL = "0"
    POOR = "-"
    BAD = "--"

    @property
    def sign(self) -> str:
        return self.replace("-", "−")

    @property
    def up(self) -> "Rank":
        return Rank.NEUTRAL if self is Rank.POOR else Rank.GOOD

    @property
    def down(self) -> "Rank":
        return Rank.NEUTRAL if self is Rank.GOOD else Rank.POOR


SIGNS = {rank: f" ({rank.sign})" for rank in Rank}


class Column(StrEnum):
    DEFINING = "defining"
    REGULAR = "regular"
    PERIPHERAL = "peripheral"

    def holds(self, rank: Rank) -> bool:
        return (self is Column.DEFINING) == (rank in (Rank.GREAT, Rank.BAD))


class Trait(Record):
    """`recharge` counts the ends of its owner's turns still to come. A placeholder was `named_by` nobody."""

    id: str
    name: str
    rank: Rank
    named_by: Seat = ""
    recharge: int = 0

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name, SIGNS[self.rank])

    @property
    def label(self) -> str:
        return self.name + SIGNS[self.rank]


Cells = Annotated[list[Trait | None], Meta(min_length=ROWS, max_length=ROWS)]


def _empty() -> list[Trait | None]:
    return [None] * ROWS


class Institution(Record):
    """`resting` has a countdown for each freed point, and `locked` one for the whole, like a trait's `recharge`."""

    id: str
    name: str
    power: int
    arena: str = ""
    resting: list[int] = field(default_factory=list)
    locked: int = 0

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)


class Stance(StrEnum):
    FOR = "for"
    AGAINST = "against"


class Group(Record):
    """With `fate`, chance invokes this group's weaknesses. Anybody may rename a `ready_made` one.

    `standing` answers every proposal for it.
    """

    seat: Seat
    name: str = ""
    about: str = ""
    defining: Cells = field(default_factory=_empty)
    regular: Cells = field(default_factory=_empty)
    peripheral: Cells = field(default_factory=_empty)
    institutions: list[Institution] = field(default_factory=list)
    fate: bool = False
    ready_made: bool = False
    standing: Literal["ask", "for", "against", "neither"] = "ask"

    @property
    def ref(self) -> Ref:
        return Ref(self.seat, self.name)

    def column(self, column: Column) -> list[Trait | None]:
        cells: list[Trait | None] = getattr(self, column)
        return cells

    def spot(self, column: Column, row: int) -> str:
        return f"{self.seat}.{column}.{row}"

    def cells(self) -> Iterator["Cell"]:
        for column in Column:
            for row, trait in enumerate(self.column(column), 1):
                if trait is not None:
                    yield Cell(self, column, row, trait)


class Cell(NamedTuple):
    group: Group
    column: Column
    row: int
    trait: Trait

    def clear(self) -> None:
        self.group.column(self.column)[self.row - 1] = None


class Segment(Record):
    """`made` is its place in the order of Additions and Changes; the list that holds it is the sentence's order."""

    id: str
    text: str
    holder: Seat
    institution: str
    made: int
    verb: bool = False

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.text)


class Arena(Record):
    id: str
    founder: Seat
    bonus: int
    segments: list[Segment]

    @property
    def sentence(self) -> str:
        return "".join(f"({segment.text})" for segment in self.segments)

    def held_by(self, seat: Seat) -> int:
        return sum(segment.holder == seat for segment in self.segments)


class Source(StrEnum):
    TRAIT = "trait"
    WEAKNESS = "weakness"
    SUPPORT = "support"
    ARENA = "arena"
    FOUNDER = "founder"
    RULE = "rule"


class Use(Record):
    """Something that counts for one side. `was` is a trait's rank before it was used."""

    source: Source
    name: str
    value: int = 1
    id: str = ""
    by: Seat = ""
    was: Rank | None = None
    disputed: bool = False


class Side(Record):
    """`seat` is empty where the opponent is the difficulty or an Arena."""

    seat: Seat
    title: str = ""
    uses: list[Use] = field(default_factory=list)
    die: int = 0

    @property
    def bonus(self) -> int:
        return sum([use.value for use in self.uses])


class Undertaking(StrEnum):
    CHALLENGE = "challenge"
    PURGE = "purge"
    ATTACK = "attack"
    FOUNDING = "founding"
    PROPOSAL = "proposal"


class Advice(StrEnum):
    FRESH = "fresh"
    DEFINING = "defining"
    REFINED = "refined"
    DECAYED = "decayed"
    UNSAVOURY = "unsavoury"
    SHAME = "shame"
    RESENTMENT = "resentment"


class Naming(Record):
    """A new trait that waits for its name."""

    trait: str
    owner: Seat
    namer: Seat
    column: Column
    row: int
    rank: Rank
    cause: str
    advice: Advice
    displaced: str = ""
    ideas: list[str] = field(default_factory=list)


class Handful(Record):
    """Aftermath or Chaos dice, as they landed."""

    title: str
    seat: Seat
    winning: bool
    faces: tuple[int, ...]


class Contest(Record):
    """The turn's action. It stays in view after the turn, until the next one.

    `sides` is the actor's and then the opposition's; `open` lists those that can still be added to.
    """

    kind: Undertaking
    actor: Seat
    turn: int
    title: str
    aim: str = ""
    level: int = 0
    arena: str = ""
    sides: list[Side] = field(default_factory=list)
    open: tuple[int, ...] = ()
    used: list[str] = field(default_factory=list)
    stances: dict[Seat, Stance] = field(default_factory=dict)
    won: bool | None = None
    handfuls: list[Handful] = field(default_factory=list)
    namings: list[Naming] = field(default_factory=list)


class Terrain(StrEnum):
    TOWN = "town"
    MOUNTAINS = "mountains"
    FOREST = "forest"
    WATER = "water"
    DESERT = "desert"
    RUINS = "ruins"


class Place(Record):
    id: str
    name: str
    terrain: Terrain
    x: int
    y: int
    about: str = ""


class Pen(StrEnum):
    RIVER = "river"
    COAST = "coast"
    ROAD = "road"
    BORDER = "border"


class Line(Record):
    id: str
    pen: Pen
    points: list[tuple[int, int]]


class Options(Record):
    unopposed_die: Literal["both", "founding", "none"] = "both"
    self_set_tie: Literal["lose", "win"] = "lose"
    comeback_rank: Literal["neutral", "earned"] = "neutral"
    arena_weaknesses: Literal["actor", "all"] = "actor"
    purge_aftermath: Literal["off", "on"] = "off"


class Mark(StrEnum):
    NEW = "new"
    UP = "up"
    DOWN = "down"
    MOVED = "moved"


class World(Record):
    """`order` lists the founded groups. Turn 0 is the set-up. `marks` are the cells changed in turn `marked`.

    `lost` keeps the last few destroyed traits, so that their names in the chronicle can still be rewritten.
    """

    options: Options
    groups: dict[Seat, Group]
    name: str = ""
    tone: str = ""
    region: str = ""
    places: list[Place] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    arenas: list[Arena] = field(default_factory=list)
    order: list[Seat] = field(default_factory=list)
    actor: Seat = ""
    turn: int = 0
    busy: bool = False
    contest: Contest | None = None
    marks: dict[str, Mark] = field(default_factory=dict)
    marked: int = 0
    lost: list[Trait] = field(default_factory=list)
    serials: dict[str, int] = field(default_factory=dict)

    def new_id(self, prefix: str, series: str = "") -> str:
        """What is made outside an action has a `series` of its own, to keep its id when an undo makes it again."""
        number = self.serials[series] = self.serials.get(series, 0) + 1
        return f"{prefix}{number}{series and '-'}{series}"

    def mark(self, trait: Trait, mark: Mark) -> None:
        if self.marked != self.turn:
            self.marks, self.marked = {}, self.turn
        if self.marks.get(trait.id) is not _NEW:
            self.marks[trait.id] = mark

    def lose(self, trait: Trait) -> None:
        self.lost = [*self.lost[1 - LOST_KEPT :], trait]

    def cells(self) -> Iterator[Cell]:
        for group in self.groups.values():
            yield from group.cells()

    def find(self, trait_id: object) -> Cell | None:
        for group in self.groups.values():
            for column in _COLUMNS:
                for row, trait in enumerate(group.column(column), 1):
                    if trait is not None and trait.id == trait_id:
                        return Cell(group, column, row, trait)
        return None

    def arena(self, arena_id: str) -> Arena:
        return next(arena for arena in self.arenas if arena.id == arena_id)

    def one_turn(self, seat: Seat) -> int:
        """The countdown for "a turn": it ends with the first turn of `seat` that starts from now on."""
        return 2 if seat == self.actor else 1


_NEW = Mark.NEW
_COLUMNS = (Column.REGULAR, Column.DEFINING, Column.PERIPHERAL)
