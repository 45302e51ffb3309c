"""Work that would keep the event loop from other tables is done on threads."""

import asyncio
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

# Changing threads costs about a fifth of a millisecond, so only kinds of work that have lately been slow do it.
_SLOW_SECONDS = 0.02
_FORGETTING = 0.98
_MOST_KINDS = 5000


async def finished(future: asyncio.Future[T]) -> T:
    """If the caller is cancelled it still waits, so that a table's lock outlasts whatever is using the table."""
    try:
        return await asyncio.shield(future)
    except asyncio.CancelledError:
        while not future.done():
            with suppress(asyncio.CancelledError):
                await asyncio.wait([future])
        future.exception()
        raise


class Chores:
    def __init__(self) -> None:
        self._waiters = ThreadPoolExecutor(12, "database")
        # Each more would take a further share of the interpreter from the event loop.
        self._thinkers = ThreadPoolExecutor(6, "heavy")
        self._slowest: dict[Hashable, float] = {}

    def close(self) -> None:
        for threads in (self._waiters, self._thinkers):
            threads.shutdown(wait=False, cancel_futures=True)

    async def waiting(self, work: Callable[..., T], *arguments: object) -> T:
        """For calls to the database."""
        return await finished(asyncio.get_running_loop().run_in_executor(self._waiters, work, *arguments))

    async def heavy(self, work: Callable[..., T], *arguments: object) -> T:
        return await finished(asyncio.get_running_loop().run_in_executor(self._thinkers, work, *arguments))

    async def usually_light(self, kind: Hashable, work: Callable[..., T], *arguments: object) -> T:
        """A `kind` that has not been met yet counts as slow."""
        if self._slowest.get(kind, _SLOW_SECONDS) < _SLOW_SECONDS:
            return self._timed(kind, work, arguments)
        if len(self._slowest) > _MOST_KINDS:
            self._slowest.clear()
        return await self.heavy(self._timed, kind, work, arguments)

    def _timed(self, kind: Hashable, work: Callable[..., T], arguments: tuple[object, ...]) -> T:
        began = time.thread_time()
        try:
            return work(*arguments)
        finally:
            spent = min(time.thread_time() - began, 10 * _SLOW_SECONDS)
            self._slowest[kind] = max(spent, self._slowest.get(kind, 0) * _FORGETTING)
