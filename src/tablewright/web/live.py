"""Live updates. A socket is sent only the parts of its page that differ from what it was last sent."""

import asyncio
from contextlib import suppress
from typing import Any

import msgspec
from litestar import WebSocket, websocket
from litestar.channels import ChannelsPlugin, Subscriber
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath, FromQuery
from markupsafe import Markup

from tablewright.engine.refusals import Unreadable
from tablewright.hosting.club import log
from tablewright.hosting.errors import Forbidden, Missing, Refused
from tablewright.hosting.seating import Caller
from tablewright.hosting.table import Table
from tablewright.web import access, frame

# The page takes a longer silence for a lost connection.
HEARTBEAT_SECONDS = 5
_NO_PLACE = 4403


class Screen:
    """What one page has been sent."""

    def __init__(self, seat: str, follows: bool = True) -> None:
        self.seat, self.follows = seat, follows
        self._shown: tuple[str, int] | None = None
        self._regions: dict[str, int] = {}
        self._waiting: list[str] = []

    def update(self, table: Table, caller: Caller) -> dict[str, Any] | None:
        if self.seat in table.room.seats_of(caller.member.id):
            caller = caller._replace(seat=self.seat)
        if self.follows and self._waiting != list(table.match.waiting):
            caller = frame.follow_the_move(table, caller)
        self.seat, self.follows, self._waiting = caller.seat, True, list(table.match.waiting)
        scene, version = frame.scene_of(table, caller), table.version(caller.seat)
        changed: dict[str, Markup] = {}

        def region(region_id: str, html: Markup) -> Markup:
            if self._regions.get(region_id) != hash(html):
                self._regions[region_id], changed[region_id] = hash(html), html
            return Markup('<div id="{}" data-region></div>').format(region_id)

        frame.regions(table, caller, scene, region)
        if not changed and self._shown == (caller.seat, version):
            return None
        seen = self._shown[1] if self._shown is not None and self._shown[0] == caller.seat else -1
        undone = any(row.happening.back_to is not None for row in table.tail if row.happening.version(self.seat) > seen)
        seen, self._shown = -1 if undone else seen, (caller.seat, version)
        return {
            "seat": caller.seat,
            "version": version,
            "up": frame.is_up(table, caller),
            "title": frame.title_of(table, scene),
            # Outer regions come last from the templates, and must be in the page first.
            "regions": [(region_id, str(html)) for region_id, html in reversed(changed.items())],
            "log": str(frame.log_html(table, scene, frame.recent_lines(table, caller, seen))),
            "whole_log": seen < 0,
        }


async def _push(
    socket: WebSocket[Any, Any, Any], table_id: str, member_id: str, screen: Screen, news: Subscriber
) -> None:
    club, identify = access.club_of(socket), access.by_cookie(socket, member_id, None)
    news.put_nowait(b"")
    async for _ in news.iter_events():
        async with club.table(table_id) as table:
            update = screen.update(table, identify(table))
        if update is not None:
            await socket.send_text(msgspec.json.encode(update).decode())


async def _beat(socket: WebSocket[Any, Any, Any]) -> None:
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        await socket.send_text("{}")


async def _listen(socket: WebSocket[Any, Any, Any], screen: Screen, news: Subscriber) -> None:
    """All that a page ever says is which of its seats to show."""
    while True:
        screen.seat, screen.follows = await socket.receive_text(), False
        news.put_nowait(b"")


@websocket("/t/{table_id:str}/{member_id:str}/live")
async def live(
    socket: WebSocket[Any, Any, Any], table_id: FromPath[str], member_id: FromPath[str], seat: FromQuery[str] = ""
) -> None:
    club, channels = access.club_of(socket), socket.app.plugins.get(ChannelsPlugin)
    await socket.accept()
    try:
        async with club.table(table_id) as table:
            access.by_cookie(socket, member_id, None)(table)
    except (Refused, Unreadable) as error:
        await socket.close(_NO_PLACE if isinstance(error, Forbidden | Missing) else 1011)
        return
    present, screen = club.present(table_id), Screen(seat)
    present[member_id] += 1
    try:
        async with channels.start_subscription(table_id) as news:
            channels.publish(b"", table_id)
            jobs = (_push(socket, table_id, member_id, screen, news), _listen(socket, screen, news), _beat(socket))
            tasks = [asyncio.create_task(job) for job in jobs]
            try:
                ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
            failure = ended.pop().exception()
            if failure is not None and not isinstance(failure, Refused | WebSocketDisconnect | OSError):
                log.error("Live updates stopped at table %s", table_id, exc_info=failure)
            with suppress(WebSocketDisconnect, OSError, RuntimeError):
                await socket.close(_NO_PLACE if isinstance(failure, Forbidden) else 1011)
    finally:
        present[member_id] -= 1
        if not present[member_id]:
            del present[member_id]
        with suppress(RuntimeError):
            channels.publish(b"", table_id)
