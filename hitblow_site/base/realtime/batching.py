import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Batched(Generic[T]):
    """Calls `work` for one item, or for many: those that arrive during a call share the next one.

    So a lone socket is served at once, and a thousand that are nudged together cost a few reads, not a thousand.
    If `work` fails, only the caller that started it hears of that.
    """

    def __init__(self, work: Callable[[set[T]], Awaitable[None]]) -> None:
        self._work = work
        self._waiting: set[T] = set()
        self._turn = asyncio.Lock()

    async def __call__(self, item: T) -> None:
        self._waiting.add(item)
        async with self._turn:
            if item in self._waiting:
                batch, self._waiting = self._waiting, set()
                await self._work(batch)
