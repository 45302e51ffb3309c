"""The game's data files: moves, set-up statements and ready-made content."""

from functools import cache

from msgspec import field

from tablewright.content import read_data
from tablewright.engine.log import Record
from tablewright.games.ten_million_ad.state import Campaign, Character, Lore, People, Species, Unit
from tablewright.games.ten_million_ad.vocabulary import Deed, Stat


class MoveText(Record):
    """`counts` are how many of `picks` go with a weak and with a strong hit. The MC picks if `mc_picks`."""

    tab: str
    title: str
    weak: str
    strong: str
    examples: list[str]
    stat: Stat | None = None
    picks: dict[str, str] = field(default_factory=dict)
    counts: tuple[int, int] = (0, 0)
    mc_picks: bool = False
    replies: list[str] = field(default_factory=list)


class Bond(Record):
    says: str
    trust: int
    question: str
    example: str


class Politics(Record):
    """`shifts` lists whose Trust with whom moves: `us`, `them` or `all`."""

    says: str
    of: str
    change: int
    shifts: list[tuple[str, str]]
    question: str
    example: str


class Statements(Record):
    bonds: dict[str, Bond]
    politics: dict[str, Politics]


class ReadyMade(Record):
    opening: str
    species: dict[str, Species]
    peoples: dict[str, People]
    relations: dict[str, str]
    lore: list[Lore]
    squad: list[Character]
    names: list[str]
    campaigns: list[Campaign]
    threats: list[Unit]
    lines: dict[str, list[str]]


@cache
def moves() -> dict[Deed, MoveText]:
    return read_data(__name__, "moves.toml", dict[Deed, MoveText])


@cache
def statements() -> Statements:
    return read_data(__name__, "statements.toml", Statements)


@cache
def ready_made() -> ReadyMade:
    """Shared by every table: copy whatever goes into a state."""
    return read_data(__name__, "ready_made.toml", ReadyMade)
