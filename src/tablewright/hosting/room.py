"""What a table stores beside its match: who sits where, what each seat has seen, and what awaits consent."""

import hashlib
import secrets
from typing import Any

from msgspec import field

from tablewright.engine.journal import Event, Saved
from tablewright.engine.log import Entry, Record, Seat
from tablewright.engine.offers import Role

FORMAT = 1
SPECTATOR = ""


def new_token() -> str:
    return secrets.token_urlsafe(18)


def hashed(token: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


class Member(Record):
    """A person, with the hashes of their bearer token and of their browsers' cookies.

    A `screen` is a television for the whole room: it sees what a spectator does, and can do nothing.
    """

    id: str
    name: str
    host: bool = False
    token: str = ""
    devices: list[str] = field(default_factory=list)
    screen: bool = False


class Chair(Record):
    """A bot may mind a seat that somebody still holds. It does so, or sits it out, before chapter `away_until`."""

    holder: str = ""
    bot: bool = False
    standing_pass: bool = False
    real_dice: bool = False
    level: str = "normal"
    away_until: int = 0
    sits_out: bool = False


class Invitation(Record):
    """To a seat; to be `member` on another device; or, with neither, to watch, perhaps as a `screen`."""

    seat: Seat = ""
    member: str = ""
    salt: int = 0
    screen: bool = False


class Sight(Record):
    """One seat's version, and the versions at which its offers and fields last changed.

    `offers` maps an id to the version since when it has stood, and a mark of what it was then.
    """

    version: int = 0
    digest: str = ""
    offers: dict[str, tuple[int, str]] = field(default_factory=dict)
    changed: dict[str, int] = field(default_factory=dict)


class Done(Record, gc=False):
    """A recent step that undo can reach. One that ran alone keeps its `event`, to be played again afterwards.

    `unseen` lists the seats, and the spectator, for whom nothing changed.
    """

    n: int
    seat: Seat
    label: str
    role: Role
    exposes: str = ""
    automatic: bool = False
    event: Event | None = None
    unseen: list[Seat] = field(default_factory=list)


class Proposal(Record):
    """To undo step `undo`, or else to play a correction. `waiting` lists members."""

    id: int
    seat: Seat
    text: str
    waiting: list[str]
    undo: int = 0
    offer: str = ""
    answer: Any = None
    seconded: bool = False


class Room(Record):
    """`invitations` is keyed by hash. `tally` counts the public faces that the server rolled, by number of sides."""

    members: dict[str, Member] = field(default_factory=dict)
    chairs: dict[Seat, Chair] = field(default_factory=dict)
    invitations: dict[str, Invitation] = field(default_factory=dict)
    sights: dict[Seat, Sight] = field(default_factory=dict)
    recent: list[Done] = field(default_factory=list)
    proposals: list[Proposal] = field(default_factory=list)
    tally: dict[int, list[int]] = field(default_factory=dict)
    real_dice: bool = False
    moved_at: int = 0
    serial: int = 0

    def seats_of(self, member: str) -> list[Seat]:
        return [seat for seat, chair in self.chairs.items() if chair.holder == member]

    def next_id(self) -> int:
        self.serial += 1
        return self.serial


class Snapshot(Record):
    format: int
    match: Saved
    room: Room


class Happening(Record, gc=False):
    """What a step did. `back_to` is the step whose match an undo restored; `versions` is each seat's afterwards."""

    versions: dict[Seat, int]
    speaker: str = ""
    events: list[Event] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    back_to: int | None = None

    def version(self, seat: Seat) -> int:
        """A seat that came later starts from the spectators' count."""
        return self.versions.get(seat, self.versions[SPECTATOR])


class Row(Record, gc=False):
    """One step of a table. Only those that moved the match have a `chapter`, and only they can be `undone`."""

    n: int
    at: int
    happening: Happening
    chapter: int | None = None
    undone: bool = False
