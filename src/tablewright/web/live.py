"""Live updates. A socket is sent only the parts of its page that differ from what it was last sent."""

import asyncio
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from typing import Any

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath, FromQuery
from markupsafe import Markup

from tablewright.engine.refusals import Unreadable
from tablewright.hosting.club import log
from tablewright.hosting.errors import Crowded, Forbidden, Missing, Refused, Unavailable
from tablewright.hosting.seating import Caller
from tablewright.hosting.table import Table
from tablewright.web import access, frame
from tablewright.web.gate import TRY_AGAIN_LATER
from tablewright.web.settings import MOST_PAGES_OF_A_MEMBER

# The page takes a longer silence for a lost connection.
HEARTBEAT_SECONDS = 5
# A page that takes nothing for this long is dropped. It gets everything afresh when it comes back.
PATIENCE_SECONDS = 15
_BETWEEN_MESSAGES = 0.05
_NO_PLACE, _FAULT = 4403, 1011
_encode = msgspec.json.Encoder().encode


@lru_cache(4096)
def _placeholder(region_id: str) -> Markup:
    return Markup('<div id="{}" data-region></div>').format(region_id)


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
        waiting = list(table.match.waiting)
        if self.follows and self._waiting != waiting:
            caller = frame.follow_the_move(table, caller)
        self.seat, self.follows, self._waiting = caller.seat, True, waiting
        scene, version = frame.scene_of(table, caller), table.version(caller.seat)
        changed: dict[str, Markup] = {}
        # A region that has left the page is forgotten, and so is sent again when it returns.
        now: dict[str, int] = {}

        def region(region_id: str, html: Markup) -> Markup:
            now[region_id] = hash(html)
            if self._regions.get(region_id) != hash(html):
                changed[region_id] = html
            return _placeholder(region_id)

        frame.regions(table, caller, scene, region)
        self._regions = now
        if not changed and self._shown == (caller.seat, version):
            return None
        seen = self._shown[1] if self._shown is not None and self._shown[0] == caller.seat else -1
        news = takewhile(lambda row: row.happening.version(self.seat) > seen, reversed(table.tail))
        undone = any(row.happening.back_to is not None for row in news)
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


class _Line:
    """One page's socket. News that comes while it is being sent to is folded into the next update."""

    def __init__(self, socket: WebSocket[Any, Any, Any], table_id: str, member_id: str, seat: str) -> None:
        self._socket, self._table_id, self._member_id = socket, table_id, member_id
        self._club, self._identify = access.club_of(socket), access.by_cookie(socket, member_id, None)
        self._screen, self._woken = Screen(seat), asyncio.Event()
        self._news = self._quiet = False
        self._wanted: str | None = None

    async def send(self, message: dict[str, Any]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await self._socket.send({"type": "websocket.send", "text": _encode(message).decode(), "bytes": None})

    async def run(self) -> None:
        audience = self._club.audience
        async with self._club.table(self._table_id) as table:
            self._identify(table)
        if audience.here(self._table_id).count(self._member_id) >= MOST_PAGES_OF_A_MEMBER:
            raise Crowded(f"You have this table open {MOST_PAGES_OF_A_MEMBER} times, which is the limit. Close one.")
        with audience.watching(self._table_id, self._member_id, self._wake):
            self._wake()
            tasks = [asyncio.create_task(work) for work in (self._push(), self._listen(), self._beat())]
            try:
                ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
            ended.pop().result()

    def _update(self, table: Table) -> dict[str, Any] | None:
        return self._screen.update(table, self._identify(table))

    async def _push(self) -> None:
        told = ""
        while True:
            await self._woken.wait()
            self._woken.clear()
            update, failure = None, ""
            if self._news or told:
                self._news = False
                if self._wanted is not None:
                    self._screen.seat, self._screen.follows, self._wanted = self._wanted, False, None
                try:
                    update = await self._club.read(self._table_id, self._update, "screen", check=False)
                except (Unavailable, Crowded) as error:
                    failure = error.message
            trouble = self._club.trouble or failure
            if update is not None or trouble != told or self._quiet:
                told, self._quiet = trouble, False
                await self.send((update or {}) | ({"trouble": trouble} if trouble else {}))

    def _wake(self) -> None:
        self._news = True
        self._woken.set()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self._quiet = True
            self._woken.set()

    async def _listen(self) -> None:
        """All that a page ever says is which of its seats to show."""
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            self._wanted = str(message.get("text") or "")
            self._wake()
            await asyncio.sleep(_BETWEEN_MESSAGES)


@websocket("/t/{table_id:str}/{member_id:str}/live")
async def live(
    socket: WebSocket[Any, Any, Any], table_id: FromPath[str], member_id: FromPath[str], seat: FromQuery[str] = ""
) -> None:
    await socket.accept()
    line, code, trouble = _Line(socket, table_id, member_id, seat), _FAULT, ""
    try:
        await line.run()
    except (Forbidden, Missing):
        code = _NO_PLACE
    except (Refused, Unreadable) as error:
        code, trouble = TRY_AGAIN_LATER, str(error)
    except TimeoutError:
        log.info("A page stopped reading, and was dropped", extra={"table": table_id})
        return
    except (WebSocketDisconnect, OSError):
        return
    except Exception:
        log.exception("Live updates stopped", extra={"table": table_id})
    with suppress(WebSocketDisconnect, OSError, RuntimeError):
        if trouble:
            await line.send({"trouble": trouble})
        async with asyncio.timeout(PATIENCE_SECONDS):
            await socket.close(code)
