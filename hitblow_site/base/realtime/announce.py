"""Tells sockets in every process that something has changed.

An announcement is only a shortcut. It may be lost, so nothing waits for it: the ticker finds the same change
in the database a moment later. A process hands its announcements to its own sockets, and then publishes them to
the other processes. Each process has one subscription, hears everything, and picks out what its sockets need.
"""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction
from prometheus_client import Counter
from redis import RedisError

from hitblow_site.base.background.heartbeat import PROCESS
from hitblow_site.base.realtime.sockets import Socket

logger = logging.getLogger(__name__)

LOST_ANNOUNCEMENTS = Counter("hitblow_lost_announcements", "Messages that the channel layer did not take")

EVERY_PROCESS = "processes"
MOST_UNPUBLISHED = 5000

Message = dict[str, str | int]
"""Flat, because the layers disagree about what else survives the trip."""
Announcement = tuple[str, Message]
"""A group of sockets, and what to tell them."""


class Outbox:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._fresh = asyncio.Queue[list[Announcement]]()
        self._unpublished = asyncio.Queue[Announcement](MOST_UNPUBLISHED)
        self._held = ContextVar[list[Announcement] | None]("held", default=None)
        self._failing = False

    def put(self, *announcements: Announcement) -> None:
        """Callable from any thread. A process that serves nobody, such as a shell, announces nothing."""
        if (held := self._held.get()) is not None:
            held.extend(announcements)
        elif self._loop and announcements:
            self._loop.call_soon_threadsafe(self._fresh.put_nowait, list(announcements))

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps this task's announcements back until the block ends. Release 1.0.0 documented it."""
        held: list[Announcement] = []
        token = self._held.set(held)
        try:
            yield
        finally:
            self._held.reset(token)
            self.put(*held)

    async def deliver_forever(self) -> None:
        """Hands what this process announces to its own sockets, which so never wait for the channel layer."""
        self._loop = asyncio.get_running_loop()
        while True:
            announcements = await self._fresh.get()
            await _deliver(announcements)
            for announcement in announcements:
                try:
                    self._unpublished.put_nowait(announcement)
                except asyncio.QueueFull:
                    self._count_loss(1, "its backlog is full")

    async def publish_forever(self) -> None:
        """Sends the whole backlog to the other processes as one message."""
        while True:
            backlog = [await self._unpublished.get()]
            backlog += [self._unpublished.get_nowait() for _ in range(self._unpublished.qsize())]
            try:
                await _publish(backlog)
                self._failing = False
            except RedisError as error:
                self._count_loss(len(backlog), error)

    def _count_loss(self, count: int, cause: object) -> None:
        """Logs only the first of a run of losses."""
        LOST_ANNOUNCEMENTS.inc(count)
        if not self._failing:
            logger.warning("The channel layer is not taking announcements, so sockets rely on the ticker: %s", cause)
        self._failing = True


outbox = Outbox()


def announce(group: str, message: Message) -> None:
    """Sends `message` to `group` once the current transaction, if any, has committed."""
    announce_all([(group, message)])


def announce_all(announcements: Iterable[Announcement]) -> None:
    transaction.on_commit(partial(outbox.put, *announcements))


async def listen_forever() -> None:
    """Hands what other processes announce to this one's sockets. If Redis is down at first, it returns at once."""
    layer: Any = get_channel_layer()
    try:
        await _publish([])  # a failed subscription would leave a channel behind in the layer
        channel = await layer.new_channel()
        await layer.group_add(EVERY_PROCESS, channel)
    except RedisError:
        return
    while True:
        message = await layer.receive(channel)
        if message["process"] != PROCESS:
            await _deliver(message["announcements"])


async def _publish(announcements: list[Announcement]) -> None:
    layer: Any = get_channel_layer()
    await layer.group_send(EVERY_PROCESS, {"type": "announced", "process": PROCESS, "announcements": announcements})


async def _deliver(announcements: Iterable[Announcement]) -> None:
    for group, message in announcements:
        for socket in Socket.in_group(group):
            await socket.hear(message)
