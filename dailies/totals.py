"""Adds placings into the totals for periods, puzzles and spreads, or takes them out again."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from dailies.models import PuzzleTotal, Spread, Total
from dailies.placings import NOTHING, PlacingRow
from dailies.rulebook import Rulebook
from dailies.spread import band_of
from groups.replay.derived import Rewrite, Totals
from scoring.dailies import average
from scoring.days import Span

PlayerDay = tuple[int, dt.date]


class OneField(NamedTuple):
    """What one changed result affects: some of the players in one puzzle on one day."""

    date: dt.date
    puzzle: int
    players: Collection[int]


@dataclass(slots=True)
class _Count:
    results: int = 0


@dataclass(slots=True)
class _Points(_Count):
    points: Fraction = NOTHING
    merit: float = 0


@dataclass(slots=True)
class _PeriodTotal(_Points):
    days: int = 0
    puzzles: int = 0


@dataclass(slots=True)
class _PuzzleTotal(_Points):
    finishes: int = 0
    firsts: int = 0
    figures: int = 0


class PlacingTotals:
    """Running totals, from nothing for a whole replay or, given `only`, from what is stored."""

    def __init__(self, rulebook: Rulebook, only: OneField | None = None) -> None:
        self._rulebook, resume = rulebook, only is not None
        self._measures = {puzzle.pk: puzzle.measure for puzzle in rulebook.puzzles}
        periods, puzzles = Total.objects.all(), PuzzleTotal.objects.all()
        spreads = Spread.objects.all()
        if only:
            starts = [span.around(only.date)[0] for span in Span]
            periods = periods.filter(span__in=list(Span), start__in=starts, player__in=only.players)
            puzzles = puzzles.filter(puzzle=only.puzzle, player__in=only.players)
            spreads = spreads.filter(puzzle=only.puzzle, player__in=only.players)
        self._periods = Totals(periods, ["span", "start", "player"], _PeriodTotal, resume=resume)
        self._puzzles = Totals(puzzles, ["puzzle", "player"], _PuzzleTotal, resume=resume)
        self._spreads = Totals(spreads, ["player", "puzzle", "band"], _Count, resume=resume)

    def enter(
        self, gained: Iterable[PlacingRow], lost: Iterable[PlacingRow] = ()
    ) -> dict[PlayerDay, bool]:
        """Adds and removes placings. Returns each day that became played (True) or unplayed."""
        by_day = defaultdict[dt.date, defaultdict[int, _Points]](lambda: defaultdict(_Points))
        for sign, placings in ((1, gained), (-1, lost)):
            for placed in placings:
                self._enter_placing(placed, sign, by_day[placed.date][placed.player])
        turned = {}
        for date, changes in by_day.items():
            line_up = len(self._rulebook.line_up(date))
            periods = [(span.value, span.around(date)[0]) for span in Span]
            for player, change in changes.items():
                before = self._periods.rows[Span.DAY.value, date, player].results
                days = bool(before + change.results) - bool(before)
                for span, start in periods:
                    total = self._periods.rows[span, start, player]
                    total.results += change.results
                    total.points += change.points
                    total.days += days
                    total.puzzles += days * line_up
                if days:
                    turned[player, date] = days > 0
        return turned

    def _enter_placing(self, placed: PlacingRow, sign: int, day: _Points) -> None:
        points = placed.points(self._rulebook.scale)
        points = points if sign > 0 else -points
        total = self._puzzles.rows[placed.puzzle, placed.player]
        for row in (day, total):
            row.results += sign
            row.points += points
        if placed.figure is not None:
            total.finishes += sign
            total.firsts += sign * (placed.place == 1)
            total.figures += sign * placed.figure
        band = band_of(self._measures[placed.puzzle], placed.figure)
        self._spreads.rows[placed.player, placed.puzzle, band].results += sign

    def rewrites(self) -> list[Rewrite]:
        for (span, _, _), period in self._periods.rows.items():
            by_average = span == Span.ALL_TIME and period.results
            period.merit = float(
                average(period.points, period.puzzles) if by_average else period.points
            )
        for puzzle in self._puzzles.rows.values():
            puzzle.merit = float(puzzle.points)
        return [
            totals.rewrite(self._rulebook.group, keep=lambda row: row.results)
            for totals in (self._periods, self._puzzles, self._spreads)
        ]

    def day_merits(self) -> dict[dt.date, dict[int, float]]:
        """Each player's total for each day that they played."""
        merits: defaultdict[dt.date, dict[int, float]] = defaultdict(dict)
        for (span, date, player), total in self._periods.rows.items():
            if span == Span.DAY and total.results:
                merits[date][player] = float(total.points)
        return merits
