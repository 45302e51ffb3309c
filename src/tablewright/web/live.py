"""Live updates. A socket is sent only the parts of its page that differ from what it was last sent."""

import asyncio
import time
import zlib
from contextlib import suppress
from typing import Any

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath, FromQuery

from tablewright.engine.refusals import Unreadable
from tablewright.hosting.club import log
from tablewright.hosting.errors import Crowded, Forbidden, Missing, Refused, Unavailable
from tablewright.hosting.table import Table
from tablewright.web import access
from tablewright.web.gate import TRY_AGAIN_LATER
from tablewright.web.screens import Screen, Update
from tablewright.web.settings import MOST_PAGES_OF_A_MEMBER

# A socket that has been silent from one beat to the next says something, since the page takes a long silence for a
# lost connection.
HEARTBEAT_SECONDS = 4
# A page that takes nothing for this long is dropped. It gets everything afresh when it comes back.
PATIENCE_SECONDS = 15
_BETWEEN_MESSAGES = 0.05
_NO_PLACE, _FAULT = 4403, 1011
_encode = msgspec.json.Encoder().encode


class _Line:
    """One page's socket. News that comes while it is being sent to is folded into the next update."""

    def __init__(
        self, socket: WebSocket[Any, Any, Any], table_id: str, member_id: str, seat: str, deflate: bool
    ) -> None:
        self._socket, self._table_id, self._member_id = socket, table_id, member_id
        self._club, self._identify = access.club_of(socket), access.by_cookie(socket, member_id, None)
        self._screen, self._woken = Screen(seat), asyncio.Event()
        self._news = self._quiet = False
        self._spoke, self._sending = 0.0, False
        self._wanted: str | None = None
        self._deflate = deflate

    async def send(self, message: Update | dict[str, str]) -> None:
        self._spoke, self._sending = time.monotonic(), True
        data = _encode(message)
        # A whole page is worth compressing, and the small updates that follow it are not.
        if self._deflate and isinstance(message, Update) and message.whole_log:
            data = zlib.compress(data, 1)
        await self._socket.send({"type": "websocket.send", "bytes": data, "text": None})
        self._sending = False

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

    def _update(self, table: Table) -> Update | None:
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
                if update is not None:
                    update.trouble = trouble
                await self.send(update or ({"trouble": trouble} if trouble else {}))

    def _wake(self) -> None:
        self._news = True
        self._woken.set()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            silence = time.monotonic() - self._spoke
            if self._sending and silence > PATIENCE_SECONDS:
                raise TimeoutError
            if silence >= HEARTBEAT_SECONDS:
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
    socket: WebSocket[Any, Any, Any],
    table_id: FromPath[str],
    member_id: FromPath[str],
    seat: FromQuery[str] = "",
    deflate: FromQuery[bool] = False,
) -> None:
    await socket.accept()
    line, code, trouble = _Line(socket, table_id, member_id, seat, deflate), _FAULT, ""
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
        async with asyncio.timeout(PATIENCE_SECONDS):
            if trouble:
                await line.send({"trouble": trouble})
            await socket.close(code)
