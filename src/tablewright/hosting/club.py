"""The running server's tables: storing each change before anybody sees it, and moving the bots."""

from __future__ import annotations

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from tablewright.engine.log import Seat
from tablewright.engine.match import Match
from tablewright.engine.offers import Move
from tablewright.engine.questions import Json
from tablewright.engine.refusals import Illegal, Unreadable
from tablewright.hosting import commands, stand_ins
from tablewright.hosting.chores import Chores, finished
from tablewright.hosting.committer import Committer
from tablewright.hosting.database import Clash
from tablewright.hosting.errors import Broken, Full, KeyReused, Missing, Refused, Unavailable
from tablewright.hosting.room import hashed
from tablewright.hosting.rounds import Rounds
from tablewright.hosting.seating import Caller
from tablewright.hosting.shelf import Place, Shelf
from tablewright.hosting.storage import Storage, Write, new_id
from tablewright.hosting.table import Table

T = TypeVar("T")
log = logging.getLogger("tablewright")

# Bots may be left with nobody to wait for, in a game that has no end. After this many moves they rest.
MOST_UNATTENDED_MOVES = 3000
MOST_TABLES = 10_000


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


class _Change(NamedTuple, Generic[T]):
    """`work` may be run more than once, and on any thread. `label` adds to its write whatever else is stored."""

    kind: Hashable
    work: Callable[[Table], T]
    label: Callable[[Write], Write] = lambda write: write


class Club:
    """Make it on a running event loop. It moves the bots at the tables that it `minds`, after `pace` seconds."""

    def __init__(
        self,
        storage: Storage,
        pace: float,
        most_tables: int = MOST_TABLES,
        minds: Callable[[str], bool] = lambda _: True,
    ) -> None:
        self.storage, self._pace, self._most_tables, self._minds = storage, pace, most_tables, minds
        self.chores = Chores()
        # Given a saved match, a seat, a level and a seed, it may find a move and a reason.
        self.adviser: Callable[[bytes, Seat, str, int], Awaitable[tuple[Move, str] | None]] | None = None
        self.shelf = Shelf(storage, self.chores, self._changed)
        self._rounds = Rounds(storage, self.chores, self.shelf, self._wake_all)
        self.audience = self._rounds.audience
        self.steps: Counter[str] = Counter()
        self.races = 0
        self._committer = Committer(storage)
        self._making = asyncio.Lock()
        self._closing = False

    async def close(self) -> None:
        self._closing = True
        drivers = [place.driver for place in self.shelf.places.values() if place.driver is not None]
        for driver in drivers:
            driver.cancel()
        await asyncio.gather(*drivers, self._rounds.close(), return_exceptions=True)
        await self._committer.close()
        self.chores.close()

    @property
    def trouble(self) -> str:
        """Why nothing can be saved, while that is so."""
        return self._rounds.trouble

    def present(self, table_id: str) -> frozenset[str]:
        """The members who have a page open, at any server."""
        return self.audience.present(table_id)

    @asynccontextmanager
    async def table(self, table_id: str) -> AsyncIterator[Table]:
        """The table, for a quick look. Keep nothing of it past the block. Every other table waits: see `read`."""
        async with self.shelf.holding(table_id) as (_, table):
            yield table

    async def read(self, table_id: str, work: Callable[[Table], T], kind: Hashable, check: bool = True) -> T:
        """For a look that may take long: work of a `kind` that has lately been slow is done on a thread.

        Without `check`, the database is asked for later steps only if there has been word of some.
        """
        async with self.shelf.holding(table_id, check) as (_, table):
            return await self.chores.usually_light((table.game.id, kind), work, table)

    async def create(self, match: Match[Any], furnish: Callable[[Table], T], device: str = "") -> tuple[str, T]:
        """`furnish` seats the first people."""
        table_id = new_id()
        table = commands.new_table(table_id, match, partial(self.storage.snapshot, table_id))

        def begin() -> tuple[Write, T]:
            with table.transaction("") as rows:
                table.record(match.opening)
                result = furnish(table)
                table.record()
            return Write(table_id, b"", rows, new_game=match.game.id, device=device and hashed(device)), result

        write, result = await self.chores.usually_light((match.game.id, "create"), begin)
        async with self._making:
            if await self.chores.waiting(self.storage.count) >= self._most_tables:
                raise Full(f"This server holds {self._most_tables:,} tables at most. Delete one to make another.")
            await self._commit(write)
        place = self.shelf.place(table_id)
        place.table = table
        self._stored(place, table, write)
        log.info("Table made", extra={"table": table_id, "game": match.game.id})
        return table_id, result

    async def delete(self, table_id: str, allow: Callable[[Table], object]) -> None:
        """`allow` raises if the caller may not."""
        async with self.shelf.holding(table_id) as (place, table):
            allow(table)
            place.table = None
            await self.chores.waiting(self.storage.delete, table_id)
        self.audience.tell(table_id)
        log.info("Table deleted", extra={"table": table_id})

    async def change(self, table_id: str, work: Callable[[Table], T], device: str = "") -> T:
        """Run `work`, and store the steps that it records. `device` is a browser that it has let in.

        If another server gets in first, `work` is run again on the table as it then stands.
        """
        kind = getattr(work, "__qualname__", "change")
        change = _Change(kind, work, lambda write: write._replace(device=device and hashed(device)))
        async with self.shelf.holding(table_id) as (place, table):
            try:
                return await self._apply(place, table, change)
            except Clash:
                return await self._insist(place, change)

    async def command(self, table_id: str, identify: Callable[[Table], Caller], command: Command) -> int:
        """Give the seat's version afterwards. A key that is already stored gets its first reply again."""
        if not 1 <= len(command.key) <= 200:
            raise Illegal("A command's key is 1 to 200 characters.")
        async with self.shelf.holding(table_id) as (place, table):
            caller = identify(table)
            # Not `caller.seat`: where the request names no seat, the command itself may change which one it gets.
            key = hashed(f"{caller.member.id}:{caller.named_seat}:{command.key}")
            body = msgspec.json.encode((command.version, command.offer, command.answer), order="sorted")
            place.unattended = 0

            def work(table: Table) -> int:
                nonlocal caller
                caller = identify(table)
                table.speaker = caller.member.name
                commands.execute(table, caller, command.version, command.offer, command.answer)
                return table.version(caller.seat)

            def label(write: Write) -> Write:
                sent = msgspec.json.encode(_Sent(caller.seat, msgspec.Raw(body)))
                return write._replace(key=key, command=sent.decode())

            change = _Change(("command", command.offer.partition(":")[0][:40]), work, label)
            # Repeats are rare, so the key is looked up only once the command has been refused or has clashed.
            try:
                try:
                    return await self._apply(place, table, change)
                except Clash:
                    return await self._insist(place, change)
            except Unavailable:
                raise
            except (Illegal, Refused, Clash):
                if (first := await self.chores.waiting(self.storage.command, table_id, key)) is None:
                    raise
                earlier = msgspec.json.decode(first[0], type=_Sent)
                if bytes(earlier.body) != body:
                    raise KeyReused("That key was already used for a different command.") from None
                return first[1].happening.version(earlier.seat)

    async def _apply(self, place: Place, table: Table, change: _Change[T]) -> T:
        """Run the change, and store it together with other tables'. It clashes if somebody else stored one first."""
        n, before = table.n, table.snapshot
        try:
            write, result = await self.chores.usually_light((table.game.id, change.kind), lambda: _run(table, change))
            if write.rows:
                await self._commit(write)
        except BaseException:
            _take_back(place, n, before)
            raise
        self._stored(place, table, write)
        return result

    async def _insist(self, place: Place, change: _Change[T]) -> T:
        """After a clash, run the change with the table's row locked, so that no server can lose every race."""

        def attempt() -> tuple[Table, Write, T]:
            with self.storage.holding(place.id) as connection:
                table = self.shelf.catch_up(place)
                starts.append((table.n, table.snapshot))
                write, result = _run(table, change)
                if write.rows:
                    self.storage.write(connection, [write])
            return table, write, result

        starts: list[tuple[int, bytes]] = []
        imports = place.imports
        try:
            table, write, result = await self.chores.waiting(attempt)
        except BaseException:
            if starts:
                _take_back(place, *starts[0])
            raise
        finally:
            if place.imports != imports:
                self.races += 1
                self._changed(place)
        self._stored(place, table, write)
        return result

    async def _commit(self, write: Write) -> None:
        try:
            await finished(self._committer.commit(write))
        except Unavailable as error:
            self._rounds.failed(error)
            raise
        self._rounds.saved()

    def _stored(self, place: Place, table: Table, write: Write) -> None:
        if write.rows:
            table.accept(row for row, _ in write.rows)
            place.n = table.n
            self.steps[table.game.id] += len(write.rows)
            self._changed(place)

    def _changed(self, place: Place) -> None:
        self.audience.tell(place.id)
        self._wake(place)

    def _wake_all(self) -> None:
        for place in self.shelf.places.values():
            self._wake(place, anyway=True)

    def _wake(self, place: Place, anyway: bool = False) -> None:
        """`anyway` is for a caller without the lock, who may not look at the chairs."""
        if place.table is None or self._closing or (place.driver is not None and not place.driver.done()):
            return
        if not self._minds(place.id):
            return
        if anyway or any(c.bot or c.standing_pass or c.away_until for c in place.table.room.chairs.values()):
            place.driver = asyncio.create_task(self._drive(place.id))

    async def _drive(self, table_id: str) -> None:
        """Every server that has the table open does this. A move that loses the race is dropped, not tried again."""
        rested_at = None
        thought: tuple[tuple[Seat, int], Move] | None = None
        try:
            while True:
                async with self.shelf.holding(table_id) as (place, table):
                    if place.unattended >= MOST_UNATTENDED_MOVES:
                        return
                    due = await self.chores.usually_light((table.game.id, "bot"), stand_ins.next_automatic, table)
                    if due is None:
                        return
                    occasion = due.seat, table.version(due.seat)
                    saved = msgspec.json.encode(table.match.save()) if due.level and self.adviser else b""
                    if thought is not None and thought[0] == occasion:
                        due, saved, thought = due._replace(move=thought[1]), b"", None
                    if not saved and (rested_at == place.imports or not due.watched):
                        place.unattended, rested_at = place.unattended + 1, None
                        kind = "command", due.move.offer.partition(":")[0]
                        try:
                            await self._apply(place, table, _Change(kind, partial(_play_for, due.seat, *due.move)))
                        except Clash:
                            self.races += 1
                        continue
                    rested_at = place.imports
                pause = asyncio.sleep(self._pace * due.watched)
                if saved and self.adviser:
                    advice, _ = await asyncio.gather(self.adviser(saved, due.seat, due.level, occasion[1]), pause)
                    thought = occasion, advice[0] if advice else due.move
                else:
                    await pause
        except Unavailable as error:
            self._rounds.failed(error)
        except Missing:
            return
        except Exception:
            log.exception("A bot stopped; it tries again after the next command", extra={"table": table_id})


def _run(table: Table, change: _Change[T]) -> tuple[Write, T]:
    before = table.snapshot
    try:
        with table.transaction("") as rows:
            result = change.work(table)
    except (Illegal, Refused, Unreadable):
        raise
    except Exception as error:
        log.exception("A rule failed", extra={"table": table.id, "game": table.game.id})
        raise Broken("That ran into a fault in Tablewright. Nothing has changed; try another way.") from error
    return change.label(Write(table.id, before, rows)), result


def _take_back(place: Place, n: int, before: bytes) -> None:
    """Forget steps that were not confirmed. They may have been stored all the same, so the database is asked."""
    if (table := place.table) is not None and table.n != n:
        place.table, place.doubtful = None, True
        table.reopen(n, before)
        place.table = table


def _play_for(seat: Seat, offer: str, answer: Json, table: Table) -> None:
    table.play(seat, offer, answer, automatic=True)
