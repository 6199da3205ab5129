import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from groups.nights.live.models import Sheet, Tap
from groups.nights.live.services import TapInput
from groups.nights.live.timer import Timer
from groups.nights.models import Play
from tests.groups.nights.live.factories import finish, mark, score, scores_of, send, start

EVENING = dt.datetime(2026, 3, 28, 21, tzinfo=dt.UTC)


def at(minutes):
    return EVENING + dt.timedelta(minutes=minutes)


@pytest.mark.parametrize(
    ("presses", "minutes"),
    [
        ([("after_tap", 95)], 95),
        ([("paused", 20), ("after_tap", 30), ("resumed", 50), ("after_tap", 60)], 30),
        ([("paused", 20), ("paused", 25), ("resumed", 50), ("resumed", 55), ("paused", 60)], 30),
        ([("after_tap", 30), ("paused", 20)], 20),  # the pause had waited for a signal
        ([("after_tap", 30), ("after_tap", 10)], 30),
        ([("after_tap", 80), ("after_tap", 700), ("after_tap", 715)], 95),  # overnight
        ([("after_tap", 80), ("paused", 700)], 80),
        ([("after_tap", 240), ("after_tap", 480)], 480),
    ],
)
def test_the_timer_counts_playing_time(presses, minutes):
    timer = Timer(since=EVENING)
    for press, when in presses:
        timer = getattr(timer, press)(at(when))
    assert timer.minutes == minutes


def test_a_sheet_finished_next_morning_has_the_evenings_minutes(group, as_member, time_machine):
    time_machine.move_to(EVENING, tick=False)  # on a season's last night, it would ask first
    sheet = start(group)
    time_machine.move_to(EVENING + dt.timedelta(hours=11), tick=False)
    waited = dt.timedelta(hours=10) // dt.timedelta(milliseconds=1)
    tap = {"key": "a", "kind": "score", "seat": 0, "line": 1, "amount": 4, "waited": waited}
    as_member.post(group.url("sync_sheet", sheet.public_id), [tap], "application/json")
    url = group.url("finish_sheet", sheet.public_id)
    page = as_member.get(url).text
    assert 'name="minutes" value="60"' in page
    assert "It left out 10 hours" in page
    assert "can last from 1 to" in as_member.post(url, {"totals": "4 0", "minutes": 0}).text
    as_member.post(url, {"totals": "4 0", "minutes": "1h 05"})
    assert Play.objects.get().minutes == 65


def test_a_sheet_from_before_there_were_timers_gives_no_minutes(group, as_member):
    sheet = start(group)
    Sheet.objects.update(timed_since=None)
    score(sheet, 0, 1)
    assert "Start timer" in as_member.get(sheet.get_absolute_url()).text
    page = as_member.get(group.url("finish_sheet", sheet.public_id)).text
    assert 'name="minutes" value=""' in page


def test_a_pause_sent_again_does_not_stop_a_timer_resumed_since(group):
    sheet = start(group)
    for key, kind in [("a", "pause"), ("b", "resume"), ("a", "pause")]:
        send(sheet, TapInput(key, kind))
    assert Sheet.objects.get().timer.since is not None


def test_a_pause_after_the_finish_is_no_late_tap(group):
    score(sheet := start(group), 0, 1)
    finish(sheet)
    assert send(sheet, TapInput("a", "pause"), TapInput("b", "starter")) == {}
    assert Tap.objects.count() == 1


def test_the_starter_is_chosen_changed_and_saved_with_no_script(group, as_member):
    score(sheet := start(group, "Ann Bo Cy"), 0, 1)
    starters = []
    for key, press in enumerate(["starter 0 1 2", "no-starter", "starter 7", "starter 1"]):
        as_member.post(sheet.get_absolute_url(), {"key": key, "press": press})
        starters.append(scores_of(sheet).setup.starter)
    assert starters[0] in (0, 1, 2)
    assert starters[1:] == [None, None, 1]
    assert [seat.started for seat in finish(sheet).seat_list()] == [False, True, False]


def test_a_starter_taken_off_the_sheet_leaves_none(group):
    score(sheet := start(group, "Ann Bo Cy"), 1, 1)
    send(sheet, TapInput("a", "starter", seat=0))
    mark(sheet, 0, "removed")
    assert [seat.started for seat in finish(sheet).seat_list()] == [False, False]


def test_a_tap_costs_six_queries_and_leaves_the_group_alone(group):
    sheet = start(group, "Ann:Red Bo:Red Cy")
    with CaptureQueriesContext(connection) as captured:
        score(sheet, 0, 1)
    queries = [q["sql"] for q in captured if not q["sql"].startswith(("SAVEPOINT", "RELEASE"))]
    assert len(queries) == 6
    assert not any('"groups_group"' in query for query in queries)


def test_the_same_game_again_that_night_is_offered_the_same_setting(group, as_member, time_machine):
    def finish_page():
        score(sheet := start(group), 0, 4)
        return group.url("finish_sheet", sheet.public_id)

    def offered():
        form = as_member.get(finish_page()).context["form"]
        return {name: form[name].value() for name in setting}

    setting = {"location": "Pub", "variant": "Winter", "expansions": "Moles\nOtters"}
    as_member.post(finish_page(), {"totals": "4 0", **setting})
    play = Play.objects.get()
    assert (play.location, play.variant) == ("Pub", "Winter")
    assert offered() == setting
    time_machine.move_to(timezone.now() + dt.timedelta(days=1))
    assert offered() == dict.fromkeys(setting)
