"""Event streams from `serve` itself, with changes made in other processes."""

import os
import re
import shutil
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.db import connection
from django_scopes import scope

from groups.streams.nudges import nudge_now
from tests.factories import GroupFactory
from tests.faults.browsing import Admin
from tests.faults.watching import is_fresh
from tests.groups.nights.factories import play
from tests.groups.nights.live.factories import score, start
from tests.processes import ROOT, children, server, serving, started, worker
from tests.servers import free_port, is_listening, wait_until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.serves]


def test_a_change_reaches_streams_in_every_web_process_and_no_other_groups(group):
    sheet, other = start(group), GroupFactory()
    with serving() as site:
        admin = Admin(site, group)
        streams = [admin.stream(sheet.topic) for _ in range(20)]
        with scope(group=other):
            elsewhere = Admin(site, other).stream(sheet.topic, "progress")
        score(sheet, 0, 1)
        assert [stream.next() for stream in streams] == [sheet.topic] * 20
        nudge_now(other.pk, "progress")
        assert elsewhere.next() == "progress"


@pytest.mark.parametrize("has_redis", [False, True])
def test_a_replay_in_the_background_nudges_when_it_is_done(group, has_redis, request, settings):
    with ExitStack() as stack:
        if has_redis:
            redis = request.getfixturevalue("redis")
            settings.REDIS_URL = redis.url
            stack.enter_context(worker(redis))
        last = play(group)
        admin = Admin(stack.enter_context(serving(REDIS_URL=settings.REDIS_URL)), group)
        stream = wait_until(lambda: admin.stream("group"), "a stream")
        assert admin.delete(last)
        while not is_fresh(group):
            assert stream.next() == "group"


@pytest.mark.parametrize("fault", [signal.SIGTERM, signal.SIGSTOP])
def test_without_redis_pages_are_told_to_poll_until_it_is_back(group, redis, settings, fault):
    settings.REDIS_URL, sheet = redis.url, start(group)
    with serving("--workers", 1, REDIS_URL=redis.url) as site:
        admin = Admin(site, group)
        stream = wait_until(lambda: admin.stream(sheet.topic), "a stream")
        redis.process.send_signal(fault)
        try:
            assert stream.next() is None
            assert admin.stream(sheet.topic) is None
            score(sheet, 0, 1)
        finally:
            redis.process.kill()
            redis.process.wait()
            redis.start()
        stream = wait_until(lambda: admin.stream(sheet.topic), "a new stream")
        score(sheet, 0, 1)
        assert stream.next() == sheet.topic


def test_streams_hold_no_thread_or_database_connection(group):
    port = free_port()
    with server(port, "--workers", 1) as serve:
        admin = Admin(f"http://127.0.0.1:{port}", group)
        streams = [admin.stream("group") for _ in range(200)]
        for child in children(serve.pid):
            assert len(list(Path(f"/proc/{child}/task").iterdir())) < 20
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
                )
                assert cursor.fetchone()[0] < 20
        assert admin.record("Ann", "Bo", "once")
        assert {stream.next() for stream in streams} == {"group"}


def test_stopping_ends_the_streams_and_leaves_nothing_behind(group, settings, capfd):
    port, listeners = free_port(), settings.DATA_DIR / "listeners"
    with server(port, "--workers", 1) as serve:
        stream = Admin(f"http://127.0.0.1:{port}", group).stream("group")
        wait_until(lambda: len(list(listeners.glob("*.port"))) == 2, "backgammon's process too")
        serve.terminate()
        assert serve.wait() == 0
        while stream.next():
            pass
    assert not list(listeners.iterdir())
    assert "ERROR" not in capfd.readouterr().err


def test_the_manuals_nginx_recipe_carries_streams(group, tmp_path):
    if not (nginx := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("nginx was not found")
    [recipe] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/running.md").read_text(), re.S)
    port, sheet = free_port(), start(group)
    with serving("--workers", 1) as site:
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {} http { access_log off; "
            + "".join(f"{kind}_temp_path {kind}; " for kind in kinds)
            + f"server {{ listen 127.0.0.1:{port}; "
            + recipe.replace("http://127.0.0.1:8000", site)
            + "} }"
        )
        with started([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]):
            wait_until(lambda: is_listening(port), "nginx")
            stream = Admin(f"http://127.0.0.1:{port}", group).stream(sheet.topic)
            score(sheet, 0, 1)
            assert stream.next() == sheet.topic
