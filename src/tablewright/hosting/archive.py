"""A portable record of a game, in JSON: where it began, every answer and die, and where it stands."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import msgspec

from tablewright.engine.journal import Event, Saved
from tablewright.engine.log import Entry, Record
from tablewright.engine.match import Match
from tablewright.engine.refusals import Illegal, Unreadable
from tablewright.hosting.room import Happening
from tablewright.registry import find_game

FORMAT = 1
MOST_BYTES = 1_000_000_000

Hash = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{32}\Z")]


class Moment(Record):
    """One step. An undo has `back_to`: how many steps had been played in the position that it restored."""

    events: list[Event] = msgspec.field(default_factory=list)
    entries: list[Entry] = msgspec.field(default_factory=list)
    back_to: int | None = None
    undone: bool = False


class StoredStep(Record, array_like=True):
    """A row of `steps`, as the database holds it."""

    at: Annotated[int, msgspec.Meta(ge=0, lt=2**40)]
    chapter: Annotated[int, msgspec.Meta(ge=-(2**31), lt=2**31)] | None
    undone: bool
    command_key: Hash | None
    command: Annotated[str, msgspec.Meta(pattern=r"\A[^\x00]*\Z")] | None
    happening: Happening
    snapshot: bytes


class Hosted(Record):
    """What a table needs to go on elsewhere, with its people, its pictures and its undo. Tokens are hashed."""

    id: Annotated[str, msgspec.Meta(pattern=r"\A[a-z0-9]{1,32}\Z")]
    steps: Annotated[list[StoredStep], msgspec.Meta(min_length=1)]
    devices: list[Hash]
    pictures: dict[Hash, bytes]


class Archive(Record):
    """A simulated game has no `table`."""

    tablewright: int
    game: str
    start: Saved
    opening: list[Entry]
    steps: list[Moment]
    end: Saved
    table: Hosted | None = None

    def write(self, path: Path) -> None:
        path.write_bytes(msgspec.json.encode(self))

    def entries(self) -> Iterable[Entry]:
        yield from self.opening
        for moment in self.steps:
            yield from () if moment.undone else moment.entries


class _Versioned(msgspec.Struct):
    tablewright: int


def read(path: Path) -> Archive:
    size = path.stat().st_size
    with path.open("rb") as file:
        # A pipe has no size to look at, and asking for the limit at once would set that much memory aside.
        data = bytearray()
        while max(size, len(data)) <= MOST_BYTES and (piece := file.read(1 << 20)):
            data += piece
    if max(size, len(data)) > MOST_BYTES:
        raise Unreadable(f"{path} is larger than the limit of {MOST_BYTES // 1_000_000} MB.")
    try:
        # An editor may have saved it with a byte order mark, or as UTF-16.
        text = data.decode("utf-16" if bytes(data[:2]) in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        if (found := msgspec.json.decode(text, type=_Versioned).tablewright) != FORMAT:
            raise Unreadable(f"{path} has archive format {found}; this version of Tablewright reads {FORMAT}.")
        archive = msgspec.json.decode(text, type=Archive)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(f"{path} is not a whole Tablewright archive: {error}") from error
    game = find_game(archive.game)
    game.decode(archive.end.state, archive.end.format)
    return archive


def _unfinished(saved: Saved) -> list[Event]:
    return saved.suspended.journal if saved.suspended else []


def verify(archive: Archive) -> None:
    """Run today's rules on the recorded answers and dice, and raise if they end anywhere else."""
    game = find_game(archive.game)
    match: Match[Any] = Match.load(game, archive.start)
    wanted = {moment.back_to for moment in archive.steps}
    kept = {0: match.save()}
    undone = set()
    for number, moment in enumerate(archive.steps, 1):
        try:
            if moment.back_to is not None:
                if moment.back_to not in kept:
                    raise Illegal("it undoes a step that has not been played.")
                undone |= {n for n in range(moment.back_to, number) if archive.steps[n].events}
                match = Match.load(game, kept[moment.back_to])
            told = match.follow(moment.events)
        except Exception as error:
            # The rules trust their seats and their state, so an altered archive can break them in any way.
            raise Unreadable(f"Step {number} does not replay: {error}") from error
        if moment.events and [e.dice for e in told if e.dice] != [e.dice for e in moment.entries if e.dice]:
            raise Unreadable(f"Step {number} does not replay: its log shows other dice than were thrown.")
        if number in wanted:
            kept[number] = match.save()
    if undone != {n for n, moment in enumerate(archive.steps) if moment.undone}:
        raise Unreadable("Every step replays, but those marked as undone are not the ones that were taken back.")
    end = game.decode(archive.end.state, archive.end.format)
    if match.state != end or _unfinished(match.save()) != _unfinished(archive.end):
        raise Unreadable("Every step replays, but the game ends in a different state from the recorded one.")
