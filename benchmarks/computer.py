"""How long the computer's reply takes to reach the page, and whether it copes with a crowd."""

import asyncio
import statistics
import time
from collections.abc import Mapping, Sequence

from django.utils import timezone
from django_scopes import scope

from backgammon.inputs import LONGEST_PLAYED_HERE
from backgammon.play.models import COMPUTER, Contest
from backgammon.play.starting import start_contest
from backgammon.play.terms import Terms
from benchmarks import report
from benchmarks.browser import WARM_UP
from benchmarks.phones import BoardPage, Phone, time_floor
from groups.models import Group, Player
from scoring.backgammon import Level

REPLIES, CROWD, CROWD_SECONDS = 41, 20, 30
LIMITS = {Level.EASY: 10, Level.MEDIUM: 10, Level.HARD: 10, Level.EXPERT: 40}


def start_match(group: Group, level: Level, seed: object) -> Contest:
    with scope(group=group):
        player, terms = Player.objects.earliest("pk"), Terms(LONGEST_PLAYED_HERE)
        return start_contest(group, player, level, terms, now=timezone.now(), seed=str(seed))


async def measure(
    port: int, session: str, each_level: Mapping[Level, Contest], crowd: Sequence[Contest]
) -> None:
    bare = Phone(port, session)
    for level, match in each_level.items():
        page, replies, floors = BoardPage(Phone(port, session), match), [], []
        watching = asyncio.create_task(page.watch())
        for _ in range(WARM_UP + REPLIES):
            replies.append(await _reply(page))
            floors.append(await time_floor(bare))
        watching.cancel()
        reply, floor = (statistics.median(times[WARM_UP:]) for times in (replies, floors))
        report.ratio(f"The computer's reply, {level.title()}", reply, "floor", floor, LIMITS[level])

    pages = [BoardPage(Phone(port, session), match) for match in crowd]
    played = await asyncio.gather(*map(_keep_playing, pages), return_exceptions=True)
    times = [each for own in played if isinstance(own, list) for each in own]
    errors = sum(isinstance(own, BaseException) for own in played)
    measured = f"{len(times)} replies, median {statistics.median(times):.2f} s, {errors} errors"
    report.row(f"{CROWD} people playing Expert", measured, "", "", "no errors", not errors)


async def _reply(page: BoardPage) -> float:
    """Plays until the computer has replied. Timed from sending the move that it replies to."""
    async with asyncio.timeout(60):
        await page.shows(1)
        while True:
            began, version = time.perf_counter(), page.state["version"]
            await page.move()
            if page.state["waitingFor"] == COMPUTER or page.state["version"] > version + 1:
                await page.shows(version + 2)
                return time.perf_counter() - began


async def _keep_playing(page: BoardPage) -> list[float]:
    """Without a pause for thought."""
    watching, times = asyncio.create_task(page.watch()), []
    end = time.monotonic() + CROWD_SECONDS
    while time.monotonic() < end:
        times.append(await _reply(page))
    watching.cancel()
    return times
