"""Spares requests from waiting, call after call, for a Redis that has hung."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

logger = logging.getLogger(__name__)

# How long a call waits for Redis, which usually answers within a millisecond.
WAIT_SECONDS = 0.5


class Breaker:
    """After one call has timed out, a thread does the waiting, and callers do without Redis.

    A Redis that is down refuses at once, and needs no breaker.
    """

    def __init__(self, ping: Callable[[], object], on_recovery: Callable[[], object]) -> None:
        self._ping, self._on_recovery = ping, on_recovery
        self._waiter: threading.Thread | None = None
        self._lock = threading.Lock()

    @property
    def is_tripped(self) -> bool:
        waiter = self._waiter
        return waiter is not None and waiter.is_alive()  # which after a fork it is not

    def note(self, error: BaseException | None) -> None:
        """Trip if a call failed by timing out."""
        import redis  # slow to import, and most sites never need it

        with self._lock:
            if isinstance(error, redis.TimeoutError) and not self.is_tripped:
                logger.warning("Redis hangs, so this process will do without it until it answers.")
                self._waiter = threading.Thread(target=self._wait, daemon=True)
                self._waiter.start()

    def _wait(self) -> None:
        import redis

        with suppress(redis.RedisError, OSError):
            while True:
                with suppress(redis.TimeoutError):
                    self._ping()
                    break
        self._waiter = None
        self._on_recovery()
