"""Keeps slow work from holding what others need: a database connection, or one of the requests' places."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from hitblow_site.base.web.refusals import Unavailable
from hitblow_site.base.web.request_pool import standing_aside

P = ParamSpec("P")
T = TypeVar("T")


class _Bounded:
    def __init__(self, most: int) -> None:
        self._places = threading.BoundedSemaphore(most)

    @contextmanager
    def _admitted(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise Unavailable
        try:
            yield
        finally:
            self._places.release()


class SlowPool(_Bounded):
    """Runs one kind of slow work that needs no database on `threads` threads, and refuses beyond `backlog` more."""

    def __init__(self, name: str, threads: int, backlog: int) -> None:
        super().__init__(threads + backlog)
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)

    def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self._admitted(), standing_aside():
            try:
                work = self._executor.submit(function, *args, **kwargs)
            except RuntimeError:  # the process is exiting, and Python has closed every pool
                raise Unavailable from None
            return work.result()


class SingleFile(_Bounded):
    """Lets one request at a time do slow work that needs the database, and refuses beyond `backlog` more."""

    def __init__(self, backlog: int) -> None:
        super().__init__(1 + backlog)
        self._turn = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._admitted():
            with standing_aside():
                self._turn.acquire()
            try:
                yield
            finally:
                self._turn.release()
