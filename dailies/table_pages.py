"""What the pages show of the standings: a table's page, and a period's board."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils import timezone

from dailies import standings
from dailies.models import Day, Total
from dailies.rulebook import Rulebook
from dailies.wording import MOST_NAMED, moment, place_name, time_left
from groups.access.pages import GroupRequest
from groups.standings.paging import paged
from groups.standings.rankings import Placed, Ranking
from groups.ui.wording import counted, day, isolated, listed, number
from scoring.days import Span, window

PER_PAGE = 30


class TablePage:
    """One page of a table, with the reader's own row pinned if it is on another."""

    def __init__(self, request: GroupRequest, ranking: Ranking[Any]) -> None:
        self.page = paged(request, ranking, PER_PAGE)
        self.rows = list(self.page)
        self._ranking, self._reader = ranking, request.actor.player

    @cached_property
    def pinned(self) -> list[Placed[Any]]:
        return self._ranking.left_out(self._reader, self.rows)

    @property
    def shown(self) -> list[Placed[Any]]:
        return [*self.pinned, *self.rows]

    def headline(self, *, is_final: bool) -> str:
        """Who won, or who leads."""
        top = [row for position, row in self.rows if position == 1 and row.points]
        if not top or self.page.number > 1:
            return ""
        points = number(top[0].points, 2)
        if len(top) == 1:
            return f"{top[0].player} {'won' if is_final else 'leads'} with {points}."
        who = listed(row.player for row in top)
        if len(top) > MOST_NAMED:
            may_be_more = len(top) == len(self.rows) and self.page.has_next()
            who = ("At least " if may_be_more else "") + counted(len(top), "player")
        return f"{who} {'shared the win' if is_final else 'share the lead'} with {points}."

    def as_text(self, title: str, *, is_final: bool) -> str:
        lines = [f"{title} ({'final' if is_final else 'so far'})"]
        lines += [f"{n}. {isolated(row.player)} {number(row.points, 2)}" for n, row in self.rows]
        if others := self.page.paginator.count - len(self.rows):
            lines.append(f"and {counted(others, 'other')}")
        return "\n".join(lines)


@dataclass
class PeriodBoard:
    """A day's, a week's or a month's table."""

    request: GroupRequest
    span: Span
    date: dt.date

    def __post_init__(self) -> None:
        self.now = timezone.now()
        self.rulebook = Rulebook(self.request.group)
        self.today = self.now.astimezone(self.rulebook.group.zone).date()
        self.first, self.last = self.span.around(self.date)
        self.final_at = self.rulebook.final_at(self.last)
        self.is_final = self.final_at <= self.now
        self.ranking = standings.totals(self.span, self.date)

    @cached_property
    def table(self) -> TablePage:
        return TablePage(self.request, self.ranking)

    @cached_property
    def head(self) -> list[Placed[Total]]:
        return self.ranking.head(self.request.actor.player)

    @property
    def title(self) -> str:
        if self.span == Span.MONTH:
            return f"{self.first:%B %Y}"
        return f"Week of {day(self.first)}" if self.span == Span.WEEK else day(self.first)

    @property
    def headline(self) -> str:
        return self.table.headline(is_final=self.is_final)

    @property
    def text(self) -> str:
        title = f"{isolated(self.rulebook.group)} puzzles: {self.title}"
        return self.table.as_text(title, is_final=self.is_final)

    @property
    def earlier(self) -> dt.date | None:
        """The last day played before this. From the future, the way back is through today."""
        days = Day.objects.filter(date__lt=self.first).order_by("-date")
        previous = days.values_list("date", flat=True).first()
        return max(previous or self.today, self.today) if self.first > self.today else previous

    @property
    def later(self) -> dt.date | None:
        days = Day.objects.filter(date__gt=self.last).order_by("date")
        following = days.values_list("date", flat=True).first()
        return following or (self.today if self.last < self.today else None)

    @property
    def deadline(self) -> str:
        group = self.rulebook.group
        when = moment(self.final_at, group.zone)
        if self.last == self.today and self.final_at == window(self.today, group.zone).closes:
            when = "midnight"
        return f"{when} in {place_name(group.time_zone)}"

    @property
    def time_left(self) -> str:
        return time_left(self.final_at - self.now)

    @property
    def seconds_left(self) -> int:
        return int((self.final_at - self.now).total_seconds())
