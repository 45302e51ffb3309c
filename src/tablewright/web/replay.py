"""The table at any earlier time, as one seat saw it. Times are that seat's versions, so unseen steps leave no gap."""

import asyncio
from typing import NamedTuple

from litestar import MediaType, get
from litestar.params import FromQuery

from tablewright.engine.log import Seat
from tablewright.hosting import story
from tablewright.hosting.storage import Storage
from tablewright.hosting.story import Line
from tablewright.hosting.table import read_snapshot
from tablewright.registry import find_game
from tablewright.web import access
from tablewright.web.api import AnyRequest
from tablewright.web.kit import Scene, pages_of, whole
from tablewright.web.table_page import HERE, render, visit

_STEPS_TOLD = 12


class Moment(NamedTuple):
    version: int
    chapter: int
    scene: Scene
    lines: list[Line]
    state: object


class Past(NamedTuple):
    """A table's steps up to `last`. Its methods block on the database."""

    storage: Storage
    table_id: str
    seat: Seat
    last: int
    here: str

    def _step_of(self, version: int) -> int:
        return min(self.last, self.storage.first_after(self.table_id, self.seat, version - 1, self.last))

    def start_of(self, chapter: int) -> int | None:
        """The version at which a chapter began."""
        step = self.storage.chapter_start(self.table_id, chapter)
        return None if step is None else self.storage.rows(self.table_id, step, 1)[0].happening.version(self.seat)

    def at(self, version: int) -> Moment:
        first, step = self._step_of(version - _STEPS_TOLD), self._step_of(version)
        saved = read_snapshot(self.storage.snapshot(self.table_id, step)).match
        game = find_game(saved.game)
        state = game.decode(saved.state, saved.format)
        names = {seat: game.seat_name(state, seat) for seat in game.seats(state)}
        seat = self.seat if self.seat in names else None
        rows = self.storage.rows(self.table_id, first, step + 1 - first)
        lines = [line._replace(undone=False) for line in story.lines(rows, self.seat)]
        scene = Scene(seat, game.seen_by(state, seat), names, here=self.here)
        return Moment(version, game.chapter(state), scene, lines, state)


async def past_of(request: AnyRequest) -> Past:
    async with visit(request) as (table, caller):
        here = f"/t/{table.id}/{caller.member.id}"
        return Past(access.club_of(request).storage, table.id, caller.seat, table.n, here)


@get(f"{HERE}/history", media_type=MediaType.HTML)
async def history(request: AnyRequest, at: FromQuery[int | None] = None, chapter: FromQuery[int | None] = None) -> str:
    async with visit(request) as (table, caller):
        latest, last_chapter = table.version(caller.seat), table.game.chapter(table.match.state)
    past = await past_of(request)
    if chapter is not None and chapter <= last_chapter:
        at = await asyncio.to_thread(past.start_of, max(0, chapter)) or 0
    moment = await asyncio.to_thread(past.at, latest if at is None else max(0, min(at, latest)))
    return render(
        table,
        caller,
        "history.html",
        title="Replay",
        board=pages_of(table.game).board(moment.scene, whole),
        moment=moment,
        latest=latest,
        scene=moment.scene,
        lines=moment.lines,
        names=story.names_in(moment.lines),
    )


routes = [history]
