"""Tables whose moves the client knows in advance, so that it need not ask the server for suggestions.

The `rules` bot plays each game beforehand. The table is then stored with the same seed, so its dice fall the same way.
"""

import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from itertools import count
from typing import NamedTuple

import tablewright
from benchmarks.server import Seat, Server, Timing
from benchmarks.wire import Http
from tablewright.engine.offers import Move
from tablewright.hosting import seating
from tablewright.hosting.club import Club
from tablewright.hosting.storage import Storage
from tablewright.hosting.table import Table
from tablewright.lab.conformance import Sitting


class Step(NamedTuple):
    """`seat` is a place in the list of seats. `news` is how far each seat's version moves."""

    seat: int
    move: Move
    news: list[int]


def rehearse(game: str, seed: int, most: int) -> deque[Step]:
    sitting, script = Sitting(tablewright.new(game, seed=seed, demo=True)), deque[Step]()
    table, seats = sitting.table, sitting.match.seats
    while table.waiting and len(script) < most:
        seat, before = table.waiting[0], [table.version(one) for one in seats]
        move = sitting.match.suggest(seat)
        sitting.send(seat, *move)
        news = [table.version(one) - version for one, version in zip(seats, before, strict=True)]
        script.append(Step(seats.index(seat), move, news))
    return script


class RehearsedTable:
    def __init__(self, http: Http, table_id: str, seats: list[Seat], script: deque[Step]) -> None:
        self.http, self.id, self.seats, self.script = http, table_id, seats, script

    async def step(self) -> Timing | None:
        """None when the script has run out."""
        if not self.script:
            return None
        (number, move, news), seats = self.script.popleft(), self.seats
        command = {"key": str(len(self.script)), "version": seats[number].version, **move._asdict()}
        sent, received = time.perf_counter(), sum(seat.received for seat in seats)
        await self.http.fetch(f"/api/tables/{self.id}/commands", seats[number].token, command)
        replied = time.perf_counter()
        seen = max([await seat.see(seat.version + more) for seat, more in zip(seats, news, strict=True)])
        return Timing(replied - sent, seen - sent, sum(seat.received for seat in seats) - received)


def _seat_everybody(table: Table) -> list[str]:
    seating.admit(table, "The host", host=True)
    return [seating.give_token(seating.admit(table, f"Player {seat}", [seat])) for seat in table.match.seats]


class RehearsedServer(Server):
    """Another way to play at a running server."""

    def __init__(self, server: Server) -> None:
        super().__init__(server.game, server.process.pid, server.port, server.data)
        self._ready: deque[tuple[str, list[str], deque[Step]]] = deque()
        self.played: set[str] = set()

    async def prepare(self, tables: int, steps: int) -> None:
        """Enough games for so many tables to play so many steps each, with a new game where one ends."""
        with closing(Storage.in_folder(self.data)) as storage:
            club, seeds, wanted = Club(storage, 0), count(1), tables * steps
            while wanted > 0:
                script = rehearse(self.game, seed := next(seeds), steps)
                match = tablewright.new(self.game, seed=seed, demo=True)
                self._ready.append((*await club.create(match, _seat_everybody), script))
                wanted -= len(script)
            await club.close()

    @asynccontextmanager
    async def table(self, game: str = "", sockets: int = 0) -> AsyncIterator[RehearsedTable]:
        if not self._ready:
            raise RuntimeError("The server has played every rehearsed move. Raise --steps.")
        table_id, tokens, script = self._ready.popleft()
        self.played.add(table_id)
        async with AsyncExitStack() as stack:
            http = Http(self.port)
            stack.callback(http.close)
            yield RehearsedTable(http, table_id, [await self.seat(stack, http, table_id, t) for t in tokens], script)
