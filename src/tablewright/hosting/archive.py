"""A portable record of a game, in JSON: where it began, every answer and die, and where it stands."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from tablewright.engine.journal import Event, Saved
from tablewright.engine.log import Entry, Record
from tablewright.engine.match import Match
from tablewright.engine.refusals import Illegal, Unreadable
from tablewright.hosting.storage import Storage
from tablewright.hosting.table import read_snapshot
from tablewright.registry import find_game

FORMAT = 1
MOST_BYTES = 200_000_000


class Moment(Record):
    """One step. An undo has `back_to`: how many steps had been played in the position that it restored."""

    events: list[Event] = msgspec.field(default_factory=list)
    entries: list[Entry] = msgspec.field(default_factory=list)
    back_to: int | None = None
    undone: bool = False


class Archive(Record):
    tablewright: int
    game: str
    start: Saved
    opening: list[Entry]
    steps: list[Moment]
    end: Saved

    def write(self, path: Path) -> None:
        path.write_bytes(msgspec.json.encode(self))

    def entries(self) -> Iterable[Entry]:
        yield from self.opening
        for moment in self.steps:
            yield from () if moment.undone else moment.entries


class _Versioned(msgspec.Struct):
    tablewright: int


def of_table(storage: Storage, table_id: str) -> Archive:
    """It holds every secret of the game, and no token."""
    last = storage.last_step(table_id)
    first, *rows = storage.rows(table_id, 0, last + 1)
    start, end = (read_snapshot(storage.snapshot(table_id, n)).match for n in (0, last))
    steps = [Moment(r.happening.events, r.happening.entries, r.happening.back_to, r.undone) for r in rows]
    return Archive(FORMAT, start.game, start, first.happening.entries, steps, end)


def read(path: Path) -> Archive:
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Unreadable(f"{path} is larger than the limit of {MOST_BYTES // 1_000_000} MB.")
    try:
        # An editor may have saved it with a byte order mark, or as UTF-16.
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        if (found := msgspec.json.decode(text, type=_Versioned).tablewright) != FORMAT:
            raise Unreadable(f"{path} has archive format {found}; this version of Tablewright reads {FORMAT}.")
        archive = msgspec.json.decode(text, type=Archive)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(f"{path} is not a whole Tablewright archive: {error}") from error
    game = find_game(archive.game)
    game.decode(archive.end.state, archive.end.format)
    return archive


def verify(archive: Archive) -> None:
    """Run today's rules on the recorded answers and dice, and raise if they end anywhere else."""
    game = find_game(archive.game)
    match: Match[Any] = Match.load(game, archive.start)
    wanted = {moment.back_to for moment in archive.steps}
    kept = {0: match.save()}
    for number, moment in enumerate(archive.steps, 1):
        try:
            if moment.back_to is not None:
                match = Match.load(game, kept[moment.back_to])
            told = match.follow(moment.events)
        except (Illegal, KeyError) as error:
            raise Unreadable(f"Step {number} does not replay: {error}") from error
        if moment.events and [e.dice for e in told if e.dice] != [e.dice for e in moment.entries if e.dice]:
            raise Unreadable(f"Step {number} does not replay: its log shows other dice than were thrown.")
        if number in wanted:
            kept[number] = match.save()
    if match.state != game.decode(archive.end.state, archive.end.format):
        raise Unreadable("Every step replays, but the game ends in a different state from the recorded one.")
