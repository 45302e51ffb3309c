"""The tables that are in memory, each behind a lock and kept abreast of the database."""

import asyncio
import re
import time
from collections.abc import Callable, Container
from contextlib import suppress

from tablewright.engine.refusals import Unreadable
from tablewright.hosting import commands
from tablewright.hosting.chores import Chores
from tablewright.hosting.errors import Crowded, Missing
from tablewright.hosting.storage import Storage
from tablewright.hosting.table import Table

IDLE_SECONDS = 300
MOST_IN_MEMORY = 500
MOST_WAITING = 500


class Place:
    """Readers take the lock too, so they see only what is stored.

    `n` is the last step known to be stored. A `doubtful` table may have later ones. `imports` counts the times that
    steps from elsewhere were taken in.
    """

    def __init__(self, table_id: str) -> None:
        self.id = table_id
        self.lock = asyncio.Lock()
        self.table: Table | None = None
        self.n = -1
        self.doubtful = False
        self.imports = 0
        self.driver: asyncio.Task[None] | None = None
        self.used = 0.0
        self.visitors = 0
        self.unattended = 0


class _Holding:
    """A place's lock. It is taken several times for each move, and `asynccontextmanager` would treble the cost."""

    __slots__ = ("_check", "_place", "_shelf")

    def __init__(self, shelf: "Shelf", place: Place, check: bool) -> None:
        self._shelf, self._place, self._check = shelf, place, check

    async def __aenter__(self) -> tuple[Place, Table]:
        place, locked = self._place, False
        if place.visitors >= MOST_WAITING:
            raise Crowded(f"{MOST_WAITING} requests are already waiting for this table.")
        place.visitors += 1
        try:
            locked = await place.lock.acquire()
            if (table := place.table) is None or place.doubtful or (self._check and self._shelf.behind(place)):
                table = await self._shelf.refresh(place)
        except BaseException:
            place.visitors -= 1
            if locked:
                place.lock.release()
            raise
        return place, table

    async def __aexit__(self, *error: object) -> None:
        self._place.visitors -= 1
        self._place.lock.release()


class Shelf:
    """`arrived` is told of a table that has been opened, or has taken in steps that this server did not make."""

    def __init__(self, storage: Storage, chores: Chores, arrived: Callable[[Place], None]) -> None:
        self.places: dict[str, Place] = {}
        self._storage, self._chores, self._arrived = storage, chores, arrived

    def place(self, table_id: str) -> Place:
        if (place := self.places.get(table_id)) is None:
            if not re.fullmatch(r"[a-z0-9]{1,32}", table_id):
                raise Missing("There is no such table.")
            place = self.places[table_id] = Place(table_id)
        place.used = time.monotonic()
        return place

    def holding(self, table_id: str, check: bool = True) -> _Holding:
        """With `check`, the table has all that any server had stored when this was called."""
        return _Holding(self, self.place(table_id), check)

    def behind(self, place: Place) -> bool:
        """Whether the database may have steps that the place lacks."""
        return self._storage.glance(place.id) != place.n

    async def refresh(self, place: Place) -> Table:
        imports, place.doubtful = place.imports, False
        try:
            return await self._chores.waiting(self.catch_up, place)
        except BaseException:
            place.doubtful = True
            raise
        finally:
            if place.imports != imports:
                self._arrived(place)

    def catch_up(self, place: Place) -> Table:
        """Blocking, for whoever holds the place's lock."""
        table, news = place.table, None
        if table is not None:
            with suppress(Unreadable):
                news = self._storage.since(place.id, table.n, table.snapshot)
        if table is not None and news is not None and not news[0]:
            return table
        place.table = None
        if table is None or news is None:
            table = commands.stored_table(self._storage, place.id)
        else:
            rows, snapshot = news
            table.reopen(rows[-1].n, snapshot)
            table.accept(rows)
        place.table, place.n, place.imports = table, table.n, place.imports + 1
        return table

    def in_memory(self) -> int:
        return sum(place.table is not None for place in self.places.values())

    def tidy(self, watched: Container[str]) -> None:
        """Let go of idle tables. One on somebody's screen keeps its place, and opens again when it moves."""
        now, excess = time.monotonic(), self.in_memory() - MOST_IN_MEMORY
        for place in sorted(self.places.values(), key=lambda place: place.used):
            if place.visitors or (place.driver is not None and not place.driver.done()):
                continue
            if place.table is not None and (excess > 0 or now - place.used > IDLE_SECONDS):
                place.table, excess = None, excess - 1
            if place.table is None and place.id not in watched:
                del self.places[place.id]
