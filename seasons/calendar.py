"""A group's seasons: which one holds a date, whether it has ended, and what it is called."""

import datetime as dt
from collections.abc import Iterable, Iterator
from functools import cached_property

from groups.models import Group
from ladders.history import Counted
from scoring import seasons
from scoring.seasons import DAY, Schedule, Span
from seasons.models import Era, Revision, SeasonName


class Calendar:
    def __init__(self, group: Group, now: dt.datetime) -> None:
        self.group, self.now = group, now
        self.eras = [
            seasons.Era(start, Schedule(schedule))
            for start, schedule in Era.objects.order_by("start").values_list("start", "schedule")
        ]

    @property
    def today(self) -> dt.date:
        return self.now.astimezone(self.group.zone).date()

    def season_of(self, date: dt.date) -> Span:
        return seasons.season_of(date, self.eras)

    @cached_property
    def current(self) -> Span:
        """The season in progress. Just after one has been ended, it may begin tomorrow."""
        span = self.season_of(self.today)
        while span.end is not None and self.has_ended(span):
            span = self.season_of(span.end + DAY)
        return span

    def last_days(self, span: Span) -> dict[dt.date, str]:
        """The days on which a season may be ended by hand."""
        days = {self.today: "Today", self.today - DAY: "Yesterday"}
        return {date: word for date, word in days.items() if span.holds(date)}

    def has_ended(self, span: Span) -> bool:
        # Once archived, always: a change of time zone must not reopen a season.
        return span.is_over(self.now, self.group.zone) or span.start in self.archived

    def by_season(self, plays: Iterable[Counted]) -> Iterator[tuple[Span, list[Counted]]]:
        """Split plays, which are in order, into their seasons."""
        span, held = None, list[Counted]()
        for play in plays:
            if span is None or not span.holds(play.date):
                if span is not None:
                    yield span, held
                span, held = self.season_of(play.date), []
            held.append(play)
        if span is not None:
            yield span, held

    def name(self, span: Span) -> str:
        return self._names.get(span.start) or self.default_name(span)

    def default_name(self, span: Span) -> str:
        if span.schedule is Schedule.MANUAL or span.end is None:
            manual = [era.start for era in self.eras if era.schedule is Schedule.MANUAL]
            return f"Season {manual.index(span.start) + 1}"
        if (span.start.month, span.end.month) == (1, 12):
            return str(span.start.year)
        if span.start.month == span.end.month:
            return f"{span.start:%B} {span.start.year}"
        return f"{span.start:%b}–{span.end:%b} {span.start.year}"

    @cached_property
    def archived(self) -> set[dt.date]:
        """The first days of the seasons in the archive."""
        return set(Revision.objects.values_list("start", flat=True).distinct())

    @cached_property
    def _names(self) -> dict[dt.date, str]:
        return dict(SeasonName.objects.values_list("start", "name"))
