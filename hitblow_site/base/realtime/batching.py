"""Lets sockets that need the same work at the same time share one call, and so its queries and its commit.

A lone caller is served at once. Those who arrive during a call share the next one.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextvars import Context
from functools import partial
from typing import Any, Generic, TypeVar, cast

from hitblow_site.base.background.pools import DatabasePool
from hitblow_site.base.db import DATABASE_DOWN
from hitblow_site.base.db.batches import MOST_IN_A_BATCH, results_of

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 0.25
"""After this, the next batch starts beside one that may be waiting for a locked row."""

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batched(Generic[Item, Result]):
    """Runs `work` on `pool`, and gives each caller its own result, or raises its own exception.

    `work` returns a result or an exception for each item, in order. It has no active language, so it words its
    refusals lazily.
    """

    def __init__(self, work: Callable[[list[Item]], Sequence[Result | Exception]], pool: DatabasePool) -> None:
        self._work, self._pool = work, pool
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._next: asyncio.Handle | None = None
        """The planned start of the next batch. None while there is no work."""

    async def __call__(self, item: Item) -> Result:
        loop = asyncio.get_running_loop()
        future: asyncio.Future[Result] = loop.create_future()
        self._waiting.append((item, future))
        self._next = self._next or loop.call_soon(self._start)
        return await future

    def _start(self) -> None:
        batch, self._waiting = self._waiting[:MOST_IN_A_BATCH], self._waiting[MOST_IN_A_BATCH:]
        self._next = None
        if batch:
            running = self._pool.submit(results_of, self._work, [item for item, _future in batch])
            self._next = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._start)
            running.add_done_callback(partial(self._finish, [future for _item, future in batch], self._next))

    def _finish(self, futures: list[asyncio.Future[Result]], planned: asyncio.Handle, ran: asyncio.Future[Any]) -> None:
        results = [ran.exception()] * len(futures) if ran.exception() else ran.result()
        for future, result in zip(futures, results, strict=True):
            if future.cancelled():
                continue
            if isinstance(result, BaseException):
                future.set_exception(result)
            else:
                future.set_result(cast(Result, result))
        if self._next is planned:
            planned.cancel()
            self._start()


class Refresher(Generic[Item]):
    """Calls `refresh` soon for the items that it is given. Nobody waits for it, and the ticker repairs a failure."""

    def __init__(self, refresh: Callable[[set[Item]], Awaitable[None]]) -> None:
        self._refresh = refresh
        self._waiting: set[Item] = set()
        self._task: asyncio.Task[None] | None = None

    def add(self, item: Item) -> None:
        self._waiting.add(item)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain(), context=Context())  # not in the first caller's language

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, set()
            try:
                await self._refresh(batch)
            except DATABASE_DOWN as error:
                logger.warning("The database did not answer: %s", error)
            except Exception:
                logger.exception("A refresh failed")
