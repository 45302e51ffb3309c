"""Sharing games out: to this process, to a process on each core, or to a Dask cluster."""

import gc
import logging
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from typing import Any, TypeAlias

from tablewright.engine.refusals import Illegal, shown
from tablewright.engine.study import Fixture
from tablewright.lab.extra import require
from tablewright.lab.simulation import Job, Outcome, keep, play, seldom_collecting

# One game of every setting, all with the same seed.
Heat: TypeAlias = list[Outcome]
Settings: TypeAlias = Sequence[tuple[Job, Fixture]]
PATIENCE = 4


class Lost(Exception):
    """The cluster has gone."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_heat(settings: Settings, number: int) -> Heat:
    return [play(job, fixture, number) for job, fixture in settings]


def _fatal(settings: Settings, number: int) -> Heat:
    cause = "The process that played it died."
    return [Outcome(number, f.scenario, f.crews, crash=cause, files={".txt": cause.encode()}) for _, f in settings]


class Workers:
    """This process alone."""

    def room(self) -> int:
        """How many games to have under way."""
        return 1

    def submit(self, settings: Settings, number: int) -> Future[Heat]:
        future: Future[Heat] = Future()
        future.set_result(play_heat(settings, number))
        return future

    def collect(self, future: Future[Heat], settings: Settings, number: int) -> Heat:
        return future.result()

    def check(self) -> None:
        """Raise `Lost` if no result will ever come."""

    def close(self) -> None:
        """Stop whatever is still being played."""


def serve() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The collector would copy every page that a forked worker shares with its parent.
    gc.freeze()

    def watch() -> None:
        if (parent := multiprocessing.parent_process()) is not None:
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


class Processes(Workers):
    def __init__(self, count: int) -> None:
        self.count, self.others = count, set(multiprocessing.active_children())
        self.pool = ProcessPoolExecutor(count, initializer=serve)

    def room(self) -> int:
        return 2 * self.count

    def submit(self, settings: Settings, number: int) -> Future[Heat]:
        try:
            return self.pool.submit(play_heat, settings, number)
        except BrokenExecutor:
            self.pool.shutdown()
            self.pool = ProcessPoolExecutor(self.count, initializer=serve)
            return self.pool.submit(play_heat, settings, number)

    def collect(self, future: Future[Heat], settings: Settings, number: int) -> Heat:
        """One death fails every game under way, so each is tried again alone, to see whether it was to blame."""
        with suppress(BrokenExecutor):
            return future.result()
        alone = ProcessPoolExecutor(1, initializer=serve)
        try:
            return alone.submit(play_heat, settings, number).result()
        except BrokenExecutor:
            return _fatal(settings, number)
        finally:
            alone.shutdown(wait=False)

    def close(self) -> None:
        for process in set(multiprocessing.active_children()) - self.others:
            process.terminate()
        self.pool.shutdown()


class Cluster(Workers):
    """Dask plays a dead worker's games again elsewhere, and gives up on one that keeps killing workers."""

    def __init__(self, address: str) -> None:
        self.dask, self.address = require("distributed", "--scheduler"), address
        # Importing Dask gives most of these a level of their own, so silencing their parents would not do.
        for name in ("distributed", "distributed.client", "distributed.gc", "tornado.application", "asyncio"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            self.client: Any = self.dask.Client(address, timeout=PATIENCE, set_as_default=False)
        except Exception as error:
            raise Illegal(f"No Dask scheduler answers at {shown(address, 80)}.") from error
        try:
            self.client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError as error:
            self.close()
            raise Illegal(f"The Dask scheduler at {address} has no workers.") from error
        self.executor = self.client.get_executor(pure=False)
        self.threads, self.collected = sum(self.client.nthreads().values()), 0

    def room(self) -> int:
        return 2 * self.threads + 2

    def submit(self, settings: Settings, number: int) -> Future[Heat]:
        self.check()
        future: Future[Heat] = self.executor.submit(play_heat, settings, number)
        return future

    def collect(self, future: Future[Heat], settings: Settings, number: int) -> Heat:
        self.collected += 1
        try:
            if self.collected % self.room() == 0 and self.client.status == "running":
                self.threads = sum(self.client.nthreads().values())
            return future.result()
        except self.dask.KilledWorker:
            return _fatal(settings, number)
        except Exception as error:
            self.check()
            raise Lost(f"The cluster at {self.address} could not play a game: {error!r}.") from error

    def check(self) -> None:
        if self.client.status != "running":
            raise Lost(f"The Dask scheduler at {self.address} has gone.")

    def close(self) -> None:
        with suppress(Exception):
            self.client.close(timeout=PATIENCE)


def hire(count: int, scheduler: str | None = None) -> Workers:
    return Cluster(scheduler) if scheduler is not None else Processes(count) if count > 1 else Workers()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits for the end of the block, so that no game is half counted or half written."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed: list[object] = []
    usual = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        raise KeyboardInterrupt


@seldom_collecting()
def run(
    jobs: Sequence[Job],
    count: int,
    workers: Workers,
    take: Callable[[Heat], None],
    progress: Callable[[int], None] = lambda finished: None,
) -> None:
    """Play `count` heats, and hand them to `take` in order. Whatever stops the run, it gets every finished one."""
    rounds = [(job, job.fixtures()) for job in jobs]
    running: dict[Future[Heat], tuple[Settings, int]] = {}
    finished: dict[int, Heat] = {}
    due: deque[int] = deque()
    begun = 0

    def hand_over(heat: Heat) -> None:
        for job, outcome in zip(jobs, heat, strict=True):
            keep(job, outcome)
        take(heat)

    try:
        while begun < count or running:
            while begun < count and len(running) < workers.room():
                settings: Settings = [(job, job.fixture(fixtures, begun)) for job, fixtures in rounds]
                running[workers.submit(settings, begun)] = settings, begun
                due.append(begun)
                begun += 1
            for future in wait(running, timeout=0.2, return_when=FIRST_COMPLETED).done:
                settings, number = running.pop(future)
                finished[number] = workers.collect(future, settings, number)
            with _uninterrupted():
                while due and due[0] in finished:
                    hand_over(finished.pop(due.popleft()))
            progress(begun - len(running))
            workers.check()
    finally:
        with _uninterrupted():
            for future, (_, number) in running.items():
                if future.done() and not future.cancelled() and future.exception() is None:
                    finished[number] = future.result()
            workers.close()
            for number in sorted(finished):
                hand_over(finished[number])
