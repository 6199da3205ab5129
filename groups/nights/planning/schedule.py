"""The dates on which a repeat falls, and times on a group's clocks. No database."""

import datetime as dt
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, product, takewhile

from django.db import models

WEEK = dt.timedelta(weeks=1)
_WEEKS_OF_A_MONTH = ("first", "second", "third", "fourth", "fifth")


class Every(models.TextChoices):
    WEEK = "week", "Every week"
    FORTNIGHT = "fortnight", "Every two weeks"
    MONTH = "month", "Every month, such as its second Friday"
    MONTH_END = "month-end", "Every month, such as its last Friday"


@dataclass(frozen=True)
class Rule:
    """Dates on the weekday of `first`."""

    every: Every
    first: dt.date
    until: dt.date | None = None

    def __str__(self) -> str:
        weekday = f"{self.first:%A}"
        return {
            Every.WEEK: f"every {weekday}",
            Every.FORTNIGHT: f"every other {weekday}",
            Every.MONTH: f"the {_week_of_month(self.first)} {weekday} of each month",
            Every.MONTH_END: f"the last {weekday} of each month",
        }[self.every]

    @property
    def fault(self) -> str:
        """Why `first` cannot begin such a repeat, if it cannot."""
        date = f"{self.first.day} {self.first:%B}"
        if self.every == Every.MONTH and _week_of_month(self.first) == "fifth":
            return f"{date} is a fifth {self.first:%A}, which most months lack. Choose the last."
        if self.every == Every.MONTH_END and not _is_last_of_month(self.first):
            return f"{date} is not the last {self.first:%A} of its month."
        return ""

    def dates(self, start: dt.date) -> Iterator[dt.date]:
        """From `start` on. With no `until`, they never end."""
        weeks = (self.first + WEEK * n for n in count(max(0, (start - self.first).days // 7)))
        weeks_left = takewhile(lambda date: self.until is None or date <= self.until, weeks)
        return (date for date in weeks_left if date >= start and self._falls_on(date))

    def between(self, start: dt.date, end: dt.date) -> list[dt.date]:
        return list(takewhile(lambda date: date <= end, self.dates(start)))

    def _falls_on(self, date: dt.date) -> bool:
        return {
            Every.WEEK: True,
            Every.FORTNIGHT: (date - self.first).days % 14 == 0,
            Every.MONTH: _week_of_month(date) == _week_of_month(self.first),
            Every.MONTH_END: _is_last_of_month(date),
        }[self.every]

    @property
    def period(self) -> dt.timedelta:
        """The shortest gap between two of its dates."""
        return WEEK * {Every.WEEK: 1, Every.FORTNIGHT: 2}.get(self.every, 4)


def stand_ins(
    lost: Iterable[dt.date], free: Iterable[dt.date], shift: dt.timedelta, period: dt.timedelta
) -> dict[dt.date, dt.date]:
    """Pair dates that a change has lost with new ones, the closest first.

    `shift` is how far the next date has moved, and the others are expected as far away, to
    within half a period. A whole period or more is a break, and moves nothing.
    """
    shift = shift if abs(shift) < period else dt.timedelta()
    gaps = sorted((abs(new - old - shift), old, new) for old, new in product(lost, free))
    pairs: dict[dt.date, dt.date] = {}
    for gap, old, new in gaps:
        if gap < period / 2 and old not in pairs and new not in pairs.values():
            pairs[old] = new
    return pairs


def _week_of_month(date: dt.date) -> str:
    return _WEEKS_OF_A_MONTH[(date.day - 1) // 7]


def _is_last_of_month(date: dt.date) -> bool:
    return (date + WEEK).month != date.month


def moment(date: dt.date, time: dt.time, zone: dt.tzinfo) -> dt.datetime:
    """In UTC. A time that the clocks skip comes an hour later; one they repeat is the first."""
    return dt.datetime.combine(date, time, zone).astimezone(dt.UTC)


def in_words(date: dt.date, time: dt.time) -> str:
    return f"{date:%A} {date.day} {date:%B} at {time:%H:%M}"
