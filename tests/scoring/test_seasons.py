import datetime as dt
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.seasons import (
    DAY,
    Era,
    Schedule,
    evening_of,
    game_champions,
    season_of,
    season_winners,
)

D = dt.date.fromisoformat
DATES = st.dates(D("2023-01-01"), D("2025-12-31"))


@pytest.mark.parametrize(
    ("schedule", "date", "start", "end"),
    [
        (Schedule.MONTHLY, "2024-02-29", "2024-02-01", "2024-02-29"),
        (Schedule.QUARTERLY, "2025-03-31", "2025-01-01", "2025-03-31"),
        (Schedule.QUARTERLY, "2025-10-01", "2025-10-01", "2025-12-31"),
        (Schedule.YEARLY, "2025-06-15", "2025-01-01", "2025-12-31"),
    ],
)
def test_a_calendar_season_is_the_period_that_holds_the_date(schedule, date, start, end):
    span = season_of(D(date), [Era(dt.date.min, schedule)])
    assert (span.start, span.end) == (D(start), D(end))


@given(st.sampled_from(Schedule), st.dictionaries(DATES, st.sampled_from(Schedule)), DATES)
def test_seasons_leave_no_gap_and_never_overlap(first, later, date):
    eras = [Era(dt.date.min, first), *(Era(*era) for era in sorted(later.items()))]
    span = season_of(date, eras)

    assert span.holds(date)
    assert season_of(span.start, eras) == span
    if span.end:
        assert season_of(span.end, eras) == span
        assert season_of(span.end + DAY, eras).start == span.end + DAY


def test_a_season_is_over_at_five_the_next_morning():
    zone = ZoneInfo("Europe/London")
    span = season_of(D("2026-06-01"), [Era(dt.date.min, Schedule.QUARTERLY)])
    five = dt.datetime(2026, 7, 1, 4, tzinfo=dt.UTC)

    assert span.is_over(five, zone)
    assert not span.is_over(five - dt.timedelta(seconds=1), zone)
    assert evening_of(dt.datetime(2026, 7, 1, 4, 59)) == D("2026-06-30")
    assert evening_of(dt.datetime(2026, 7, 1, 5)) == D("2026-07-01")


@pytest.mark.parametrize(
    ("table", "winners"),
    [
        ({"a": (9, 1), "b": (8, 3)}, ["a"]),
        ({"a": (9, 1), "b": (9, 2)}, ["b"]),
        ({"a": (9, 2), "b": (9, 2), "c": (1, 0)}, ["a", "b"]),
        ({"a": (9, 0), "b": (2, 1)}, ["a"]),
        ({"a": (9, 0), "b": (2, 0)}, []),
        ({}, []),
    ],
)
def test_points_then_wins_take_a_season_in_which_somebody_won(table, winners):
    assert season_winners(table) == winners


@pytest.mark.parametrize(
    ("plays", "table", "champions"),
    [
        (3, {"a": (6, 3)}, []),
        (4, {"a": (9, 1), "b": (8, 3)}, ["b"]),
        (4, {"a": (9, 2), "b": (8, 2)}, ["a"]),
        (4, {"a": (6, 2), "b": (6, 2)}, ["a", "b"]),
        (4, {"a": (4, 0), "b": (4, 0)}, []),
    ],
)
def test_wins_then_points_take_a_game_played_more_than_three_times(plays, table, champions):
    assert game_champions(plays, table) == champions
