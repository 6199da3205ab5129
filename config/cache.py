"""The Redis cache, which falls back on memory while Redis is down."""

import logging
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)


def _or_from_memory(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisError:
            logger.warning("Redis does not answer, so this process is using its own cache.")
            return getattr(LocMemCache("without-redis", {}), name)(*args, **kwargs)

    return method


class ForgivingRedisCache(RedisCache):
    """While Redis is down, people can still sign in, and rate limits hold for each process."""

    add = _or_from_memory("add")
    delete = _or_from_memory("delete")
    get = _or_from_memory("get")
    has_key = _or_from_memory("has_key")
    incr = _or_from_memory("incr")
    set = _or_from_memory("set")
    touch = _or_from_memory("touch")
