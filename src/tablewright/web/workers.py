"""Several processes behind one port. Each table has a home among them, so that it is opened and drawn only once.

A connection is passed to the home of the table that its next request names. One that cannot be is answered where it
is, which is slower and as safe as having several servers.
"""

import asyncio
import logging
import multiprocessing
import os
import re
import socket
from collections import deque
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from typing import Any
from zlib import crc32

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

log = logging.getLogger("tablewright")

_REQUEST = re.compile(rb"[A-Z]+ /(?:(?:t|join|api/tables)/([a-z0-9]+)[/? ]|metrics(?:\?worker=([0-9]{1,3}))? )")
_MOST_PASSED_BYTES = 96 * 1024


class Workers:
    """Make it, and `fork`, before there are any threads. `own` counts from 0, which is the first process."""

    def __init__(self, count: int = 1) -> None:
        self.count, self.own, self.failed = count, 0, False
        self._first = os.getpid()
        self._others: list[BaseProcess] = []
        # For each worker, the end that it reads and the one that the others write to.
        self._hatches: list[tuple[socket.socket, socket.socket]] = []
        self._queues: list[deque[tuple[bytes, int]]] = [deque() for _ in range(count)]
        self._arrivals: set[asyncio.Task[Any]] = set()

    def fork(self, work: Callable[[], None]) -> None:
        """Each further worker does `work`, and then exits."""

        def begin(number: int) -> None:
            self.own, self._others = number, []
            work()

        if self.count > 1:
            kind = socket.SOCK_SEQPACKET | socket.SOCK_NONBLOCK
            self._hatches = [socket.socketpair(socket.AF_UNIX, kind) for _ in range(self.count)]
        for number in range(1, self.count):
            (other := multiprocessing.get_context("fork").Process(target=begin, args=(number,))).start()
            self._others.append(other)

    def whole(self) -> bool:
        """Whether all are still running. Once one has ended, its tables have no home, so the rest should stop."""
        if self.own:
            return os.getppid() == self._first
        return all(other.exitcode is None for other in self._others)

    def dismiss(self) -> None:
        for other in self._others:
            other.terminate()

    def join(self) -> None:
        self.dismiss()
        for number, other in enumerate(self._others, 2):
            other.join()
            if other.exitcode:
                self.failed = True
                log.error("A worker died, so the server has stopped", extra={"worker": number, "code": other.exitcode})

    def minds(self, table_id: str) -> bool:
        """Whether this is the table's home."""
        return crc32(table_id.encode()) % self.count == self.own

    def addressee(self, request: bytes) -> int:
        if len(request) > _MOST_PASSED_BYTES or (found := _REQUEST.match(request)) is None:
            return self.own
        return (crc32(found[1]) if found[1] else int(found[2] or 1) - 1) % self.count

    def pass_on(self, number: int, request: bytes, descriptor: int) -> None:
        """The connection, and what has been read from it. The caller closes its own descriptor."""
        self._queues[number].append((request, os.dup(descriptor)))
        self._flush(number)

    def _flush(self, number: int) -> None:
        queue, hatch, loop = self._queues[number], self._hatches[number][1], asyncio.get_running_loop()
        while queue:
            request, descriptor = queue[0]
            try:
                socket.send_fds(hatch, [request], [descriptor])
            except BlockingIOError:
                loop.add_writer(hatch.fileno(), self._flush, number)
                return
            except OSError as error:
                log.warning("A connection could not be passed on", extra={"cause": error.strerror})
            queue.popleft()
            os.close(descriptor)
        loop.remove_writer(hatch.fileno())

    def listen(self, protocol: Callable[[], "Ushered"]) -> None:
        """Take in the connections that the others pass on."""
        hatch, loop = self._hatches[self.own][0], asyncio.get_running_loop()

        def take() -> None:
            while True:
                try:
                    request, descriptors, _, _ = socket.recv_fds(hatch, _MOST_PASSED_BYTES, 1)
                except BlockingIOError:
                    return
                for descriptor in descriptors:
                    os.set_inheritable(descriptor, False)
                    arrival = loop.create_task(_resume(protocol(), request, socket.socket(fileno=descriptor)))
                    self._arrivals.add(arrival)
                    arrival.add_done_callback(self._arrivals.discard)

        loop.add_reader(hatch.fileno(), take)

    def stop_listening(self) -> None:
        asyncio.get_running_loop().remove_reader(self._hatches[self.own][0].fileno())


async def _resume(protocol: "Ushered", request: bytes, connection: socket.socket) -> None:
    protocol.read_before = request
    try:
        await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, connection)
    except OSError:
        connection.close()


class Ushered(HttpToolsProtocol):
    """An HTTP connection that goes to another worker, between requests, when that is where the next one belongs."""

    workers: Workers
    read_before = b""
    _reading, _unanswered = False, 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if self.read_before:
            request, self.read_before = self.read_before, b""
            super().data_received(request)

    def data_received(self, data: bytes) -> None:
        # A body may hold anything, so only what comes between requests is taken for one.
        between = not self._reading and not self._unanswered and not self.transport.get_write_buffer_size()
        if between and (number := self.workers.addressee(data)) != self.workers.own:
            self.workers.pass_on(number, data, self.transport.get_extra_info("socket").fileno())
            self.transport.close()
        else:
            super().data_received(data)

    def on_message_begin(self) -> None:
        self._reading, self._unanswered = True, self._unanswered + 1
        super().on_message_begin()

    def on_message_complete(self) -> None:
        self._reading = False
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._unanswered -= 1
        super().on_response_complete()
