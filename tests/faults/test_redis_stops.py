"""Redis stops while a Celery worker holds a task that it has not begun."""

import datetime as dt
import sys
from types import SimpleNamespace

import pytest
from django.utils import timezone
from django_scopes import scope
from redis import Redis as Client

from groups.access.actors import OPERATOR
from groups.models import Change
from groups.replay import recalculation, scheduling
from groups.writes.results import delete_result
from tests.factories import GroupFactory
from tests.faults.watching import holding, is_fresh
from tests.groups.nights.factories import play
from tests.processes import ROOT, environment, started
from tests.servers import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def worker(redis, watched, settings, monkeypatch, tmp_path):
    """With one child process, in the pool that a real site uses."""
    settings.REDIS_URL = redis.url
    monkeypatch.setenv("CELERY_BROKER_URL", redis.url)
    command = [sys.executable, "-m", "celery", "-A", "config", "worker", "-c1", "--without-mingle"]
    variables = environment(
        REDIS_URL=redis.url,
        DJANGO_SETTINGS_MODULE="tests.faults.settings",
        TMPDIR=str(tmp_path),  # where kombu leaves the tasks that it could not hand back
    )
    log = tmp_path / "worker.log"
    with log.open("w") as file, started(command, cwd=ROOT, env=variables, stderr=file) as process:
        wait_until(redis.has_a_worker, "the worker")
        yield SimpleNamespace(has_died=lambda: process.poll() is not None, log=log.read_text)
    print(log.read_text())


def edited(group):
    with scope(group=group):
        delete_result(play(group), by=OPERATOR)


def has_taken(redis, tasks):
    """Whether this many tasks have been queued, and a worker has taken them all."""
    with Client.from_url(redis.url) as client:
        queued = client.info("commandstats").get("cmdstat_lpush", {}).get("calls", 0)
        return queued >= tasks and not client.llen("celery")


def outlives(worker, redis):
    redis.stop()
    wait_until(
        lambda: worker.has_died() or "Cannot connect" in worker.log(),
        "the worker to miss Redis",
    )
    redis.start()
    wait_until(lambda: worker.has_died() or redis.has_a_worker(), "the worker")
    return not worker.has_died()


def comes_right(group):
    scheduling.resume_overdue(timezone.now() + recalculation.PATIENCE)
    wait_until(lambda: is_fresh(group), "the tables")
    return not recalculation.differences(group)


def test_the_task_is_waiting_for_a_burst_to_end(worker, redis):
    group = GroupFactory(activities=["nights"])
    with scope(group=group):
        play(group)
        # So that the burst lasts until the test ends it.
        Change.objects.update(at=timezone.now() + dt.timedelta(hours=1))
        edited(group)
        wait_until(lambda: has_taken(redis, 2) and redis.has_a_worker(), "the task's retry")
        assert outlives(worker, redis)
        Change.objects.update(at=timezone.now() - scheduling.BURST)
    assert comes_right(group)


def test_the_task_is_waiting_behind_another(worker, redis):
    slow, waiting = GroupFactory.create_batch(2, activities=["nights"])
    with holding(slow) as replaying:
        edited(slow)
        replaying()
        edited(waiting)
        wait_until(lambda: has_taken(redis, 2), "the second task")
        assert outlives(worker, redis)
    assert comes_right(slow)
    assert comes_right(waiting)
