"""People and creatures. Strengths, restrictions and tasks are named by their slugs, as in `no-pain`."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field

from tablewright.engine.log import Fixed
from tablewright.games.knights_and_rifles.catalogue.keywords import Keywords, read_keywords
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.rows import Amount, Count, Figure, Load, Name, Row, Word


class Pick(Fixed, frozen=True):
    """A strength or restriction."""

    id: Word
    focus: Word = ""
    levels: Amount = 1


class Ancestry(Row, frozen=True, kw_only=True):
    size: int = 0
    armor: int = 0
    free_strengths: tuple[Pick, ...] = ()
    one_free_of: tuple[Pick, ...] = ()
    fixed_restrictions: tuple[Pick, ...] = ()
    restrictions: tuple[Pick, ...]  # distinguishing
    strengths: tuple[Pick, ...]


class NpcLevel(Row, frozen=True, kw_only=True):
    active: int
    passive: int
    stamina: int
    serious: int
    critical: int
    most_foes: int


class NpcDetail(Row, frozen=True, kw_only=True):
    """One face of a d6. The traits that it gives replace the NPC's own."""

    face: int
    impression: int | None = None
    presence: int | None = None
    spirit: int | None = None
    resolve: int | None = None
    strength: str = ""
    restriction: str = ""
    temporary_restriction: str = ""


class Attack(Fixed, frozen=True):
    """Finished figures: Valor and strengths are already in them. It loads and handles `like` a catalogue weapon."""

    name: Name
    precision: Figure
    impact: Figure
    damage: Figure
    range: Count = 3
    ranged: bool = False
    like: Word = ""
    keywords: Annotated[tuple[Word, ...], Meta(max_length=20)] = ()

    def __post_init__(self) -> None:
        read_keywords(self.keywords)

    @property
    def has(self) -> Keywords:
        return read_keywords(self.keywords)


class Npc(Row, frozen=True, kw_only=True):
    """`active` is Valor, Wits and Spirit; `passive` is Defense, Caution and Resolve. `tasks` are whole totals."""

    period: Period = Period.EARLY_FORAGING
    active: Amount
    passive: Figure
    stamina: Annotated[int, Meta(ge=1, le=9999)]
    serious: Amount
    critical: Amount
    parry: Figure
    armor: Amount
    attacks: Annotated[tuple[Attack, ...], Meta(max_length=12)] = ()
    tasks: dict[Word, Figure] = field(default_factory=dict)

    @property
    def move(self) -> int:
        return 4 + self.active

    @property
    def wealth(self) -> int:
        return 1 + self.active


class Knack(StrEnum):
    STEALTHY = "stealthy"  # +2 to ambush, hide and sneak
    KEEN_NOSE = "keen nose"  # +3 to find by scent
    CARRIES_DISEASE = "carries disease"
    POISONOUS = "poisonous"


class Animal(Row, frozen=True, kw_only=True):
    """With a `damage` it attacks as a pointed, smashing weapon; without, by slam."""

    valor: Amount
    wits: Amount
    defense: Figure
    caution: Figure
    armor: Amount
    move: Amount
    sluggishness: Amount | None = None
    stamina: Annotated[int, Meta(ge=1, le=9999)]
    serious: Amount
    critical: Amount
    size: Figure = 0
    max_lifting: Amount = 0
    max_load: Amount = 0
    impact: Figure
    damage: Amount | None = None
    head_armor: Amount | None = None  # the head also takes torso hits from the front
    load: Load = 0
    expense: Amount = 0
    knacks: tuple[Knack, ...] = ()

    @property
    def parry(self) -> int:
        return self.defense

    @property
    def resolve(self) -> int:
        return 7 + self.valor


class Ailment(Row, frozen=True, kw_only=True):
    """A disease or a poison. `serious` comes with a serious wound; the two `while_` figures come and go with it."""

    caution: int
    damage: int
    lethality: int
    defense: int
    interval_minutes: int
    contagiousness: int | None = None
    expense: int | None = None
    serious: str = ""
    while_restriction: str = ""
    while_strength: str = ""


class Venom(Fixed, frozen=True):
    caution: int
    damage: int
    lethality: int
    defense: int
    interval_minutes: int
    carried_by: str


class MonsterTemplate(Row, frozen=True, kw_only=True):
    strengths: tuple[Pick, ...]
    suggested_strengths: tuple[Pick, ...] = ()
    attacks: int = 1
    poison: Venom | None = None
    weapon: str = ""
    weapon_turns: int = 0
    regrows_in_days: int = 0


class Rank(Row, frozen=True, kw_only=True):
    """Titles by organisation. Level 0 is no rank."""

    level: int
    titles: dict[str, str]
