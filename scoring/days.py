"""When a puzzle's day opens and closes.

Instants are worked out in UTC, since Python adds and compares by the wall clock within a zone.
"""

import datetime as dt
from calendar import SATURDAY
from collections.abc import Iterable
from dataclasses import dataclass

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
    """The group's own day with grace on both sides, held open for a later turnover."""
    closes = _wall_clock(date, 24, zone) + grace
    if turnover:
        closes = max(closes, turnover.replaces(date))
    return Window(_wall_clock(date, 0, zone) - grace, closes)


def final_at(
    date: dt.date, zone: dt.tzinfo, grace: dt.timedelta, turnovers: Iterable[Turnover | None]
) -> dt.datetime:
    """When the last puzzle of a line-up closes, and the day's points stop being provisional."""
    return max(window(date, zone, grace, turnover).closes for turnover in (None, *turnovers))


def has_begun_anywhere(date: dt.date, now: dt.datetime) -> bool:
    return date <= now.astimezone(EARLIEST_ZONE).date()
