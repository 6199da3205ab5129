"""Replays on a site with no broker."""

import datetime as dt
from contextlib import ExitStack

import pytest
from django.db import OperationalError, connection
from django.utils import timezone
from django_scopes import scope

from config.server.runner import run_in_background
from groups.access.actors import OPERATOR
from groups.models import Progress
from groups.replay import recalculation, scheduling
from groups.writes.results import delete_result, restore_result
from tests.factories import GroupFactory
from tests.faults.watching import WatchedNights, holding, is_fresh, replays
from tests.groups.nights.factories import play
from tests.helpers import command, text_of
from tests.processes import forked
from tests.servers import wait_until

pytestmark = pytest.mark.usefixtures("watched")


@pytest.fixture
def edited(group):
    play(group, "Ann Bo")
    last = play(group, "Bo Ann")
    delete_result(last, by=OPERATOR)
    return last


@pytest.mark.django_db(transaction=True)
def test_when_the_runner_is_killed_in_a_replay_another_process_takes_over(
    group, edited, as_member, monkeypatch
):
    monkeypatch.setattr(recalculation, "PATIENCE", dt.timedelta(hours=1))
    with holding(group) as replaying, forked(run_in_background) as first:
        assert replaying() == first.pid
    assert "Recalculating" in text_of(as_member.get(group.url("ratings")))
    with forked(run_in_background) as second:
        wait_until(lambda: is_fresh(group), "the second runner")
    assert replays(group) == [first.pid, second.pid]
    assert "match its results" in command("recalculate", group.slug, "--check")


@pytest.mark.django_db(transaction=True)
def test_a_long_replay_is_not_taken_for_dead(group, edited, monkeypatch):
    monkeypatch.setattr(recalculation, "PATIENCE", dt.timedelta(seconds=0.2))
    with holding(group) as replaying, forked(recalculation.attempt, group, "nights"):
        replaying()
        began = timezone.now()
        renewed = Progress.objects.filter(due_at__gt=began + 2 * recalculation.PATIENCE)
        wait_until(renewed.exists, "a sign of life")


@pytest.mark.parametrize(("seconds_apart", "expected"), [(0.1, 2), (0.5, 4)])
def test_the_first_of_fifty_edits_is_replayed_at_once_and_the_rest_ten_seconds_at_a_time(
    group, time_machine, seconds_apart, expected
):
    time_machine.move_to(timezone.now(), tick=False)
    last = play(group)
    time_machine.shift(60)
    for change in [delete_result, restore_result] * 25:
        change(last, by=OPERATOR)
        scheduling.resume_when_quiet(timezone.now())
        time_machine.shift(seconds_apart)
    time_machine.shift(scheduling.BURST)
    scheduling.resume_when_quiet(timezone.now())
    assert is_fresh(group)
    assert len(replays(group)) == expected


def test_a_group_whose_edits_never_stop_has_one_turn_like_any_other(group, edited, monkeypatch):
    small, real, turns = GroupFactory(), WatchedNights.recalculate, []
    with scope(group=small):
        delete_result(play(small), by=OPERATOR)

    def edited_meanwhile(self, run):
        turns.append(run.group)
        rewrites = real(self, run)
        if run.group == group:
            (restore_result if edited.deleted_at else delete_result)(edited, by=OPERATOR)
        return rewrites

    monkeypatch.setattr(WatchedNights, "recalculate", edited_meanwhile)
    scheduling.resume_overdue(timezone.now())
    assert turns == [group] * (recalculation.UNLOCKED_TRIES + 1) + [small]
    assert is_fresh(small)


@pytest.mark.django_db(transaction=True)
def test_a_saved_play_is_acknowledged_though_the_database_fails_in_its_replay(group, monkeypatch):
    def fail(*query):
        raise OperationalError

    def lose_the_database(self, run):
        outage.enter_context(connection.execute_wrapper(fail))
        fail()

    play(group)
    monkeypatch.setattr(WatchedNights, "recalculate", lose_the_database)
    with ExitStack() as outage:
        saved = play(group, date=group.today() - dt.timedelta(1))
    saved.refresh_from_db()
    assert Progress.objects.get(activity="nights").due_at is not None
