"""Tables whose moves the client knows in advance, so that it need not ask the server for suggestions.

The `rules` bot plays each game beforehand. The table is then stored with the same seed, so its dice fall the same way.
"""

from collections import deque
from contextlib import AsyncExitStack, closing
from itertools import count
from typing import NamedTuple

import tablewright
from benchmarks.server import Server
from benchmarks.wire import Http
from tablewright.engine.offers import Move
from tablewright.hosting import seating
from tablewright.hosting.club import Club
from tablewright.hosting.storage import Storage
from tablewright.hosting.table import Table
from tablewright.lab.conformance import Sitting


class Step(NamedTuple):
    """`seat` is a place in the list of seats, `news` how far each seat's version moves, and `size` the snapshot's."""

    seat: int
    move: Move
    news: list[int]
    size: int


def rehearse(game: str, seed: int, most: int) -> deque[Step]:
    sitting, script = Sitting(tablewright.new(game, seed=seed, demo=True)), deque[Step]()
    table, seats = sitting.table, sitting.match.seats
    while table.waiting and len(script) < most:
        seat, before = table.waiting[0], [table.version(one) for one in seats]
        move = sitting.match.suggest(seat)
        sitting.send(seat, *move)
        news = [table.version(one) - version for one, version in zip(seats, before, strict=True)]
        script.append(Step(seats.index(seat), move, news, len(table.snapshot)))
    return script


class Game(NamedTuple):
    id: str
    tokens: list[str]
    script: deque[Step]


class RehearsedTable:
    """It goes on to its next game when one ends."""

    def __init__(self, server: Server, games: list[Game]) -> None:
        self.server, self.games, self.stack = server, games, AsyncExitStack()

    async def sit_down(self) -> None:
        await self.stack.aclose()
        (self.id, tokens, self.script), self.http = self.games.pop(0), Http(self.server.port)
        self.stack.callback(self.http.close)
        self.seats = [await self.server.seat(self.stack, self.http, self.id, token) for token in tokens]

    async def step(self) -> None:
        if not self.script:
            await self.sit_down()
        (number, move, news, _), seats = self.script.popleft(), self.seats
        command = {"key": str(len(self.script)), "version": seats[number].version, **move._asdict()}
        await self.http.fetch(f"/api/tables/{self.id}/commands", seats[number].token, command)
        for seat, more in zip(seats, news, strict=True):
            await seat.see(seat.version + more)


def _seat_everybody(table: Table) -> list[str]:
    seating.admit(table, "The host", host=True)
    return [seating.give_token(seating.admit(table, f"Player {seat}", [seat])) for seat in table.match.seats]


async def prepare(server: Server, tables: int, steps: int) -> list[RehearsedTable]:
    """Store enough games for so many tables to play so many steps each."""
    ready, seeds = [], count(1)
    with closing(Storage.in_folder(server.data)) as storage:
        club = Club(storage, 0)
        for _ in range(tables):
            games, wanted = [], steps
            while wanted:
                script = rehearse(server.game, seed := next(seeds), wanted)
                match = tablewright.new(server.game, seed=seed, demo=True)
                games.append(Game(*await club.create(match, _seat_everybody), script))
                wanted -= len(script)
            ready.append(RehearsedTable(server, games))
        await club.close()
    return ready
