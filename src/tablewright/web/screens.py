"""What one open page has been sent, so that an update holds only what it lacks."""

from functools import lru_cache
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from tablewright.hosting.seating import Caller
from tablewright.hosting.table import Table
from tablewright.web import frame
from tablewright.web.kit import SINCE

# Forms and headings come round again, so a page keeps this many of the latest pieces of HTML.
SLOTS = 60


@lru_cache(4096)
def _placeholder(region_id: str) -> Markup:
    return Markup('<div id="{}" data-region></div>').format(region_id)


class Change(NamedTuple):
    """The region now holds what the page keeps in `slot`, joined by `since`. `pieces` go into that slot first."""

    region: str
    slot: int
    since: int | None
    pieces: list[str] | None


class Update(msgspec.Struct, omit_defaults=True):
    seat: str
    version: int
    up: bool
    title: str
    regions: list[Change]
    log: str
    whole_log: bool
    trouble: str = ""


class Screen:
    def __init__(self, seat: str, follows: bool = True) -> None:
        self.seat, self.follows = seat, follows
        self._shown: tuple[str, int] | None = None
        self._regions: dict[str, tuple[int, int | None]] = {}
        # By the hash of their HTML, the least lately used first.
        self._slots: dict[int, int] = {}
        self._waiting: list[str] = []

    def update(self, table: Table, caller: Caller) -> Update | None:
        if self.seat != caller.seat and self.seat in table.room.seats_of(caller.member.id):
            caller = caller._replace(seat=self.seat)
        waiting = table.waiting
        if self.follows and self._waiting != waiting:
            caller = frame.follow_the_move(table, caller)
        self.seat, self.follows, self._waiting = caller.seat, True, waiting
        scene, version, before = frame.scene_of(table, caller), table.version(caller.seat), self._regions
        changed: list[tuple[str, Markup, int | None]] = []
        # A region that has left the page is forgotten, and so is sent again when it returns.
        now: dict[str, tuple[int, int | None]] = {}

        def region(region_id: str, html: Markup, since: int | None = None) -> Markup:
            now[region_id] = mark = hash(html), since
            if before.get(region_id) != mark:
                changed.append((region_id, html, since))
            return _placeholder(region_id)

        frame.regions(table, caller, scene, region)
        self._regions = now
        if not changed and self._shown == (caller.seat, version):
            return None
        seen = self._shown[1] if self._shown is not None and self._shown[0] == caller.seat else -1
        if any(row.happening.back_to is not None for row in frame.rows_after(table, caller.seat, seen)):
            seen = -1
        self._shown = caller.seat, version
        return Update(
            caller.seat,
            version,
            frame.is_up(table, caller),
            frame.title_of(table, scene),
            # Outer regions come last from the templates, and must be in the page first.
            [self._change(*change) for change in reversed(changed)],
            str(frame.log_html(table, scene, frame.recent_lines(table, caller, seen))),
            seen < 0,
        )

    def _change(self, region_id: str, html: Markup, since: int | None) -> Change:
        slots, pieces = self._slots, None
        if (slot := slots.pop(hash(html), None)) is None:
            slot = len(slots) if len(slots) < SLOTS else slots.pop(next(iter(slots)))
            pieces = [str(html)] if since is None else str.split(html, SINCE)
        slots[hash(html)] = slot
        return Change(region_id, slot, since, pieces)
