import datetime as dt

import pytest
import time_machine
from django_scopes import scope

from dailies import demo
from dailies.models import DailyResult, Rules
from dailies.models.rules import ALWAYS
from dailies.puzzles.house import PLAYABLE
from dailies.reset import midnight_reset
from dailies.services.rules import change_rules, set_line_up
from groups.access.actors import OPERATOR
from groups.models import Group
from groups.queries import change_log
from groups.replay.recalculation import catch_up_all
from groups.writes.change_log import with_descriptions
from tests.dailies.factories import import_csv, solve, utc
from tests.factories import GroupFactory
from tests.helpers import board


@pytest.fixture
def group(db):
    with time_machine.travel(utc("2026-03-27T12:00")):
        made = GroupFactory(activities=["dailies"])
    with scope(group=made):
        yield made


def named(group):
    entries = change_log().filter(kind="day").reverse()
    return [
        words.text.removeprefix("finalised the puzzles for ")
        for _, words in with_descriptions(group, entries)
    ]


@pytest.mark.parametrize(
    ("date", "open_at", "closed_at"),
    [
        ("2026-03-28", "2026-03-28T23:59:59", "2026-03-29T00:00"),
        ("2026-03-29", "2026-03-29T22:59:59", "2026-03-29T23:00"),
        ("2026-10-25", "2026-10-25T23:59:59", "2026-10-26T00:00"),
    ],
)
def test_the_winner_is_named_at_midnight_in_london_and_once(group, date, open_at, closed_at):
    with time_machine.travel(utc(open_at)):
        import_csv(group, f"{date},Ann,pipes,50", f"{date},Bo,pipes,60")
    midnight_reset(utc(open_at))
    assert named(group) == []

    midnight_reset(utc(closed_at))
    revision = Group.objects.get().revision
    midnight_reset(utc(closed_at))

    assert [text.partition(", ")[2] for text in named(group)] == ["won by Ann"]
    assert Group.objects.get().revision == revision


def test_it_catches_up_after_downtime(group):
    import_csv(
        group,
        "2026-03-27,Ann,pipes,50",
        "2026-03-27,Bo,pipes,50",
        "2026-03-28,Ann,pipes,gave up",
        "2026-03-30,Bo,pipes,50",
    )
    midnight_reset(utc("2026-04-20T12:00"))
    assert named(group) == ["27 March 2026, won by Ann and Bo", "30 March 2026, won by Bo"]
    assert Rules.objects.get().finalised_to == dt.date(2026, 4, 19)


def test_it_waits_for_the_last_puzzle_to_close(group):
    set_line_up(group, ["queens"], since=ALWAYS, by=OPERATOR)
    import_csv(group, "2026-03-27,Ann,queens,50")
    Rules.objects.update(reset_at=utc("2026-03-27T12:00"))
    midnight_reset(utc("2026-03-28T06:59:59"))
    assert named(group) == []
    midnight_reset(utc("2026-03-28T07:00"))
    assert len(named(group)) == 1


def test_it_follows_a_change_of_time_zone(group):
    import_csv(group, "2026-03-27,Ann,pipes,50")
    midnight_reset(utc("2026-03-27T12:30"))
    Group.objects.update(time_zone="Asia/Tokyo")
    midnight_reset(utc("2026-03-27T15:00"))
    assert len(named(group)) == 1


def test_it_names_nobody_from_tables_that_are_being_recalculated(group):
    with time_machine.travel(utc("2026-03-27T13:00")):
        solve(group, "Ann", 3, hints=2)
        solve(group, "Bo", 4)
        change_rules(group, hint_costs={"five-letters": 0}, by=OPERATOR)
    midnight_reset(utc("2026-03-28T00:00"))
    catch_up_all(group)
    midnight_reset(utc("2026-03-28T00:01"))
    assert named(group) == ["27 March 2026, won by Ann"]


def test_the_demo_is_topped_up_weeks_later_and_no_other_group_is(group, monkeypatch):
    monkeypatch.setattr(demo, "DAYS", 2)
    real = GroupFactory(slug="demo", activities=["dailies"])
    demo.add_history(group, dt.date(2026, 3, 27))
    later = utc("2026-05-01T23:00:30")

    demo.top_up(later)
    count = DailyResult.objects.count()
    demo.top_up(later)

    assert len(board(group, "day", dt.date(2026, 5, 2))) >= 4
    assert DailyResult.objects.count() == count
    latest = DailyResult.objects.filter(date="2026-05-02", mode="daily")
    assert {*latest.values_list("source", "puzzle__slug")} == {("played", s) for s in PLAYABLE}
    with scope(group=real):
        assert not DailyResult.objects.exists()
