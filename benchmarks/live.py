"""How long a move on one phone takes to reach another, on an idle site and on a busy one."""

import asyncio
import random
import statistics
import time
from collections.abc import Sequence
from pathlib import Path

from django.utils import timezone
from django_scopes import scope

from backgammon.inputs import LONGEST_PLAYED_HERE
from backgammon.play.models import Contest
from backgammon.play.starting import start_contest
from backgammon.play.terms import Clock, Terms
from benchmarks import report
from benchmarks.browser import WARM_UP
from benchmarks.phones import BoardPage, Phone, time_floor
from groups.models import Group, Membership, Player, User

PAGES, GAMES, MOVE_SECONDS, BUSY_SECONDS, IDLE_ROUNDS = 1000, 100, 2, 60, 101
# As in nudges.js.
BACKSTOP_SECONDS = 60


def start_match(group: Group, opponent: User) -> Contest:
    with scope(group=group):
        first, second = Player.objects.order_by("pk")[:2]
        Membership.objects.create(group=group, user=opponent, player=second)
        terms = Terms(LONGEST_PLAYED_HERE, clock=Clock.LIVE)
        return start_contest(group, first, second, terms, now=timezone.now(), seed=group.slug)


async def measure(
    port: int, sessions: Sequence[str], matches: Sequence[Contest], server: int
) -> None:
    """Each match is open on its two players' phones, and the other pages are Today boards."""
    pairs = [[BoardPage(Phone(port, each), match) for each in sessions] for match in matches]
    bare = Phone(port, sessions[0])
    async with asyncio.TaskGroup() as pages:
        open_pages = []

        async def sit_down(pair: list[BoardPage]) -> None:
            for page in pair:
                open_pages.append(pages.create_task(page.watch()))
                await page.shows(1)

        await sit_down(pairs[0])
        floors, idle = [], []
        for _ in range(WARM_UP + IDLE_ROUNDS):
            idle.append(await _move_to_screen(*pairs[0]))
            floors.append(await time_floor(bare))
        floor = statistics.median(floors[WARM_UP:])
        report.ratio(
            "A move to the other phone, idle", statistics.median(idle[WARM_UP:]), "floor", floor, 6
        )

        for pair in pairs[1:]:
            await sit_down(pair)
        for number in range(PAGES - 2 * len(pairs)):
            is_open, group = asyncio.Event(), matches[number % len(matches)].group
            board = _watch_board(Phone(port, sessions[0]), group, is_open)
            open_pages.append(pages.create_task(board))
            await is_open.wait()
        times = await asyncio.gather(*(_keep_moving(*pair) for pair in pairs))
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


async def _move_to_screen(one: BoardPage, other: BoardPage) -> float:
    mover, watcher = (one, other) if one.action else (other, one)
    began, wanted = time.perf_counter(), mover.state["version"] + 1
    async with asyncio.timeout(120), asyncio.TaskGroup() as moving:
        moving.create_task(mover.move())
        await watcher.shows(wanted)
        return time.perf_counter() - began


async def _keep_moving(one: BoardPage, other: BoardPage) -> list[float]:
    """By the clock, so that a slow server is not given fewer moves. Lateness counts against it."""
    first, times = time.perf_counter() + random.uniform(0, MOVE_SECONDS), []
    for number in range(BUSY_SECONDS // MOVE_SECONDS):
        due = first + number * MOVE_SECONDS
        await asyncio.sleep(due - time.perf_counter())
        late = time.perf_counter() - due
        times.append(late + await _move_to_screen(one, other))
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
