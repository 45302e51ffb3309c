"""All that a table of Knights + Rifles holds."""

from enum import StrEnum
from functools import cache
from typing import Any, ClassVar

from msgspec import field

from tablewright.engine.log import Fixed, Record, Ref, Seat, Term
from tablewright.games.knights_and_rifles.caching import kept
from tablewright.games.knights_and_rifles.catalogue.cast import Attack
from tablewright.games.knights_and_rifles.catalogue.items import AnyItem, Gear, Use
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.shelves import ITEMS
from tablewright.games.knights_and_rifles.characters.qualities import Quality, book_qualities
from tablewright.games.knights_and_rifles.maps import Cell, Fog, Map
from tablewright.games.knights_and_rifles.tasks.records import HOUR, Effect, Task, book_tasks
from tablewright.games.knights_and_rifles.world import Design, ForceField, Helm, World
from tablewright.props.notebook import Notebook

GM: Seat = "gm"
_book_item = cache(ITEMS.__getitem__)
MUNDANE, EXTRAORDINARY = ("valor", "wits", "spirit"), ("might", "flow", "ward")
TRAITS = (*MUNDANE, *EXTRAORDINARY)


class Pace(StrEnum):
    FAST = "fast"
    AVERAGE = "average"
    SLOW = "slow"
    NEVER = "never"


class Tone(StrEnum):
    GRITTY = "gritty"
    DANGEROUS = "dangerous"
    HEROIC = "heroic"
    ULTRA_HEROIC = "ultra heroic"


class Options(Fixed, frozen=True, cache_hash=True):
    period: Period = Period.LATE_STEEL
    pace: Pace = Pace.AVERAGE
    tone: Tone = Tone.DANGEROUS
    extraordinary: bool = True
    encumbrance: bool = False
    raise_traits: bool = False
    overskill: bool = False
    limit_effect: bool = False
    hit_locations: bool = False
    aim_low: bool = False
    overkill: bool = False
    elevation: bool = False
    late_steps: bool = False
    slow_aging: bool = False
    easy_amputation: bool = False
    long_reach: bool = False
    lasting_cancer: bool = False
    swimming_gear: bool = False
    landed_status: bool = False


class Source(StrEnum):
    PICKED = "picked"
    DISTINGUISHING = "distinguishing"
    FREE = "free"
    GAINED = "gained"


class Mode(StrEnum):
    URGE = "urge"
    BREAKDOWN = "breakdown"


class Held(Fixed, frozen=True, dict=True):
    """A strength or restriction that somebody has. `own` is its record where that is not the book's.

    `figures` are what was rolled or set when it was gained, such as its Caution and Defense.
    """

    id: str
    focus: str = ""
    levels: int = 1
    source: Source = Source.PICKED
    temporary: bool = False
    mode: Mode = Mode.URGE
    since: int = 0
    figures: dict[str, int] = field(default_factory=dict)
    own: Quality | None = None

    @kept
    def quality(self) -> Quality:
        return self.own or book_qualities()[self.id]

    @kept
    def key(self) -> str:
        return f"{'~' if self.temporary else ''}{self.id}:{self.focus}"

    @kept
    def name(self) -> str:
        focus = f" ({self.focus.replace('-', ' ')})" if self.focus else ""
        return f"{self.quality.name}{focus}{f' ×{self.levels}' if self.levels > 1 else ''}"


class Place(StrEnum):
    PACKED = "packed"
    WORN = "worn"
    WIELDED = "wielded"
    ELSEWHERE = "elsewhere"  # on a horse, at home or dropped, so it weighs nothing


class Carried(Fixed, frozen=True, dict=True):
    """`key` is the catalogue's id. `own` is the item where it differs from that entry."""

    id: str
    key: str
    place: Place = Place.PACKED
    count: int = 1
    label: str = ""
    own: AnyItem | None = None
    grants: tuple[Held, ...] = ()

    @kept
    def item(self) -> AnyItem:
        return self.own or _book_item(self.key)

    @property
    def name(self) -> str:
        return self.label or self.item.name


class Build(Fixed, frozen=True, dict=True):
    """All that a sheet is worked out from. It is frozen, so that the sheet can be kept.

    `printed` figures stand in for the formulas of those values, `adjusted` ones add to them, and `totals` stand in for
    the ranks of those tasks. `keywords` are those of its hide or hull. A `thing` is an object or a vehicle.
    """

    valor: int = 0
    wits: int = 0
    spirit: int = 0
    might: int = 0
    flow: int = 0
    ward: int = 0
    ancestry: str = "humans/humans"
    qualities: tuple[Held, ...] = ()
    gear: tuple[Carried, ...] = ()
    printed: dict[str, int] = field(default_factory=dict)
    adjusted: dict[str, int] = field(default_factory=dict)
    attacks: tuple[Attack, ...] = ()
    totals: dict[str, int] = field(default_factory=dict)
    keywords: tuple[str, ...] = ()
    thing: bool = False
    arms: int = 2
    legs: int = 2
    wings: bool = False
    purse_load: float = 0
    borne_load: int = 0  # of somebody whom they carry
    traded: int = 0  # points of Wealth given for picks
    # Each build keeps its sheet here, after the options that it was worked out for. Before that it may hold a like one.
    worked_out: ClassVar[tuple[Options | None, Any]] = None, None

    def thing_called(self, key: str) -> Carried | None:
        for each in self.gear:
            if each.id == key:
                return each
        return None

    @kept
    def with_poison(self) -> list[Held]:
        """The strengths and restrictions that came with a poison."""
        return [held for held in self.qualities if "with_poison" in held.figures]

    @kept
    def daily_duties(self) -> list[Held]:
        return [held for held in self.qualities if held.quality.duty and "day_begins" in held.quality.duty.begins]

    @kept
    def at_hand(self) -> list[tuple[Carried, Gear]]:
        """What they have with them, other than weapons and armour."""
        things = [(each, each.item) for each in self.gear if each.place is not Place.ELSEWHERE]
        return [(each, item) for each, item in things if isinstance(item, Gear)]

    @kept
    def lights(self) -> list[tuple[Carried, Gear]]:
        """A light is lit while it is held or worn."""
        return [(each, item) for each, item in self.at_hand if item.use is Use.LIGHT and each.place is not Place.PACKED]


class Condition(StrEnum):
    DEAD = "dead"
    COMATOSE = "comatose"
    UNCONSCIOUS = "unconscious"
    ASLEEP = "asleep"
    SURRENDERED = "surrendered"
    STUNNED = "stunned"
    WEAKENED = "weakened"
    RESTRAINED = "restrained"
    HANGING = "hanging"
    SUFFOCATING = "suffocating"
    RAMPAGING = "rampaging"
    FLEEING = "fleeing"
    OBLIVIOUS = "oblivious"
    PRONE = "prone"
    COWERING = "cowering"
    COVERED = "covered"
    RUNNING = "running"
    VOLTING = "volting"
    INVISIBLE = "invisible"
    ALONE = "alone"


OUT = frozenset((Condition.DEAD, Condition.COMATOSE, Condition.UNCONSCIOUS))
# On Python 3.11 looking a member up on its enum is slow, so those that most steps need have names of their own.
DEAD, STUNNED, WEAKENED = Condition.DEAD, Condition.STUNNED, Condition.WEAKENED
RESTRAINED, HANGING, OBLIVIOUS = Condition.RESTRAINED, Condition.HANGING, Condition.OBLIVIOUS
RAMPAGING, FLEEING, RUNNING = Condition.RAMPAGING, Condition.FLEEING, Condition.RUNNING
PRONE, COWERING, COVERED = Condition.PRONE, Condition.COWERING, Condition.COVERED
INVISIBLE, VOLTING = Condition.INVISIBLE, Condition.VOLTING
DOWN = OUT | {Condition.SURRENDERED}


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"
    BYSTANDERS = "bystanders"


class Rerolls(StrEnum):
    FAILURES = "after a failure"
    ALWAYS = "after any roll"
    NEVER = "never"


class Timer(Record):
    """Effects that fall due `at` a time. It goes when the strength or restriction that is its `held` does."""

    at: int
    tag: str
    then: tuple[Effect, ...]
    text: str = ""
    held: str = ""
    given: dict[str, int] = field(default_factory=dict)


class Boon(Record):
    """A line for some tasks, or for all. One that does not last is spent by the first that it applies to."""

    name: str
    add: int
    tasks: tuple[str, ...] = ()
    until: int = 0
    lasts: bool = False
    still: bool = False  # lost on moving


class Plan(Record):
    """A task that is about to be rolled. `given` holds its inputs, and `levels` its own circumstances.

    `fixed` are the fields that the GM has settled. `ends` is when one that is under way in battle is finished.
    """

    actor: str
    task: str
    targets: list[str] = field(default_factory=list)
    subject: str = ""
    given: dict[str, int] = field(default_factory=dict)
    levels: dict[str, str] = field(default_factory=dict)
    claims: list[str] = field(default_factory=list)
    haste: str = ""
    title: str = ""
    members: list[str] = field(default_factory=list)
    struck: list[str] = field(default_factory=list)
    added: list[Term] = field(default_factory=list)
    penalties: list[Term] = field(default_factory=list)
    fixed: list[str] = field(default_factory=list)
    perfect: bool = False
    hidden: bool = False
    called: bool = False
    timeless: bool = False
    ends: int = 0


class Opening(Record):
    """Follow-ups, of which one may be taken next."""

    tasks: tuple[str, ...]
    targets: list[str]
    e: int = 0
    subject: str = ""


class Grip(Record):
    """Whom somebody carries, and for how many more `turns`, if there is a limit."""

    on: str
    turns: int | None = None

    def tire(self, turns: int) -> None:
        if self.turns is not None:
            self.turns = max(0, self.turns - turns)


class Stage(StrEnum):
    BUILDING = "building"
    PLAYING = "playing"
    IMPROVING = "improving"


URGE, BREAKDOWN = Mode
BUILDING, PLAYING = Stage.BUILDING, Stage.PLAYING
PARTY, FOES, BYSTANDERS = Side.PARTY, Side.FOES, Side.BYSTANDERS


class Character(Record):
    """A player's character has a `seat`. Everybody and everything else is the GM's.

    It stands `at` a square or, with no map, so many metres `along` a line. `lost` is the Stamina that it has lost, and
    `hurts` say when it recently did. `marks` last until the time given; `counts` until the session ends. `due` are
    the keys of its unmet obligations, and `fired` the turns of fire gone from each weapon.
    """

    id: str
    name: str
    build: Build
    seat: Seat = ""
    side: Side = Side.FOES
    stage: Stage = Stage.PLAYING
    allowed: list[str] = field(default_factory=list)  # the faults of its build that the GM lets pass
    secret: bool = False
    at: Cell | None = None
    along: int = 0
    height: int = 0
    lost: int = 0
    determination: int = 0
    spent: int = 0
    rerolls: Rerolls = Rerolls.FAILURES
    conditions: list[Condition] = field(default_factory=list)
    held_by: str = ""
    grip: Grip | None = None
    hurts: list[tuple[int, int]] = field(default_factory=list)
    timers: list[Timer] = field(default_factory=list)
    boons: list[Boon] = field(default_factory=list)
    marks: dict[str, int] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    due: list[str] = field(default_factory=list)
    fired: dict[str, int] = field(default_factory=dict)
    purse: list[int] = field(default_factory=list)
    opening: Opening | None = None
    work: Plan | None = None
    free_at: int = 0
    true_form: Build | None = None
    forms: list[Build] = field(default_factory=list)
    helm: Helm | None = None
    aboard: str = ""
    force_field: ForceField | None = None
    designs: list[Design] = field(default_factory=list)
    age: int = 25
    about: str = ""
    languages: list[str] = field(default_factory=list)
    notes: str = ""  # the GM's alone
    predecessors: int = 0  # the seat's earlier characters, who had this id and keep their own names in the story

    @property
    def ref(self) -> Ref:
        return Ref(f"{self.id}.{self.predecessors}" if self.predecessors else self.id, self.name)

    @property
    def player(self) -> Seat:
        return self.seat or GM

    @property
    def dead(self) -> bool:
        return DEAD in self.conditions

    @property
    def out(self) -> bool:
        return not OUT.isdisjoint(self.conditions)

    @property
    def standing(self) -> bool:
        """Whether it can still take part in things."""
        return self.stage is not BUILDING and DOWN.isdisjoint(self.conditions)

    def become(self, *conditions: Condition) -> None:
        for condition in conditions:
            if condition not in self.conditions:
                self.conditions.append(condition)

    def cease(self, *conditions: Condition) -> None:
        for condition in conditions:
            while condition in self.conditions:
                self.conditions.remove(condition)


class Go(Record):
    """One character's part of a turn. `more` are the weapons with an attack still to make, and `shots` those made."""

    moved: bool = False
    acted: bool = False
    shots: int = 0
    bursting: bool = False
    halted: bool = False
    more: list[str] = field(default_factory=list)


class Battle(Record):
    """The head of `queue` is acting. An empty id there is somebody unseen, or a turn in which nobody can act."""

    turn: int = 0
    queue: list[str] = field(default_factory=list)
    go: Go = field(default_factory=Go)
    lots: int = 0
    stepping: bool = False


class Screen(Record):
    """What only the GM sees. They act as, and edit, the `chosen` character.

    `lull` counts the passes since the clock last moved.
    """

    chosen: str = ""
    made: int = 0
    lull: int = 0
    autopilot: bool = False
    piloting: bool = False


class Roll(Record):
    """The latest roll that everybody saw, leaving out those that it forced. `then` is what came of its hits."""

    who: str
    task: str
    faces: tuple[int, ...]
    total: int
    target: int
    grade: str
    e: int = 0
    on: str = ""
    then: list[str] = field(default_factory=list)


class Campaign(Record):
    """`clock` is in tenths of a second. Tasks of different characters overlap from `meanwhile` on.

    `levels` are the circumstances of the scene, and `locks` the Security of the doors that the party found locked.
    `tasks` and `qualities` are the table's own. The turns of `stepless` seats end without the offer of a step.
    """

    seats: list[Seat]
    options: Options
    cast: dict[str, Character] = field(default_factory=dict)
    plans: dict[Seat, Plan] = field(default_factory=dict)
    battle: Battle | None = None
    spotlight: Seat = GM
    stepless: list[Seat] = field(default_factory=list)
    session: int = 0
    scene: int = 0
    title: str = ""
    narration: str = ""
    levels: dict[str, str] = field(default_factory=dict)
    dirty: bool = False
    clock: int = 8 * HOUR
    meanwhile: int = 8 * HOUR
    ticking: bool = False
    map: Map | None = None
    fog: Fog = field(default_factory=Fog)
    locks: dict[str, int] = field(default_factory=dict)
    latest: Roll | None = None
    tally: dict[str, int] = field(default_factory=dict)
    screen: Screen = field(default_factory=Screen)
    notebook: Notebook = field(default_factory=Notebook)
    world: World = field(default_factory=World)
    tasks: dict[str, Task] = field(default_factory=dict)
    qualities: dict[str, Quality] = field(default_factory=dict)

    def task(self, key: str) -> Task | None:
        return self.tasks[key] if self.tasks and key in self.tasks else book_tasks().get(key)

    def all_tasks(self) -> dict[str, Task]:
        return {**book_tasks(), **self.tasks}

    def all_qualities(self) -> dict[str, Quality]:
        return {**book_qualities(), **self.qualities}

    def played_by(self, seat: Seat) -> Character | None:
        """A player's own character, whose id is their seat; or the one that the GM has chosen."""
        return self.cast.get(self.screen.chosen if seat == GM else seat)

    def acting(self) -> Character | None:
        battle = self.battle
        return self.cast.get(battle.queue[0]) if battle is not None and battle.queue else None

    def go_of(self, character: Character) -> Go | None:
        """Its part of the turn, if it is the one acting."""
        battle = self.battle
        return battle.go if battle is not None and battle.queue and battle.queue[0] == character.id else None

    def count(self, what: str) -> None:
        self.tally[what] = self.tally.get(what, 0) + 1
