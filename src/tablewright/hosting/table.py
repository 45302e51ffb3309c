"""A table: a match and the people around it. It does no I/O; whoever holds it stores the rows that it makes."""

import time
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.json import encode

from tablewright.engine.journal import Step
from tablewright.engine.log import Entry, Kind, Seat
from tablewright.engine.match import Match
from tablewright.engine.offers import Role
from tablewright.engine.questions import Json
from tablewright.engine.refusals import Unreadable
from tablewright.hosting import sights
from tablewright.hosting.room import FORMAT, SPECTATOR, Chair, Done, Happening, Member, Room, Row, Sight, Snapshot
from tablewright.registry import find_game

UNDO_DEPTH = 40
_MOST_RECENT = 400
# The latest steps stay in memory for the log: enough for so many public lines, but no more than `TAIL`.
TAIL, TAIL_LINES = 150, 100
_TALLIED_SIDES = 20
_UNSEEN = attrgetter("unseen")

Marks = Callable[["Table", Seat], dict[str, str]]


def read_snapshot(data: bytes) -> Snapshot:
    try:
        if (found := msgspec.json.decode(data, type=_Versioned).format) != FORMAT:
            raise Unreadable(f"This table has format {found}; this version of Tablewright reads {FORMAT}.")
        return msgspec.json.decode(data, type=Snapshot)
    except msgspec.DecodeError as error:
        raise Unreadable(f"This table cannot be read: {error}") from error


class _Versioned(msgspec.Struct):
    format: int


def _public_lines(row: Row) -> int:
    return sum([entry.to is None for entry in row.happening.entries])


def load_match(snapshot: Snapshot) -> Match[Any]:
    return Match.load(find_game(snapshot.match.game), snapshot.match)


class Table:
    """`past(n)` gives the snapshot stored with step n. `marks` describes a seat's offers, for its version."""

    def __init__(self, table_id: str, match: Match[Any], past: Callable[[int], bytes], marks: Marks) -> None:
        self.id, self.match, self.game, self.past, self._marks = table_id, match, match.game, past, marks
        self.room = Room()
        self.n = -1
        self.snapshot = b""
        self.tail: deque[Row] = deque()
        self._lines = 0
        self.speaker = ""
        # Whatever has been worked out from the table as it stands. The next step clears it.
        self.memo: dict[Hashable, Any] = {}
        self._made: list[tuple[Row, bytes]] = []
        # The last state that was found to decode. Many steps leave it as it is.
        self._sound = msgspec.Raw()

    def reopen(self, n: int, data: bytes, tail: Iterable[Row] | None = None) -> None:
        snapshot = read_snapshot(data)
        self.match, self.room, self.n, self.snapshot = load_match(snapshot), snapshot.room, n, data
        self.memo.clear()
        self._hand_out_dice()
        if tail is not None:
            rows = list(tail)
            self.tail, self._lines = deque(), 0
            for row in rows:
                self._keep(row)

    @contextmanager
    def transaction(self, speaker: str) -> Iterator[list[tuple[Row, bytes]]]:
        """Collects the rows, with their snapshots, that `record` makes. After an error the table is as it was."""
        n, data = self.n, self.snapshot
        self.speaker, self._made = speaker, []
        try:
            yield self._made
        except BaseException:
            if data:
                self.reopen(n, data)
            raise

    def accept(self, rows: Iterable[Row]) -> None:
        """These rows are stored, so the log may show them."""
        for row in rows:
            if (back_to := row.happening.back_to) is not None:
                for earlier in self.tail:
                    earlier.undone |= earlier.n > back_to and earlier.chapter is not None
            if row.happening.entries:
                self._keep(row)

    def _keep(self, row: Row) -> None:
        tail = self.tail
        tail.append(row)
        self._lines += _public_lines(row)
        while len(tail) > TAIL or self._lines - _public_lines(tail[0]) >= TAIL_LINES:
            self._lines -= _public_lines(tail.popleft())

    # Who is who

    def name(self, seat: Seat) -> str:
        return self.game.seat_name(self.match.state, seat)

    def holder(self, seat: Seat) -> Member | None:
        return self.room.members.get(self.room.chairs[seat].holder)

    @property
    def waiting(self) -> list[Seat]:
        """Who is waited for, as of the last step that was recorded."""
        if "waiting" not in self.memo:
            self.memo["waiting"] = list(self.match.waiting)
        seats: list[Seat] = self.memo["waiting"]
        return seats

    def version(self, seat: Seat) -> int:
        return self.room.sights[seat].version

    def minded(self, seat: Seat) -> bool:
        chair = self.room.chairs[seat]
        return chair.bot or (chair.away_until > 0 and chair.away_until > self.game.chapter(self.match.state))

    def view(self, seat: Seat) -> tuple[object, str]:
        """What `seat` may know, and a mark that it shares with those who know exactly the same."""
        found: tuple[object, str] | None = self.memo.get(("view", seat))
        return found or (self.game.seen_by(self.match.state, seat or None), f"only {seat}")

    # Steps

    def within_reach(self, seat: Seat) -> list[Done]:
        return [done for done in self.room.recent if seat not in done.unseen][-UNDO_DEPTH:]

    def play(self, seat: Seat, offer: str, answer: Json, *, automatic: bool = False, written: str = "") -> None:
        step = self.match.play(seat, offer, answer)
        moved = step.role in (Role.MOVE, Role.PASS)
        self.record_step(seat, step, automatic, spent=(seat, offer) if moved else None, written=written)

    def record_step(
        self, seat: Seat, step: Step, automatic: bool, spent: tuple[Seat, str] | None = None, written: str = ""
    ) -> None:
        room = self.room
        done = Done(self.n + 1, seat, step.label, step.role, step.exposes, automatic)
        done.event = step.events[0] if step.alone else None
        room.recent.append(done)
        # Depth is counted in the steps that each seat saw, or losing an undo would betray the others.
        if any(map(_UNSEEN, room.recent)):
            reaches = (self.within_reach(seat) for seat in room.chairs)
            oldest = min(seen[0].n if seen else done.n for seen in reaches)
            room.recent = [kept for kept in room.recent[-_MOST_RECENT:] if kept.n >= oldest]
        else:
            del room.recent[:-UNDO_DEPTH]
        entries = step.entries
        if step.role in (Role.MOVE, Role.PASS):
            room.moved_at = int(time.time())
            # Consent was asked for undoing what had happened until then, and no more.
            if not step.alone and any(proposal.undo for proposal in room.proposals):
                room.proposals = [proposal for proposal in room.proposals if not proposal.undo]
                entries = [Entry(Kind.TABLE, ("Play went on, so the request to undo has lapsed.",)), *entries]
        self.record(entries, step=step, spent=spent, written=written)

    def say(self, text: str, by: Seat = "") -> None:
        self.record([Entry(Kind.TABLE, (text,), by or None)])

    def record(
        self,
        entries: Sequence[Entry] = (),
        *,
        step: Step | None = None,
        back_to: int | None = None,
        spent: tuple[Seat, str] | None = None,
        written: str = "",
    ) -> None:
        """Close a step: move the versions of those who can see it, and take the snapshot."""
        room, saved = self.room, self.match.save()
        self.memo.clear()
        if step is not None and saved.state != self._sound:
            try:
                self.game.decode(saved.state)
            except Unreadable as error:
                raise TypeError(f"“{step.label}” left a state that could not be opened again") from error
            self._sound = saved.state
        self.n += 1
        for seat in self.match.seats:
            if seat not in room.chairs:
                room.chairs[seat] = Chair()
        self._hand_out_dice()
        self._count_faces(entries)
        pictures = self._pictures(saved.state)
        if step is not None:
            done, same = room.recent[-1], (s for s, sight in room.sights.items() if sight.digest == pictures.get(s))
            done.unseen = [seat for seat in same if seat != done.seat and not any(e.reaches(seat) for e in entries)]
        self._look(pictures, entries, spent, written)
        versions = {seat: sight.version for seat, sight in room.sights.items()}
        happening = Happening(versions, self.speaker, step.events if step else [], list(entries), back_to)
        chapter = self.game.chapter(self.match.state) if step is not None or not self.n else None
        self.snapshot = encode(Snapshot(FORMAT, saved, room))
        self._made.append((Row(self.n, int(time.time()), happening, chapter), self.snapshot))

    def _hand_out_dice(self) -> None:
        chairs = self.room.chairs.items() if self.room.real_dice else ()
        self.match.real_dice = {seat for seat, chair in chairs if chair.real_dice and not self.minded(seat)}

    def _count_faces(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if entry.dice is not None and entry.to is None and not entry.dice.typed:
                for sides, face in zip(entry.dice.sides, entry.dice.faces, strict=True):
                    if sides <= _TALLIED_SIDES:
                        self.room.tally.setdefault(sides, [0] * sides)[face - 1] += 1

    def _pictures(self, state: msgspec.Raw) -> dict[Seat, str]:
        """A digest of what each seat, and a spectator, can see."""
        room, match = self.room, self.match
        names = [member.name for member in room.members.values()]
        proposals = [(proposal.id, proposal.waiting) for proposal in room.proposals]
        public = encode((self.waiting, names, room.chairs, proposals, room.real_dice))
        distinct: list[tuple[object, str]] = []

        def picture(seat: Seat) -> tuple[object, str]:
            view = self.game.seen_by(match.state, seat or None)
            # Views are mostly made of the state's own parts, so comparing them is quick.
            if (found := next((known for known in distinct if known[0] == view), None)) is None:
                seen = bytes(state) if view == match.state else encode(view)
                distinct.append(found := (view, sights.digest(seen + public)))
            return found

        pictures = {}
        for seat in (SPECTATOR, *match.seats):
            found = distinct[0] if seat and self.game.sees_as_spectator(match.state, seat) else picture(seat)
            self.memo["view", seat], pictures[seat] = found, found[1]
        return pictures

    def _look(
        self, pictures: dict[Seat, str], entries: Sequence[Entry], spent: tuple[Seat, str] | None, written: str
    ) -> None:
        room, match = self.room, self.match
        arrival = room.sights[SPECTATOR].version if room.sights else 0
        for seat, picture in pictures.items():
            sight = room.sights.setdefault(seat, Sight(arrival))
            news = any(entry.reaches(seat) for entry in entries)
            taken = spent[1] if spent is not None and spent[0] == seat else ""
            sights.look(sight, picture, self._marks(self, seat), news, taken, written)
        # An undo takes away a seat that was added later, until the step that adds it again.
        for seat in room.chairs.keys() - match.seats:
            room.sights[seat].version += any(entry.reaches(seat) for entry in entries)
