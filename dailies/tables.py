"""The tables, as the pages show them and as `standings` gives them."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

from django.db.models import Count, F, OuterRef, QuerySet, Subquery, Window
from django.db.models.functions import Coalesce, Rank

from dailies.league import League
from dailies.models import Day, Placing, Puzzle, PuzzleTotal, Total
from dailies.models.derived import Ranked
from dailies.placings import NOTHING
from groups.activities import Board, Row
from groups.models import Group, Player
from scoring.dailies import Scale, award
from scoring.days import Span

R = TypeVar("R", bound=Ranked)


@dataclass(frozen=True, slots=True)
class Cell:
    """A counting result. With no place, it ran out or was given up."""

    result_id: str
    place: int | None
    is_joint: bool
    points: Fraction

    @property
    def mark(self) -> str:
        return f"{'=' if self.is_joint else ''}{self.place or 'X'}"


def totals(span: Span, date: dt.date) -> QuerySet[Total]:
    return Total.objects.filter(span=span, start=span.around(date)[0])


def ranked(table: QuerySet[R]) -> QuerySet[Any]:
    """Best first, each with its `position`. Level rows share one, and are ordered by name."""
    rows: QuerySet[Any] = table.select_related("player")
    rows = rows.annotate(position=Window(Rank(), order_by=F("merit").desc()))
    return rows.order_by("-merit", "player__name_key")


def row_of(table: QuerySet[R], player: Player | None) -> Any:
    """One player's row, with its `position`, or None."""
    if player is None:
        return None
    above = table.filter(merit__gt=OuterRef("merit")).values("group").annotate(rows=Count("pk"))
    own: QuerySet[Any] = table.filter(player=player).select_related("player")
    return own.annotate(position=Coalesce(Subquery(above.values("rows")), 0) + 1).first()


def scale_on(league: League, date: dt.date) -> Scale:
    stored = Day.objects.filter(date=date).values_list("scale", flat=True)[:1]
    return Scale(stored[0]) if stored else league.scale


def cells(
    date: dt.date, scale: Scale, puzzles: Sequence[Puzzle], players: Iterable[int] | None = None
) -> dict[tuple[int, int], Cell]:
    """By player and puzzle. With no players named, everybody's."""
    placings = Placing.objects.filter(date=date, puzzle__in=puzzles)
    if players is not None:
        placings = placings.filter(player__in=players)
    columns = ("player", "puzzle", "result__public_id", "place", "tied", "field")
    return {
        (player, puzzle): (
            Cell(result_id, place, tied > 1, award(place, tied, field, scale).points)
            if place
            else Cell(result_id, None, False, NOTHING)
        )
        for player, puzzle, result_id, place, tied, field in placings.values_list(*columns)
    }


def _day_rows(group: Group, date: dt.date) -> list[Row]:
    league = League(group)
    line_up = league.line_up(date)
    found = cells(date, scale_on(league, date), line_up)

    def cell(player: int, puzzle: Puzzle) -> Row:
        got = found.get((player, puzzle.pk))
        return {"place": got.place, "points": got.points} if got else {"place": None, "points": 0}

    return [
        {
            "position": total.position,
            "player": total.player.name,
            "total": total.points,
            "cells": {puzzle.slug: cell(total.player_id, puzzle) for puzzle in line_up},
        }
        for total in ranked(totals(Span.DAY, date))
    ]


def _all_time_rows(group: Group, date: dt.date) -> list[Row]:
    return [
        {
            "position": total.position,
            "player": total.player.name,
            "points": total.points,
            "days": total.days,
            "average": total.average,
        }
        for total in ranked(totals(Span.ALL_TIME, date))
    ]


def _period_rows(span: Span, group: Group, date: dt.date) -> list[Row]:
    return [
        {
            "position": row.position,
            "player": row.player.name,
            "points": row.points,
            "days": row.days,
        }
        for row in ranked(totals(span, date))
    ]


def _puzzle_rows(group: Group, date: dt.date) -> list[Row]:
    return [
        {
            "puzzle": puzzle.slug,
            "position": row.position,
            "player": row.player.name,
            "points": row.points,
            "days": row.results,
            "firsts": row.firsts,
        }
        for puzzle in Puzzle.objects.order_by("pk")
        for row in ranked(PuzzleTotal.objects.filter(puzzle=puzzle))
    ]


_PERIOD = ("position", "player", "points", "days")
WEEK_BOARD = Board(_PERIOD, partial(_period_rows, Span.WEEK), "This week")
MONTH_BOARD = Board(_PERIOD, partial(_period_rows, Span.MONTH), "This month")
PUZZLES_BOARD = Board(("puzzle", *_PERIOD, "firsts"), _puzzle_rows, "Each puzzle")
DAY_BOARD = Board(("position", "player", "total", "cells"), _day_rows, "Today")
ALL_TIME_BOARD = Board(
    ("position", "player", "points", "days", "average"), _all_time_rows, "All-time"
)
