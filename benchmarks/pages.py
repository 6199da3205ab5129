"""Pages and saves, through `serve`."""

import gzip
import random
import re
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPException
from itertools import count
from typing import Any

from django_scopes import scope

from benchmarks import data, report
from benchmarks.browser import Browser, medians, seconds
from groups.models import Group, Player
from groups.nights import queries
from seasons.models import Revision

CLIENTS, LOAD_SECONDS = 50, 60


def addresses(group: Group) -> dict[str, str]:
    with scope(group=group):
        play = queries.plays().reverse()[0]
        one, other = Player.objects.order_by("pk").values_list("public_id", flat=True)[:2]
        archived = Revision.objects.order_by("-start")[0].start
        arguments: dict[str, list[Any]] = {
            "night": [play.date],
            "recap": [play.date],
            "play": [play.public_id],
            "correct_play": [play.public_id],
            "game": [play.game.public_id],
            "player": [one],
            "player_plays": [one],
            "season": [archived],
        }
    plain = (
        "home",
        "nights",
        "league",
        "hall_of_fame",
        "all_time_league",
        "ratings",
        "games",
        "badges",
    )
    routes = [*plain, "players", "log", "record_play", "scoring", *arguments]
    found = {route: group.url(route, *arguments.get(route, [])) for route in routes}
    return {**found, "head_to_head": f"{group.url('head_to_head')}?a={one}&b={other}"}


def against_floor(browser: Browser, name: str, work: Callable[[], object], limit: int) -> None:
    time, floor = medians(work, partial(browser.get, "/floor/"))
    report.ratio(name, time, "floor", floor, limit)


def each_page(browser: Browser, large: Group, small: Group) -> None:
    """Each is a first view: the first since the group changed."""
    for (route, big), little in zip(
        addresses(large).items(), addresses(small).values(), strict=True
    ):
        _, tenth, first, floor = medians(
            partial(data.touch, large, small),
            *(partial(browser.get, url) for url in (little, big, "/floor/")),
        )
        report.ratio(f"Page `{route}`", first, "floor", floor, 6)
        report.ratio(f"Page `{route}`", first, "1,000 plays", tenth, 2)


def save_play(browser: Browser, group: Group, dice: random.Random) -> None:
    form: dict[str, object] = {"game": "Game 1", "scoring": "highest", "date": group.today()}
    form |= {"seats-TOTAL_FORMS": 4, "seats-INITIAL_FORMS": 0}
    for seat, player in enumerate(dice.sample(range(data.PLAYERS), 4)):
        form |= {f"seats-{seat}-name": f"Player {player}", f"seats-{seat}-score": seat}
    browser.save(group.url("record_play"), form)


def daily_puzzles(browser: Browser, group: Group) -> None:
    """On a full Board. Each save is by a player who has no result yet, so that it counts."""
    with scope(group=group):
        players = Player.objects.bulk_create(
            Player(group=group, name=f"Late {n}", name_key=f"late {n}") for n in range(30)
        )
    waiting = iter(players)
    form = {
        "puzzle": "pipes",
        "date": group.today(),
        "outcome": "solved",
        "result": "1:00",
        "mode": "daily",
    }

    def save() -> None:
        browser.save(group.url("enter_result"), {**form, "player": next(waiting).public_id})

    board = partial(browser.get, group.url("puzzle_today"))
    _, first, floor = medians(partial(data.touch, group), board, partial(browser.get, "/floor/"))
    report.ratio("Today board, 1,000 players", first, "floor", floor, 6)
    against_floor(browser, "Save a daily result on it", save, 10)


def backgammon(browser: Browser, group: Group) -> None:
    opponents = count(1)
    form = {
        "player": "Player 0",
        "outcome": "won",
        "result": "single",
        "cube": 1,
        "date": group.today(),
    }

    def save() -> None:
        url = group.url("record_backgammon_game")
        browser.save(url, {**form, "someone": f"Player {next(opponents)}"})

    board = partial(browser.get, group.url("backgammon"))
    against_floor(browser, "Backgammon leaderboard, 10,000 players", board, 6)
    against_floor(browser, "Save a backgammon game after 100,000", save, 10)


def first_view(browser: Browser, group: Group) -> None:
    page = browser.get(group.url("home"))
    linked = set(re.findall(r'"(/static/[^"]+\.(?:css|js|svg))"', gzip.decompress(page).decode()))
    size = (len(page) + sum(len(browser.get(url)) for url in linked)) / 1000
    report.row(
        "First page view, compressed, fonts aside", f"{size:.0f} kB", "", "", "100 kB", size < 100
    )


def load(new_browser: Callable[[], Browser], group: Group) -> None:
    """Every client asks again as soon as it is answered. One request in ten saves a play."""
    urls, end = list(addresses(group).values()), time.monotonic() + LOAD_SECONDS

    def client(seed: int) -> tuple[list[float], int]:
        browser, dice, times, errors = new_browser(), random.Random(seed), [], 0
        while time.monotonic() < end:
            read, write = (
                partial(browser.get, dice.choice(urls)),
                partial(save_play, browser, group, dice),
            )
            try:
                times.append(seconds(write if dice.random() < 0.1 else read))
            except (OSError, HTTPException, RuntimeError):
                browser, errors = new_browser(), errors + 1
        return times, errors

    with ThreadPoolExecutor(CLIENTS) as pool:
        results = list(pool.map(client, range(CLIENTS)))
    times = [each for own, _ in results for each in own]
    errors = sum(own for _, own in results)
    measured = (
        f"{len(times) / LOAD_SECONDS:.0f} requests/s, "
        f"95th percentile {statistics.quantiles(times, n=20)[-1]:.2f} s, {errors} errors"
    )
    report.row(f"{CLIENTS} clients for a minute", measured, "", "", "no errors", not errors)
