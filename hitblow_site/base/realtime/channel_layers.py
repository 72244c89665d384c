import asyncio
import time
import uuid

from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer


class MemoryLayer(InMemoryChannelLayer):
    """Channels sweeps every channel on each send and receive, which makes a broadcast quadratic."""

    swept_at = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() - self.swept_at >= 1:
            self.swept_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]


class RedisLayer(RedisPubSubChannelLayer):
    """Pub/sub, because the list-based layer drops idle consumers and goes deaf after a Redis restart."""

    async def new_channel(self, prefix: str = "specific.") -> str:
        """Sockets here are reached through groups only, so a new one needs nothing of Redis, which may be down."""
        name = f"{prefix}{uuid.uuid4().hex}"
        self._get_layer().channels[name] = asyncio.Queue()
        return name
