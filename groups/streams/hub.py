"""The event streams that are open in this process, and which nudges each is waiting for."""

import asyncio
import logging
import random
from collections import defaultdict
from collections.abc import AsyncGenerator, Collection
from contextlib import suppress

from groups.streams.nudges import address, with_version

logger = logging.getLogger(__name__)

MOST_STREAMS = 5000
# Proxies close a connection that is silent for long, and so does `nudges.js`.
PING_SECONDS = 20
# Access is checked when a stream opens, so each is made to open again now and then.
LIFE_SECONDS = (480, 600)
# Pages beyond this many on one topic are nudged over time, or all would fetch it at once.
CROWD = 20
SECONDS_A_PAGE = 0.02


class Stream:
    def __init__(self, group_id: int, topics: Collection[str]) -> None:
        self.topics = {address(group_id, topic): topic for topic in topics}
        # At first all of them: a change may have come between the page and its stream.
        self.changed: dict[str, int | None] = dict.fromkeys(topics)
        self.wake = asyncio.Event()
        self.is_nudged = self.has_ended = False

    def nudge(self, its_address: str, version: int | None, *, after: float = 0) -> None:
        topic = self.topics[its_address]
        # Two nudges that go as one have no version, so the page fetches whatever it has.
        self.changed[topic] = None if topic in self.changed else version
        if not after:
            self.wake.set()
        elif not self.is_nudged:
            self.is_nudged = True
            asyncio.get_running_loop().call_later(after, self.wake.set)

    def end(self) -> None:
        self.has_ended = True
        self.wake.set()

    def take(self) -> bytes:
        """The events that are waiting, or else a ping."""
        changed, self.changed, self.is_nudged = self.changed, {}, False
        self.wake.clear()
        events = [with_version(topic, changed[topic]) for topic in sorted(changed)]
        return "".join(f"data: {event}\n\n" for event in events or ["ping"]).encode()


class Hub:
    """A `channels.Listener`. While it hears nothing it holds no streams, and so pages poll."""

    def __init__(self) -> None:
        self._is_connected = False
        self._streams: set[Stream] = set()
        self._by_address: defaultdict[str, set[Stream]] = defaultdict(set)

    @property
    def has_room(self) -> bool:
        return self._is_connected and len(self._streams) < MOST_STREAMS

    def connected(self) -> None:
        self._is_connected = True
        for each in self._by_address:
            self.receive(each)

    def disconnected(self) -> None:
        if self._is_connected:
            logger.warning("Redis does not answer, so open pages are polling.")
        self._is_connected = False
        for stream in self._streams:
            stream.end()

    def receive(self, message: str) -> None:
        its_address, _, digits = message.partition("@")
        version = int(digits) if digits.isdecimal() else None
        streams = self._by_address.get(its_address, ())
        spread = max(len(streams) - CROWD, 0) * SECONDS_A_PAGE
        for stream in streams:
            stream.nudge(its_address, version, after=random.uniform(0, spread))  # noqa: S311

    async def events(self, group_id: int, topics: Collection[str]) -> AsyncGenerator[bytes, None]:
        """The body of one stream."""
        stream = Stream(group_id, topics)
        life = random.uniform(*LIFE_SECONDS)  # noqa: S311
        ending = asyncio.get_running_loop().call_later(life, stream.end)
        self._streams.add(stream)
        for each in stream.topics:
            self._by_address[each].add(stream)
        try:
            while self._is_connected and not stream.has_ended:
                yield stream.take()
                with suppress(TimeoutError):
                    await asyncio.wait_for(stream.wake.wait(), PING_SECONDS)
        finally:
            ending.cancel()
            self._streams.remove(stream)
            for each in stream.topics:
                self._by_address[each].remove(stream)
                if not self._by_address[each]:
                    del self._by_address[each]
