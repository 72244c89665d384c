"""Tells sockets in every process that something has changed.

An announcement is only a shortcut. It may be lost, so nothing waits for it: the ticker finds the same change
in the database a moment later.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial

from channels.layers import get_channel_layer
from django.db import transaction
from prometheus_client import Counter

logger = logging.getLogger(__name__)

LOST_ANNOUNCEMENTS = Counter("hitblow_lost_announcements", "Messages that the channel layer did not take")

Message = dict[str, str | int]
"""Flat, because the layers disagree about what else survives the trip."""


class Outbox:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._queue: asyncio.Queue[tuple[str, Message]] = asyncio.Queue(maxsize=5000)
        self._failing = False
        self._held: ContextVar[list[tuple[str, Message]] | None] = ContextVar("held", default=None)

    def put(self, group: str, message: Message) -> None:
        """Callable from any thread. A process that serves nobody, such as a shell, announces nothing."""
        if (held := self._held.get()) is not None:
            held.append((group, message))
        elif self._loop:
            self._loop.call_soon_threadsafe(self._enqueue, group, message)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps this task's announcements until the block ends, so that the loop sends what is more urgent first."""
        held: list[tuple[str, Message]] = []
        token = self._held.set(held)
        try:
            yield
        finally:
            self._held.reset(token)
            for group, message in held:
                self._enqueue(group, message)

    def _enqueue(self, group: str, message: Message) -> None:
        try:
            self._queue.put_nowait((group, message))
        except asyncio.QueueFull:
            self._count_loss("its backlog is full")

    def _count_loss(self, cause: object) -> None:
        """Logs only the first of a run of losses."""
        LOST_ANNOUNCEMENTS.inc()
        if not self._failing:
            logger.warning("The channel layer is not taking announcements, so sockets rely on the ticker: %s", cause)
        self._failing = True

    async def deliver_forever(self) -> None:
        self._loop = asyncio.get_running_loop()
        layer = get_channel_layer()
        assert layer is not None
        while True:
            group, message = await self._queue.get()
            try:
                await layer.group_send(group, message)
                self._failing = False
            except Exception as error:
                self._count_loss(error)


outbox = Outbox()


def announce(group: str, message: Message) -> None:
    """Sends `message` to `group` once the current transaction, if any, has committed."""
    transaction.on_commit(partial(outbox.put, group, message))
