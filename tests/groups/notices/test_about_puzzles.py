"""The reminder of the puzzles that are left today."""

import datetime as dt

from dailies.models import DailyResult, LineUpPeriod
from groups.access.actors import OPERATOR
from groups.writes.results import delete_result
from tests.dailies.factories import solve, utc
from tests.dailies.play.playing import CRANE, played, set_daily
from tests.groups.notices.helpers import prefer


def test_the_puzzle_reminder_comes_only_if_asked_for_and_something_is_left(
    group, member, mo, ada, clock
):
    LineUpPeriod.objects.exclude(puzzle__slug__in=["five-letters", "pipes"]).delete()
    prefer(member, kinds={"push": {"puzzles": True}}, remind_at=dt.time(19))
    solve(group, "Mo", 3)
    clock.reach(utc("2026-03-02 18:59"))
    assert mo.titles() == []
    clock.reach(utc("2026-03-02 19:00"))
    clock.reach(utc("2026-03-02 19:01"))
    [shown] = mo.take()
    assert (shown["title"], shown["body"]) == ("1 puzzle left today", "Pipes.\nThe Club")

    clock.reach(utc("2026-03-03 12:00"))
    solve(group, "Mo", 3)
    solve(group, "Mo", 90, "pipes")
    clock.reach(utc("2026-03-03 19:00"))
    assert (mo.titles(), ada.titles()) == ([], [])


def test_the_puzzle_reminder_leaves_out_one_that_cannot_be_played_again(group, member, mo, clock):
    LineUpPeriod.objects.exclude(puzzle__slug__in=["five-letters", "pipes"]).delete()
    prefer(member, kinds={"push": {"puzzles": True}}, remind_at=dt.time(19))
    set_daily(group, "five-letters", CRANE)
    played(member, "crane")
    delete_result(DailyResult.objects.get(), by=OPERATOR)
    clock.reach(utc("2026-03-02 19:00"))
    assert [shown["body"] for shown in mo.take()] == ["Pipes.\nThe Club"]
