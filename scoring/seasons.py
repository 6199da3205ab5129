"""Which season holds a date, and who its winners and game champions are."""

import calendar
import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from operator import itemgetter
from typing import TypeVar

P = TypeVar("P")

# A night runs past midnight: until this hour, it is still the evening before.
NIGHT_ENDS = dt.time(5)
PLAYS_FOR_A_CHAMPION = 4
DAY = dt.timedelta(days=1)


class Schedule(StrEnum):
    MONTHLY = "monthly"
    QUARTERLY = "quarterly"
    YEARLY = "yearly"
    MANUAL = "manual"


_MONTHS = {Schedule.MONTHLY: 1, Schedule.QUARTERLY: 3, Schedule.YEARLY: 12}


@dataclass(frozen=True)
class Era:
    """A schedule, in force from `start` until the next era. The first starts at `date.min`."""

    start: dt.date
    schedule: Schedule


@dataclass(frozen=True)
class Span:
    """A season's first and last days. One that will be ended by hand has no last day yet."""

    start: dt.date
    end: dt.date | None
    schedule: Schedule

    def holds(self, date: dt.date) -> bool:
        return self.start <= date and (self.end is None or date <= self.end)

    def archive_at(self, zone: dt.tzinfo) -> dt.datetime | None:
        """The morning after its last day, so that a late final game is in it."""
        return dt.datetime.combine(self.end + DAY, NIGHT_ENDS, zone) if self.end else None

    def is_over(self, now: dt.datetime, zone: dt.tzinfo) -> bool:
        moment = self.archive_at(zone)
        return moment is not None and (self.schedule is Schedule.MANUAL or moment <= now)


def season_of(date: dt.date, eras: Sequence[Era]) -> Span:
    """A calendar period cut to its era, or the whole of a manual era. `eras` are in order."""
    era = [era for era in eras if era.start <= date][-1]
    era_end = next((later.start - DAY for later in eras if later.start > date), None)
    if era.schedule is Schedule.MANUAL:
        return Span(era.start, era_end, era.schedule)
    months = _MONTHS[era.schedule]
    first = (date.month - 1) // months * months + 1
    last = first + months - 1
    start = dt.date(date.year, first, 1)
    end = dt.date(date.year, last, calendar.monthrange(date.year, last)[1])
    return Span(max(start, era.start), min(end, era_end or end), era.schedule)


def evening_of(local_time: dt.datetime) -> dt.date:
    return local_time.date() - DAY * (local_time.time() < NIGHT_ENDS)


def season_winners(table: Mapping[P, tuple[int, int]]) -> list[P]:
    """Those level at the top on (points, wins). A season with no win has no winner."""
    if not any(wins for _, wins in table.values()):
        return []
    top = max(table.values())
    return [player for player, line in table.items() if line == top]


def game_champions(plays: int, table: Mapping[P, tuple[int, int]]) -> list[P]:
    """Most wins, then most points, from a table of (points, wins) at a game played enough."""
    top = max(table.values(), key=itemgetter(1, 0), default=(0, 0))
    if plays < PLAYS_FOR_A_CHAMPION or not top[1]:
        return []
    return [player for player, line in table.items() if line == top]
