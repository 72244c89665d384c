import io
import json
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any, ClassVar, Self

import prometheus_client
from autobahn.exception import Disconnected
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from hitblow_site.base.db import DATABASE_DOWN
from hitblow_site.base.web import limits
from hitblow_site.base.web.payload import Payload
from hitblow_site.base.web.refusals import (
    BadInput,
    NotFound,
    RateLimited,
    Refusal,
    SignInRequired,
    TooLarge,
    Unavailable,
)
from hitblow_site.base.web.texts import require_text, texts_of

logger = logging.getLogger(__name__)

Frame = dict[str, Any]

SOCKETS = prometheus_client.Gauge("hitblow_sockets", "Open sockets")
FRAMES = prometheus_client.Counter("hitblow_frames", "Frames received")

PONG_INTERVALS = range(1, 61)


def _pong() -> str:
    return json.dumps({"type": "pong", "now": timezone.now().timestamp()})


class Socket(AsyncWebsocketConsumer):
    """A JSON socket that no frame can crash. It never touches the channel layer: see announce.py.

    A frame of type "x" goes to the method `on_x`. A Refusal raised there is sent back as an error frame.
    One raised while opening also closes the socket, with 4000 plus its HTTP status as the code.
    """

    _by_group: ClassVar[dict[str, set["Socket"]]] = {}
    _by_address: ClassVar[Counter[str]] = Counter()

    def __init__(self) -> None:
        super().__init__()
        self.group = ""
        self.language = settings.LANGUAGE_CODE
        self.closing = False
        self._shown: dict[str, tuple[float, Frame]] = {}
        self._window = (0.0, 0)
        self._pong_every = 0
        self._sent_at = 0.0

    @classmethod
    def local(cls) -> list[Self]:
        """This process's open sockets of this class."""
        return [socket for group in cls._by_group.values() for socket in group if isinstance(socket, cls)]

    @classmethod
    def in_group(cls, group: str) -> list["Socket"]:
        """This process's open sockets in a group."""
        return list(cls._by_group.get(group, ()))

    def neighbours(self) -> list[Self]:
        """The other open sockets of this one's class and group in this process. Release 1.0.0 documented it."""
        return [socket for socket in self.in_group(self.group) if socket is not self and isinstance(socket, type(self))]

    async def admit(self) -> str:
        """Refuses the client, or returns the name of the group to join."""
        raise NotImplementedError

    async def opened(self) -> None:
        """Sends the first frames. The group is joined by now, so no change can slip in between."""

    async def closed(self) -> None:
        """Runs however the socket ended, short of the process being killed."""

    # Opening and closing

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """A plain loop over the frames. Channels' own would keep two tasks and a subscription for each socket."""
        self.scope, self.base_send = scope, send
        self.request = ASGIRequest(scope | {"method": "GET", "query_string": b""}, io.BytesIO())
        translation.activate(translation.get_language_from_request(self.request))
        address = limits.address_of(self.request)
        self._by_address[address] += 1
        try:
            await receive()  # "websocket.connect"
            await self.connect()
            while (message := await receive())["type"] != "websocket.disconnect":
                if message["type"] == "websocket.receive" and not self.closing:
                    async with self._refusals():
                        await self.receive(message.get("text"))
        except StopConsumer:
            pass
        finally:  # also after an exception, and at shutdown
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]
            await self._leave()

    async def connect(self) -> None:
        if not self._from_our_origin():
            await self.close()
            raise StopConsumer
        await self.accept()
        async with self._refusals(fatal=True):
            limits.spend_request(self.request)
            for name, text in texts_of(self.request):
                require_text(name, text)
            crowd = self._by_address[limits.address_of(self.request)]
            if settings.RATE_LIMITS_ON and crowd > settings.MAX_SOCKETS_PER_ADDRESS:
                raise RateLimited(_("Too many pages are open from your network."))
            self.move_to(await self.admit())
            del self.request  # with its session and its user, it would be much of an open socket's memory
            self.language = translation.get_language()
            SOCKETS.inc()
            await self.opened()

    def move_to(self, group: str) -> None:
        self._unlist()
        self.group = group
        self._by_group.setdefault(group, set()).add(self)

    async def drop(self, refusal: Refusal) -> None:
        if not self.closing:
            await self.send_frame({"type": "error", **refusal.as_json()})
            self.closing = True
            self._unlist()
            await self.close(4000 + refusal.status)

    async def _leave(self) -> None:
        self._unlist()
        with suppress(*DATABASE_DOWN):
            await self.closed()
        if self.group:
            SOCKETS.dec()

    def _unlist(self) -> None:
        group = self._by_group.get(self.group, set())
        group.discard(self)
        if not group:
            self._by_group.pop(self.group, None)

    def _from_our_origin(self) -> bool:
        """Compares whole origins: Channels' own validator accepts any port and scheme.

        Browsers always send an Origin, so a client without one is no forged page.
        """
        origin = self.request.headers.get("Origin")
        if origin is None or settings.PUBLIC_URL:
            return origin in (None, settings.PUBLIC_URL)
        return origin.partition("://")[2] == self.request.headers.get("Host")

    # Frames

    async def hear(self, message: Mapping[str, Any]) -> None:
        """Hands an announcement of type "x.y" to the method `x_y`. That must wait for nothing: others are next."""
        try:
            await getattr(self, message["type"].replace(".", "_"))(message)
        except Exception:
            logger.exception("A socket could not take an announcement")

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        FRAMES.inc()
        async with self._refusals(fatal=True):
            self._count_frame()
        if self.closing:
            return
        if text_data is None:
            raise BadInput(_("Send JSON in a text frame."))
        if len(text_data.encode()) > settings.MAX_FRAME_BYTES:
            raise TooLarge(settings.MAX_FRAME_BYTES)
        frame = Payload.parse(text_data)
        handler = getattr(self, f"on_{frame.get('type', str)}", None)
        if handler is None:
            raise BadInput(_("This socket does not know that type of frame."))
        await handler(frame)

    async def on_ping(self, frame: Payload) -> None:
        """Lets a page notice a silent socket, and set its clock by ours.

        With `every`, it is sent a pong after each silence of that many seconds, which costs half of what pings do.
        """
        if "every" in frame:
            if (every := frame.get("every", int)) not in PONG_INTERVALS:
                raise BadInput(_("“every” must be from 1 to 60 seconds."))
            self._pong_every = every
        await self.send_text(_pong())

    @classmethod
    async def pong_the_quiet(cls) -> None:
        now, pong = time.monotonic(), _pong()
        for socket in cls.local():
            if socket._pong_every and now - socket._sent_at >= socket._pong_every:
                await socket.send_text(pong)

    async def send_frame(self, frame: Frame) -> None:
        await self.send_text(json.dumps(frame))

    async def send_text(self, text: str) -> None:
        """Never raises, since the caller may be serving other sockets too."""
        if self.closing:
            return
        self._sent_at = time.monotonic()
        try:
            await self.send(text)
        except Disconnected:  # the peer has just gone
            self.closing = True
        except Exception:
            logger.exception("A frame could not be sent, so its socket is closed")
            self.closing = True
            await self.close(4000 + Unavailable.status)  # the page reconnects, and is sent all that it missed

    async def show(self, frame: Frame, read_at: float) -> bool:
        """Sends a whole state, read at a time.monotonic(), unless the client has it or a later one."""
        last_read_at, last = self._shown.get(frame["type"], (0, None))
        if read_at < last_read_at:
            return False
        self._shown[frame["type"]] = (read_at, frame)
        if frame != last:
            await self.send_frame(frame)
        return True

    def _count_frame(self) -> None:
        allowed, seconds = settings.RATE_LIMITS["frames"]
        ends, used = self._window
        now = time.monotonic()
        self._window = (ends, used + 1) if now < ends else (now + seconds, 1)
        if settings.RATE_LIMITS_ON and self._window[1] > allowed:
            raise limits.too_fast(seconds)

    @asynccontextmanager
    async def _refusals(self, fatal: bool = False) -> AsyncIterator[None]:
        try:
            yield
        except (Refusal, *DATABASE_DOWN) as error:
            refusal = error if isinstance(error, Refusal) else Unavailable()
            if fatal or isinstance(refusal, SignInRequired):
                await self.drop(refusal)
            else:
                await self.send_frame({"type": "error", **refusal.as_json()})


class UnknownPath(Socket):
    """Without a catch-all route, Channels answers an unknown path with a 500."""

    async def admit(self) -> str:
        raise NotFound(_("There is nothing at this address. Check the link for typos."))
