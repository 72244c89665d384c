"""Limits what a client can make daphne buffer, by sending too much or by not reading. Daphne sets no limit."""

# ruff: noqa: N802, N803  (the names are Twisted's)

import time
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.web.http import HTTPChannel

MAX_UNHANDLED_MESSAGES = 100
MAX_UNSENT_BYTES = 256 * 1024
MAX_WIRE_FRAMES_PER_SECOND = 200
"""Pings and fragments included, which never reach a consumer and its far lower, and more polite, limit."""


def is_backed_up(transport: Any) -> bool:
    """Whether the client has too much left to read."""
    return _unsent_bytes(transport) > MAX_UNSENT_BYTES


def _unsent_bytes(transport: Any) -> int:
    """Twisted has no public measure of its buffer."""
    return int(len(transport.dataBuffer) + transport._tempDataLen)


class BoundedSocket(WebSocketProtocol):
    second = frames = 0

    def onFrameBegin(self) -> None:
        super().onFrameBegin()
        now = int(time.monotonic())
        self.second, self.frames = now, self.frames + 1 if now == self.second else 1
        if settings.RATE_LIMITS_ON and self.frames > MAX_WIRE_FRAMES_PER_SECOND:
            self.dropConnection(abort=True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)  # type: ignore[no-untyped-call]
        if self.application_queue.qsize() > MAX_UNHANDLED_MESSAGES:
            self.dropConnection(abort=True)

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        """Writes at once if nothing is waiting. Twisted would first ask the event loop whether it may."""
        transport: Any = self.transport
        if transport.connected and not _unsent_bytes(transport):
            sent = transport.writeSomeData(data)  # or an error, which the write below meets again and handles
            if sent == len(data):
                return
            data = data[sent:] if isinstance(sent, int) else data
        super().sendData(data, *args, **kwargs)
        if is_backed_up(transport):
            self.dropConnection(abort=True)


class BoundedRequest(WebRequest):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["parsePOSTFormSubmission"] = False  # Django does, and answers for it
        super().__init__(*args, **kwargs)  # type: ignore[no-untyped-call]

    def handleContentChunk(self, data: bytes) -> None:
        """Keeps just enough of an oversized body for Django to refuse it."""
        if self.content and self.content.tell() <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)  # type: ignore[no-untyped-call]


class BoundedChannel(HTTPChannel):
    def resetTimeout(self) -> None:
        """Makes the timeout cover the whole request. Twisted restarts it at each line, so a trickle never ends."""


class BoundedRequests(HTTPFactory):
    protocol = BoundedChannel  # type: ignore[assignment]

    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)  # type: ignore[no-untyped-call]
        protocol.requestFactory = BoundedRequest
        protocol.timeOut = settings.REQUEST_DEADLINE.total_seconds()
        return protocol
