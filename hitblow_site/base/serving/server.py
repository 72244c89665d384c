import asyncio
import time
from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server as Daphne
from daphne.server import twisted_loop
from django.conf import settings
from twisted.internet.defer import Deferred

from hitblow_site.base.background import ticker
from hitblow_site.base.serving.daphne_limits import BoundedRequests, BoundedSocket, is_backed_up

# Daphne applies its limit to what we send too, and a 500-guess snapshot is 30 KB. Consumers take far less.
MAX_MESSAGE_BYTES = 64 * 1024
PING_SECONDS = 10  # the defaults take 52 s to notice a dead peer


class Server(Daphne):
    """Daphne, set up for this site. After `run`, `failure` says why it could not listen, if so."""

    def __init__(self, application: Any, host: str, port: int, on_ready: Callable[[int], None]) -> None:
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(  # type: ignore[no-untyped-call]
            application,
            endpoints=[f"{endpoint}:backlog=1024"],  # after a restart, every page reconnects at once
            ping_interval=PING_SECONDS,
            ping_timeout=PING_SECONDS,
            websocket_max_message_size=MAX_MESSAGE_BYTES,
            websocket_max_frame_size=MAX_MESSAGE_BYTES,
        )
        self.on_ready = on_ready
        self.failure = ""

    def listen_success(self, port: Any) -> None:
        # Daphne builds its factories inside `run`, so this is the first chance to change them.
        self.ws_factory.protocol = BoundedSocket
        port.factory = BoundedRequests(self)
        twisted_loop.call_soon(ticker.start)  # a tournament waits for no first visitor
        self.on_ready(port.getHost().port)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Holds a long response back until the client has read what came before. Daphne would buffer all of it."""
        await super().handle_reply(protocol, message)  # type: ignore[no-untyped-call]
        give_up_at = time.monotonic() + settings.REQUEST_DEADLINE.total_seconds()
        while message.get("more_body") and protocol.channel and is_backed_up(protocol.channel.transport):
            if time.monotonic() > give_up_at:
                protocol.channel.transport.abortConnection()
            await asyncio.sleep(0.05)

    def kill_all_applications(self) -> Any:
        """Lets every socket clean up. Daphne's waits for only the first, and fails on one that has just connected."""
        tasks = [task for details in self.connections.values() if (task := details.get("application_instance"))]
        for task in tasks:
            task.cancel()
        return Deferred.fromFuture(asyncio.gather(*tasks, return_exceptions=True))

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()
