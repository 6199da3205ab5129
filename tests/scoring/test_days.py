import datetime as dt
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.days import Span, Turnover, final_at, has_begun_anywhere, streaks, streaks_with, window

LONDON = ZoneInfo("Europe/London")
PACIFIC = Turnover(ZoneInfo("America/Los_Angeles"))
NEW_YORK = Turnover(ZoneInfo("America/New_York"), hour=22, weekend_hour=18)
HOUR = dt.timedelta(hours=1)
day = dt.date.fromisoformat


def london(text):
    return dt.datetime.fromisoformat(text).replace(tzinfo=LONDON)


@pytest.mark.parametrize(
    ("instant", "counts"),
    [
        ("2026-06-09 23:59:59", False),
        ("2026-06-10 00:00:00", True),
        ("2026-06-10 23:59:59", True),
        ("2026-06-11 00:00:00", False),
    ],
)
def test_a_day_runs_from_midnight_to_just_before_the_next(instant, counts):
    assert (london(instant) in window(day("2026-06-10"), LONDON)) is counts


@pytest.mark.parametrize(("date", "hours"), [("2026-03-29", 23), ("2026-10-25", 25)])
def test_the_days_the_clocks_change_are_short_and_long(date, hours):
    open_for = window(day(date), LONDON)
    assert open_for.closes - open_for.opens == hours * HOUR


def test_grace_is_real_hours_on_both_sides():
    open_for = window(day("2026-03-28"), LONDON, 3 * HOUR)
    assert open_for.opens == london("2026-03-27 21:00")
    assert open_for.closes == london("2026-03-29 04:00")


@pytest.mark.parametrize(
    ("date", "turnover", "closes"),
    [
        ("2026-06-10", PACIFIC, "2026-06-11 08:00"),
        ("2026-03-15", PACIFIC, "2026-03-16 07:00"),
        ("2026-06-10", Turnover(dt.UTC), "2026-06-11 01:00"),
        ("2026-01-10", Turnover(dt.UTC), "2026-01-11 00:00"),
        ("2026-06-12", NEW_YORK, "2026-06-13 03:00"),
        ("2026-06-13", NEW_YORK, "2026-06-14 00:00"),
    ],
)
def test_a_puzzle_stays_open_for_a_later_turnover_but_never_closes_early(date, turnover, closes):
    assert window(day(date), LONDON, turnover=turnover).closes == london(closes)


def test_grace_and_a_late_turnover_do_not_add_up():
    assert window(day("2026-06-10"), LONDON, 2 * HOUR, PACIFIC).closes == london("2026-06-11 08:00")


def test_a_day_is_final_when_its_last_puzzle_closes():
    date = day("2026-06-10")
    assert final_at(date, LONDON, HOUR, [None, PACIFIC, NEW_YORK]) == london("2026-06-11 08:00")
    assert final_at(date, LONDON, HOUR, []) == london("2026-06-11 01:00")


def test_a_date_begins_at_ten_in_the_morning_utc_the_day_before():
    assert not has_begun_anywhere(day("2026-01-11"), london("2026-01-10 09:59:59"))
    assert has_begun_anywhere(day("2026-01-11"), london("2026-01-10 10:00:00"))


@settings(derandomize=True, deadline=None)
@given(
    st.datetimes(dt.datetime(2021, 1, 1), dt.datetime(2031, 1, 1), timezones=st.just(dt.UTC)),
    st.sampled_from(["Europe/London", "America/Havana", "America/Santiago", "Asia/Kathmandu"]),
)
def test_without_grace_every_instant_is_in_its_own_day_and_no_other(instant, name):
    zone = ZoneInfo(name)
    date = instant.astimezone(zone).date()
    nearby = [window(date + dt.timedelta(days=offset), zone) for offset in (-1, 0, 1)]
    assert [instant in each for each in nearby] == [False, True, False]


def test_weeks_start_on_monday_and_months_know_leap_years():
    sunday = dt.date(2028, 2, 6)
    assert Span.WEEK.around(sunday) == (dt.date(2028, 1, 31), sunday)
    assert Span.MONTH.around(sunday) == (dt.date(2028, 2, 1), dt.date(2028, 2, 29))


FORTNIGHT = st.dates(dt.date(2026, 1, 25), dt.date(2026, 2, 7))


@given(st.sets(FORTNIGHT), FORTNIGHT, st.booleans())
def test_mending_streaks_for_one_date_matches_counting_them_again(dates, date, played):
    runs = streaks_with(streaks(dates), date, played=played)
    now = dates | {date} if played else dates - {date}
    assert runs == streaks(now)
    assert sum((last - first).days + 1 for first, last in runs) == len(now)
    assert not any(last + dt.timedelta(1) in now for _, last in runs)
