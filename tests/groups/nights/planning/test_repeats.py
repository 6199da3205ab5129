import datetime as dt
from itertools import islice

import pytest
from django.utils import timezone

from groups.access.actors import OPERATOR
from groups.errors import NeedsConfirming, Refused
from groups.nights.planning import queries
from groups.nights.planning.schedule import Every, Rule
from groups.nights.planning.services import plans, repeats
from groups.nights.planning.services.checks import DetailsInput
from groups.services.groups import change_settings, settings_of
from tests.groups.nights.planning.factories import EVENING, queue, repeat, say


def march(day):
    return dt.date(2027, 3, day)


def nights(regular, count=3):
    on = queries.plans().filter(repeat=regular, is_cancelled=False)
    return [f"{night.date:%d %b} {night.time:%H:%M}" for night in on[:count]]


def change(regular, first, every=Every.WEEK, until=None, time=EVENING, confirmed=True, **details):
    regular.refresh_from_db()
    repeats.change_repeat(
        regular,
        Rule(every, first, until),
        time,
        DetailsInput(**details),
        version=regular.version,
        by=OPERATOR,
        confirmed=confirmed,
    )


def move(night, date, time=EVENING, **details):
    plans.change_plan(
        night, date, time, DetailsInput(**details), version=night.version, by=OPERATOR
    )


@pytest.mark.parametrize(
    ("every", "first", "words", "following"),
    [
        (Every.WEEK, 4, "every Thursday", ["11 Mar", "18 Mar"]),
        (Every.FORTNIGHT, 4, "every other Thursday", ["18 Mar", "01 Apr"]),
        (Every.MONTH, 25, "the fourth Thursday of each month", ["22 Apr", "27 May"]),
        (Every.MONTH_END, 25, "the last Thursday of each month", ["29 Apr", "27 May"]),
    ],
)
def test_the_dates_of_each_kind_of_repeat(every, first, words, following):
    rule = Rule(every, march(first))
    assert [f"{date:%d %b}" for date in islice(rule.dates(march(first + 1)), 2)] == following
    assert str(rule) == words


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"first": march(30), "every": Every.MONTH}, "fifth Tuesday"),
        ({"first": march(4), "every": Every.MONTH_END}, "not the last Thursday"),
        ({"first": march(4), "until": march(3)}, "before the first"),
        ({"first": dt.date.min}, "has passed"),
        ({"first": dt.date.max}, "two years"),
    ],
)
def test_an_impossible_repeat_is_refused(group, options, message):
    with pytest.raises(Refused, match=message):
        repeat(group, **options)


def test_the_local_time_survives_a_clock_change(group):
    regular = repeat(group, march(25))
    starts = [f"{night.starts_at:%d %H:%M}" for night in queries.plans().filter(repeat=regular)]
    assert starts[:2] == ["25 19:30", "01 18:30"]


def test_the_local_time_survives_a_new_time_zone(group, time_machine):
    repeat(group, march(4))
    time_machine.move_to("2027-03-08 12:00+00:00")
    before = settings_of(group)
    change_settings(
        group, **before | {"time_zone": "America/New_York"}, started_from=before, by=OPERATOR
    )
    starts = [(f"{night.starts_at:%d %H:%M}", night.version) for night in queries.plans()[:3]]
    assert starts == [("04 19:30", 0), ("12 00:30", 1), ("18 23:30", 1)]


def test_the_job_keeps_twelve_weeks_made_and_revives_nothing(group, time_machine):
    regular = repeat(group, march(4))
    last = queries.plans().last()
    assert last.date == dt.date(2027, 5, 20)
    plans.set_cancelled(last, cancelled=True, by=OPERATOR)
    time_machine.move_to("2027-03-12 12:00+00:00")

    repeats.extend_repeats(timezone.now())
    revision = type(group).objects.get().revision
    repeats.extend_repeats(timezone.now())

    assert nights(regular, 99)[-3:] == ["13 May 19:30", "27 May 19:30", "03 Jun 19:30"]
    assert type(group).objects.get().revision == revision


def test_an_edit_keeps_answers_and_whatever_was_changed_for_one_night(group):
    regular = repeat(group, march(4), place="Pub")
    first, second, third, fourth = queries.plans()[:4]
    say(first, "Ann")
    move(second, march(13), place="Pub")
    move(third, third.date, place="Hall")
    plans.set_cancelled(fourth, cancelled=True, by=OPERATOR)

    change(regular, march(4), time=dt.time(20), place="Café", confirmed=False)

    assert nights(regular, 4) == ["04 Mar 20:00", "13 Mar 19:30", "18 Mar 20:00", "01 Apr 20:00"]
    assert [night.place for night in queries.plans()[:3]] == ["Café", "Café", "Hall"]
    assert queue(first) == (["Ann"], [])


@pytest.mark.parametrize("new_day", [3, 5, 8])
def test_a_new_weekday_moves_each_night_with_its_answers(group, new_day):
    regular = repeat(group, march(4))
    first = queries.plans()[0]
    say(first, "Ann")
    with pytest.raises(NeedsConfirming, match="which has 1 answer, will move to"):
        change(regular, march(new_day), confirmed=False)

    change(regular, march(new_day))

    assert (queue(first), first.date) == ((["Ann"], []), march(new_day))
    assert nights(regular) == [f"{new_day + 7 * n:02} Mar 19:30" for n in range(3)]
    assert not queries.plans().filter(is_cancelled=True).exists()


def test_a_night_lost_to_an_edit_returns_with_its_answers(group):
    regular = repeat(group, march(4))
    second = queries.plans()[1]
    say(second, "Ann")
    change(regular, march(4), Every.FORTNIGHT)
    assert nights(regular) == ["04 Mar 19:30", "18 Mar 19:30", "01 Apr 19:30"]
    change(regular, march(4))
    assert nights(regular) == ["04 Mar 19:30", "11 Mar 19:30", "18 Mar 19:30"]
    assert (queue(second), second.is_cancelled) == ((["Ann"], []), False)


def test_past_nights_and_a_night_put_off_from_one_are_left_alone(group, time_machine):
    regular = repeat(group, march(4))
    move(queries.plans()[1], march(13))
    time_machine.move_to("2027-03-12 12:00+00:00")
    change(regular, march(19))
    assert nights(regular) == ["04 Mar 19:30", "13 Mar 19:30", "19 Mar 19:30"]


def test_saving_the_form_untouched_changes_nothing(group, time_machine):
    regular = repeat(group, march(4), Every.FORTNIGHT)
    time_machine.move_to("2027-03-12 12:00+00:00")
    change(regular, march(18), Every.FORTNIGHT)
    assert {night.version for night in queries.plans()} == {regular.version} == {0}


def test_ending_cancels_what_is_to_come_and_can_be_undone(group, time_machine):
    regular = repeat(group, march(4))
    second = queries.plans()[1]
    say(second, "Ann")
    time_machine.move_to("2027-03-05 12:00+00:00")

    repeats.end_repeat(regular, by=OPERATOR)

    assert nights(regular) == ["04 Mar 19:30"]
    assert (list(queries.listed_plans(group)), regular.due_at) == ([second], None)
    change(regular, march(11), until=march(18))
    assert nights(regular, 9) == ["04 Mar 19:30", "11 Mar 19:30", "18 Mar 19:30"]
    assert queue(second) == (["Ann"], [])


def test_a_night_that_returns_has_what_changed_as_it_was_dropped(group):
    regular = repeat(group, march(4), place="Pub")
    change(regular, march(4), Every.FORTNIGHT, time=dt.time(20), place="Hall")
    change(regular, march(4), time=dt.time(20), place="Hall")
    assert {(night.place, night.time) for night in queries.plans()} == {("Hall", dt.time(20))}


def test_nights_that_return_on_a_new_weekday_keep_their_answers_and_cancellations(group):
    regular = repeat(group, march(4))
    second, _, fourth = queries.plans()[1:4]
    say(second, "Ann")
    plans.set_cancelled(fourth, cancelled=True, by=OPERATOR)
    change(regular, march(4), Every.FORTNIGHT)

    change(regular, march(5))

    assert nights(regular, 4) == ["05 Mar 19:30", "12 Mar 19:30", "19 Mar 19:30", "02 Apr 19:30"]
    assert (queue(second), second.date, second.is_cancelled) == ((["Ann"], []), march(12), False)


@pytest.mark.parametrize(
    ("was", "first", "every", "moved"),
    [
        (Every.WEEK, 5, Every.FORTNIGHT, ["05 Mar", None, "19 Mar"]),
        (Every.WEEK, 12, Every.MONTH, [None, "12 Mar", None]),
        (Every.MONTH, 6, Every.WEEK, ["06 Mar", "03 Apr", "08 May"]),
        (Every.MONTH, 26, Every.MONTH_END, ["26 Mar", "30 Apr", "28 May"]),
        (Every.FORTNIGHT, 11, Every.FORTNIGHT, ["11 Mar", "25 Mar", "08 Apr"]),
    ],
)
def test_with_a_new_pattern_each_night_goes_to_its_own_new_date(group, was, first, every, moved):
    regular = repeat(group, march(4), was)
    three = list(queries.plans()[:3])
    change(regular, march(first), every)
    for night in three:
        night.refresh_from_db()
    assert [None if night.is_cancelled else f"{night.date:%d %b}" for night in three] == moved
