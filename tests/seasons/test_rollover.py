import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone
from django_scopes import scope

from groups.access.actors import OPERATOR
from groups.models import Group, Progress
from groups.replay.recalculation import catch_up_all, mark_stale
from scoring.seasons import Schedule
from seasons.rollover import roll_over
from seasons.services import change_schedule
from tests.factories import GroupFactory
from tests.helpers import board, column
from tests.processes import running, worker
from tests.seasons.helpers import D, a_minute_of_serving, archive, move, played
from tests.servers import wait_until

SPRING = ("2026-04-01", "2026-06-30", 1, ["Ann"])


def writes_to(group):
    return Group.objects.get(pk=group.pk).revision


def test_points_restart_and_ratings_and_honours_are_kept(group, clock):
    played(group, "2026-05-20", *["Ann Bo"] * 4)
    ratings = board(group, "rating")

    move(clock, "2026-07-01 04:00")
    a_minute_of_serving()

    assert archive() == [SPRING]
    assert board(group, "league") == board(group, "champions") == []
    assert column(board(group, "league", D("2026-06-30")), "points") == {"Ann": 8, "Bo": 4}
    assert board(group, "champions", D("2026-04-01")) == [{"game": "Azul", "players": ["Ann"]}]
    assert board(group, "rating") == ratings
    assert {"seasons-1", "champion-1"} < set(column(board(group, "badges"), "badges")["Ann"])


@pytest.mark.parametrize(
    ("zone", "last_day", "five_in_utc"),
    [
        # The month in which London's clocks change, and then the very night.
        ("Europe/London", "2026-03-31", "2026-04-01 04:00"),
        ("Europe/London", "2026-10-31", "2026-11-01 05:00"),
        ("Australia/Sydney", "2023-09-30", "2023-09-30 18:00"),
        ("America/New_York", "2026-10-31", "2026-11-01 10:00"),
        ("Pacific/Kiritimati", "2026-12-31", "2026-12-31 15:00"),
    ],
)
def test_a_season_is_archived_at_five_in_the_groups_zone(db, clock, zone, last_day, five_in_utc):
    move(clock, last_day[:8] + "03")
    group = GroupFactory()
    Group.objects.update(time_zone=zone)
    with scope(group=group):
        change_schedule(group, Schedule.MONTHLY, by=OPERATOR)
        played(group, last_day[:8] + "01", "Ann Bo")

        move(clock, five_in_utc)
        clock.shift(-60)
        a_minute_of_serving()
        assert archive() == []

        move(clock, five_in_utc)
        a_minute_of_serving()
        assert archive() == [(last_day[:8] + "01", last_day, 1, ["Ann"])]


def test_a_final_game_entered_after_midnight_is_in_the_first_revision(group, clock):
    played(group, "2026-05-20", "Bo Ann")
    move(clock, "2026-07-01 01:00")
    a_minute_of_serving()
    played(group, "2026-06-30", "Ann Bo", "Ann Bo")
    played(group, "2026-07-01", "Cy Ann")

    move(clock, "2026-07-01 04:00")
    a_minute_of_serving()

    assert archive() == [SPRING]
    assert column(board(group, "league"), "points") == {"Cy": 2, "Ann": 1}


def test_running_again_writes_nothing(group, clock):
    played(group, "2026-05-20", "Ann Bo")
    move(clock, "2026-07-01 04:00")
    roll_over(timezone.now())
    a_minute_of_serving()
    before = writes_to(group)

    a_minute_of_serving()

    assert (archive(), writes_to(group)) == ([SPRING], before)


def test_months_of_downtime_are_caught_up_even_if_a_play_comes_first(group, clock):
    change_schedule(group, Schedule.MONTHLY, by=OPERATOR)
    played(group, "2026-05-20", "Ann Bo")
    move(clock, "2026-06-10 20:00")
    played(group, "2026-06-10", "Bo Ann")
    move(clock, "2026-09-02 20:00")
    played(group, "2026-09-02", "Cy Ann")

    a_minute_of_serving()

    assert archive() == [
        ("2026-05-01", "2026-05-31", 1, ["Ann"]),
        ("2026-06-01", "2026-06-30", 1, ["Bo"]),
    ]
    assert column(board(group, "league"), "points") == {"Cy": 2, "Ann": 1}


@pytest.mark.parametrize("away", [{"activities": []}, {"closed_at": "2026-05-21T00:00Z"}])
def test_a_group_that_is_away_is_left_alone_until_it_is_back(group, clock, monkeypatch, away):
    monkeypatch.setattr("dailies.activity.Dailies.jobs", ())
    played(group, "2026-05-20", "Ann Bo")
    Group.objects.update(**away)
    move(clock, "2026-07-01 04:00")
    before = writes_to(group)

    a_minute_of_serving()
    assert (archive(), writes_to(group)) == ([], before)

    Group.objects.update(activities=group.activities, closed_at=None)
    a_minute_of_serving()
    assert archive() == [SPRING]


def test_moving_west_does_not_reopen_an_archived_season(group, clock):
    played(group, "2026-05-20", "Ann Bo")
    move(clock, "2026-07-01 04:00")
    a_minute_of_serving()

    Group.objects.update(time_zone="America/Los_Angeles")
    mark_stale(group, "nights")
    catch_up_all(group)
    change_schedule(group, Schedule.MONTHLY, by=OPERATOR)

    assert column(board(group, "league", D("2026-06-30")), "points") == {"Ann": 2, "Bo": 1}
    assert archive() == [SPRING]


@pytest.mark.django_db(transaction=True)
def test_two_workers_at_once_archive_a_season_once(group, clock):
    played(group, "2026-05-20", "Ann Bo")
    move(clock, "2026-07-01 04:00")
    together = threading.Barrier(2)

    def work(_):
        try:
            together.wait()
            roll_over(timezone.now())
            together.wait()
            catch_up_all(Group.objects.get())
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(work, range(2)))

    assert archive() == [SPRING]
    assert column(board(group, "badges"), "badges")["Ann"] == ["plays-1", "wins-1", "seasons-1"]


@pytest.mark.django_db(transaction=True)
def test_a_real_worker_rolls_a_season_over(group, clock, redis):
    """The worker keeps the real time, for which this season is long over."""
    move(clock, "2020-05-20")
    played(group, "2020-05-20", "Ann Bo")
    assert archive() == []
    beats_task = (
        "from config.celery import app; app.send_task(app.conf.beat_schedule['jobs']['task'])"
    )

    with worker(redis), running("-c", beats_task, REDIS_URL=redis.url):
        wait_until(archive, "the archive")

    assert archive() == [("2020-04-01", "2020-06-30", 1, ["Ann"])]
    assert not Progress.objects.filter(stale_from__isnull=False).exists()
