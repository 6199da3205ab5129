"""Reads the standings, for the pages, downloads, the API and the `standings` command."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from django.db.models import OuterRef, Subquery

from dailies.models import DailyResult, Day, Placing, Puzzle, PuzzleTotal, Total
from dailies.placings import NOTHING
from dailies.rulebook import Rulebook
from dailies.wording import place_mark
from groups.models import Group
from groups.standings.boards import Board, Row, RowValues
from groups.standings.rankings import DatabaseRanking, Ranking
from scoring.dailies import Scale, award
from scoring.days import Span


@dataclass(frozen=True, slots=True)
class Cell:
    """A result on the Board. With no place, it ran out or was given up."""

    result_id: str
    place: int | None
    is_joint: bool
    points: Fraction
    figure: int | None = None  # with any hint cost

    @property
    def mark(self) -> str:
        return place_mark(self.place, is_joint=self.is_joint) if self.place else "X"


def totals(span: Span, date: dt.date) -> Ranking[Total]:
    return DatabaseRanking(Total.objects.filter(span=span, start=span.around(date)[0]), "merit")


def totals_in(puzzle: Puzzle) -> Ranking[PuzzleTotal]:
    return DatabaseRanking(PuzzleTotal.objects.filter(puzzle=puzzle), "merit")


def scale_on(rulebook: Rulebook, date: dt.date) -> Scale:
    """The scale of that day's stored totals, which trails the rules during a recalculation."""
    stored = Day.objects.filter(date=date).values_list("scale", flat=True)[:1]
    return Scale(stored[0]) if stored else rulebook.scale


def cells(
    date: dt.date, scale: Scale, puzzles: Sequence[Puzzle], players: Iterable[int] | None = None
) -> dict[tuple[int, int], Cell]:
    """A day's results by player and puzzle: these players', or else everybody's."""
    placings = Placing.objects.filter(date=date, puzzle__in=puzzles)
    if players is not None:
        placings = placings.filter(player__in=players)
    # Not a join, for which PostgreSQL may choose to read every result.
    address = Subquery(DailyResult.objects.filter(pk=OuterRef("result")).values("public_id"))
    columns = ("player", "puzzle", address, "place", "tied", "field", "figure")
    return {
        (player, puzzle): (
            Cell(result_id, place, tied > 1, award(place, tied, field, scale).points, figure)
            if place
            else Cell(result_id, None, False, NOTHING)
        )
        for player, puzzle, result_id, place, tied, field, figure in placings.values_list(*columns)
    }


def _day_rows(group: Group, date: dt.date) -> RowValues:
    rulebook = Rulebook(group)
    line_up = rulebook.line_up(date)
    found = cells(date, scale_on(rulebook, date), line_up)

    def cell(player: int, puzzle: Puzzle) -> Row:
        got = found.get((player, puzzle.pk))
        return {"place": got.place, "points": got.points} if got else {"place": None, "points": 0}

    for position, total in totals(Span.DAY, date):
        row = {puzzle.slug: cell(total.player_id, puzzle) for puzzle in line_up}
        yield position, total.player.name, total.points, row


def _all_time_rows(group: Group, date: dt.date) -> RowValues:
    for position, total in totals(Span.ALL_TIME, date):
        yield position, total.player.name, total.points, total.days, total.average


def _period_rows(span: Span, group: Group, date: dt.date) -> RowValues:
    for position, total in totals(span, date):
        yield position, total.player.name, total.points, total.days


def _puzzle_rows(group: Group, date: dt.date) -> RowValues:
    for puzzle in Puzzle.objects.order_by("pk"):
        for position, row in totals_in(puzzle):
            yield puzzle.slug, position, row.player.name, row.points, row.results, row.firsts


_PERIOD = ("position", "player", "points", "days")
WEEK_BOARD = Board(_PERIOD, partial(_period_rows, Span.WEEK), "This week")
MONTH_BOARD = Board(_PERIOD, partial(_period_rows, Span.MONTH), "This month")
PUZZLES_BOARD = Board(("puzzle", *_PERIOD, "firsts"), _puzzle_rows, "Each puzzle")
DAY_BOARD = Board(("position", "player", "total", "cells"), _day_rows, "Today")
ALL_TIME_BOARD = Board((*_PERIOD, "average"), _all_time_rows, "All-time")
