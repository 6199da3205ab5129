import datetime as dt
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import pytest
from django.db import connection
from django.utils import timezone
from django_scopes import scope

from config.game_nights import GameNights
from groups.access.actors import OPERATOR
from groups.models import Progress
from groups.replay import recalculation, scheduling
from groups.transactions import snapshot
from groups.writes.results import delete_result
from ladders.models import Standing
from tests.factories import GroupFactory
from tests.groups.nights.factories import play
from tests.helpers import board, column, text_of
from tests.processes import manage, serving, worker
from tests.servers import wait_until


def is_fresh():
    return not Progress.objects.filter(stale_from__isnull=False).exists()


def stored():
    return dict(Standing.objects.values_list("player__name", "rating"))


def in_another_thread(group, work):
    def run():
        try:
            with scope(group=group):
                work()
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        pool.submit(run).result()


def test_a_replay_overtaken_by_writes_goes_again_and_in_the_end_takes_the_lock(group, monkeypatch):
    delete_result(play(group, "Bo Ann"), by=OPERATOR)
    real, runs = GameNights.recalculate, []

    def overtaken(self, run):
        runs.append(rewrites := real(self, run))
        if len(runs) <= recalculation.UNLOCKED_TRIES:
            play(group, "Ann Bo")
        return rewrites

    monkeypatch.setattr(GameNights, "recalculate", overtaken)
    recalculation.catch_up(group, "nights")
    assert len(runs) == 3
    assert is_fresh()
    assert stored() == {"Ann": 1031, "Bo": 969}


def test_one_groups_failure_is_shown_stops_no_other_and_is_retried(
    group, as_member, monkeypatch, caplog
):
    other, real = GroupFactory(), GameNights.recalculate
    for each in (group, other):
        with scope(group=each):
            delete_result(play(each), by=OPERATOR)
    with monkeypatch.context() as patch:
        patch.setattr(
            GameNights,
            "recalculate",
            lambda self, run: real(self, run) if run.group == other else 1 / 0,
        )
        scheduling.resume_overdue(timezone.now())
    with scope(group=other):
        assert is_fresh()
    assert "group=club task=recalculate activity=nights failed" in caplog.messages
    assert f"group={other.slug} task=recalculate activity=nights done" in caplog.messages
    assert "has hit a fault" in text_of(as_member.get(group.url("home")))
    scheduling.resume_overdue(timezone.now() + dt.timedelta(minutes=2))
    assert is_fresh()


@pytest.mark.django_db(transaction=True)
def test_a_snapshot_does_not_see_or_block_a_write_made_meanwhile(group):
    play(group)
    with snapshot():
        before = stored()
        in_another_thread(group, lambda: play(group))
        assert stored() == before
    assert stored() != before


DELETE = """
from django_scopes import scope
from groups.access.actors import OPERATOR
from groups.models import Group
from groups.nights.models import Play
from groups.writes.results import delete_result
with scope(group=Group.objects.get()):
    delete_result(Play.objects.get(order=1), by=OPERATOR)
"""


@pytest.mark.django_db(transaction=True)
def test_a_celery_worker_replays_the_history_after_an_edit(group, redis):
    play(group, "Bo Ann")
    play(group, "Ann Bo")
    assert manage("shell", "-c", DELETE, REDIS_URL=redis.url).returncode == 0
    assert not is_fresh()
    with worker(redis):
        wait_until(is_fresh, "the worker")
    assert stored() == column(board(group, "rating"), "rating") == {"Ann": 1016, "Bo": 984}


@pytest.mark.django_db(transaction=True)
def test_with_no_broker_serve_replays_it(group):
    first = play(group, "Bo Ann")
    play(group, "Ann Bo")
    with serving() as site:
        assert urlopen(f"{site}/healthz").status == 200
        delete_result(first, by=OPERATOR)
        wait_until(is_fresh, "the runner")
    assert stored() == {"Ann": 1016, "Bo": 984}
