"""What other servers of the same PostgreSQL database say, by LISTEN and NOTIFY."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress

import msgspec

from tablewright.hosting.storage import CHANNEL, Notice, Storage

_PATIENCE_SECONDS = 0.25


class Bulletin:
    """Calls `heard` on the event loop with each notice, and with None whenever it begins to listen afresh."""

    def __init__(self, storage: Storage, heard: Callable[[Notice | None], None]) -> None:
        self._storage, self._heard, self._loop = storage, heard, asyncio.get_running_loop()
        self._closing = threading.Event()
        threading.Thread(target=self._run, name="bulletin", daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def _tell(self, notice: Notice | None) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._heard, notice)

    def _run(self) -> None:
        import psycopg

        engine = self._storage.engine
        _, arguments = engine.dialect.create_connect_args(engine.url)
        while not self._closing.is_set():
            with suppress(psycopg.Error), psycopg.connect(**arguments, autocommit=True) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                self._tell(None)
                while not self._closing.is_set():
                    for sent in connection.notifies(timeout=_PATIENCE_SECONDS):
                        with suppress(msgspec.DecodeError):
                            if (
                                notice := msgspec.json.decode(sent.payload, type=Notice)
                            ).sender != self._storage.sender:
                                self._tell(notice)
            self._closing.wait(_PATIENCE_SECONDS)
