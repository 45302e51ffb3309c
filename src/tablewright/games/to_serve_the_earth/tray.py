"""Dice on the table: a pool before it is thrown, what it shows, and the sides of a conflict."""

from enum import StrEnum

from msgspec import field

from tablewright.engine.log import Record, Ref, Seat, Term


class Reading(StrEnum):
    """How victories and Problems make a result."""

    LEVEL = "level"
    NO_FAIL = "no_fail"
    NET = "net"
    RAW = "raw"


class Pool(Record):
    """Everything about a roll but its faces. `target` is the least Action face that scores."""

    reading: Reading
    action: list[Term] = field(default_factory=list)
    trouble: list[Term] = field(default_factory=list)
    victories: list[Term] = field(default_factory=list)
    problems: list[Term] = field(default_factory=list)
    floor: int = 0
    need: int = 1
    target: int = 5


class Bid(Record):
    count: int
    favour: str = ""


class Cast(Record):
    """Dice on the table. `rolled` counts all its Problems; those neither `sold` nor `destroyed` are kept."""

    seat: Seat
    label: str
    pool: Pool
    action: tuple[int, ...]
    trouble: tuple[int, ...]
    victories: int
    rolled: int
    bids: dict[Seat, Bid] = field(default_factory=dict)
    sold: dict[Seat, int] = field(default_factory=dict)
    destroyed: int = 0
    settled: bool = False

    @property
    def kept(self) -> int:
        return self.rolled - sum(self.sold.values()) - self.destroyed

    @property
    def net(self) -> int:
        return self.victories - self.kept


class Side(Record):
    """One party to an opposed conflict. It breaks on reaching `limit`. `carried` is the enemy's last victories.

    An `unattended` side is fought by its player's standing answer.
    """

    seat: Seat
    ref: Ref
    limit: int
    consequence: int = 0
    carried: int = 0
    unattended: bool = False
