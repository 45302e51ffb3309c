"""Faults under load: `python -m benchmarks.faults`

A table of every game plays flat out, and sends each command again with the same key until it is acknowledged, as a
page does. Afterwards each table's stored commands must be exactly the acknowledged ones, in order, and its record must
replay. Servers and PostgreSQL are the run's own, on loopback and in temporary folders.
"""

import itertools
import json
import resource
import shutil
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
import httpx
import psutil

from tablewright.hosting import archive, transfer
from tablewright.hosting.storage import FILE_NAME, Storage
from tablewright.registry import game_ids
from tests.hosting.pages import Page
from tests.hosting.tables import eventually
from tests.servers import Player, Server
from tests.services import Postgres

QUIET = ("--log-level", "error")
_STEPS_A_TABLE = 400


class Group:
    """The players of one game. `ledgers` has the acknowledged commands of each table that they have played."""

    def __init__(self, server: Server, game: str) -> None:
        self.server, self.game = server, game
        self.ledgers: dict[str, list[list]] = {}
        self.acknowledged = self.sent_again = 0
        self.refusals: set[str] = set()
        self.abandoned = False
        self._last: tuple[Callable[[], httpx.Response], object] | None = None

    def _insist(self, ask: Callable[[], httpx.Response]) -> httpx.Response:
        while not self.abandoned:
            with suppress(httpx.TransportError):
                if (response := ask()).status_code != 503:
                    assert response.is_success, response.text
                    return response
                self.refusals.add(response.json()["message"])
            time.sleep(0.05)
        raise RuntimeError("The run was abandoned.")

    def _send(self, seat: Player, offer: str, answer: object) -> None:
        ledger, tries = self.ledgers[seat.table], itertools.count()
        version, key = self._insist(lambda: seat.request("GET")).json()["version"], str(len(ledger))

        def ask() -> httpx.Response:
            next(tries)
            return seat.send(offer, answer, version, key)

        reply = self._insist(ask).json()
        ledger.append([version, offer, answer])
        self.acknowledged += 1
        if next(tries) > 1:
            self.sent_again += 1
            if self._last is not None:
                assert self._insist(self._last[0]).json() == self._last[1], "an old key got another reply"
        self._last = ask, reply

    def play(self, stop: threading.Event) -> None:
        while not stop.is_set():
            new = {"game": self.game, "demo": True}
            made = self._insist(lambda new=new: self.server.http.post("/api/tables", json=new)).json()
            seats = [Player(self.server, made["id"], seat["token"]) for seat in made["seats"]]
            ledger = self.ledgers[made["id"]] = []
            while not stop.is_set() and len(ledger) < _STEPS_A_TABLE:
                # A move sent twice would mostly be refused. Nothing but its key stops a roll from happening twice.
                if len(ledger) % 3 == 2:
                    self._send(seats[0], "table.roll", {"dice": "d20"})
                    continue
                asked = ((s, self._insist(lambda s=s: s.request("GET", "/suggestion"))) for s in seats)
                if (found := next(((s, move.json()) for s, move in asked if move.content), None)) is None:
                    break
                self._send(found[0], **found[1])

    def audit(self, storage: Storage) -> None:
        for table, ledger in self.ledgers.items():
            record = transfer.export(storage, table)
            stored = [json.loads(step.command)[1] for step in record.table.steps if step.command]
            assert stored == ledger, f"{self.game} table {table}: {len(stored)} stored, {len(ledger)} acknowledged"
            archive.verify(record)


class Load:
    def __init__(self, server: Server) -> None:
        self.groups, self.jobs = [Group(server, game) for game in game_ids()], []

    def goes_on(self, commands: int = 2) -> None:
        """Wait until every game has had so many more commands acknowledged."""
        goals = {group: group.acknowledged + commands for group in self.groups}

        def reached() -> bool:
            for job in self.jobs:
                assert not job.done(), job.result()
            return all(group.acknowledged >= goal for group, goal in goals.items())

        eventually(reached)

    def refusals(self) -> set[str]:
        return set().union(*(group.refusals for group in self.groups))

    def audit(self, where: Path | str) -> str:
        with closing(Storage.in_folder(where) if isinstance(where, Path) else Storage(where)) as storage:
            for group in self.groups:
                group.audit(storage)
        done, again = (sum(getattr(g, count) for g in self.groups) for count in ("acknowledged", "sent_again"))
        return f"{done:,} commands of {len(self.groups)} games, {again} of them sent again; none lost or doubled"


@contextmanager
def playing(server: Server) -> Iterator[Load]:
    """Play must go on after whatever the block does."""
    load, stop = Load(server), threading.Event()
    with ThreadPoolExecutor(len(load.groups)) as pool:
        load.jobs = [pool.submit(group.play, stop) for group in load.groups]
        try:
            load.goes_on()
            yield load
            load.goes_on()
        except BaseException:
            for group in load.groups:
                group.abandoned = True
            raise
        finally:
            stop.set()
        for job in load.jobs:
            job.result()


@contextmanager
def serving(folder: Path, *arguments: str, **more: object) -> Iterator[Server]:
    server = Server(folder, *QUIET, *arguments, log=subprocess.DEVNULL, **more)
    try:
        yield server
    finally:
        server.kill()


def kills(folder: Path, count: int, database: str = "", workers: int = 1) -> str:
    """With `workers`, each of the server's processes is killed at the same moment."""
    rng, flags = Random(count), ("--workers", str(workers), *(("--database", database) if database else ()))
    with serving(folder, *flags) as server, playing(server) as load:
        for _ in range(count):
            time.sleep(rng.random() / 2)
            for worker in psutil.Process(server.process.pid).children() if workers > 1 else ():
                worker.kill()
            server.kill()
            server.start()
            load.goes_on()
    return f"{count} kills: {load.audit(database or folder)}"


def sigterm(folder: Path) -> str:
    with serving(folder) as server, playing(server) as load:
        with Page(server.demo()[1][0]) as page:
            server.stop()
            eventually(lambda: page.socket.close_code == 1012)
        assert server.process.returncode == 0 and not (folder / f"{FILE_NAME}-wal").exists()
        server.start()
    assert not load.refusals()
    return f"exit 0, sockets told of the restart: {load.audit(folder)}"


def _outage(server: Server, load: Load, begin: Callable[[], object], end: Callable[[], object]) -> str:
    """Give what the players were told. A page that is only watching must be told too, and when it is over."""
    _, (ann, bob, _) = server.demo()
    with Page(bob) as page:
        begin()
        told = page.until(lambda message: "trouble" in message)["trouble"]
        eventually(lambda: told in load.refusals() and server.http.get("/healthz").status_code == 503)
        end()
        load.goes_on()
        eventually(lambda: ann.send("table.chat", "Back again", 1, "k").is_success)
        page.reads("Back again")
        assert "trouble" not in page.until(lambda message: ann.do("table.chat", "Well?") or "log" in message)
    return told


def full_disk(folder: Path) -> str:
    """A small disk that only the server has, where Linux allows that; otherwise a limit on the size of its files."""
    (data := folder / "data").mkdir()
    mount = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=32m tmpfs "$0" && exec "$@"', str(data)]
    small = shutil.which("unshare") and not subprocess.run([*mount, "true"], capture_output=True).returncode
    with serving(data, wrapper=mount if small else ()) as server:
        disk = Path(f"/proc/{server.process.pid}/root{data}") if small else data

        def fill() -> None:
            with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
                for _ in range(2**25 // 4096):
                    filler.write(bytes(4096))

        def limit(size: int) -> Callable[[], object]:
            return lambda: resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        ways = (fill, (disk / "filler").unlink) if small else (limit(1), limit(resource.RLIM_INFINITY))
        with playing(server) as load:
            told = _outage(server, load, *ways)
        shutil.copytree(disk, folder / "copy", ignore=shutil.ignore_patterns("*-shm"))
    assert ("disk is full" if small else "disk I/O") in told
    return f"players saw “{told}”: {load.audit(folder / 'copy')}"


def database_away(folder: Path, postgres: Postgres, times: int) -> str:
    url = postgres.database()
    with serving(folder, "--database", url) as server, playing(server) as load:
        told = {_outage(server, load, postgres.crash, postgres.start) for _ in range(times)}
    return f"{times} crashes of PostgreSQL, players saw “{'”, “'.join(told)}”: {load.audit(url)}"


def deaf_clients(folder: Path, count: int, patience: float = 0) -> str:
    """Their table is flooded with talk until they are dropped. `patience` shortens the server's."""
    hurry = f"from tablewright.web import live; live.PATIENCE_SECONDS = {patience}" if patience else ""
    with serving(folder, prelude=hurry) as server, playing(server) as load, ExitStack() as stack:
        _, (ann, bob, cat) = server.demo()
        deaf, said = Page(bob), 0
        for _ in range(count):
            line = stack.enter_context(socket.socket())
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            line.connect(("127.0.0.1", server.port))
            stack.enter_context(deaf.connect(sock=line, max_queue=1, ping_interval=None))
        with Page(cat) as attentive:
            deadline = time.monotonic() + 120
            while "tablewright_sockets 1.0" not in server.http.get("/metrics").text:
                assert time.monotonic() < deadline, "they were never dropped"
                ann.send("table.chat", text := f"#{said}#{'x' * 1900}", 1).raise_for_status()
                attentive.reads(text)
                said += 1
        with deaf:
            assert text in deaf.first["log"]
    return f"{count} dropped, while their table saw all {said} messages: {load.audit(folder)}"


@click.command()
@click.option("--kills", "count", type=click.IntRange(1), default=100, show_default=True, help="On SQLite.")
def main(count: int) -> None:
    with closing(Postgres()) as postgres:
        parts = {
            "kill -9, SQLite": lambda folder: kills(folder, count),
            "kill -9, PostgreSQL": lambda folder: kills(folder, max(count // 5, 1), postgres.database()),
            "kill -9, two workers": lambda folder: kills(folder, max(count // 5, 1), workers=2),
            "SIGTERM": sigterm,
            "Full disk": full_disk,
            "Database away": lambda folder: database_away(folder, postgres, 5),
            "Clients that stop reading": lambda folder: deaf_clients(folder, 10),
        }
        for name, part in parts.items():
            with TemporaryDirectory() as folder:
                print(f"{name}: {part(Path(folder))}", flush=True)


if __name__ == "__main__":
    main()
