"""Who is told of a planned night, and when it has stopped being news."""

import datetime as dt

import pytest

from groups.access.actors import OPERATOR, Actor
from groups.models import Player
from groups.nights.planning.services import plans, repeats, upkeep
from groups.nights.planning.services.checks import DetailsInput
from tests.dailies.factories import utc
from tests.groups.nights.planning.factories import plan, poll, repeat, say

SECOND = dt.timedelta(seconds=1)


def test_a_night_is_planned_moved_and_cancelled(group, admin, mo, ada, clock):
    by = Actor.of(admin)
    night = plan(group, by=by)
    clock.send()
    plans.change_plan(night, night.date, dt.time(20), DetailsInput(), version=0, by=by)
    clock.send()
    plans.set_cancelled(night, cancelled=True, by=by)
    clock.send()
    assert mo.titles() == [
        "Planned: Game night, Monday 9 March at 19:30",
        "Moved: Game night, Monday 9 March at 20:00",
        "Cancelled: Game night, Monday 9 March at 20:00",
    ]
    assert ada.titles() == []


def test_a_night_cancelled_before_its_notice_is_sent_is_not_announced(group, admin, mo, ada, clock):
    plans.set_cancelled(plan(group), cancelled=True, by=Actor.of(admin))
    clock.send()
    assert (ada.titles(), [title[:9] for title in mo.titles()]) == ([], ["Cancelled"])


def test_somebody_who_said_no_hears_only_of_a_new_date(group, mo, clock):
    night = plan(group)
    say(night, "Mo", "no")
    elsewhere = DetailsInput(place="Elsewhere")
    plans.change_plan(night, night.date, night.time, elsewhere, version=0, by=OPERATOR)
    clock.send()
    assert mo.titles() == []
    plans.change_plan(night, dt.date(2026, 3, 10), night.time, elsewhere, version=1, by=OPERATOR)
    clock.send()
    assert mo.titles() == ["Moved: Game night, Tuesday 10 March at 19:30"]


@pytest.mark.parametrize("how", ["drops out", "withdrawn", "more room", "then says no"])
def test_whoever_moves_up_from_the_waiting_list_is_told(group, mo, ada, clock, how):
    night = plan(group, limit=1)
    for name in ("Ann", "Mo", "Ada"):
        say(night, name)
    clock.send()
    mo.take(), ada.take()
    if how == "more room":
        more = DetailsInput(limit=2)
        plans.change_plan(night, night.date, night.time, more, version=0, by=OPERATOR)
    elif how == "withdrawn":
        upkeep.withdraw(group, Player.objects.get(name="Ann"))
    else:
        say(night, "Ann", "no")
    if how == "then says no":
        say(night, "Mo", "no")
    clock.send()
    news = "A place has come free: Game night, Monday 9 March at 19:30"
    told = [each.titles().count(news) for each in (mo, ada)]
    assert told == ([0, 1] if how == "then says no" else [1, 0])


def test_only_a_look_since_the_change_saves_a_notice(group, mo, ada, clock, time_machine):
    night = plan(group)
    mo.client.get(night.get_absolute_url())
    time_machine.shift(SECOND)
    plans.set_cancelled(night, cancelled=True, by=OPERATOR)
    time_machine.shift(SECOND)
    ada.client.get(night.get_absolute_url())
    clock.send()
    assert (len(mo.titles()), len(ada.titles())) == (1, 0)


def test_a_repeat_or_a_poll_is_one_notice(group, mo, clock):
    weekly = repeat(group)
    poll(group)
    clock.send()
    repeats.end_repeat(weekly, by=OPERATOR)
    clock.send()
    assert mo.titles() == [
        "Planned: Game night, every Monday at 19:30",
        "Game night: which dates can you make?",
        "Ended: Game night",
    ]


def test_tomorrow_s_night_is_recalled_at_six_to_all_who_have_not_said_no(group, mo, ada, clock):
    night = plan(group, place="The back room")
    plans.set_cancelled(plan(group, title="Off"), cancelled=True, by=OPERATOR)
    say(night, "Mo")
    say(night, "Ada", "no")
    clock.reach(utc("2026-03-08 17:59"))
    assert mo.titles() == []
    clock.reach(utc("2026-03-08 18:00"))
    clock.reach(utc("2026-03-08 18:01"))
    [shown] = mo.take()
    assert shown["title"] == "Tomorrow: Game night at 19:30"
    assert shown["body"] == "The back room\n1 coming\nYou are coming.\nThe Club"
    assert ada.titles() == []


def test_a_night_just_planned_for_tomorrow_needs_no_reminder_yet(group, mo, clock):
    clock.reach(utc("2026-03-02 22:00"))
    plan(group, dt.date(2026, 3, 3))
    for moment in ("2026-03-02 22:01", "2026-03-03 01:01"):
        clock.reach(utc(moment))
    assert [title[:7] for title in mo.titles()] == ["Planned"]
