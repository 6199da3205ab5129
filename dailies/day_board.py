"""What the Board shows of one day, and whether a copy of it is still right."""

import datetime as dt
from functools import cached_property
from math import ceil
from typing import Any

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import timezone

from dailies import standings
from dailies.catalogue import Mode
from dailies.counting import Exclusion
from dailies.models import DailyResult, Leader, Puzzle, Total
from dailies.play.models import Attempt
from dailies.presence import Presence, Unfinished, fingerprint, unfinished_on
from dailies.table_pages import PeriodBoard
from dailies.typed_results import may_type, typed_results
from dailies.wording import MOST_NAMED, moment, points_in_words
from groups.access.pages import GroupRequest
from groups.models import Group
from groups.ui.wording import counted, day, isolated, listed
from scoring.dailies import Scale
from scoring.days import DAY, Span, window

ACROSS_A_PHONE = 5
MOST_LINES = 4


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
    def own_results(self) -> dict[int, tuple[standings.Cell, DailyResult]]:
        """By puzzle, each of the reader's cells with the result in full."""
        if (reader := self.request.actor.player) is None:
            return {}
        results = self._results(player=reader.pk)
        return {
            puzzle.pk: (cell, results[cell.result_id])
            for puzzle in self.line_up
            if (cell := self.cells.get((reader.pk, puzzle.pk))) and cell.result_id in results
        }

    @cached_property
    def own_day(self) -> str:
        """The reader's whole day as one text to share. It gives away no answer."""
        group, reader = self.rulebook.group, self.request.actor.player
        own = [(position, row) for position, row in self.table.shown if row.player == reader]
        if not own:
            return ""
        [(position, row)] = own
        lines = [f"{isolated(row.player)} at {isolated(group)}, {day(self.date)}"]
        for cell, result in self.own_results.values():
            place = f" ({cell.mark})" if cell.place else ""
            lines.append(f"{result.puzzle}: {result.words}{place}")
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
