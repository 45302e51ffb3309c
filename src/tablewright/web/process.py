"""Running the application under uvicorn, in a process that is fit for many tables."""

import gc
import logging
import signal
import socket
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import uvicorn
from litestar import Litestar

from tablewright.web import logs
from tablewright.web.settings import Settings
from tablewright.web.workers import Ushered, Workers

log = logging.getLogger("tablewright")

_SOCKET_MESSAGE_BYTES = 1024
# What the system puts up with from a client that has stopped reading.
_UNREAD_MILLISECONDS, _UNSENT_BYTES = 30_000, 128 * 1024
_DRAIN_SECONDS = 5
# uvicorn ticks ten times a second.
_TICKS_A_FULL_SWEEP = 3000
# The pause between sweeps is so many times what the last one took, within these seconds.
_REST, _LEAST_REST, _MOST_REST = 100, 0.3, 1.5


class Server(uvicorn.Server):
    """Collecting garbage stops every table, so it is done in small sweeps.

    Python starts a sweep when the number of objects has grown. A busy server frees as many as it makes, so it would
    put that off until there was a tenth of a second's worth.
    """

    def __init__(self, config: uvicorn.Config, workers: Workers) -> None:
        super().__init__(config)
        self.workers, self._next_sweep = workers, 0.0

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.workers.count > 1 and self.started:
            self.workers.listen(partial(Ushered, self.config, self.server_state, self.lifespan.state))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self.workers.count > 1:
            self.workers.dismiss()
            self.workers.stop_listening()
        await super().shutdown(sockets)

    async def on_tick(self, counter: int) -> bool:
        if not self.workers.whole():
            return True
        if not counter % _TICKS_A_FULL_SWEEP:
            gc.collect()
        elif (began := time.monotonic()) >= self._next_sweep:
            gc.collect(1)
            self._next_sweep = began + min(max((time.monotonic() - began) * _REST, _LEAST_REST), _MOST_REST)
        return await super().on_tick(counter)


def _most_open(settings: Settings) -> int:
    """Browsers also keep idle connections, which the application never hears of."""
    return 3 * settings.most_connections + 100


def server(app: Litestar, settings: Settings, proxies: Sequence[str], workers: Workers) -> Server:
    Ushered.workers = workers
    # No access log: invitations are in the paths. Compressing socket messages costs more than it saves.
    config = uvicorn.Config(
        app,
        http=Ushered if workers.count > 1 else "auto",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=["127.0.0.1", "::1", *proxies],
        ws_per_message_deflate=False,
        ws_max_size=_SOCKET_MESSAGE_BYTES,
        limit_concurrency=_most_open(settings),
        timeout_graceful_shutdown=_DRAIN_SECONDS,
        timeout_keep_alive=30,
    )
    return Server(config, workers)


def _allow_open_files(count: int) -> None:
    """The usual allowance of 1,024 would run out long before the limit on connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def run(server: Server, listener: socket.socket, log_level: str, begun: Callable[[], None]) -> None:
    """Until SIGTERM or Ctrl+C, after which requests in progress are finished and stored.

    `begun` is called once the workers have been forked, and so may start threads.
    """
    logs.configure(log_level)
    _allow_open_files((server.config.limit_concurrency or 0) + 200)
    # Connections inherit these. Without uvloop nothing else sets the first, and small writes would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        with suppress(OSError):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES)
    # After each system call the event loop waits this long for a busy thread to give the interpreter back.
    sys.setswitchinterval(0.0005)
    # Full collections stop every table, and need not look at what was imported.
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 10, 1000)
    # uvicorn raises the signal again once it has drained, which would end the process with the database still open.
    signal.signal(signal.SIGTERM, lambda *_: setattr(server, "should_exit", True))

    def work() -> None:
        with suppress(KeyboardInterrupt):
            server.run([listener])

    server.workers.fork(work)
    try:
        begun()
        work()
    finally:
        server.workers.join()
    log.info("Stopped")
