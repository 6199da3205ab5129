"""The threads on which a web process runs Django."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# Enough for a move on a slow machine.
HEAD_START_SECONDS = 0.03


class Threads:
    """Runs quick work in turn on one thread, and uses the others to get past work that is slow.

    Python runs one thread at a time, so quick requests that overlap only slow each other down.
    The thread last used is taken first, since its database connection has the most in its caches.
    """

    def __init__(self, count: int) -> None:
        self._starting = asyncio.Lock()
        self._idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for _ in range(count):
            self._idle.put_nowait(ThreadPoolExecutor(1, "web"))

    async def run(self, work: Callable[[], T]) -> T:
        async with self._starting:
            thread = await self._idle.get()
            running = asyncio.wrap_future(thread.submit(work))
            running.add_done_callback(lambda _: self._idle.put_nowait(thread))
            await asyncio.wait([running], timeout=HEAD_START_SECONDS)
        return await running
