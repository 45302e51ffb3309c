"""The least of HTTP and WebSocket that the benchmarks need. Full clients would take the cores from the server."""

import asyncio
import re
import time
from collections import deque
from typing import Any

import msgspec

HOST = "127.0.0.1"
_LENGTH = re.compile(rb"(?i)content-length: (\d+)")
_TEXT, _BINARY, _PING, _PONG = 1, 2, 9, 10
# Tablewright closes a connection that is idle for 30 seconds, and a request sent just then would be lost.
_MOST_IDLE_SECONDS = 20


class _Line(asyncio.Protocol):
    """`cut` takes the first whole thing from what has come, if there is one, and gives how many bytes that was."""

    def __init__(self) -> None:
        self.transport, self.closed = None, False
        self._come, self._things, self._news = b"", deque(), None

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        self._come += data
        while self._come and (size := self.cut(self._come)):
            self._come = self._come[size:]
        self._wake()

    def connection_lost(self, error: Exception | None) -> None:
        self.closed = True
        self._wake()

    def _wake(self) -> None:
        if self._news is not None and not self._news.done():
            self._news.set_result(None)

    def cut(self, come: bytes) -> int:
        """A reply's head and body."""
        if (start := come.find(b"\r\n\r\n") + 4) < 4:
            return 0
        end = start + (int(length[1]) if (length := _LENGTH.search(come, 0, start)) else 0)
        if len(come) < end:
            return 0
        self._things.append((come[:start], come[start:end]))
        return end

    async def take(self) -> Any:
        while not self._things:
            if self.closed:
                raise ConnectionError("The server closed the connection.")
            self._news = asyncio.get_running_loop().create_future()
            await self._news
        return self._things.popleft()

    def close(self) -> None:
        self.transport.close()


class Http:
    """One kept-alive connection."""

    def __init__(self, port: int) -> None:
        self.port, self.cookie, self._line, self._used = port, "", None, 0.0

    def close(self) -> None:
        if self._line is not None:
            self._line.close()

    async def fetch(self, path: str, token: str = "", body: object = None) -> tuple[bytes, bytes]:
        if self._line is None or self._line.closed or time.monotonic() - self._used > _MOST_IDLE_SECONDS:
            self.close()
            _, self._line = await asyncio.get_running_loop().create_connection(_Line, HOST, self.port)
        method, content = ("GET", b"") if body is None else ("POST", msgspec.json.encode(body))
        lines = [f"{method} {path} HTTP/1.1", f"Host: {HOST}", f"Authorization: Bearer {token}"]
        lines += ["Content-Type: application/json", *([f"Cookie: {self.cookie}"] if self.cookie else [])]
        self._line.transport.write("\r\n".join([*lines, f"Content-Length: {len(content)}", "", ""]).encode() + content)
        self._used = time.monotonic()
        head, reply = await self._line.take()
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{method} {path}: {head.splitlines()[0].decode()} {reply[:300].decode()}")
        return head, reply

    async def json(self, path: str, token: str = "", body: object = None) -> Any:
        reply = (await self.fetch(path, token, body))[1]
        return msgspec.json.decode(reply) if reply else None


class Socket(_Line):
    """`take` gives each message as bytes. Neither server splits one into several frames."""

    _greeted = False

    @classmethod
    async def dial(cls, port: int, path: str, cookie: str = "") -> "Socket":
        transport, socket = await asyncio.get_running_loop().create_connection(cls, HOST, port)
        lines = [f"GET {path} HTTP/1.1", f"Host: {HOST}", "Connection: Upgrade", "Upgrade: websocket"]
        lines += ["Sec-WebSocket-Version: 13", f"Sec-WebSocket-Key: {'A' * 22}==", f"Cookie: {cookie}", "", ""]
        transport.write("\r\n".join(lines).encode())
        if not (head := (await socket.take())[0]).startswith(b"HTTP/1.1 101"):
            raise RuntimeError(f"{path}: {head.splitlines()[0].decode()}")
        return socket

    def cut(self, come: bytes) -> int:
        if not self._greeted:
            self._greeted = bool(size := super().cut(come))
            return size
        if len(come) < 2:
            return 0
        start = {126: 4, 127: 10}.get(come[1], 2)
        end = start + (int.from_bytes(come[2:start]) if start > 2 else come[1])
        if len(come) < end:
            return 0
        if (kind := come[0] & 15) == _PING:
            self.send(come[start:end], _PONG)
        elif kind in (_TEXT, _BINARY):
            self.hear(come[start:end])
        return end

    def hear(self, message: bytes) -> None:
        self._things.append(message)

    def send(self, message: bytes, kind: int = _TEXT) -> None:
        """Its mask is all zeros."""
        size = bytes([128 | len(message)]) if len(message) < 126 else b"\xfe" + len(message).to_bytes(2)
        self.transport.write(bytes([128 | kind]) + size + bytes(4) + message)
