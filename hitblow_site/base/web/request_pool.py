"""The threads that answer HTTP requests. Django would start one for each, with no bound."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import Context, ContextVar
from typing import TypeVar

from django.db import connection

from hitblow_site.base.web.refusals import Unavailable

T = TypeVar("T")

MOST_THREADS = 1000
"""More than the places and every slow pool's backlog together, which are what really bound them."""

_place: ContextVar[tuple[asyncio.AbstractEventLoop, asyncio.Semaphore] | None] = ContextVar("place", default=None)


class RequestPool:
    """Runs `places` requests at a time. Up to `backlog` more wait, holding no thread and no database connection."""

    def __init__(self, places: int, backlog: int) -> None:
        self._executor = ThreadPoolExecutor(MOST_THREADS, thread_name_prefix="request")
        self._places = asyncio.Semaphore(places)
        self._room = backlog

    async def run(self, answer: Callable[[], T]) -> T:
        if self._places.locked() and self._room <= 0:
            raise Unavailable
        self._room -= 1
        try:
            await self._places.acquire()
        finally:
            self._room += 1
        loop, context = asyncio.get_running_loop(), Context()  # an empty one, with no language of an earlier request
        context.run(_place.set, (loop, self._places))
        running = loop.run_in_executor(self._executor, context.run, answer)
        running.add_done_callback(lambda _done: self._places.release())
        return await asyncio.shield(running)  # a thread cannot be cancelled, so it keeps its place until it is done


@contextmanager
def standing_aside() -> Iterator[None]:
    """Gives up this thread's database connection and its place among the requests, while it waits for slow work."""
    if not connection.in_atomic_block:
        connection.close()
    # In a transaction it keeps its place: the requests that took it could all be waiting for this one's locks.
    if (place := _place.get()) is None or connection.in_atomic_block:
        yield
        return
    loop, places = place
    loop.call_soon_threadsafe(places.release)
    try:
        yield
    finally:
        _take_back(loop, places)


def _take_back(loop: asyncio.AbstractEventLoop, places: asyncio.Semaphore) -> None:
    taken = asyncio.run_coroutine_threadsafe(places.acquire(), loop)
    while loop.is_running() and not wait([taken], timeout=1).done:  # a stopped loop would keep the process from exiting
        pass
