"""One site, made of the commands in docker-compose.yml, does its work and then has faults."""

import datetime as dt
import os
import re
import shutil
import signal
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone
from django_scopes import scope

from backgammon.models import Game
from backgammon.play.models import Contest
from dailies.models import DailyResult
from groups.access.actors import OPERATOR
from groups.models import Change, Progress
from groups.nights.models import Play
from groups.replay.recalculation import PATIENCE
from groups.writes.results import restore_result
from ladders.models import Standing
from tests.backgammon.computer.marks import needs_bgsage
from tests.backgammon.play.factories import contest, under_way
from tests.config.backups import contents
from tests.dailies.play.playing import CRANE, played, set_daily
from tests.factories import GroupFactory, MembershipFactory
from tests.faults.browsing import Admin, Opponent, Visitor
from tests.faults.compose import SERVICES, Compose
from tests.faults.watching import holding, is_fresh, replays
from tests.groups.nights.factories import play
from tests.helpers import board, column, command
from tests.processes import ROOT, using_database
from tests.seasons.helpers import archive
from tests.servers import Redis, wait_until

pytestmark = pytest.mark.serves

LASTING = ("web", "worker", "beat")


@pytest.fixture(scope="module")
def site(postgres, tmp_path_factory, django_db_blocker):
    if not shutil.which("redis-server"):
        pytest.skip("redis-server was not found")
    with ExitStack() as stack:
        redis = stack.enter_context(Redis())
        compose = Compose(tmp_path_factory.mktemp("compose"), postgres, redis)
        compose.dot_env = {"TABLETOPPER_NIGHTLY_BACKUPS": "2"}
        stack.enter_context(pytest.MonkeyPatch.context()).setenv("WATCHING", str(compose.folder))
        stack.enter_context(django_db_blocker.unblock())
        stack.enter_context(using_database(postgres.create("tabletopper")))
        with compose.up("migrate") as migration:
            assert migration.wait() == 0
        assert not compose.is_healthy("web")
        assert not compose.is_healthy("beat")
        processes = [stack.enter_context(compose.up(service)) for service in LASTING]

        def all_running():
            return all(process.poll() is None for process in processes)

        wait_until(lambda: not all_running() or redis.has_a_worker(), "the worker")
        wait_until(lambda: not all_running() or compose.is_healthy("web"), "the web server")
        assert all_running()
        worker = processes[LASTING.index("worker")]
        yield SimpleNamespace(compose=compose, postgres=postgres, redis=redis, worker=worker)
        assert all_running()


@pytest.fixture
def ada(site):
    """The admin of a group in which Bo has beaten Ann, and then Ann has beaten Bo."""
    admin = new_group(site)
    with scope(group=admin.group):
        yield admin


def new_group(site):
    group = GroupFactory(activities=["nights"])
    with scope(group=group):
        admin = Admin(site.compose.url, group)
        admin.first = play(group, "Bo Ann")
        play(group, "Ann Bo")
    return admin


@contextmanager
def back_at(moment):
    """The site's processes keep the true time, so they find all of this at once, and overdue."""
    with transaction.atomic(), time_machine.travel(moment):
        yield


def members(group, *names):
    return [MembershipFactory(group=group, player__name=name) for name in names]


def says_it_is_behind(admin):
    page = admin.read("ratings")
    return "Recalculating" in page and "1001" in page.replace(",", "")


def comes_right(admin):
    wait_until(lambda: is_fresh(admin.group), "the tables")
    assert "match its results" in command("recalculate", admin.group.slug, "--check")
    assert "Recalculating" not in admin.read("ratings")
    with scope(group=admin.group):
        return dict(Standing.objects.values_list("player__name", "rating"))


def patience_runs_out():
    Progress.objects.update(due_at=F("due_at") - PATIENCE)


def test_every_service_passes_its_health_check(site):
    assert {name for name in SERVICES if "healthcheck" not in SERVICES[name]} == {"migrate"}
    for service in SERVICES.keys() - {"migrate"}:
        wait_until(lambda service=service: site.compose.is_healthy(service), service)


def test_the_services_wait_for_one_migration_and_share_secrets_that_are_not_in_the_file():
    for service in LASTING:
        waits_for = SERVICES[service]["depends_on"]["migrate"]
        assert waits_for == {"condition": "service_completed_successfully"}
        assert SERVICES[service]["environment"] == SERVICES["migrate"]["environment"]
    assert "--no-migrate" in SERVICES["web"]["command"]
    for service in SERVICES.values():
        for name, value in service.get("environment", {}).items():
            if re.search("PASSWORD|SECRET", name):
                assert re.fullmatch(r"\$\{\w+:\?.*}", value)


def test_every_setting_reaches_the_containers():
    read = set(re.findall(r'env\.\w+\(\s*"(\w+)"', (ROOT / "config/settings.py").read_text()))
    withheld = read - SERVICES["web"]["environment"].keys()
    assert withheld == {"TABLETOPPER_DATA_DIR", "TABLETOPPER_DEBUG"}


def test_the_image_is_built_from_all_that_the_wheel_is():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    wheel = wheel["targets"]["wheel"]
    let_in = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M)
    assert {*wheel["packages"], *wheel["force-include"]} <= {*let_in}


def test_the_worker_makes_the_nightly_backup_where_a_restore_finds_it(site, ada):
    folder = site.compose.folder / "backups"
    file = wait_until(lambda: next(folder.glob("nightly-*"), None), "the backup")
    assert contents(file)["groups_group"]
    volume = f"backups:{SERVICES['worker']['environment']['TABLETOPPER_BACKUP_DIR']}"
    assert SERVICES["worker"]["volumes"] == SERVICES["migrate"]["volumes"] == [volume]


def test_the_worker_recalculates_after_a_correction(site, ada):
    assert ada.delete(ada.first)
    assert comes_right(ada) == {"Ann": 1016, "Bo": 984}
    assert {os.getpgid(process) for process in replays(ada.group)} == {site.worker.pid}


def test_the_midnight_reset_names_the_winner_and_a_puzzle_in_progress_becomes_a_catch_up(site):
    where_it_is_noon = f"Etc/GMT{timezone.now().hour - 12:+}"
    midnight = timezone.localtime(timezone=ZoneInfo(where_it_is_noon)).replace(hour=0, minute=0)
    with back_at(midnight - dt.timedelta(minutes=5)):
        group = GroupFactory(time_zone=where_it_is_noon)
        with scope(group=group):
            ann, bo = members(group, "Ann", "Bo")
            yesterday = group.today()
            set_daily(group, "five-letters", CRANE)
            played(ann, "moist", "build", "crane")
            left = played(bo, "moist").state

    with scope(group=group):
        reset = wait_until(Change.objects.filter(kind="day").first, "the reset")
        assert reset.after == {"date": str(yesterday), "winners": [ann.player.public_id]}
        phone = Visitor(site.compose.url, group, bo.user)
        assert phone.state_at(left["moves"])["position"] == left["position"]
        guess = {"version": left["version"], "action": "play", "play": "crane"}
        assert phone.state_at(left["moves"], guess)["position"]["isSolved"]
        result = DailyResult.objects.get(player=bo.player)
        assert (result.date, result.mode, result.figure) == (yesterday, "catch-up", 2)
        assert column(board(group, "day", yesterday), "total") == {"Ann": 10}
        assert Change.objects.filter(kind="day").count() == 1


def test_a_season_that_has_ended_is_archived(site):
    with back_at(dt.datetime(2025, 3, 31, 20, tzinfo=dt.UTC)):
        group = new_group(site).group
        with scope(group=group):
            play(group, "Bo Ann")
            assert archive() == []
    with scope(group=group):
        assert wait_until(archive, "the rollover") == [("2025-01-01", "2025-03-31", 1, ["Bo"])]
        comes_right(Admin(site.compose.url, group))
        assert board(group, "league") == []


def test_time_runs_out_at_backgammon_and_the_open_page_is_told(site):
    with scope(group=(group := GroupFactory())):
        people = members(group, "Ann", "Bo")
        game = under_way(contest(*people, clock="1-day"))
        late, waiting = people[game.waiting_for], people[1 - game.waiting_for]
        phone = Opponent(site.compose.url, waiting, game)
        stream = wait_until(lambda: phone.stream(game.topic), "a stream")
        Contest.objects.update(deadline=timezone.now())
        assert stream.next() == game.topic
        state = phone.look()
        assert (state["isOver"], state["winner"]) == (True, state["me"])
        assert Game.objects.get().loser == late.player


@needs_bgsage
def test_the_computer_moves_and_the_open_page_is_told(site):
    with scope(group=(group := GroupFactory())):
        [ann] = members(group, "Ann")
        game = contest(ann, "medium", with_cube=False)
        phone = Opponent(site.compose.url, ann, game)
        stream = wait_until(lambda: phone.stream(game.topic), "a stream")
        state = phone.look()
        while not any((each["side"], each["kind"]) == (1, "play") for each in state["events"]):
            if state["waitingFor"] == 1:
                assert stream.next() == game.topic
            else:
                assert phone.send(plain_move(state)) == 200
            state = phone.look()
        assert state["seats"][1]["pips"] < 167


def plain_move(state):
    """A roll, or else the first play on offer."""
    moves, onward = [], (state["steps"] or [[]])[0]
    while onward:
        moves.append(onward[0])
        onward = state["steps"][onward[0]["next"]]
    return {"version": state["version"], "action": state["actions"][0], "moves": moves}


def test_a_worker_is_killed_in_the_middle_of_a_recalculation(ada):
    with holding(ada.group) as replaying:
        assert ada.delete(ada.first)
        os.kill(replaying(), signal.SIGKILL)
        assert says_it_is_behind(ada)
    patience_runs_out()
    assert comes_right(ada) == {"Ann": 1016, "Bo": 984}
    assert len(set(replays(ada.group))) == 2


def test_fifty_edits_in_a_burst_cause_a_few_recalculations(ada):
    for each in [play(ada.group, "Cy Di") for _ in range(50)]:
        assert ada.delete(each)
    assert comes_right(ada) == {"Ann": 1001, "Bo": 999}
    assert 1 <= len(replays(ada.group)) <= 10


def test_a_huge_group_takes_one_worker_however_often_it_is_edited(site, ada):
    small = new_group(site)
    with holding(ada.group) as replaying:
        assert ada.delete(ada.first)
        replaying()
        for _ in range(3):
            restore_result(ada.first, by=OPERATOR)
            assert ada.delete(ada.first)
        assert small.delete(small.first)
        assert comes_right(small) == {"Ann": 1016, "Bo": 984}
        assert len(replays(ada.group)) == 1
        assert says_it_is_behind(ada)
    assert comes_right(ada) == {"Ann": 1016, "Bo": 984}


def test_redis_hangs_as_an_edit_is_saved(site, ada):
    site.redis.process.send_signal(signal.SIGSTOP)
    try:
        assert ada.delete(ada.first)
        assert says_it_is_behind(ada)
    finally:
        site.redis.process.send_signal(signal.SIGCONT)
    assert comes_right(ada) == {"Ann": 1016, "Bo": 984}


def test_redis_is_down_when_an_edit_is_saved(site, ada):
    site.redis.stop()
    try:
        assert not site.compose.is_healthy("redis")
        assert ada.delete(ada.first)
        assert ada.record("Ann", "Bo", "while it was down")
        assert says_it_is_behind(ada)
    finally:
        site.redis.start()
    assert comes_right(ada) == {"Ann": 1031, "Bo": 969}


def test_postgresql_crashes_and_restarts_under_load(site, ada):
    saved, failed, stop = [], [], threading.Event()

    def keep_recording(name):
        for number in count():
            form_token = f"{name}-{number}"
            (saved if ada.record(name, "Ann", form_token) else failed).append(form_token)
            if stop.wait(0.1):
                return

    def more(outcomes):
        before = len(outcomes)
        wait_until(lambda: len(outcomes) >= before + 4, "more saves to be tried")

    with ThreadPoolExecutor() as pool, ExitStack() as afterwards:
        afterwards.callback(stop.set)
        clients = [pool.submit(keep_recording, name) for name in ("Cy", "Di", "Ed")]
        more(saved)
        with holding(ada.group) as replaying:
            assert ada.delete(ada.first)
            replaying()
            connection.close()
            site.postgres.stop("immediate")
        more(failed)
        found_healthy = [name for name in ("postgres", "web") if site.compose.is_healthy(name)]
        with holding(ada.group):
            site.postgres.start()
            more(saved)
            assert "Recalculating" in ada.read("ratings")
    assert found_healthy == []
    for client in clients:
        client.result()

    def form_tokens():
        return sorted(Play.objects.exclude(token="").values_list("token", flat=True))

    assert set(saved) <= set(form_tokens())
    # Sent again, a save that was not acknowledged goes in once, whether or not it had got there.
    for form_token in failed[:6]:
        assert ada.record(form_token.split("-")[0], "Ann", form_token)
    assert form_tokens() == sorted(saved + failed[:6])
    patience_runs_out()
    assert comes_right(ada)["Bo"] == 984
