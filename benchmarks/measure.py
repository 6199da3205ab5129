"""Every figure, on the empty database that the environment names."""

import asyncio
import io
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from django.core.management import call_command
from django.db import connection
from django.test import Client
from django_scopes import scope

from benchmarks import computer, data, gestures, live, pages, puzzles, replays, report
from benchmarks.browser import Browser, medians, seconds
from groups.access.actors import OPERATOR
from groups.imports.options import Options
from groups.imports.services import import_files
from groups.models import Group, Membership, Player, User
from groups.replay.recalculation import catch_up_all
from groups.services.groups import DEMO_SLUG
from scoring.backgammon import Level
from tests.servers import free_port, is_listening, wait_until


def measure(parts: list[str]) -> None:
    call_command("migrate", verbosity=0)
    owner = User.objects.create_user("owner@example.com")
    if {"replays", "pages", "groups", "load"} & {*parts}:
        _game_nights(owner, parts)
    else:
        _import(data.new_group("floor", "nights", owner, data.PLAYERS), 100)  # the floor's rows
    if "puzzles" in parts:
        _puzzles(owner)
    if "live" in parts:
        _live(owner)
    if "computer" in parts:
        _computer(owner)
    if "gestures" in parts:
        _gestures(owner)
    if "home" in parts:
        _home(owner)
    # These start a server once their replays are over, or its runner would join in.
    if "dailies" in parts:
        _dailies(owner)
    if "backgammon" in parts:
        _backgammon(owner)


def _game_nights(owner: User, parts: list[str]) -> None:
    small, large = (
        data.new_group(slug, "nights", owner, data.PLAYERS) for slug in ("small", "large")
    )
    tenth, whole = _import(small, 1000), _import(large, 10_000)
    report.ratio("Import 10,000 plays", whole, "a tenth", tenth, 12)
    _analyse()
    # First, while both groups' logs are alike. Replaying fills the large one's with corrections.
    if "pages" in parts:
        with _serving(owner) as new_browser:
            browser = new_browser()
            pages.each_page(browser, large, small)
            save = partial(pages.save_play, browser, small, random.Random(4))
            pages.against_floor(browser, "Save a play after 1,000", save, 10)
            pages.first_view(browser, large)
    if "replays" in parts:
        replays.game_nights(large)
    with _serving(owner) as new_browser:
        if "groups" in parts:
            _among_many(new_browser(), small)
        if "load" in parts:
            pages.load(new_browser, small)


def _puzzles(owner: User) -> None:
    puzzles.making()
    group = data.new_group("solvers", "dailies", owner, data.PLAYERS)
    puzzles.fill_stock()
    _analyse()
    with _serving(owner) as new_browser:
        puzzles.playing(new_browser(), group)


def _live(owner: User) -> None:
    opponent = User.objects.create_user("opponent@example.com")
    groups = [
        data.new_group(f"table-{n}", "dailies backgammon", owner, 4) for n in range(live.GAMES)
    ]
    matches = [live.start_match(group, opponent) for group in groups]
    puzzles.fill_stock()  # or the runner would be making boards meanwhile
    _analyse()
    sessions = [_session(owner), _session(opponent)]
    with _server() as (port, pid):
        asyncio.run(live.measure(port, sessions, matches, pid))


def _computer(owner: User) -> None:
    group = data.new_group("against-the-computer", "backgammon", owner, 1)
    each_level = {level: computer.start_match(group, level, level) for level in Level}
    crowd = [computer.start_match(group, Level.EXPERT, n) for n in range(computer.CROWD)]
    session = _session(owner)
    with _server() as (port, _):
        asyncio.run(computer.measure(port, session, each_level, crowd))


def _home(owner: User) -> None:
    """The demo's, which has all three activities and something waiting in each."""
    call_command("demo", stdout=io.StringIO())
    group = Group.objects.get(slug=DEMO_SLUG)
    with scope(group=group):
        Membership.objects.create(group=group, user=owner, player=Player.objects.earliest("pk"))
    _analyse()
    with _serving(owner) as new_browser:
        browser = new_browser()
        home = partial(browser.get, group.url("home"))
        pages.against_floor(browser, "Home, with all three activities", home, 6)


def _gestures(owner: User) -> None:
    group = data.new_group("fingers", "dailies backgammon", owner, 4)
    match = computer.start_match(group, Level.EASY, "gestures")
    session = _session(owner)
    with _server() as (port, _):
        gestures.measure(f"http://127.0.0.1:{port}", session, group, match)


def _import(group: Group, count: int) -> float:
    file = data.plays_file(count, group.today())

    def work() -> None:
        import_files(group, [file], Options(), by=OPERATOR)
        catch_up_all(group)

    return seconds(work)


def _among_many(browser: Browser, group: Group) -> None:
    """First views, as multiples of the floor, since the two cannot be measured in turn."""
    gets = (partial(browser.get, url) for url in (group.url("home"), "/floor/"))
    works: list[Callable[[], object]] = [partial(data.touch, group), *gets]
    _, alone, floor_then = medians(*works, rounds=41)
    data.add_small_groups(5000)
    _analyse()
    _, among, floor_now = medians(*works, rounds=41)
    report.ratio("Home among 5,000 groups", among, "alone", alone * floor_now / floor_then, 1.2)


def _dailies(owner: User) -> None:
    groups = []
    for slug, players, days in (("year", 100, 365), ("tenth", 10, 365), ("crowd", 1000, 2)):
        groups.append(data.new_group(slug, "dailies", owner, players))
        data.add_dailies(groups[-1], days)
    _analyse()
    replays.change_of_scale(*groups[:2])
    with _serving(owner) as new_browser:
        pages.daily_puzzles(new_browser(), groups[2])


def _backgammon(owner: User) -> None:
    large, small = (data.new_group(f"club-{n}", "backgammon", owner, n) for n in (10_000, 1000))
    data.add_backgammon(large, 100_000)
    data.add_backgammon(small, 10_000)
    _analyse()
    replays.backgammon(large, small)
    with _serving(owner) as new_browser:
        pages.backgammon(new_browser(), large)


def _analyse() -> None:
    """As PostgreSQL's autovacuum soon would. SQLite is left as a real site has it."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


@contextmanager
def _serving(user: User) -> Iterator[Callable[[], Browser]]:
    with _server() as (port, _):
        yield partial(Browser, port, _session(user))


def _session(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


@contextmanager
def _server() -> Iterator[tuple[int, int]]:
    """`serve`: its port and its process id."""
    port = free_port()
    command = [sys.executable, "manage.py", "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            wait_until(lambda: is_listening(port), "serve")
            yield port, server.pid
        finally:
            server.terminate()
