"""A server's rounds: noticing what others have stored, telling them who is here, and watching the database."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from tablewright.hosting.audience import REPEAT_SECONDS, Audience
from tablewright.hosting.bulletin import Bulletin
from tablewright.hosting.chores import Chores
from tablewright.hosting.database import cause
from tablewright.hosting.errors import Away, Unavailable
from tablewright.hosting.shelf import Shelf
from tablewright.hosting.storage import Notice, Storage

T = TypeVar("T")
log = logging.getLogger("tablewright")

EVERY_SECONDS = 1.0
SILENCE_SECONDS = 5.0


class Rounds:
    """`trouble` says why nothing can be saved, while that is so. `recovered` is called when it ends."""

    def __init__(self, storage: Storage, chores: Chores, shelf: Shelf, recovered: Callable[[], None]) -> None:
        self.audience = Audience(self._to_announce)
        self.trouble = ""
        self._storage, self._chores, self._shelf, self._recovered = storage, chores, shelf, recovered
        self._unannounced: set[str] = set()
        self._news = asyncio.Event()
        self._tasks = [asyncio.create_task(self._go_round())]
        self._bulletin = Bulletin(storage, self._heard) if storage.shared else None
        if storage.shared:
            self._tasks.append(asyncio.create_task(self._announce()))

    async def close(self) -> None:
        if self._bulletin is not None:
            self._bulletin.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)

    def failed(self, error: Unavailable) -> None:
        if self.trouble != error.message:
            self.trouble = error.message
            log.error("Nothing can be saved", extra={"cause": cause(error.__cause__ or error)})
            self.audience.tell_all()

    def saved(self) -> None:
        if self.trouble:
            self.trouble = ""
            log.warning("Saving works again")
            self.audience.tell_all()
            self._recovered()

    def _doubt(self, table_id: str) -> None:
        if (place := self._shelf.places.get(table_id)) is not None:
            place.doubtful = True
        self.audience.tell(table_id)

    def _heard(self, notice: Notice | None) -> None:
        """A notice with no table comes from a server that has just begun to listen, and asks who is here."""
        if notice is None or not notice.table_id:
            self._to_announce(*self.audience.pages, *([""] if notice is None else []))
        elif notice.present is None:
            self._doubt(notice.table_id)
        else:
            self.audience.hear(notice.table_id, notice.sender, notice.present)

    def _to_announce(self, *table_ids: str) -> None:
        if self._storage.shared:
            self._unannounced.update(table_ids)
            self._news.set()

    async def _announce(self) -> None:
        while await self._news.wait():
            self._news.clear()
            table_ids, self._unannounced = self._unannounced, set()
            notices = [Notice(self._storage.sender, t, sorted(set(self.audience.here(t)))) for t in table_ids]
            with suppress(Unavailable):
                await self._chores.waiting(self._storage.announce, notices)

    async def _go_round(self) -> None:
        repeated = time.monotonic()
        while True:
            await asyncio.sleep(EVERY_SECONDS)
            self._shelf.tidy(self.audience.pages)
            self.audience.forget_the_silent()
            if self.audience.pages and time.monotonic() - repeated > REPEAT_SECONDS:
                repeated = time.monotonic()
                self._to_announce(*self.audience.pages)
            try:
                await self._look_at_the_database()
            except Unavailable as error:
                self.failed(error)
            except Exception:
                log.exception("A look at the database failed")

    async def _ask(self, question: Callable[[], T]) -> T:
        """A database that hangs raises nothing, and the players must be told all the same."""
        alarm = asyncio.get_running_loop().call_later(
            SILENCE_SECONDS, self.failed, Away("The database is not answering.")
        )
        try:
            return await self._chores.waiting(question)
        finally:
            alarm.cancel()

    async def _look_at_the_database(self) -> None:
        """Notices are lost while a connection is down, and the command line sends none through SQLite."""
        if self.trouble:
            await self._ask(self._storage.probe)
            self.saved()
        known = {place.id: place.n for place in self._shelf.places.values() if not place.visitors}
        stored = await self._ask(lambda: self._storage.last_steps(list(known))) if self._shelf.places else {}
        for table_id, n in known.items():
            place = self._shelf.places.get(table_id)
            if place is not None and place.n == n and (place.doubtful or stored.get(table_id) != n):
                self._doubt(table_id)
