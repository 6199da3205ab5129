"""`serve` with slow phones, and with its processes killed."""

import asyncio
import os
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest
import uvicorn
from django.contrib.staticfiles import finders

from config import outages
from config.server import connections, handler
from groups.access.actors import OPERATOR
from groups.imports.models import Draft
from groups.nights.models import Play
from groups.writes.results import delete_result
from tests.config.backups import contents
from tests.dailies.factories import solve
from tests.faults.browsing import Admin, Visitor
from tests.faults.watching import is_fresh
from tests.groups.imports.import_page import ImportPage
from tests.groups.nights.factories import play
from tests.outages import lock_held
from tests.processes import children, server
from tests.servers import free_port, is_listening, wait_until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.serves]

LARGE = "ninja/swagger-ui-bundle.js"
HALF_THE_HEADERS = b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Slow: "
HALF_THE_BODY = (
    b"POST /accounts/login/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 99\r\n\r\nlogin="
)


@pytest.fixture
def port():
    return free_port()


def test_requests_that_stall_stop_nobody_else(group, port):
    with server(port, "--workers", 1), ExitStack() as stalled:
        for start in [HALF_THE_HEADERS, HALF_THE_BODY] * 60:
            stalled.enter_context(socket.create_connection(("127.0.0.1", port))).sendall(start)
        assert Admin(f"http://127.0.0.1:{port}", group).record("Ann", "Bo", "once")


@pytest.mark.parametrize("setting", ["", "http://scores.example.com"])
def test_a_share_text_links_to_the_address_served_unless_another_is_set(member, port, setting):
    site, group = f"http://127.0.0.1:{port}", member.group
    solve(group, member.player.name, 3)
    with server(port, "--workers", 1, TABLETOPPER_URL=setting):
        today = Visitor(site, group, member.user).read("puzzle_today")
    assert f"{setting or site}/g/club/puzzles/day/" in today


@contextmanager
def serving_here(port):
    """The server in a thread of this process, where its limits can be changed."""
    config = uvicorn.Config(
        handler.Handler(), port=port, http=connections.Connection, log_config=None
    )
    site = uvicorn.Server(config)
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, site.serve())
        try:
            wait_until(lambda: site.started, "the server")
            yield
        finally:
            site.should_exit = True


def answer_to(request, port):
    """All that the server sends before it closes the connection."""
    with serving_here(port), socket.create_connection(("127.0.0.1", port), 60) as link:
        link.sendall(request)
        try:
            return link.makefile("rb").read()
        except ConnectionResetError:
            return b""


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        (b"", b""),
        (HALF_THE_HEADERS, b""),
        (HALF_THE_BODY, b"408"),
        (HALF_THE_BODY.replace(b"99", b"200000000"), b"413"),
        (HALF_THE_HEADERS + b"x" * 20_000, b"400"),
    ],
)
def test_a_request_that_stalls_or_is_too_large_is_dropped(monkeypatch, port, request_, status):
    monkeypatch.setattr(connections, "IDLE_SECONDS", 0.3)
    monkeypatch.setattr(handler, "STALL_SECONDS", 0.3)
    assert answer_to(request_, port)[9:12] == status


def test_a_large_file_and_a_head_request_are_answered_whole(port):
    font = "fonts/inter-regular.woff2"
    with server(port, "--workers", 1):
        link = HTTPConnection("127.0.0.1", port, timeout=60)
        for method, name in (("HEAD", font), ("GET", font), ("GET", LARGE)):
            link.request(method, f"/static/{name}")
            content = Path(finders.find(name)).read_bytes()
            assert link.getresponse().read() == (content if method == "GET" else b"")
    assert len(content) > handler.PART_BYTES


def test_killed_processes_are_replaced_and_none_outlives_serve(group, port):
    with server(port, "--workers", 1) as serve:
        admin = Admin(f"http://127.0.0.1:{port}", group)
        assert admin.record("Ann", "Bo", "once")
        first = children(serve.pid)
        assert len(first) == 3  # a web process, the runner and backgammon's
        for child in first:
            os.kill(child, signal.SIGKILL)
        wait_until(lambda: len({*children(serve.pid)} - {*first}) == 3, "new processes")
        assert admin.delete(Play.objects.get())
        wait_until(lambda: is_fresh(group), "the new runner")
        second = children(serve.pid)
        serve.kill()
        wait_until(lambda: not any(map(is_running, second)), "the others to end")
        assert not is_listening(port)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "state=", "-p", str(pid)], capture_output=True).stdout
    return state.strip() not in (b"", b"Z")


def grandchildren(serve):
    return [each for child in children(serve.pid) for each in children(child)]


def test_the_nightly_backup_has_a_process_of_its_own_and_holds_up_no_replay(group, port, tmp_path):
    nightly = {"TABLETOPPER_NIGHTLY_BACKUPS": "1", "TABLETOPPER_BACKUP_DIR": str(tmp_path)}
    with server(port, "--workers", 1, **nightly) as serve:
        [backup] = wait_until(lambda: grandchildren(serve), "the backup to start")
        os.kill(backup, signal.SIGSTOP)
        delete_result(play(group), by=OPERATOR)
        wait_until(lambda: is_fresh(group), "the replay")
        os.kill(backup, signal.SIGCONT)
        file = wait_until(lambda: next(tmp_path.glob("nightly-*"), None), "the backup")
    assert [row["slug"] for row in contents(file)["groups_group"]] == [group.slug]


def test_an_import_has_a_process_of_its_own_and_holds_up_no_replay(group, as_admin, port):
    rows = (f"2026-01-01,Azul,Player {n % 4},{n}" for n in range(8000))
    ImportPage(group, as_admin).upload("\n".join(["date,game,player,score", *rows]))
    assert Draft.objects.get().is_busy
    with server(port, "--workers", 1) as serve:
        [importer] = wait_until(lambda: grandchildren(serve), "an import")
        os.kill(importer, signal.SIGSTOP)
        delete_result(play(group), by=OPERATOR)
        wait_until(lambda: is_fresh(group), "the replay")
        assert Draft.objects.get().is_busy
        os.kill(importer, signal.SIGCONT)
        wait_until(lambda: Draft.objects.get().state == Draft.State.READY, "the preview")


def test_saves_that_wait_for_the_lock_leave_threads_for_reading(group, monkeypatch, port):
    monkeypatch.setattr(outages, "WAIT_SECONDS", 600)
    admin = Admin(f"http://127.0.0.1:{port}", group)
    with serving_here(port), ThreadPoolExecutor(handler.THREADS + 2) as phones:
        with lock_held():
            tokens = [f"play-{n}" for n in range(handler.THREADS + 2)]
            saves = [phones.submit(admin.record, "Ann", "Bo", token) for token in tokens]
            for _ in range(10):
                assert group.name in admin.read("home")
            assert not any(save.done() for save in saves)
        assert all(save.result() for save in saves)
