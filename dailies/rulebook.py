"""A group's rules and line-up, read once and then asked about any date."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass

from django.utils import timezone

from dailies.catalogue import PUZZLES
from dailies.counting import NOT_ON_TIME, Exclusion, PuzzleDay
from dailies.models import DailyResult, LineUpPeriod, Puzzle, Rules
from groups.errors import Refused
from groups.models import Group
from groups.ui.wording import day, listed
from scoring import days
from scoring.dailies import Scale
from scoring.days import DAY, Window

# Any earlier year is a typing mistake.
EARLIEST = dt.date(1990, 1, 1)

_ORDER = {slug: position for position, slug in enumerate(PUZZLES)}


@dataclass(frozen=True)
class LineUpChange:
    """The puzzles that join and leave the line-up on one date."""

    date: dt.date
    joining: list[Puzzle]
    leaving: list[Puzzle]

    def __str__(self) -> str:
        parts = [
            f"{listed(puzzles)} {verb}{'s' if len(puzzles) == 1 else ''}"
            for verb, puzzles in (("join", self.joining), ("leave", self.leaving))
            if puzzles
        ]
        return "; ".join(parts)


class Rulebook:
    def __init__(self, group: Group) -> None:
        self.group = group
        self.rules = Rules.objects.get()
        self.scale = Scale(self.rules.scale)
        # In the catalogue's order, and then the group's own.
        self.puzzles = sorted(
            Puzzle.objects.all(), key=lambda each: (_ORDER.get(each.slug, len(_ORDER)), each.slug)
        )
        self.periods: defaultdict[int, list[LineUpPeriod]] = defaultdict(list)
        for period in LineUpPeriod.objects.order_by("first"):
            self.periods[period.puzzle_id].append(period)

    def puzzle(self, slug: str) -> Puzzle | None:
        return next((each for each in self.puzzles if each.slug == slug), None)

    def is_in_line_up(self, puzzle: Puzzle, date: dt.date) -> bool:
        return any(period.covers(date) for period in self.periods[puzzle.pk])

    def runs(self, puzzle: Puzzle) -> list[tuple[dt.date, dt.date]]:
        """The first and last days of each of its periods in the line-up."""
        return [(period.first, period.last or dt.date.max) for period in self.periods[puzzle.pk]]

    def line_up(self, date: dt.date) -> list[Puzzle]:
        return [puzzle for puzzle in self.puzzles if self.is_in_line_up(puzzle, date)]

    def coming_changes(self) -> list[LineUpChange]:
        """The changes to the line-up that are dated after today, soonest first."""
        periods = [period for periods in self.periods.values() for period in periods]
        dates = {each.first for each in periods} | {
            each.last + DAY for each in periods if each.last
        }
        changes = []
        for date in sorted(filter(self.group.today().__lt__, dates)):
            before, after = self.line_up(date - DAY), self.line_up(date)
            joining = [puzzle for puzzle in after if puzzle not in before]
            leaving = [puzzle for puzzle in before if puzzle not in after]
            changes.append(LineUpChange(date, joining, leaving))
        return changes

    def window(self, puzzle: Puzzle, date: dt.date) -> Window:
        return days.window(date, self.group.zone, self.rules.grace, puzzle.turnover)

    def puzzle_day(self, puzzle: Puzzle, date: dt.date) -> PuzzleDay:
        return PuzzleDay(self.is_in_line_up(puzzle, date), self.window(puzzle, date))

    def exclusions(self, result: DailyResult) -> set[Exclusion]:
        """Every reason why the result cannot count."""
        rules = self.puzzle_day(result.puzzle, result.date)
        return rules.exclusions(result.finished_at, result.mode, result.deleted_at)

    def is_on_time(self, result: DailyResult) -> bool:
        return not self.exclusions(result) & NOT_ON_TIME

    def open_now(self, date: dt.date, now: dt.datetime) -> list[Puzzle]:
        """The puzzles of this date in which a finish would count."""
        return [each for each in self.puzzles if not self.puzzle_day(each, date).exclusions(now)]

    def final_at(self, date: dt.date) -> dt.datetime:
        """When the last of this date's puzzles closes."""
        turnovers = [puzzle.turnover for puzzle in self.line_up(date)]
        return days.final_at(date, self.group.zone, self.rules.grace, turnovers)

    def last_final_day(self, now: dt.datetime | None = None) -> dt.date:
        now = now or timezone.now()
        date = now.astimezone(self.group.zone).date() - DAY
        while self.final_at(date) > now:
            date -= DAY
        return date


def could_have_results(date: dt.date) -> bool:
    return date >= EARLIEST and days.has_begun_anywhere(date, timezone.now())


def check_published(name: str, date: dt.date, now: dt.datetime) -> None:
    """Refuses a date for which the puzzle cannot have come out."""
    if date < EARLIEST:
        raise Refused(f"There was no {name} in the year {date.year}.", field="date")
    if not days.has_begun_anywhere(date, now):
        raise Refused(f"{name} for {day(date)} is not yet published anywhere.", field="date")
