"""One site, made of the commands in docker-compose.yml, has each of its parts fail in turn."""

import os
import re
import shutil
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.models import F
from django_scopes import scope

from groups.access.actors import OPERATOR
from groups.models import Progress
from groups.nights.models import Play
from groups.replay.recalculation import PATIENCE
from groups.writes.results import restore_result
from ladders.models import Standing
from tests.factories import GroupFactory
from tests.faults.browsing import Admin
from tests.faults.compose import SERVICES, Compose
from tests.faults.watching import holding, is_fresh, replays
from tests.groups.nights.factories import play
from tests.helpers import command
from tests.processes import ROOT, using_database
from tests.servers import Redis, wait_until

LASTING = ("web", "worker", "beat")


@pytest.fixture(scope="module")
def site(postgres, tmp_path_factory, django_db_blocker):
    if not shutil.which("redis-server"):
        pytest.skip("redis-server was not found")
    with ExitStack() as stack:
        redis = stack.enter_context(Redis())
        compose = Compose(tmp_path_factory.mktemp("compose"), postgres, redis)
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
        yield SimpleNamespace(compose=compose, postgres=postgres, redis=redis)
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
