"""Each process's background work: no cron, no worker. Apps register jobs in their `jobs` modules."""

import asyncio
import contextvars
import inspect
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from functools import cache
from typing import TypeVar

from django.conf import settings
from prometheus_client import Histogram

from hitblow_site.base.background import pools
from hitblow_site.base.db import DATABASE_DOWN
from hitblow_site.base.db.batches import MOST_IN_A_BATCH

logger = logging.getLogger(__name__)

Job = TypeVar("Job", bound=Callable[[], object])
T = TypeVar("T")

MINUTE, HOUR = 60, 3600

SECONDS_BUCKETS = (0.005, 0.025, 0.1, 0.5, 2.5)
JOB_SECONDS = Histogram("hitblow_job_seconds", "Runs of ticker jobs", ["job"], buckets=SECONDS_BUCKETS)

_jobs: list[tuple[Callable[[], object], float]] = []


def every(ticks: float) -> Callable[[Job], Job]:
    """Registers a job. Every process runs it, so it must be safe to run twice at once.

    A plain function runs on the ticker's threads, and a coroutine function on the event loop.
    """

    def register(job: Job) -> Job:
        _jobs.append((job, ticks))
        return job

    return register


def for_each(items: Iterable[T], work: Callable[[T], object]) -> None:
    """Does a job's work item by item. One that fails is logged, and does not hold up the rest on every tick."""
    for item in items:
        try:
            work(item)
        except DATABASE_DOWN:
            raise
        except Exception:
            logger.exception("%s failed on %r", work.__name__, item)


async def in_slices(items: Sequence[T]) -> AsyncIterator[Sequence[T]]:
    """Spreads a long round of work over time. Done at once, it would keep the interpreter from the guesses."""
    for first in range(0, len(items), MOST_IN_A_BATCH):
        if first:
            await asyncio.sleep(settings.TICK_SECONDS / 2)
        yield items[first : first + MOST_IN_A_BATCH]


@cache
def start() -> asyncio.Task[None]:
    # An empty context, or the task would keep the language and the thread of the request that started it.
    return asyncio.create_task(_run(), context=contextvars.Context())


async def _run() -> None:
    await asyncio.gather(*(_repeat(job, ticks) for job, ticks in _jobs))


async def _repeat(job: Callable[[], object], ticks: float) -> None:
    name, pool = job.__name__, pools.TICKER if ticks < MINUTE else pools.CHORES
    while True:
        try:
            with JOB_SECONDS.labels(name).time():
                await (job() if inspect.iscoroutinefunction(job) else pool.run(job))
        except DATABASE_DOWN as error:
            logger.warning("The database did not answer the job %s: %s", name, error)
        except Exception:
            logger.exception("The job %s failed", name)
        await asyncio.sleep(ticks * settings.TICK_SECONDS)
