"""How long a tap on one phone takes to reach another, on an idle site and on a busy one."""

import asyncio
import json
import random
import re
import secrets
import statistics
import time
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from benchmarks import report
from benchmarks.browser import CSRF, WARM_UP
from groups.access.actors import OPERATOR
from groups.models import Group
from groups.nights.inputs import SeatInput
from groups.nights.live.models import Sheet
from groups.nights.live.services import start_sheet
from scoring.plays import Entry, Scoring

PAGES, SHEETS, TAP_SECONDS, BUSY_SECONDS, IDLE_ROUNDS = 1000, 100, 2, 60, 101
# As in nudges.js.
BACKSTOP_SECONDS = 60
# As in live.js, when the site is busy. The wait counts against the server.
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


class SheetPage:
    """Does what live.js does: sends taps, and fetches the sheet when it is nudged."""

    def __init__(self, phone: Phone, sheet: Sheet) -> None:
        self._phone, self._sync = phone, sheet.group.url("sync_sheet", sheet.public_id)
        self._stream = f"{sheet.group.url('stream')}?topic=group&topic={sheet.topic}"
        self._version, self._revision, self.taps = -1, -1, 0
        self.fetched, self._syncing = asyncio.Condition(), asyncio.Lock()

    async def watch(self) -> None:
        async for version in self._phone.nudges(self._stream):
            async with self._syncing:
                if version > self._version:
                    known = f"version={self._version}&revision={self._revision}"
                    await self._take(await self._phone.fetch(f"{self._sync}?{known}"))

    async def tap(self) -> None:
        tap = {"key": secrets.token_hex(8), "kind": "score", "seat": 0, "line": 1, "amount": "1"}
        async with self._syncing:
            await self._take(await self._phone.fetch(self._sync, json.dumps([tap])))

    async def shows(self, taps: int) -> None:
        async with self.fetched:
            await self.fetched.wait_for(lambda: self._version >= 0 and self.taps >= taps)

    async def _take(self, answer: bytes) -> None:
        if answer:
            reply = json.loads(answer)
            state, self._revision = reply["state"], reply["revision"]
            self._version, self.taps = state["version"], len(state["done"])
            async with self.fetched:
                self.fetched.notify_all()


def start_sheets(groups: Sequence[Group]) -> list[Sheet]:
    seats = [SeatInput(f"Player {number}", Entry()) for number in range(4)]
    options = {"scoring": Scoring.HIGHEST, "categories": None, "by": OPERATOR}
    return [start_sheet(group, "Azul", seats, form_token=group.slug, **options) for group in groups]


async def measure(port: int, session: str, sheets: Sequence[Sheet], server: int) -> None:
    """Each sheet is open on two phones, and the other pages are Today boards."""
    tables = [[SheetPage(Phone(port, session), sheet) for _ in "ab"] for sheet in sheets]
    bare = Phone(port, session)
    async with asyncio.TaskGroup() as pages:
        open_pages = [pages.create_task(page.watch()) for page in tables[0]]
        floors, idle = [], []
        for _ in range(WARM_UP + IDLE_ROUNDS):
            idle.append(await _tap_to_screen(*tables[0]))
            await asyncio.sleep(0.03)  # for the tapping phone's own nudge
            began = time.perf_counter()
            await bare.fetch("/floor/")
            floors.append(time.perf_counter() - began)
        floor = statistics.median(floors[WARM_UP:])
        report.ratio(
            "Tap to another phone, idle", statistics.median(idle[WARM_UP:]), "floor", floor, 6
        )

        for table in tables[1:]:
            open_pages += [pages.create_task(page.watch()) for page in table]
            await table[1].shows(0)
        for number in range(PAGES - 2 * len(tables)):
            is_open = asyncio.Event()
            board = _watch_board(Phone(port, session), sheets[number % len(sheets)].group, is_open)
            open_pages.append(pages.create_task(board))
            await is_open.wait()
        times = await asyncio.gather(*(_keep_tapping(*table) for table in tables))
        slow = statistics.quantiles([each for own in times for each in own], n=20)[-1]
        report.ratio(
            f"The same with {PAGES:,} pages open, 95th percentile", slow, "floor", floor, 25
        )
        megabytes = _resident_kilobytes(server) / 1024
        report.row(
            "The whole server's memory", f"{megabytes:.0f} MB", "", "", "500 MB", megabytes < 500
        )
        for task in open_pages:
            task.cancel()


async def _tap_to_screen(one: SheetPage, other: SheetPage) -> float:
    began, wanted = time.perf_counter(), other.taps + 1
    async with asyncio.timeout(60), asyncio.TaskGroup() as tapping:
        tapping.create_task(one.tap())
        await other.shows(wanted)
        return time.perf_counter() - began


async def _keep_tapping(one: SheetPage, other: SheetPage) -> list[float]:
    """By the clock, so that a slow server is not given fewer taps. Lateness counts against it."""
    first, times = time.perf_counter() + random.uniform(0, TAP_SECONDS), []
    for number in range(BUSY_SECONDS // TAP_SECONDS):
        due = first + number * TAP_SECONDS
        await asyncio.sleep(due - time.perf_counter())
        late = time.perf_counter() - due
        times.append(late + await _tap_to_screen(one, other))
    return times


async def _watch_board(phone: Phone, group: Group, is_open: asyncio.Event) -> None:
    """Holds a stream, and asks once a minute whether the Board has changed."""
    board = (await phone.fetch(group.url("puzzle_poll"))).decode()
    stamp = board.partition('"Board-Stamp": "')[2].partition('"')[0]

    async def poll() -> None:
        await asyncio.sleep(random.uniform(0, BACKSTOP_SECONDS))
        while True:
            await phone.fetch(group.url("puzzle_poll"), Board_Stamp=stamp)
            await asyncio.sleep(BACKSTOP_SECONDS)

    async with asyncio.TaskGroup() as page:
        page.create_task(poll())
        async for _ in phone.nudges(f"{group.url('stream')}?topic=group"):
            is_open.set()


def _resident_kilobytes(pid: int) -> int:
    """Of a process and all below it, on Linux. Memory that they share is counted once."""
    process = Path(f"/proc/{pid}")
    own = int((process / "smaps_rollup").read_text().partition("Pss:")[2].split()[0])
    children = [
        each for file in process.glob("task/*/children") for each in file.read_text().split()
    ]
    return own + sum(_resident_kilobytes(int(child)) for child in children)
