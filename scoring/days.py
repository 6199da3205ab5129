"""When a puzzle's day opens and closes, and how days make up weeks, months and streaks.

Instants are worked out in UTC, since Python adds and compares by the wall clock within a zone.
"""

import datetime as dt
from calendar import SATURDAY, monthrange
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

Streak = tuple[dt.date, dt.date]

DAY = dt.timedelta(days=1)
NO_GRACE = dt.timedelta(0)
# Kiribati's Line Islands see each date first.
EARLIEST_ZONE = dt.timezone(dt.timedelta(hours=14))


@dataclass(frozen=True)
class Turnover:
    """The hour at which a puzzle is replaced for everyone at once. 24 is midnight."""

    zone: dt.tzinfo
    hour: int = 24
    weekend_hour: int | None = None

    def replaces(self, date: dt.date) -> dt.datetime:
        """When this date's puzzle gives way to the next."""
        weekend_hour = self.weekend_hour if date.weekday() >= SATURDAY else None
        return _wall_clock(date, weekend_hour or self.hour, self.zone)


@dataclass(frozen=True)
class Window:
    """The time in which a finish counts: from `opens`, up to but not including `closes`."""

    opens: dt.datetime
    closes: dt.datetime

    def __contains__(self, instant: dt.datetime) -> bool:
        return self.opens <= instant < self.closes


def _wall_clock(date: dt.date, hour: int, zone: dt.tzinfo) -> dt.datetime:
    midnight = dt.datetime.combine(date, dt.time(), zone)
    return (midnight + dt.timedelta(hours=hour)).astimezone(dt.UTC)


def window(
    date: dt.date,
    zone: dt.tzinfo,
    grace: dt.timedelta = NO_GRACE,
    turnover: Turnover | None = None,
) -> Window:
    """The group's own day with grace on both sides, widened to all the time the puzzle is out."""
    opens = _wall_clock(date, 0, zone) - grace
    closes = _wall_clock(date, 24, zone) + grace
    if turnover:
        opens = min(opens, turnover.replaces(date - DAY))
        closes = max(closes, turnover.replaces(date))
    return Window(opens, closes)


def final_at(
    date: dt.date, zone: dt.tzinfo, grace: dt.timedelta, turnovers: Iterable[Turnover | None]
) -> dt.datetime:
    """When the last puzzle of a line-up closes, and the day's points stop being provisional."""
    return max(window(date, zone, grace, turnover).closes for turnover in (None, *turnovers))


def has_begun_anywhere(date: dt.date, now: dt.datetime) -> bool:
    return date <= now.astimezone(EARLIEST_ZONE).date()


class Span(StrEnum):
    """The periods that have a table. Weeks run from Monday to Sunday."""

    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    ALL_TIME = "all-time"

    def around(self, date: dt.date) -> tuple[dt.date, dt.date]:
        """The first and last days of the one that holds this date."""
        match self:
            case Span.DAY:
                return date, date
            case Span.WEEK:
                monday = date - DAY * date.weekday()
                return monday, monday + DAY * 6
            case Span.MONTH:
                return date.replace(day=1), date.replace(day=monthrange(date.year, date.month)[1])
            case Span.ALL_TIME:
                return dt.date.min, dt.date.max


def streaks(dates: Iterable[dt.date]) -> list[Streak]:
    """The first and last days of each unbroken run, oldest first."""
    return _joined((date, date) for date in dates)


def streaks_with(known: Iterable[Streak], date: dt.date, *, played: bool) -> list[Streak]:
    """The same runs, once one date has been played or struck out."""
    return runs_with(known, date, date, included=played)


def runs_with(
    runs: Iterable[Streak], first: dt.date, last: dt.date, *, included: bool
) -> list[Streak]:
    """The same runs of days, with those from `first` to `last` put in or taken out."""
    pieces = [(first, last)] if included else []
    for start, end in runs:
        if start < first:
            pieces.append((start, min(end, first - DAY)))
        if end > last:
            pieces.append((max(start, last + DAY), end))
    return _joined(pieces)


def _joined(pieces: Iterable[Streak]) -> list[Streak]:
    runs: list[Streak] = []
    for first, last in sorted(pieces):
        if runs and first - runs[-1][1] <= DAY:
            first = runs.pop()[0]
        runs.append((first, last))
    return runs
