"""What one open page has been sent, so that an update holds only what it lacks."""

import msgspec
from markupsafe import Markup

from tablewright.hosting import commands, story
from tablewright.hosting.seating import Caller
from tablewright.hosting.table import Table
from tablewright.web import frame
from tablewright.web.regions import SINCE, Apart

# Forms and headings come round again, so a page keeps this many of the latest pieces of HTML.
SLOTS = 60
_KEPT = msgspec.Raw(b"null")

# A region now holds what the page keeps in a slot, joined by `since`. Any pieces, in JSON, go into that slot first.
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


def _pieces(table: Table, html: Markup, split: bool) -> msgspec.Raw:
    """Most parts go to every page at the table, so each is encoded once."""
    found: msgspec.Raw | None = table.memo.get(key := ("pieces", hash(html)))
    if found is None:
        found = table.memo[key] = msgspec.Raw(msgspec.json.encode(str.split(html, SINCE) if split else [str(html)]))
    return found


class Screen:
    def __init__(self, seat: str, follows: bool = True) -> None:
        self.seat, self.follows = seat, follows
        self._shown: tuple[str, int] | None = None
        self._marks: dict[str, tuple[int, int | None]] = {}
        # By the hash of their HTML, the least lately used first.
        self._slots: dict[int, int] = {}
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
            self._change(table, region_id, parts.html[region_id], mark[1])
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

    def _change(self, table: Table, region_id: str, html: Markup, since: int | None) -> Change:
        slots, pieces = self._slots, _KEPT
        if (slot := slots.pop(hash(html), None)) is None:
            slot = len(slots) if len(slots) < SLOTS else slots.pop(next(iter(slots)))
            pieces = _pieces(table, html, since is not None)
        slots[hash(html)] = slot
        return region_id, slot, since, pieces
