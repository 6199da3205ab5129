import datetime as dt

import pytest

from dailies.catalogue import Mode
from dailies.counting import Exclusion, PuzzleDay
from scoring.days import window

WINDOW = window(dt.date(2026, 6, 10), dt.UTC)
SECOND = dt.timedelta(seconds=1)


@pytest.mark.parametrize(
    ("finished_at", "expected"),
    [
        (None, set()),
        (WINDOW.opens - SECOND, {Exclusion.EARLY}),
        (WINDOW.opens, set()),
        (WINDOW.closes - SECOND, set()),
        (WINDOW.closes, {Exclusion.LATE}),
    ],
)
def test_a_daily_counts_from_when_its_day_opens_until_it_closes(finished_at, expected):
    assert PuzzleDay(is_in_line_up=True, window=WINDOW).exclusions(finished_at) == expected


def test_every_reason_is_given():
    rules = PuzzleDay(is_in_line_up=False, window=WINDOW)
    assert rules.exclusions(WINDOW.closes, Mode.PRACTICE, deleted_at=WINDOW.closes) == {
        Exclusion.DELETED,
        Exclusion.NOT_THE_DAILY,
        Exclusion.NOT_IN_LINE_UP,
        Exclusion.LATE,
    }
