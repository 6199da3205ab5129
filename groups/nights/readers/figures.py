"""Judges whether the numbers under the players' names are places or scores."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from groups.imports import limits
from groups.imports.limits import check_limit
from groups.imports.tables import Table
from groups.names import name_key
from groups.nights.readers.plays_from_rows import CarriedColumn

_FIGURE = re.compile(r"-?[0-9]{1,12}(?:[.,][0-9]{1,4})?")


def figure_in(cell: str) -> Decimal | None:
    return Decimal(cell.replace(",", ".")) if _FIGURE.fullmatch(cell) else None


def figures_in(cells: Iterable[str]) -> list[Decimal]:
    return [figure for cell in cells if (figure := figure_in(cell)) is not None]


def is_ranking(figures: Sequence[Decimal]) -> bool:
    """Whether they read 1, 2, 3 in some order, allowing for ties."""
    return bool(figures) and 1 <= min(figures) < 2 and max(figures) <= len(figures)


def could_be_places(table: Table, columns: Sequence[int]) -> bool:
    """Whether the whole table's figures look like places, or one game's, or one row's."""
    by_game, seats = defaultdict(list), 0
    for row, game in zip(table.rows, CarriedColumn(table, "game").filled(), strict=True):
        if figures := figures_in(map(row.at, columns)):
            by_game[name_key(game)].append(figures)
            seats += len(figures)
            check_limit(seats, limits.MAX_RESULTS, "seats")
    rows = [figures for each in by_game.values() for figures in each]
    # Among real scores, one game that ended 2–1 is no cause for doubt.
    return (
        _are_rankings(rows, seats=2)
        or _are_small(rows, most=len(columns) + 2)
        or any(_are_rankings(each, seats=3) for each in by_game.values())
        or any(len(row) > 2 and sorted(row) == list(range(1, len(row) + 1)) for row in rows)
    )


def _are_rankings(rows: list[list[Decimal]], *, seats: int) -> bool:
    rankings = list(filter(is_ranking, rows))
    return sum(map(len, rankings)) >= seats and len(rankings) >= len(rows) * 0.7


def _are_small(rows: list[list[Decimal]], *, most: int) -> bool:
    """Whether they could be places with gaps, where a guest with no column took one."""
    if not rows or not all(1 <= min(row) <= max(row) <= most for row in rows):
        return False
    return sum(1 in row for row in rows) >= len(rows) / 2
