"""What one open page has been sent, so that an update holds only what it lacks."""

from array import array
from collections.abc import Sequence
from itertools import count

import msgspec
from markupsafe import Markup

from tablewright.hosting import commands, story
from tablewright.hosting.seating import Caller
from tablewright.hosting.table import Table
from tablewright.web import frame
from tablewright.web.regions import SINCE, Apart, Mark

# Forms and headings come round again, so a page keeps this many of the latest parts.
SLOTS = 150
# The server knows the lines of so many of the latest long ones.
_LINED = 20
# A part of fewer characters than this is sent in one piece.
_LONG = 1500
_KEPT = msgspec.Raw(b"null")
_encode = msgspec.json.Encoder().encode

# A region now holds the pieces that the page keeps in a slot, joined by `since`, or else by line breaks. Any pieces
# that come with it go into that slot first. Among them, a pair of numbers is a range of those that the region held.
Change = tuple[str, int, int | None, msgspec.Raw]


class Update(msgspec.Struct, omit_defaults=True):
    seat: str
    version: int
    up: bool
    title: str
    regions: list[Change]
    log: str
    whole_log: bool
    trouble: str = ""


def _pieces(html: Markup, form: bool, held: Sequence[int]) -> tuple[msgspec.Raw, Sequence[int]]:
    """Its pieces in JSON, and the hashes of those that are lines. `held` has the hashes of the region's last."""
    if form or len(html) < _LONG:
        return msgspec.Raw(_encode(str.split(html, SINCE) if form else [str(html)])), ()
    lines, places = str.split(html, "\n"), dict(zip(held, count()))
    hashes, run = array("q", map(hash, lines)), [0, -1]
    pieces: list[str | list[int]] = []
    for line, mark in zip(lines, hashes, strict=True):
        if 0 <= run[1] < len(held) and held[run[1]] == mark:
            run[1] += 1
        elif (place := places.get(mark)) is not None:
            pieces.append(run := [place, place + 1])
        else:
            pieces.append(line)
            run = [0, -1]
    return msgspec.Raw(_encode(pieces)), hashes


class Screen:
    def __init__(self, seat: str, follows: bool = True) -> None:
        self.seat, self.follows = seat, follows
        self._shown: tuple[str, int] | None = None
        self._marks: dict[str, Mark] = {}
        # By the hash of a part's HTML, the least lately used first: its slot, and the hashes of its lines.
        self._slots: dict[int, int] = {}
        self._lines: dict[int, Sequence[int]] = {}
        self._waiting: list[str] = []

    def update(self, table: Table, caller: Caller) -> Update | None:
        if self.seat != caller.seat and self.seat in table.room.seats_of(caller.member.id):
            caller = caller._replace(seat=self.seat)
        waiting = table.waiting
        if self.follows and self._waiting != waiting:
            caller = frame.follow_the_move(table, caller)
        seat = caller.seat
        self.seat, self.follows, self._waiting = seat, True, waiting
        scene, parts = frame.scene_of(table, caller, commands.offers_in_view), Apart()
        frame.regions(table, caller, scene, parts)
        # A region that has left the page is forgotten, and so is sent again when it returns.
        before, self._marks, version = self._marks, parts.marks, table.version(seat)
        # Outer regions must be in the page first.
        changes = [
            self._change(table, region_id, parts.html[region_id], mark, before.get(region_id))
            for region_id, mark in reversed(parts.marks.items())
            if before.get(region_id) != mark
        ]
        if not changes and self._shown == (seat, version):
            return None
        afresh = self._shown is None or self._shown[0] != seat
        rows = [] if self._shown is None or afresh else frame.rows_after(table, seat, self._shown[1])
        afresh = afresh or any(row.happening.back_to is not None for row in rows)
        lines = frame.recent_lines(table, caller) if afresh else story.lines(rows, seat)
        self._shown, log = (seat, version), str(frame.log_html(table, scene, lines)) if lines else ""
        return Update(seat, version, frame.is_up(table, caller), frame.title_of(table, scene), changes, log, afresh)

    def _change(self, table: Table, region_id: str, html: Markup, now: Mark, before: Mark | None) -> Change:
        slots, lines, pieces, (mark, since) = self._slots, self._lines, _KEPT, now
        if (slot := slots.pop(mark, None)) is not None:
            hashes = lines.pop(mark, ())
        else:
            last = before[0] if before is not None and before[0] in lines else None
            # Most parts go to every page at the table, so each is encoded once.
            if (made := table.memo.get(key := ("pieces", mark, last))) is None:
                made = table.memo[key] = _pieces(html, since is not None, () if last is None else lines[last])
            (pieces, hashes), slot = made, len(slots) if len(slots) < SLOTS else slots.pop(next(iter(slots)))
        slots[mark] = slot
        if hashes:
            lines[mark] = hashes
            if len(lines) > _LINED:
                del lines[next(iter(lines))]
        return region_id, slot, since, pieces
