"""The `search` bot at a server's tables. It thinks in other processes, so that no table waits for another's bot."""

import asyncio
import multiprocessing
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from tablewright.engine.log import Seat
from tablewright.lab.search import Advice, ponder
from tablewright.lab.workers import cores, serve

PATIENCE_SECONDS = 1.9


class Thinker:
    """Its processes start with the first question."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def advise(self, saved: bytes, seat: Seat, level: str, seed: int) -> Advice | None:
        """None if there is no answer in time, or at all."""
        if self._pool is None:
            # A server has threads, so it must not fork.
            context, count = multiprocessing.get_context("spawn"), max(1, min(4, cores() - 1))
            self._pool = ProcessPoolExecutor(count, context, serve)
        try:
            thought = asyncio.wrap_future(self._pool.submit(ponder, saved, seat, level, seed))
            return await asyncio.wait_for(thought, PATIENCE_SECONDS)
        except BrokenExecutor:
            self.close()
        except (TimeoutError, ValueError):
            pass
        return None

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
