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
    steps: list[Moment] = []
    played = {0: 0}
    for row in rows:
        # Rows that only note a token or a browser are no steps of the game.
        if (did := row.happening).events or did.entries:
            steps.append(Moment(did.events, did.entries, did.back_to and played[did.back_to], row.undone))
        played[row.n] = len(steps)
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
