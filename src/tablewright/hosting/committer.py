"""Commits many tables' commands in one transaction, since the wait for the disk is most of the cost."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from tablewright.hosting.errors import Away
from tablewright.hosting.storage import Storage, Write


class Committer:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._thread = ThreadPoolExecutor(1, "commit")
        self._queue: list[tuple[Write, asyncio.Future[None]]] = []
        self._task: asyncio.Task[None] | None = None

    def commit(self, write: Write) -> asyncio.Future[None]:
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queue.append((write, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return done

    async def close(self) -> None:
        if self._task is not None:
            await self._task
        self._thread.shutdown()

    async def _drain(self) -> None:
        while self._queue:
            batch, self._queue = self._queue, []
            writes = [write for write, _ in batch]
            errors = await asyncio.get_running_loop().run_in_executor(self._thread, self._store, writes)
            for (_, done), error in zip(batch, errors, strict=True):
                if done.cancelled():
                    continue
                if error is None:
                    done.set_result(None)
                else:
                    done.set_exception(error)

    def _store(self, writes: list[Write]) -> list[Exception | None]:
        try:
            self._storage.commit(writes)
        except Away as error:
            return [error] * len(writes)
        except Exception as error:
            # One table's fault must not fail the others.
            return [error] if len(writes) == 1 else [self._store([write])[0] for write in writes]
        return [None] * len(writes)
