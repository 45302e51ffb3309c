"""A match as it is stored: states, and the answers, dice and edits since the suspended action began."""

from typing import Any, Literal, TypeAlias

from msgspec import Raw, Struct

from tablewright.engine.cup import Cup
from tablewright.engine.log import Entry, Record, Seat
from tablewright.engine.offers import Role


class Played(Record, tag="played"):
    seat: Seat
    offer: str
    answer: Any = None


class Thrown(Record, tag="thrown"):
    faces: tuple[int, ...]
    typed: bool = False
    to: tuple[Seat, ...] | None = None


class Seated(Record, tag="seated"):
    """A seat was added."""


class Redrawn(Record, tag="redrawn"):
    """Only imagined matches have these."""

    seat: Seat | None
    seed: int


Event: TypeAlias = Played | Thrown | Seated | Redrawn


class Suspended(Record):
    start: Raw
    journal: list[Event]
    waiting: list[Seat]
    # Set once the journal is known not to replay, with the rules of today.
    disputed: bool = False


class Saved(Record):
    game: str
    format: int
    state: Raw
    cup: Cup
    actions: int = 0
    moves: dict[Seat, int] = {}  # noqa: RUF012
    suspended: Suspended | None = None


class Step(Struct):
    """What one accepted command did. `alone` means it ran by itself, outside any action.

    `unseals` means that it brought in the last of several sealed answers.
    """

    label: str
    role: Role
    alone: bool
    events: list[Event]
    entries: list[Entry]
    unseals: bool = False

    @property
    def exposes(self) -> Literal["", "dice", "secret"]:
        """What somebody has learnt that undo cannot take back. Any private word from a move counts as a secret."""
        if any(isinstance(event, Thrown) for event in self.events):
            return "dice"
        moved = self.role is Role.MOVE or self.role is Role.PASS
        told = any(entry.reveals or (moved and entry.to is not None) for entry in self.entries)
        return "secret" if told or self.unseals else ""
