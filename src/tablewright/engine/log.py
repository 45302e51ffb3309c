"""What the rules tell the table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from enum import StrEnum
from operator import attrgetter
from typing import TypeAlias

from msgspec import Struct

Seat: TypeAlias = str
_value: Callable[["Term"], int] = attrgetter("value")


class Record(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """The base of everything that is stored. A field that this version does not know is an error.

    Defaults are left out when it is written, so changing a default needs a new format.
    What can be stored holds no cycle, so the garbage collector need not know of it.
    """


class Fixed(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A `Record` that never changes, and so can be shared and cached."""


class Ref(Record):
    """A mention of something that can be renamed. Readers show the name from its latest mention."""

    id: str
    name: str
    suffix: str = ""


class Term(Record):
    """One named part of a sum."""

    value: int
    name: str


def total(terms: Iterable[Term]) -> int:
    return sum(map(_value, terms))


def working(terms: Sequence[Term]) -> str:
    """`7 die + 1 aim − 2 cover`"""
    text = " ".join(f"{'−' if term.value < 0 else '+'} {abs(term.value)} {term.name}".rstrip() for term in terms)
    return text.removeprefix("+ ") or "0"


class Dice(Record):
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    typed: bool = False


class Kind(StrEnum):
    HEADING = "heading"  # opens a chapter: a turn, a scene
    EVENT = "event"  # belongs in a recap
    DETAIL = "detail"
    STORY = "story"  # a player's own words
    ROLL = "roll"
    EDIT = "edit"
    CORRECTION = "correction"
    CHAT = "chat"
    TABLE = "table"  # seats, undo, consent


class Entry(Record):
    """`to` lists the seats that may read it; None is everybody, spectators too."""

    kind: Kind
    parts: tuple[str | Ref, ...]
    by: Seat | None = None
    to: tuple[Seat, ...] | None = None
    rule: str = ""
    working: tuple[str, ...] = ()
    dice: Dice | None = None
    reveals: bool = False

    def reaches(self, seat: Seat | None) -> bool:
        return self.to is None or seat in self.to

    def text(self, names: dict[str, str] | None = None) -> str:
        names = names or {}
        words = "".join(p if isinstance(p, str) else names.get(p.id, p.name) + p.suffix for p in self.parts)
        if self.dice is None:
            return words
        return f"{words}: {', '.join(map(str, self.dice.faces))}{' (real dice)' if self.dice.typed else ''}"


def latest_names(entries: Iterable[Entry]) -> dict[str, str]:
    return {part.id: part.name for entry in entries for part in entry.parts if isinstance(part, Ref)}


pending: ContextVar[list[Entry]] = ContextVar("pending")


class Unread(list[Entry]):
    """The log of a match that nobody will look at. Its dice need not wait for anybody, and fall at once."""

    __slots__ = ("numbers", "throws")

    def __init__(self, numbers: Iterator[int]) -> None:
        self.numbers, self.throws = numbers, 0


def heard() -> bool:
    """Whether the log is kept. A line that is dear to work out can be left out when it is not."""
    return type(pending.get()) is not Unread


def tell(
    kind: Kind,
    *parts: str | Ref,
    by: Seat | None = None,
    to: tuple[Seat, ...] | None = None,
    rule: str = "",
    working: tuple[str, ...] = (),
    reveals: bool = False,
) -> None:
    """Add to the log of the step being played. `reveals` marks a secret shown, which ends free undo."""
    pending.get().append(Entry(kind, parts, by, to, rule, working, None, reveals))


def listed(items: Sequence[str | Ref]) -> list[str | Ref]:
    """The parts of `A, B and C`."""
    parts: list[str | Ref] = []
    for index, item in enumerate(items):
        if index:
            parts.append(" and " if index == len(items) - 1 else ", ")
        parts.append(item)
    return parts


def in_words(items: Sequence[str]) -> str:
    return "".join(map(str, listed(items)))


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"
