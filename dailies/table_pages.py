"""What the pages show of the standings: a table's page, a period's board and a day's board."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import timezone

from dailies import standings
from dailies.catalogue import Mode
from dailies.counting import Exclusion
from dailies.models import DailyResult, Day, Leader, Puzzle, Total
from dailies.play.models import Attempt
from dailies.presence import Presence, Unfinished, fingerprint, unfinished_on
from dailies.rulebook import Rulebook
from dailies.typed_results import may_type, typed_results
from dailies.wording import MOST_NAMED, moment, place_name, points_in_words, time_left
from groups.access.pages import GroupRequest
from groups.models import Group
from groups.standings.paging import paged
from groups.standings.rankings import Placed, Ranking
from groups.ui.wording import counted, day, isolated, listed, number
from scoring.dailies import Scale
from scoring.days import DAY, Span, window

PER_PAGE = 30
ACROSS_A_PHONE = 5
MOST_LINES = 4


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
    def house_puzzles(self) -> list[Puzzle]:
        return [puzzle for puzzle in self.line_up if puzzle.is_house]

    @property
    def popular_puzzles(self) -> list[Puzzle]:
        return [puzzle for puzzle in self.line_up if puzzle.played_at]

    @property
    def is_all_house(self) -> bool:
        return 0 < len(self.house_puzzles) == len(self.line_up)

    @cached_property
    def typeable(self) -> list[Puzzle]:
        """The puzzles for which the reader may type in a result."""
        actor, rules = self.request.actor, self.rulebook.rules
        return [puzzle for puzzle in self.line_up if may_type(actor, puzzle, rules)]

    @cached_property
    def presence(self) -> Presence | None:
        """For members alone, since it tells who is at their phone."""
        is_shown = self.request.actor.is_member and self.date == self.today and self.line_up
        return Presence(self.date, self.line_up, self._unfinished) if is_shown else None

    @cached_property
    def _unfinished(self) -> list[Unfinished]:
        return unfinished_on(self.date, self.now)

    @property
    def is_wrapped(self) -> bool:
        """Whether a player's puzzles take several lines on a phone. Too many scroll instead."""
        return ACROSS_A_PHONE < len(self.line_up) <= ACROSS_A_PHONE * MOST_LINES

    @property
    def layout(self) -> str:
        """The table's CSS classes."""
        count = len(self.line_up)
        if self.is_wrapped:
            lines = ceil(count / ACROSS_A_PHONE)
            return f"stacked wrapped across-{ceil(count / lines)}"
        return "stacked" if count <= ACROSS_A_PHONE else ""

    @cached_property
    def cells(self) -> dict[tuple[int, int], standings.Cell]:
        return standings.cells(self.date, self.scale, self.line_up, self._players)

    @property
    def _players(self) -> list[int]:
        return [row.player_id for _, row in self.table.shown]

    @cached_property
    def typed(self) -> set[str]:
        """The ids of this page's typed house results, on a day when others were played here."""
        played = Attempt.objects.filter(date=self.date, mode=Mode.DAILY, result__isnull=False)
        if not played.exists():
            return set()
        found = typed_results().filter(date=self.date, player__in=self._players)
        shown = {cell.result_id for cell in self.cells.values()}
        return shown.intersection(found.values_list("public_id", flat=True))

    def _results(self, **which: object) -> dict[str, DailyResult]:
        """Some of the day's results, by id. Their puzzles have been read already."""
        puzzles = {puzzle.pk: puzzle for puzzle in self.rulebook.puzzles}
        found = DailyResult.objects.filter(date=self.date, mode=Mode.DAILY, **which)
        for result in found:
            result.puzzle = puzzles[result.puzzle_id]
        return {result.public_id: result for result in found}

    @property
    def simple_list(self) -> list[tuple[Total, standings.Cell, DailyResult]]:
        """For a line-up of one puzzle: each player's row, with the result in full."""
        [puzzle], results = self.line_up, self._results(player__in=self._players)
        return [
            (row, cell, results[cell.result_id])
            for _, row in self.table.shown
            if (cell := self.cells.get((row.player_id, puzzle.pk))) and cell.result_id in results
        ]

    @cached_property
    def own_day(self) -> str:
        """The reader's whole day as one text to share. It gives away no answer."""
        group, reader = self.rulebook.group, self.request.actor.player
        own = [(position, row) for position, row in self.table.shown if row.player == reader]
        if not own:
            return ""
        [(position, row)] = own
        results = self._results(player=row.player_id)
        lines = [f"{isolated(row.player)} at {isolated(group)}, {day(self.date)}"]
        for puzzle in self.line_up:
            cell = self.cells.get((row.player_id, puzzle.pk))
            if cell and (result := results.get(cell.result_id)):
                place = f" ({cell.mark})" if cell.place else ""
                lines.append(f"{puzzle}: {result.words}{place}")
        standing = f"{ordinal(position)} of {self.table.page.paginator.count:,}"
        lines.append(
            f"{points_in_words(row.points)}, {standing}{'' if self.is_final else ' so far'}"
        )
        return "\n".join([*lines, f"{settings.SITE_URL}{group.url('puzzle_day', self.date)}"])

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
        by_puzzle = {
            result.puzzle_id: result
            for result in self._results(puzzle__in=outside).values()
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
        return f"{_changes(rulebook.group, self._unfinished)}.{min(moments).timestamp():.0f}"


def is_unchanged(request: GroupRequest, stamp: str) -> bool:
    """Whether a Board drawn with this stamp is still right. It takes one query."""
    changes, _, until = stamp[:40].partition(".")
    now = timezone.now()
    return (
        changes == _changes(request.group, unfinished_on(request.group.today(), now))
        and until.isdecimal()
        and now.timestamp() < int(until)
    )


def _changes(group: Group, unfinished: list[Unfinished]) -> str:
    return f"{group.revision}-{fingerprint(unfinished)}"
