"""Lets sockets that need the same work at the same time share one call, and so its queries and its commit.

A lone caller is served at once. Those who arrive during a call share the next one.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextvars import Context
from typing import Any, Generic, TypeVar

from hitblow_site.base.background.pools import DatabasePool
from hitblow_site.base.db import DATABASE_DOWN
from hitblow_site.base.db.batches import MOST_IN_A_BATCH, results_of

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 0.25
"""After this, the next batch starts beside one that may be waiting for a locked row."""

Item = TypeVar("Item")
Result = TypeVar("Result")


class _Worker:
    _task: asyncio.Task[None] | None = None

    def _start(self, drain: Callable[[], Coroutine[Any, Any, None]]) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(drain(), context=Context())  # not in the first caller's language


class Batched(_Worker, Generic[Item, Result]):
    """Runs `work` on `pool`, and gives each caller its own result, or raises its own exception.

    `work` returns a result or an exception for each item, in order. It has no active language, so it words its
    refusals lazily.
    """

    def __init__(self, work: Callable[[list[Item]], Sequence[Result | Exception]], pool: DatabasePool) -> None:
        self._work, self._pool = work, pool
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._running: set[asyncio.Task[None]] = set()

    async def __call__(self, item: Item) -> Result:
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        self._start(self._drain)
        result: Result = await future
        return result

    def _results(self, items: list[Item]) -> Sequence[Result | Exception]:
        return results_of(self._work, items)

    async def _drain(self) -> None:
        while batch := self._waiting[:MOST_IN_A_BATCH]:
            del self._waiting[:MOST_IN_A_BATCH]
            self._running.add(task := asyncio.create_task(self._run(batch)))
            task.add_done_callback(self._running.discard)
            await asyncio.wait([task], timeout=PATIENCE_SECONDS)

    async def _run(self, batch: list[tuple[Item, asyncio.Future[Result]]]) -> None:
        try:
            results = await self._pool.run(self._results, [item for item, _future in batch])
        except Exception as error:
            results = [error] * len(batch)
        for (_item, future), result in zip(batch, results, strict=True):
            if future.cancelled():
                continue
            if isinstance(result, Exception):
                future.set_exception(result)
            else:
                future.set_result(result)


class Refresher(_Worker, Generic[Item]):
    """Calls `refresh` soon for the items that it is given. Nobody waits for it, and the ticker repairs a failure."""

    def __init__(self, refresh: Callable[[set[Item]], Awaitable[None]]) -> None:
        self._refresh = refresh
        self._waiting: set[Item] = set()

    def add(self, item: Item) -> None:
        self._waiting.add(item)
        self._start(self._drain)

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, set()
            try:
                await self._refresh(batch)
            except DATABASE_DOWN as error:
                logger.warning("The database did not answer: %s", error)
            except Exception:
                logger.exception("A refresh failed")
