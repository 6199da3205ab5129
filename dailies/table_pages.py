"""What the pages show of the standings: a table's page, a period's board and a day's board."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils import timezone

from dailies import standings
from dailies.catalogue import POPULAR, Mode
from dailies.counting import Exclusion
from dailies.models import DailyResult, Day, Leader, Total
from dailies.play.models import Attempt
from dailies.rulebook import Rulebook
from dailies.wording import MOST_NAMED, moment, place_name, time_left
from groups.access.pages import GroupRequest
from groups.models import Group
from groups.standings.paging import paged
from groups.standings.rankings import Placed, Ranking
from groups.ui.wording import counted, day, isolated, listed, number
from scoring.dailies import Scale
from scoring.days import DAY, Span, window

PER_PAGE = 30
ACROSS_A_PHONE = 10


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


class DayBoard(PeriodBoard):
    """The Board: a day's table, with a column for each puzzle in the line-up."""

    def __init__(self, request: GroupRequest, date: dt.date) -> None:
        super().__init__(request, Span.DAY, date)
        self.line_up = self.rulebook.line_up(date)

    @cached_property
    def scale(self) -> Scale:
        return standings.scale_on(self.rulebook, self.date)

    @property
    def can_be_pasted(self) -> bool:
        return not {p.slug for p in POPULAR}.isdisjoint(p.slug for p in self.line_up)

    @property
    def layout(self) -> str:
        """The table's CSS classes.

        On a phone a player's puzzles take one line or two; any more scroll.
        """
        count = len(self.line_up)
        if count > 2 * ACROSS_A_PHONE:
            return ""
        if count > ACROSS_A_PHONE:
            return f"stacked across-{-(-count // 2)}"
        return "stacked few" if count <= ACROSS_A_PHONE // 2 else "stacked"

    @cached_property
    def cells(self) -> dict[tuple[int, int], standings.Cell]:
        players = [row.player_id for _, row in self.table.shown]
        return standings.cells(self.date, self.scale, self.line_up, players)

    @property
    def day_before(self) -> dict[str, Any]:
        """Until when it is open or, once the reset has named them, its winners."""
        date = self.date - DAY
        closes = self.rulebook.final_at(date)
        if closes > self.now:
            return {"date": date, "open_until": moment(closes, self.rulebook.group.zone)}
        named = Leader.objects.filter(date=date, date__lte=self.rulebook.rules.finalised_to)
        names = list(named.order_by("player__name_key").values_list("player__name", flat=True))
        many = len(names) > MOST_NAMED
        return {"date": date, "winners": counted(len(names), "player") if many else listed(names)}

    @property
    def day_after(self) -> dict[str, Any]:
        """The next day, and those of its puzzles that are already open."""
        date = self.date + DAY
        return {"date": date, "open": self.rulebook.open_now(date, self.now)}

    @cached_property
    def left_out(self) -> list[DailyResult]:
        """For each puzzle outside the line-up, a result that would count if it were added."""
        outside = [puzzle for puzzle in self.rulebook.puzzles if puzzle not in self.line_up]
        results = DailyResult.objects.filter(date=self.date, puzzle__in=outside)
        by_puzzle = {
            result.puzzle_id: result
            for result in results.select_related("puzzle")
            if self.rulebook.exclusions(result) == {Exclusion.NOT_IN_LINE_UP}
        }
        return list(by_puzzle.values())

    @property
    def stamp(self) -> str:
        """For `is_unchanged`: what has changed, and when the clock next changes the Board."""
        rulebook, tomorrow = self.rulebook, self.date + DAY
        openings = [
            rulebook.window(puzzle, tomorrow).opens for puzzle in rulebook.line_up(tomorrow)
        ]
        moments = [window(self.date, rulebook.group.zone).closes]
        moments += filter(self.now.__lt__, [rulebook.final_at(self.date - DAY), *openings])
        return f"{_changes(rulebook.group)}.{min(moments).timestamp():.0f}"


def is_unchanged(request: GroupRequest, stamp: str) -> bool:
    """Whether a Board drawn with this stamp is still right. It takes one query."""
    changes, _, until = stamp[:40].partition(".")
    return (
        changes == _changes(request.group)
        and until.isdecimal()
        and timezone.now().timestamp() < int(until)
    )


def _changes(group: Group) -> str:
    """Starting a daily shows on the Board, but moves no revision."""
    begun = Attempt.objects.filter(mode=Mode.DAILY, date=group.today())
    return f"{group.revision}-{begun.count()}"
