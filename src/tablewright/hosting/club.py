"""The running server's tables: loading them, storing each change before anybody sees it, and moving the bots."""

import asyncio
import logging
import re
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeVar

import msgspec

from tablewright.engine.log import Seat
from tablewright.engine.match import Match
from tablewright.engine.questions import Json
from tablewright.engine.refusals import Illegal, Unreadable
from tablewright.hosting import commands, stand_ins
from tablewright.hosting.committer import Committer
from tablewright.hosting.database import Clash
from tablewright.hosting.errors import Broken, KeyReused, Missing, Refused, Unavailable
from tablewright.hosting.room import hashed
from tablewright.hosting.seating import Caller
from tablewright.hosting.storage import Storage, Write
from tablewright.hosting.table import Table

T = TypeVar("T")
log = logging.getLogger("tablewright")

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_IDLE_SECONDS = 600
# Bots may be left with nobody to wait for, in a game that has no end. After this many moves they rest.
MOST_UNATTENDED_MOVES = 3000


class Command(msgspec.Struct, forbid_unknown_fields=True):
    """`key` is any text of the sender's that no other command of this seat has. `version` is the last one seen."""

    key: str
    version: int
    offer: str
    answer: Any = None


class _Sent(msgspec.Struct, array_like=True):
    """A command as it is stored: the seat that it was played for, and its version, offer and answer."""

    seat: Seat
    body: msgspec.Raw


class _Place:
    """A table's lock, and the table if it is in memory. Readers take the lock too, so they see only what is stored."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.table: Table | None = None
        self.present: Counter[str] = Counter()
        self.driver: asyncio.Task[None] | None = None
        self.used = 0.0
        self.visitors = 0
        self.unattended = 0


class Club:
    """`notify` is told the id of each table that changed. `pace` is the pause, in seconds, before a bot's move."""

    def __init__(self, storage: Storage, notify: Callable[[str], None], pace: float) -> None:
        self.storage, self._notify, self._pace = storage, notify, pace
        self._committer = Committer(storage)
        self._places: dict[str, _Place] = {}

    async def close(self) -> None:
        for place in self._places.values():
            if place.driver is not None:
                place.driver.cancel()
        await self._committer.close()

    def present(self, table_id: str) -> Counter[str]:
        """How many open pages each member has."""
        return self._place(table_id).present

    def _place(self, table_id: str) -> _Place:
        now = time.monotonic()
        if table_id not in self._places:
            for other, idle in list(self._places.items()):
                if not idle.visitors and not idle.present and (not idle.table or now - idle.used > _IDLE_SECONDS):
                    del self._places[other]
        place = self._places.setdefault(table_id, _Place())
        place.used = now
        return place

    @asynccontextmanager
    async def table(self, table_id: str) -> AsyncIterator[Table]:
        """The table, to look at. Keep nothing of it past the block."""
        if not re.fullmatch(r"[a-z0-9]{1,32}", table_id):
            raise Missing("There is no such table.")
        place = self._place(table_id)
        place.visitors += 1
        try:
            async with place.lock:
                if place.table is None:
                    place.table = await asyncio.to_thread(self._load, table_id)
                    self._wake(place.table)
                yield place.table
        finally:
            place.visitors -= 1

    def _load(self, table_id: str) -> Table:
        return commands.stored_table(self.storage, table_id)

    async def create(self, match: Match[Any], furnish: Callable[[Table], T], device: str = "") -> tuple[str, T]:
        """`furnish` seats the first people."""
        table_id = "".join(secrets.choice(_ID_LETTERS) for _ in range(12))
        table = commands.new_table(table_id, match, partial(self.storage.snapshot, table_id))
        with table.transaction("") as rows:
            table.record(match.opening)
            result = furnish(table)
            table.record()
        await self._committer.commit(
            Write(table_id, b"", rows, new_game=match.game.id, device=device and hashed(device))
        )
        table.accept(row for row, _ in rows)
        self._place(table_id).table = table
        self._wake(table)
        return table_id, result

    async def change(self, table_id: str, work: Callable[[Table], T], device: str = "") -> T:
        """Run `work`, and store the steps that it records. `device` is a browser that it has let in."""
        async with self.table(table_id) as table:
            try:
                return await self._apply(table, "", work, device=device)
            except Clash:
                raise Unavailable("Another server changed this table just then. Try again.") from None

    async def command(self, table_id: str, identify: Callable[[Table], Caller], command: Command) -> int:
        """Give the seat's version afterwards. A key that is already stored gets its first reply again."""
        if not 1 <= len(command.key) <= 200:
            raise Illegal("A command's key is 1 to 200 characters.")
        async with self.table(table_id) as table:
            caller = identify(table)
            # Not `caller.seat`: where the request names no seat, the command itself may change which one it gets.
            key = hashed(f"{caller.member.id}:{caller.named_seat}:{command.key}")
            body = msgspec.json.encode((command.version, command.offer, command.answer), order="sorted")
            sent = msgspec.json.encode(_Sent(caller.seat, msgspec.Raw(body))).decode()
            self._place(table_id).unattended = 0

            def work(table: Table) -> int:
                commands.execute(table, caller, command.version, command.offer, command.answer)
                return table.version(caller.seat)

            # Repeats are rare, so the key is looked up only once the command has been refused or has clashed.
            try:
                return await self._apply(table, caller.member.name, work, key, sent)
            except (Illegal, Refused, Clash) as error:
                first = await asyncio.to_thread(self.storage.command, table_id, key)
                if first is None and isinstance(error, Clash):
                    raise Unavailable("Another server changed this table just then. Try again.") from None
                if first is None:
                    raise
                earlier = msgspec.json.decode(first[0], type=_Sent)
                if bytes(earlier.body) != body:
                    raise KeyReused("That key was already used for a different command.") from None
                return first[1].happening.version(earlier.seat)

    async def _apply(
        self,
        table: Table,
        speaker: str,
        work: Callable[[Table], T],
        key: str | None = None,
        body: str | None = None,
        device: str = "",
    ) -> T:
        before = table.snapshot
        try:
            with table.transaction(speaker) as rows:
                result = work(table)
        except (Illegal, Refused, Unreadable):
            raise
        except Exception as error:
            log.exception("A rule of %s failed at table %s", table.game.id, table.id)
            raise Broken("That ran into a fault in Tablewright. Nothing has changed; try another way.") from error
        if rows:
            try:
                await self._committer.commit(Write(table.id, before, rows, key, body, device=device and hashed(device)))
            except BaseException:
                self._place(table.id).table = None
                raise
            table.accept(row for row, _ in rows)
            self._notify(table.id)
            self._wake(table)
        return result

    def _wake(self, table: Table) -> None:
        place = self._place(table.id)
        automatic = any(chair.bot or chair.standing_pass or chair.away_until for chair in table.room.chairs.values())
        if automatic and (place.driver is None or place.driver.done()):
            place.driver = asyncio.create_task(self._drive(table.id))

    async def _drive(self, table_id: str) -> None:
        rested = False
        try:
            while True:
                async with self.table(table_id) as table:
                    place = self._place(table_id)
                    if place.unattended >= MOST_UNATTENDED_MOVES or (due := stand_ins.next_automatic(table)) is None:
                        return
                    if rested or not due.watched:
                        place.unattended += 1
                        await self._apply(table, "", partial(_play_for, due.seat, *due.move))
                        rested = False
                        continue
                await asyncio.sleep(self._pace)
                rested = True
        except Exception:
            log.exception("A bot stopped at table %s; it tries again after the next command", table_id)


def _play_for(seat: Seat, offer: str, answer: Json, table: Table) -> None:
    table.play(seat, offer, answer, automatic=True)
