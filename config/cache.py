"""The shared caches, which fall back on memory while Redis is down or the disk is full."""

import logging
import sqlite3
import time
from collections.abc import Callable
from functools import cached_property
from typing import Any

from diskcache import DjangoCache
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from groups.streams.channels import redis_channel

logger = logging.getLogger(__name__)


def _or_from_memory(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if not self.breaker.is_tripped:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis does not answer, so this process is using its own cache.")
                self.breaker.note(error)
        return getattr(LocMemCache("without-redis", {}), name)(*args, **kwargs)

    return method


class ForgivingRedisCache(RedisCache):
    """While Redis is down, people can still sign in, and rate limits hold for each process."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.breaker = redis_channel(server).breaker

    add = _or_from_memory("add")
    delete = _or_from_memory("delete")
    get = _or_from_memory("get")
    has_key = _or_from_memory("has_key")
    incr = _or_from_memory("incr")
    set = _or_from_memory("set")
    touch = _or_from_memory("touch")


def _on_disk_or_in_memory(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingDiskCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingDiskCache.next_try:
            try:
                return getattr(self.on_disk, name)(*args, **kwargs)
            except (sqlite3.Error, OSError) as error:
                logger.warning("This process is using its own cache for now: %s", error)
                # Reads go to memory as well, or they would miss what is written there.
                ForgivingDiskCache.next_try = time.monotonic() + 30
        return getattr(LocMemCache("without-disk", {}), name)(*args, **kwargs)

    return method


class ForgivingDiskCache(BaseCache):
    """While the disk is full, pages still read, and rate limits hold for each process."""

    next_try = 0.0

    def __init__(self, directory: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._arguments = directory, params

    @cached_property
    def on_disk(self) -> Any:
        """Opened when first used, since even opening it writes."""
        return DjangoCache(*self._arguments)

    add = _on_disk_or_in_memory("add")
    clear = _on_disk_or_in_memory("clear")
    delete = _on_disk_or_in_memory("delete")
    get = _on_disk_or_in_memory("get")
    has_key = _on_disk_or_in_memory("has_key")
    incr = _on_disk_or_in_memory("incr")
    set = _on_disk_or_in_memory("set")
    touch = _on_disk_or_in_memory("touch")
