import ipaddress
import re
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
        ticker.start()  # for any server but `hitblow serve`, since daphne sends no lifespan events
        # Daphne takes root_path from a header that any client can send, and it would change our URLs.
        await self.application(scope | {"root_path": "", "client": _client(scope)}, receive, send)


def _client(scope: dict[str, Any]) -> object:
    """The address that our outermost proxy saw. Entries before that one are the client's own word."""
    if settings.TRUSTED_PROXIES:
        hops = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for").split(b",")
        with suppress(IndexError, ValueError):
            return [_address(hops[-settings.TRUSTED_PROXIES].strip().decode()), 0]
    return scope.get("client")


def _address(hop: str) -> str:
    """Some proxies add the client's port, as in 203.0.113.7:51234 and [2001:db8::7]:51234."""
    with_port = re.fullmatch(r"\[(.*)\](?::\d+)?|([\d.]+):\d+", hop)
    return str(ipaddress.ip_address(with_port[1] or with_port[2] if with_port else hop))
