"""Puzzles that are published before the group's midnight."""

import datetime as dt
import re
from importlib import import_module
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps
from django.utils import timezone

from dailies.catalogue import POPULAR, PUZZLES
from dailies.models import DailyResult, Placing
from dailies.models.rules import ALWAYS
from dailies.services.results import paste
from dailies.services.rules import set_line_up
from groups.access.actors import OPERATOR
from groups.models import Progress
from groups.replay.scheduling import resume_overdue
from scoring.days import window
from tests.dailies.factories import import_csv, player, solve, utc
from tests.helpers import board, column, import_text, text_of

JUNE = dt.date(2026, 6, 10)
MINI = "I solved the 6/10/2026 New York Times Mini Crossword in 0:52!"
LINKEDIN = ("queens", "tango", "zip", "mini-sudoku", "pinpoint", "crossclimb")


@pytest.fixture
def new_york(group):
    group.time_zone = "America/New_York"
    group.save()
    set_line_up(group, ["mini", "nerdle", "wordle"], since=ALWAYS, by=OPERATOR)
    return group


def opens(slug, date, zone):
    zone = ZoneInfo(zone)
    return f"{window(date, zone, turnover=PUZZLES[slug].turnover).opens.astimezone(zone):%a %H:%M}"


def test_when_each_popular_puzzle_opens_in_honolulu():
    assert {each.slug: opens(each.slug, JUNE, "Pacific/Honolulu") for each in POPULAR} == {
        **dict.fromkeys(("wordle", "connections", "strands"), "Wed 00:00"),
        **dict.fromkeys(("nerdle", "waffle"), "Tue 14:00"),
        **dict.fromkeys(LINKEDIN, "Tue 21:00"),
        "mini": "Tue 16:00",
    }


def test_none_opens_later_than_the_groups_midnight():
    assert {opens(each.slug, JUNE, "Asia/Tokyo") for each in POPULAR} == {"Wed 00:00"}


def test_the_mini_comes_out_earlier_on_saturday_and_sunday():
    found = [opens("mini", JUNE.replace(day=day), "America/New_York") for day in (13, 14, 15, 16)]
    assert found == ["Fri 22:00", "Sat 18:00", "Sun 18:00", "Mon 22:00"]


def test_a_paste_counts_from_the_moment_of_publication(new_york):
    for name, moment in (("Early", "2026-06-10T01:59:59"), ("Ann", "2026-06-10T02:00")):
        text = f"{MINI} Wordle 1,817 4/6"
        paste(new_york, player(new_york, name), text, now=utc(moment), by=OPERATOR)
    assert column(board(new_york, "day", JUNE), "total") == {"Ann": 10}


def test_imports_count_the_evening_before(new_york):
    import_text(new_york, f"6/9/26, 10:05 PM - Ann: {MINI}\n", "chat.txt")
    import_csv(
        new_york, f"{JUNE},Bo,nerdle,3,,2026-06-09T20:00", f"{JUNE},Cy,nerdle,3,,2026-06-09T19:59"
    )
    assert column(board(new_york, "day", JUNE), "total") == {"Ann": 10, "Bo": 10}


def test_the_board_points_to_tomorrow_once_it_opens(new_york, as_member, time_machine):
    time_machine.move_to(utc("2026-06-09T23:59"), tick=False)
    before = as_member.get(new_york.url("puzzle_today"))
    assert "Tomorrow" not in before.text
    time_machine.move_to(utc("2026-06-10T00:00"), tick=False)
    stamp = re.search(r'Stamp": "(.*?)"', before.text)[1]
    after = as_member.get(new_york.url("puzzle_poll"), headers={"Board-Stamp": stamp})
    assert "Tomorrow is already open for Nerdle." in text_of(after)
    tomorrow = as_member.get(new_york.url("puzzle_day", JUNE))
    assert new_york.url("puzzle_day", "2026-06-09") in tomorrow.text


def test_an_upgrade_places_results_that_were_taken_for_too_early(new_york):
    upgrade = import_module("dailies.migrations.0002_replay_early_results").ask_for_replays
    solve(new_york, "Bo", 3, "wordle")
    upgrade(apps, None)
    assert not Progress.objects.filter(stale_from__isnull=False).exists()

    paste(new_york, player(new_york, "Ann"), MINI, now=utc("2026-06-09T12:00"), by=OPERATOR)
    DailyResult.objects.filter(date=JUNE).update(finished_at=utc("2026-06-10T02:30"))
    assert not Placing.objects.filter(date=JUNE).exists()
    upgrade(apps, None)
    resume_overdue(timezone.now())
    assert Placing.objects.get(date=JUNE).place == 1
