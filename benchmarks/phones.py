"""Signed-in phones, and the backgammon board's page as they run it."""

import asyncio
import json
import random
import re
import time
from collections.abc import AsyncIterator
from typing import Any

from backgammon.play.models import Contest
from benchmarks.browser import CSRF

# As the board's page does when the site is busy. The wait counts against the server.
RETRY_SECONDS = 2
# Short of the server's five seconds, after which it closes an idle connection.
KEEP_ALIVE_SECONDS = 4


class Phone:
    """A signed-in browser. It speaks HTTP by hand, to take as little as it can of the two cores."""

    def __init__(self, port: int, session: str) -> None:
        self._port, self._last_used = port, 0.0
        self._headers = (
            f"Host: 127.0.0.1\r\nCookie: sessionid={session}; csrftoken={CSRF}\r\n"
            f"X-CSRFToken: {CSRF}\r\nContent-Type: application/json\r\n"
        )
        self._connection: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._one_at_a_time = asyncio.Lock()

    async def fetch(self, path: str, body: str = "", **headers: str) -> bytes:
        async with self._one_at_a_time:
            if not self._connection or time.monotonic() - self._last_used > KEEP_ALIVE_SECONDS:
                self.close()
                self._connection = await asyncio.open_connection("127.0.0.1", self._port)
            reader, writer = self._connection
            writer.write(self._request(path, body, headers))
            head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
            length = head.partition("content-length: ")[2].partition("\r")[0]
            content = await reader.readexactly(int(length or 0))
            self._last_used = time.monotonic()
        if head.startswith("http/1.1 503"):
            await asyncio.sleep(RETRY_SECONDS)
            return await self.fetch(path, body, **headers)
        if not head.startswith("http/1.1 20"):
            raise RuntimeError(f"{path} gave {head.splitlines()[0]}")
        return content

    async def nudges(self, path: str) -> AsyncIterator[float]:
        """The version that each names, or infinity."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        try:
            writer.write(self._request(path, "", {}))
            if b"text/event-stream" not in await reader.readuntil(b"\r\n\r\n"):
                raise RuntimeError(f"{path} gave no stream")
            while events := await reader.read(4096):
                if versions := re.findall(rb"data: (?!ping)[^@\n]+@?(\d*)", events):
                    yield max(float(version or "inf") for version in versions)
            raise RuntimeError(f"{path} ended")
        finally:
            writer.close()

    def close(self) -> None:
        if self._connection:
            self._connection[1].close()

    def _request(self, path: str, body: str, headers: dict[str, str]) -> bytes:
        more = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
        start = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\n{self._headers}{more}"
        return f"{start}Content-Length: {len(body)}\r\n\r\n{body}".encode()


class BoardPage:
    """Sends moves, chosen at random, and fetches the game when it is nudged."""

    def __init__(self, phone: Phone, contest: Contest) -> None:
        self._phone, self._moves = phone, contest.group.url("backgammon_moves", contest.public_id)
        self._stream = f"{contest.group.url('stream')}?topic={contest.topic}"
        self._choices = random.Random(contest.seed)
        self._changed, self._asking = asyncio.Condition(), asyncio.Lock()
        self.state: dict[str, Any] = {"version": 0, "actions": []}

    @property
    def action(self) -> str | None:
        """What it would do next, if it is its turn."""
        return next(
            (a for a in ("roll", "play", "take", "next") if a in self.state["actions"]), None
        )

    async def watch(self) -> None:
        async for version in self._phone.nudges(self._stream):
            async with self._asking:
                if version > self.state["version"]:
                    await self._ask()

    async def move(self) -> None:
        steps, moves = self.state["steps"] or [[]], []
        onward = steps[0]
        while onward:
            moves.append(self._choices.choice(onward))
            onward = steps[moves[-1]["next"]]
        request = {"version": self.state["version"], "action": self.action, "moves": moves}
        async with self._asking:
            await self._ask(json.dumps(request))

    async def shows(self, version: int) -> None:
        async with self._changed:
            await self._changed.wait_for(lambda: self.state["version"] >= version)

    async def _ask(self, body: str = "") -> None:
        self.state = json.loads(await self._phone.fetch(self._moves, body))["state"]
        async with self._changed:
            self._changed.notify_all()


async def time_floor(phone: Phone) -> float:
    await asyncio.sleep(0.03)  # for the last nudges to be dealt with
    began = time.perf_counter()
    await phone.fetch("/floor/")
    return time.perf_counter() - began
