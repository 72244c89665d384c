import logging
import time
from collections.abc import Callable
from typing import Any, ClassVar

from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5


def _or_memory(name: str) -> Callable[..., Any]:
    def method(self: "RedisOrMemoryCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= RedisOrMemoryCache.retry_at:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis did not answer, so limits count in this process: %s", error)
                RedisOrMemoryCache.retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(caches["process"], name)(*args, **kwargs)

    return method


class RedisOrMemoryCache(RedisCache):
    """The cache holds only rate limits, so an outage may make them per process but must not stop a sign-in."""

    retry_at: ClassVar[float] = 0
    _clients: ClassVar[dict[str, RedisCacheClient]] = {}

    def __init__(self, server: list[str], params: dict[str, Any]) -> None:
        """Shares one client, and so one pool. Django makes a cache for each request, and each would connect anew."""
        super().__init__(server, params)
        self._cache = self._clients.setdefault(server[0], RedisCacheClient(server, **params["OPTIONS"]))

    add = _or_memory("add")
    get = _or_memory("get")
    set = _or_memory("set")
    touch = _or_memory("touch")
    incr = _or_memory("incr")
    delete = _or_memory("delete")
    has_key = _or_memory("has_key")
    get_many = _or_memory("get_many")
    set_many = _or_memory("set_many")
    delete_many = _or_memory("delete_many")
