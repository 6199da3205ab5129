"""Carries nudges from any process to the web processes: through Redis, or else over loopback."""

import asyncio
import fcntl
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Protocol

from django.conf import settings

from groups.streams.breaker import WAIT_SECONDS, Breaker


class Listener(Protocol):
    def connected(self) -> None:
        """From now on every nudge arrives. Any before may have been missed."""

    def disconnected(self) -> None: ...

    def receive(self, message: str) -> None: ...


class Channel(Protocol):
    def publish(self, message: str) -> None:
        """Never raises: the change is already saved, and pages that miss it will poll."""

    async def listen(self, listener: Listener) -> None:
        """Runs until it is cancelled."""


def channel() -> Channel:
    if settings.REDIS_URL:
        return redis_channel(settings.REDIS_URL)
    return LoopbackChannel(settings.DATA_DIR / "listeners")


class LoopbackChannel:
    """Each web process has a UDP port, and holds a lock on a file named after it.

    Unix sockets would do, but their paths must be shorter than many data folders' are.
    """

    HOST = "127.0.0.1"

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def publish(self, message: str) -> None:
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as sender:
            for file in self._folder.glob("*.port"):
                sender.sendto(message.encode(), (self.HOST, int(file.stem)))

    async def listen(self, listener: Listener) -> None:
        with socket.socket(type=socket.SOCK_DGRAM) as receiver:
            receiver.bind((self.HOST, 0))
            receiver.setblocking(False)
            with self._announcing(receiver.getsockname()[1]):
                listener.connected()
                while True:
                    message = await asyncio.get_running_loop().sock_recv(receiver, 1024)
                    listener.receive(message.decode(errors="replace"))

    @contextmanager
    def _announcing(self, port: int) -> Iterator[None]:
        self._folder.mkdir(exist_ok=True)
        for other in self._folder.glob("*.port"):
            with suppress(OSError), other.open() as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                other.unlink()  # its process was killed
        # Locked before it takes its name, or a process starting alongside could clear it away.
        path = self._folder / f"{port}.new"
        with path.open("w") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            path = path.replace(path.with_suffix(".port"))
            try:
                yield
            finally:
                path.unlink(missing_ok=True)


class RedisChannel:
    NAME = "tabletopper.nudges"
    # Sent in place of the nudges that a process dropped while Redis hung.
    MISSED = "missed"
    # After this long with no message Redis is pinged, and after as long again it is given up on.
    QUIET_SECONDS = 3
    RETRY_SECONDS = 1

    def __init__(self, url: str) -> None:
        import redis  # slow to import, and most sites never need it

        self._url, self._errors = url, (redis.RedisError, OSError)
        self._client = redis.Redis.from_url(
            url, socket_connect_timeout=WAIT_SECONDS, socket_timeout=WAIT_SECONDS
        )
        # The cache and the broker go by it too.
        self.breaker = Breaker(self._client.ping, partial(self.publish, self.MISSED))

    def publish(self, message: str) -> None:
        try:
            if not self.breaker.is_tripped:
                self._client.publish(self.NAME, message)
        except self._errors as error:
            self.breaker.note(error)

    async def listen(self, listener: Listener) -> None:
        while True:
            with suppress(*self._errors):
                await self._subscribe(listener)
            listener.disconnected()
            await asyncio.sleep(self.RETRY_SECONDS)

    async def _subscribe(self, listener: Listener) -> None:
        from redis.asyncio import Redis

        wait = self.QUIET_SECONDS
        client = Redis.from_url(self._url, socket_connect_timeout=wait, socket_timeout=wait)
        async with client, client.pubsub() as subscription:
            await subscription.subscribe(self.NAME)
            while True:
                if (message := await subscription.get_message(timeout=wait)) is None:
                    await subscription.ping()
                    if (message := await subscription.get_message(timeout=wait)) is None:
                        return
                if message["type"] == "subscribe" or message["data"] == self.MISSED.encode():
                    listener.connected()
                elif message["type"] == "message":
                    listener.receive(message["data"].decode(errors="replace"))


redis_channel = cache(RedisChannel)
