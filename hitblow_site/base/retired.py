"""Classes that release 1.0.0 documented, kept for programs that import them. The site uses their successors."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from hitblow_site.base.db.compiled import Compiled
from hitblow_site.base.db.compiled import Param as Slot
from hitblow_site.base.db.json_ids import JsonIds as Many

__all__ = ["Batched", "Compiled", "Many", "Slot"]

Item = TypeVar("Item")


class Batched(Generic[Item]):
    """Awaits `work` for a set of items. Those that arrive during a call share the next one.

    Unlike the one in realtime/batching.py it gives no results, and only the caller who started `work` sees it fail.
    """

    def __init__(self, work: Callable[[set[Item]], Awaitable[None]]) -> None:
        self._work = work
        self._waiting: set[Item] = set()
        self._turn = asyncio.Lock()

    async def __call__(self, item: Item) -> None:
        self._waiting.add(item)
        async with self._turn:
            if item in self._waiting:
                batch, self._waiting = self._waiting, set()
                await self._work(batch)
