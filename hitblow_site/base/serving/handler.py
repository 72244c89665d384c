"""Answers HTTP by running Django's synchronous stack once, on the request pool.

Django's own ASGI handler starts a thread for each request, and hops to it and back for each middleware.
"""

import asyncio
import io
from collections.abc import AsyncIterator, Callable, Iterator
from functools import partial
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils import translation

from hitblow_site.base.serving.probes import WITHOUT_WAITING
from hitblow_site.base.web.errors import refuse
from hitblow_site.base.web.refusals import Unavailable
from hitblow_site.base.web.request_pool import RequestPool


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.pool = RequestPool(settings.REQUESTS_AT_ONCE, settings.REQUEST_BACKLOG)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:  # copied, since this task is cancelled if the client leaves, while a thread may yet read the body
            copy = io.BytesIO(body.read())
        await self.send_response(await self.answer(scope, copy), send)

    async def answer(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        request, bad_request = self.create_request(scope, body)
        if request is None:
            assert bad_request
            return bad_request
        if probe := WITHOUT_WAITING.get(request.path):
            return probe(request)
        try:
            return await self.pool.run(partial(self.answer_on_thread, request, scope))
        except Unavailable:
            with translation.override(translation.get_language_from_request(request)):
                return refuse(request, Unavailable())

    def answer_on_thread(self, request: HttpRequest, scope: dict[str, Any]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        response = self.get_response(request)
        if isinstance(response, StreamingHttpResponse) and not response.is_async:
            close_old_connections()
            response.streaming_content = _piece_by_piece(response.streaming_content, response.close)  # type: ignore[arg-type]
        else:
            response.close()  # which gives this thread's database connection back
        return response


async def _piece_by_piece(pieces: Iterator[bytes], close: Callable[[], None]) -> AsyncIterator[bytes]:
    """Streams a file, which Django would read whole. It runs on the event loop, so `pieces` must make no query."""
    try:
        for piece in pieces:
            yield piece
            await asyncio.sleep(0)
    finally:
        close()
