"""Adds placings up into the totals, or takes them out again."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import add
from typing import Any

from django.db.models import Q, QuerySet

from dailies.league import League
from dailies.models import PuzzleTotal, Spread, Total
from dailies.placings import Placed
from dailies.spread import band_of
from groups.bulk import Values
from groups.derived import Rewrite
from groups.models import Group
from scoring.dailies import average
from scoring.days import Span

PlayerDay = tuple[int, dt.date]


class Sums:
    """Amounts to add to the rows of one table. The first is a count of results."""

    def __init__(
        self,
        keys: Sequence[str],
        columns: Sequence[str],
        merit: Callable[[Values, Values], float] | None = None,
    ) -> None:
        self.keys, self.columns, self.merit = keys, columns, merit
        self.rows: dict[Values, Values] = {}

    def add(self, key: Values, *amounts: Any) -> None:
        so_far = self.rows.get(key)
        self.rows[key] = tuple(map(add, so_far, amounts)) if so_far else amounts

    def replace(self, group: Group, stored: QuerySet[Any]) -> Rewrite:
        """Make the table hold these amounts and no others."""
        return Rewrite.of(group, stored, self._fields(), self._wanted())

    def add_to(self, group: Group, stored: QuerySet[Any]) -> Rewrite:
        """Add these amounts to what the table holds. `stored` must take in every row affected."""
        size, replaced = len(self.keys) + 1, []
        for row in stored.values_list("pk", *self.keys, *self.columns):
            if row[1:size] in self.rows:
                self.add(row[1:size], *row[size:])
                replaced.append(row[0])
        return Rewrite(group, stored.model, self._fields(), self._wanted(), replaced)

    def _fields(self) -> list[str]:
        return [*self.keys, *self.columns, *(["merit"] if self.merit else [])]

    def _wanted(self) -> list[Values]:
        return [
            (*key, *sums, self.merit(key, sums)) if self.merit else (*key, *sums)
            for key, sums in self.rows.items()
            if sums[0]
        ]


def _merit(key: Values, sums: Values) -> float:
    _, points, _, puzzles = sums
    return float(average(points, puzzles) if key[0] == Span.ALL_TIME else points)


class Ledger:
    """A whole replay enters every placing, and the short case only those that changed."""

    def __init__(self, league: League) -> None:
        self.league = league
        self.totals = Sums(
            ["span", "start", "player"], ["results", "points", "days", "puzzles"], _merit
        )
        self.puzzles = Sums(
            ["puzzle", "player"],
            ["results", "points", "finishes", "firsts", "figures"],
            lambda key, sums: float(sums[1]),
        )
        self.spreads = Sums(["player", "puzzle", "band"], ["results"])
        self._measures = {puzzle.pk: puzzle.measure for puzzle in league.puzzles}

    def enter(
        self,
        gained: Iterable[Placed],
        lost: Iterable[Placed] = (),
        had: Mapping[PlayerDay, int] | None = None,
    ) -> dict[PlayerDay, bool]:
        """`had` counts the results already entered for each player's day.

        Returns the days that have become played, as True, or ceased to be.
        """
        by_day = Sums(["player", "date"], ["results", "points"])
        for sign, placings in ((1, gained), (-1, lost)):
            for placed in placings:
                self._enter_placing(placed, sign, by_day)

        dates: defaultdict[dt.date, list[Values]] = defaultdict(list)
        for (player, date), sums in by_day.rows.items():
            dates[date].append((player, *sums))
        turned = {}
        for date, rows in dates.items():
            puzzles = len(self.league.line_up(date))
            spans = [(span.value, span.around(date)[0]) for span in Span]
            for player, results, points in rows:
                before = had.get((player, date), 0) if had else 0
                days = bool(before + results) - bool(before)
                for span in spans:
                    self.totals.add((*span, player), results, points, days, days * puzzles)
                if days:
                    turned[player, date] = days > 0
        return turned

    def _enter_placing(self, placed: Placed, sign: int, by_day: Sums) -> None:
        points = placed.points(self.league.scale)
        points = points if sign > 0 else -points
        player, puzzle, figure = placed.player, placed.puzzle, placed.figure
        by_day.add((player, placed.date), sign, points)
        finish = (
            (sign, sign * (placed.place == 1), sign * figure) if figure is not None else (0,) * 3
        )
        self.puzzles.add((puzzle, player), sign, points, *finish)
        self.spreads.add((player, puzzle, band_of(self._measures[puzzle], figure)), sign)

    def replace_all(self) -> list[Rewrite]:
        group = self.league.group
        return [
            self.totals.replace(group, Total.objects.all()),
            self.puzzles.replace(group, PuzzleTotal.objects.all()),
            self.spreads.replace(group, Spread.objects.all()),
        ]

    def add_to_stored(self, date: dt.date, puzzle: int) -> list[Rewrite]:
        """For entries that all belong to one puzzle and day."""
        group = self.league.group
        players = [player for _, player in self.puzzles.rows]
        spans = Q(span__in=list(Span), start__in=[span.around(date)[0] for span in Span])
        self.spreads.rows = {key: sums for key, sums in self.spreads.rows.items() if any(sums)}
        moved = {player for player, _, _ in self.spreads.rows}
        return [
            self.totals.add_to(group, Total.objects.filter(spans, player__in=players)),
            self.puzzles.add_to(
                group, PuzzleTotal.objects.filter(puzzle=puzzle, player__in=players)
            ),
            self.spreads.add_to(group, Spread.objects.filter(puzzle=puzzle, player__in=moved)),
        ]

    def day_merits(self) -> dict[dt.date, dict[int, float]]:
        """Each player's total for each day entered."""
        merits: defaultdict[dt.date, dict[int, float]] = defaultdict(dict)
        for (span, date, player), (_, points, *_) in self.totals.rows.items():
            if span == Span.DAY:
                merits[date][player] = float(points)
        return merits
