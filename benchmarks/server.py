"""The server under play: `python -m benchmarks.server [GAME]`

Each part starts a server of its own on loopback. Every seat keeps its page's WebSocket open. A table asks the seat
that is up for a suggestion, sends it, and waits until every seat's socket has shown the move before the next one.
The server's CPU time for a command therefore includes one suggestion and one page update for each seat.
"""

import asyncio
import itertools
import os
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import click
import msgspec
import psutil
import uvloop

from benchmarks.wire import HOST, Http, Socket
from tablewright.hosting.storage import FILE_NAME
from tablewright.registry import game_ids

STRETCH = 50
PATIENCE_SECONDS = 20


_HEADING = re.compile(rb'"version":(\d+),"up":(true)?')


class Seat:
    def __init__(self, token: str, socket: Socket, here: str, cookie: str) -> None:
        self.token, self.socket, self.here, self.cookie = token, socket, here, cookie
        self.version, self.up, self.received = -1, False, 0

    async def see(self, version: int) -> float:
        """The time at which the socket showed that version."""
        while self.version < version:
            message = await self.socket.take()
            self.received += len(message)
            if heading := _HEADING.search(message, 0, 100):
                self.version, self.up = int(heading[1]), bool(heading[2])
        return time.perf_counter()


class Timing(NamedTuple):
    """Seconds from sending a command until its reply, and until the last of the other seats was shown it."""

    reply: float
    seen: float
    socket_bytes: int


class Table:
    def __init__(self, http: Http, table_id: str, seats: list[Seat]) -> None:
        self.http, self.id, self.seats, self.keys = http, table_id, seats, itertools.count()

    async def step(self) -> Timing | None:
        """None when the game is over."""
        path = f"/api/tables/{self.id}"
        for seat in sorted(self.seats, key=lambda seat: not seat.up):
            if move := await self.http.json(f"{path}/suggestion", seat.token):
                break
        else:
            return None
        command = {"key": str(next(self.keys)), "version": seat.version, **move}
        others, received = [other for other in self.seats if other is not seat], sum(s.received for s in self.seats)
        watching = [asyncio.create_task(other.see(other.version + 1)) for other in others]
        try:
            sent = time.perf_counter()
            accepted = await self.http.json(f"{path}/commands", seat.token, command)
            replied = time.perf_counter()
            await seat.see(accepted["version"])
            for other, watch in zip(others, watching, strict=True):
                # A secret move is never shown. Only a seat that is slow to see one is asked whether there is anything.
                if not watch.done() and not (await asyncio.wait([watch], timeout=0.25))[0]:
                    before = other.version
                    if (await self.http.json(f"{path}?after={before}", other.token))["version"] == before:
                        watch.cancel()
            seen = [at for at in await asyncio.gather(*watching, return_exceptions=True) if isinstance(at, float)]
        finally:
            for watch in watching:
                watch.cancel()
        return Timing(replied - sent, max(seen, default=replied) - sent, sum(s.received for s in self.seats) - received)


class Server:
    def __init__(self, game: str, pid: int, port: int, data: Path) -> None:
        self.game, self.process, self.port, self.data = game, psutil.Process(pid), port, data

    def processes(self) -> list[psutil.Process]:
        return [self.process, *self.process.children()]

    def cpu(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.processes())

    def megabytes(self) -> float:
        return sum(process.memory_info().rss for process in self.processes()) / 1e6

    @asynccontextmanager
    async def table(self, game: str = "", sockets: int = 0) -> AsyncIterator[Table]:
        """Any `sockets` beyond the seats' are the pages of people who watch."""
        async with AsyncExitStack() as stack:
            http = Http(self.port)
            stack.callback(http.close)
            made = await http.json("/api/tables", body={"game": game or self.game, "demo": True})
            tokens = [way["token"] for way in made["seats"]]
            tokens += [made["host_token"]] * (sockets - len(tokens))
            yield Table(http, made["id"], [await self.seat(stack, http, made["id"], token) for token in tokens])

    async def seat(self, stack: AsyncExitStack, http: Http, table_id: str, token: str) -> Seat:
        """Open the token's page, and its socket."""
        head, page = await http.fetch(f"/join/{table_id}/{token}")
        cookie = re.findall(r"set-cookie: ([^;]+)", head.decode())[0]
        here = re.findall(r'data-here="([^"]+)"', page.decode())[0]
        socket = await Socket.dial(self.port, f"{here}/live", cookie)
        stack.callback(socket.close)
        seat = Seat(token, socket, here, cookie)
        await seat.see(0)
        return seat

    async def warm_up(self, game: str = "") -> None:
        """Templates compile and odds are cached on first use, and Node compiles what it runs often."""
        async with self.table(game) as table:
            for _ in range(6 * STRETCH):
                await table.step()

    def bytes_by_command(self, table_id: str) -> list[int]:
        """What each command's row holds, without the database's own overhead."""
        columns = ("table_id", "command_key", "command", "happening", "snapshot")
        size = " + ".join(f"length(CAST({column} AS BLOB))" for column in columns)
        query = f"SELECT {size} FROM steps WHERE table_id = ? AND command IS NOT NULL ORDER BY n"
        with closing(sqlite3.connect(self.data / FILE_NAME)) as database:
            return [size for (size,) in database.execute(query, [table_id])]


@asynccontextmanager
async def running(game: str, workers: int = 1) -> AsyncIterator[Server]:
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "tablewright", "serve", "--no-browser", "--json", "--port", "0"]
        with subprocess.Popen(
            [*command, "--host", HOST, "--data", data, "--log-level", "error", "--workers", str(workers)],
            stdout=subprocess.PIPE,
        ) as process:
            try:
                port = urlsplit(msgspec.json.decode(process.stdout.readline())["url"]).port
                server = Server(game, process.pid, port, Path(data))
                # Enough tables that each worker is likely to get one.
                await asyncio.gather(*(server.warm_up() for _ in range(4 * workers - 3)))
                yield server
            finally:
                process.terminate()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(PATIENCE_SECONDS)
                process.kill()


def spread(seconds: list[float]) -> str:
    ordered = sorted(seconds)
    return f"median {statistics.median(ordered) * 1e3:.1f} ms, 95% {ordered[len(ordered) * 95 // 100] * 1e3:.1f} ms"


async def crowd(server: Server, count: int, seconds: float, pause: float) -> float:
    """Give the commands a second."""
    async with asyncio.timeout(seconds + 6 * PATIENCE_SECONDS), AsyncExitStack() as stack:
        idle, timings = server.megabytes(), []
        tables = [await stack.enter_async_context(server.table()) for _ in range(count)]

        async def play(table: Table, delay: float) -> None:
            await asyncio.sleep(delay)
            while time.perf_counter() < began + seconds:
                if (timing := await table.step()) is None:
                    table = await stack.enter_async_context(server.table())
                else:
                    timings.append(timing)
                    await asyncio.sleep(min(pause, began + seconds - time.perf_counter()))

        began, cpu, own_cpu = time.perf_counter(), server.cpu(), time.process_time()
        await asyncio.gather(*(play(table, pause * index / count) for index, table in enumerate(tables)))
        spent, cpu, own_cpu = time.perf_counter() - began, server.cpu() - cpu, time.process_time() - own_cpu
        each, pace = 1e3 / len(timings), f"pausing {pause:g} s between moves" if pause else "flat out"
        print(f"{count} table{'s' * (count > 1)}, {sum(len(table.seats) for table in tables)} sockets, {pace}")
        print(f"  commands a second      {len(timings) / spent:.0f} ({len(timings):,} in {spent:.1f} s)")
        print(f"  until the reply        {spread([timing.reply for timing in timings])}")
        print(f"  until the others see   {spread([timing.seen for timing in timings])}")
        print(f"  CPU for a command      server {cpu * each:.2f} ms, this client {own_cpu * each:.2f} ms")
        print(f"  sent on sockets        {statistics.mean(t.socket_bytes for t in timings) / 1e3:.1f} kB a command")
        print(f"  server's memory        {server.megabytes():.0f} MB ({idle:.0f} MB before these tables)")
        print(f"  load average           {os.getloadavg()[0]:.1f}")
        return len(timings) / spent


async def own_crowd(game: str, count: int, seconds: float, pause: float) -> None:
    async with running(game) as server:
        await crowd(server, count, seconds, pause)


async def campaign(game: str, commands: int, seconds: float) -> None:
    async with running(game) as server, server.table() as table:
        deadline, replies, cpu = time.perf_counter() + seconds, [], [server.cpu()]
        while len(replies) < commands + STRETCH // 2 and time.perf_counter() < deadline:
            if (timing := await table.step()) is None:
                break
            replies.append(timing.reply)
            cpu.append(server.cpu())
        sizes = server.bytes_by_command(table.id)
    last = len(replies) - STRETCH // 2
    print(f"One table, {len(replies):,} commands" + (" (the game or the time ended)" if last < commands else ""))
    if last < 2 * STRETCH:
        return

    def around(middle: int) -> tuple[float, float, float]:
        """Means over a stretch that holds exactly one whole snapshot."""
        start, end = middle - STRETCH // 2, middle + STRETCH // 2
        reply, size = statistics.mean(replies[start:end]), statistics.mean(sizes[start:end])
        return reply * 1e3, (cpu[end] - cpu[start]) / STRETCH * 1e3, size

    names = ("until the reply, ms", "server's CPU, ms", "bytes stored")
    print(f"  {'around command':23}{STRETCH:8}{last:8}   ratio")
    for name, early, late in zip(names, around(STRETCH), around(last), strict=True):
        print(f"  {name:23}{early:8.1f}{late:8.1f}{late / early:8.2f}")


async def heavy(game: str, count: int, seconds: float) -> None:
    """One long table asks for its whole chronicle, as a page and as a book, again and again while the others play."""
    async with running(game) as server, server.table() as table:
        for _ in range(2000):
            await table.step()
        table.http.cookie, waits = table.seats[0].cookie, {"chronicle": [], "chronicle.pdf": []}

        async def ask() -> None:
            for name in itertools.cycle(waits):
                began = time.perf_counter()
                await table.http.fetch(f"{table.seats[0].here}/{name}")
                waits[name].append(time.perf_counter() - began)

        asking = asyncio.create_task(ask())
        await crowd(server, count, seconds, 1)
        asking.cancel()
        for name, times in waits.items():
            print(f"  {name:23}{len(times)} times, {spread(times)}")


PARTS = ("single", "crowd", "paced", "heavy", "campaign")


@click.command()
@click.argument("game", type=click.Choice(game_ids()), default="change")
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Run just this part. May be repeated.")
@click.option("--tables", type=click.IntRange(1), default=50, show_default=True)
@click.option("--seconds", type=click.FloatRange(1), default=15, show_default=True, help="For each timed part.")
@click.option("--commands", type=click.IntRange(100), default=5000, show_default=True, help="For the campaign.")
@click.option("--limit", type=click.FloatRange(1), default=240, show_default=True, help="Seconds for the campaign.")
def main(game: str, only: tuple[str, ...], tables: int, seconds: float, commands: int, limit: float) -> None:
    parts = {
        "single": lambda: own_crowd(game, 1, seconds, 0),
        "crowd": lambda: own_crowd(game, tables, seconds, 0),
        "paced": lambda: own_crowd(game, tables, seconds, 1),
        "heavy": lambda: heavy(game, tables, seconds),
        "campaign": lambda: campaign(game, commands, limit),
    }
    for part in only or PARTS:
        uvloop.run(parts[part]())


if __name__ == "__main__":
    main()
