"""Threads for blocking work. Channels would run it all on one, where a slow query stalls every socket."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import sync_to_async
from django.db import connection

from hitblow_site.base.db import DATABASE_DOWN, disk

P = ParamSpec("P")
T = TypeVar("T")


class DatabasePool:
    """Runs queries for the event loop. Each thread keeps its connection between calls."""

    def __init__(self, name: str, threads: int) -> None:
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._call = sync_to_async(_reconnecting, thread_sensitive=False, executor=self._executor)

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`function` must be safe to repeat: it runs again if its connection turns out to have died."""
        result: T = await self._call(function, *args, **kwargs)
        return result

    def submit(self, function: Callable[..., T], *args: object) -> asyncio.Future[T]:
        """A cheaper `run`, for work that does not need the caller's language."""
        return asyncio.get_running_loop().run_in_executor(self._executor, _reconnecting, function, *args)


def _reconnecting(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    # Retrying is cheaper than the health check that Django would make before every call.
    kept = connection.connection is not None
    try:
        return function(*args, **kwargs)
    except DATABASE_DOWN as error:
        disk.note(error)
        connection.close()
        if not kept:
            raise
    return _reconnecting(function, *args, **kwargs)


LIVE = DatabasePool("live", threads=3)
"""Guesses in live matches, and nothing else."""

GENERAL = DatabasePool("general", threads=3)
TICKER = DatabasePool("ticker", threads=2)
CHORES = DatabasePool("chores", threads=1)
"""The rare jobs, which may be slow, so that clocks and pairing never wait for them."""

HEARTBEAT = DatabasePool("heartbeat", threads=1)
"""Apart from the other jobs, since a late heartbeat reads as an outage."""
