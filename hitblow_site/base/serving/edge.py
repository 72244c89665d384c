import ipaddress
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from django.conf import settings

from hitblow_site.base.background import ticker


class Edge:
    """The outermost ASGI layer: what must be true of every connection, HTTP or socket."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: object, send: object) -> None:
        ticker.start()  # daphne sends no lifespan events
        # Daphne takes root_path from a header that any client can send, and it would change our URLs.
        await self.application(scope | {"root_path": "", "client": _client(scope)}, receive, send)


def _client(scope: dict[str, Any]) -> object:
    """The address that our outermost proxy saw. Entries before that one are the client's own word."""
    if settings.TRUSTED_PROXIES:
        hops = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for").split(b",")
        with suppress(IndexError, ValueError):
            return [str(ipaddress.ip_address(hops[-settings.TRUSTED_PROXIES].strip().decode())), 0]
    return scope.get("client")
