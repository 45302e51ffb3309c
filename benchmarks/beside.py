"""Tablewright beside boardgame.io, in one run and with one client: `python -m benchmarks.beside [GAME]`

It needs Node and npm, and installs boardgame.io in `benchmarks/boardgame`. Each table has a socket for every seat,
makes a move, and waits until every socket has shown it. The toy game has as many seats as ours, and a state as large
as the snapshot that we store. The client knows its next move at both. The servers take turns, so that a machine whose
speed drifts treats all alike.
"""

import asyncio
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, redirect_stdout
from operator import truediv
from pathlib import Path

import click
import msgspec
import uvloop

from benchmarks.rehearsed import RehearsedTable, prepare
from benchmarks.server import PATIENCE_SECONDS, Server, Timing, crowd, running
from benchmarks.wire import Http, Socket
from tablewright.registry import game_ids

FOLDER = Path(__file__).with_name("boardgame")
TURNS = 6
_RECORD_BYTES = 83
_STATE_NUMBER = re.compile(rb'"_stateID":(\d+)')


class ToySocket(Socket):
    def hear(self, message: bytes) -> None:
        """Socket.IO's ping must be answered even while its table waits for the store."""
        if message == b"2":
            self.send(b"3")
        else:
            super().hear(message)


class ToySeat:
    """Socket.IO's framing by hand. Like the seats of our own tables, it reads no more of a message than its number."""

    def __init__(self, socket: Socket, player: str, credentials: str) -> None:
        self.socket, self.player, self.credentials = socket, player, credentials
        self.version, self.received = -1, 0

    def emit(self, *arguments: object) -> None:
        self.socket.send(b"42/toy," + msgspec.json.encode(arguments))

    async def see(self, version: int) -> float:
        while self.version < version:
            message = await self.socket.take()
            self.received += len(message)
            if found := _STATE_NUMBER.search(message):
                self.version = int(found[1])
        return time.perf_counter()


class ToyTable:
    def __init__(self, match: str, seats: list[ToySeat]) -> None:
        self.id, self.seats = match, seats

    async def step(self) -> Timing:
        version = self.seats[0].version
        seat, received = self.seats[version % len(self.seats)], sum(seat.received for seat in self.seats)
        move = {"type": "roll", "args": [version], "playerID": seat.player, "credentials": seat.credentials}
        sent = time.perf_counter()
        seat.emit("update", {"type": "MAKE_MOVE", "payload": move}, version, self.id, seat.player)
        replied = await seat.see(version + 1)
        seen = max([await other.see(version + 1) for other in self.seats])
        return Timing(replied - sent, seen - sent, sum(seat.received for seat in self.seats) - received)


class ToyServer(Server):
    seats = 0

    async def warm_up(self, game: str = "") -> None:
        """With many tables, since the file store's queue may leave a lone write waiting for a second."""
        with redirect_stdout(None):
            await crowd(self, 20, 3, 0)

    @asynccontextmanager
    async def table(self, game: str = "") -> AsyncIterator[ToyTable]:
        async with AsyncExitStack() as stack:
            http = Http(self.port)
            stack.callback(http.close)
            match, seats = (await http.json("/games/toy/create", body={"numPlayers": self.seats}))["matchID"], []
            for player in map(str, range(self.seats)):
                joined = await http.json(f"/games/toy/{match}/join", body={"playerID": player, "playerName": player})
                socket = await ToySocket.dial(self.port, "/socket.io/?EIO=4&transport=websocket")
                stack.callback(socket.close)
                await socket.take()
                socket.send(b"40/toy,")
                await socket.take()
                seats.append(seat := ToySeat(socket, player, joined["playerCredentials"]))
                seat.emit("sync", match, player, seat.credentials, self.seats)
                await seat.see(0)
            yield ToyTable(match, seats)


@asynccontextmanager
async def toy(seats: int, state_bytes: int, files: bool) -> AsyncIterator[Server]:
    with tempfile.TemporaryDirectory() as data:
        command = ["node", "server.js", str(state_bytes // _RECORD_BYTES), *([data] if files else [])]
        environment = {"PATH": os.environ["PATH"], "NODE_ENV": "production"}
        with subprocess.Popen(command, cwd=FOLDER, env=environment, stdout=subprocess.PIPE) as process:
            try:
                server = ToyServer("toy", process.pid, int(process.stdout.readline()), Path(data))
                server.seats = seats
                await server.warm_up()
                yield server
            finally:
                process.kill()


class Tally:
    def __init__(self, name: str, server: Server, tables: Sequence[ToyTable | RehearsedTable]) -> None:
        self.name, self.server, self.tables = name, server, tables
        self.commands, self.seconds, self.cpu, self.rates = 0, 0.0, 0.0, []

    async def turn(self, steps: int) -> None:
        """Every table makes so many moves. Only the time until the first has finished counts, when all are busy."""
        made, ends = 0, []

        async def play(table: ToyTable | RehearsedTable) -> None:
            nonlocal made
            for _ in range(steps):
                await table.step()
                made += 1
            ends.append((made, time.perf_counter() - began, self.server.cpu() - cpu if not ends else 0))

        cpu, began = self.server.cpu(), time.perf_counter()
        await asyncio.wait_for(asyncio.gather(*map(play, self.tables)), PATIENCE_SECONDS + steps)
        commands, seconds, cpu = ends[0]
        self.commands, self.seconds, self.cpu = self.commands + commands, self.seconds + seconds, self.cpu + cpu
        self.rates.append(commands / seconds)

    @property
    def rate(self) -> float:
        return self.commands / self.seconds


async def compare(game: str, count: int, workers: int, steps: int) -> None:
    async with AsyncExitStack() as stack:
        server = await stack.enter_async_context(running(game, workers))
        tables = await prepare(server, count, steps)
        size = int(statistics.mean(step.size for table in tables for one in table.games for step in one.script))
        for table in tables:
            await stack.enter_async_context(table.stack)
            await table.sit_down()
        tallies = [ours := Tally(f"Tablewright with --workers {workers}", server, tables)]
        for name, files in ("with its file store", True), ("in memory", False):
            server = await stack.enter_async_context(toy(len(tables[0].seats), size, files))
            toys = [await stack.enter_async_context(server.table()) for _ in range(count)]
            tallies.append(Tally(f"boardgame.io {name}", server, toys))
        for _ in range(TURNS):
            for tally in tallies:
                await tally.turn(steps // TURNS)
    print(f"{game}: {count} tables of {len(tables[0].seats)} seats, states of {size / 1e3:.1f} kB")
    for tally in tallies:
        print(
            f"{tally.name}: {tally.rate:,.0f} commands a second, {tally.cpu / tally.commands * 1e3:.1f} ms of CPU each"
        )
        if tally is not ours:
            least, *_, most = sorted(map(truediv, ours.rates, tally.rates))
            print(f"  Tablewright is {ours.rate / tally.rate:.2f} times as fast, {least:.2f} to {most:.2f} by turn")


@click.command()
@click.argument("game", type=click.Choice(game_ids()), default="change")
@click.option("--tables", type=click.IntRange(1), default=50, show_default=True)
@click.option("--workers", type=click.IntRange(1), default=2, show_default=True, help="Ours.")
@click.option("--steps", type=click.IntRange(TURNS), default=300, show_default=True, help="For each table.")
def main(game: str, tables: int, workers: int, steps: int) -> None:
    if not (FOLDER / "node_modules").exists():
        subprocess.run(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=FOLDER, check=True)
    uvloop.run(compare(game, tables, workers, steps))


if __name__ == "__main__":
    main()
