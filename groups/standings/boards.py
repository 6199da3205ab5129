"""Boards: the tables that commands, downloads and the API give, as JSON, CSV or text."""

import datetime as dt
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from groups.models import Group
from groups.ui.csv_writer import Cell, csv_lines
from groups.ui.wording import plain

Row = dict[str, Any]
RowValues = Iterator[tuple[Any, ...]]


@dataclass(frozen=True)
class Board:
    """A table as commands, downloads and the API give it."""

    columns: tuple[str, ...]
    # Takes the date asked about, and gives each row's values in the order of the columns.
    values: Callable[[Group, dt.date], RowValues]
    # For people, where the name that commands and addresses use would not do.
    title: str = ""

    def rows(self, group: Group, date: dt.date) -> list[Row]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.values(group, date)]


def as_json(value: Any) -> Any:
    """Rows, or any part of them, with every number a JSON number."""
    if isinstance(value, Mapping):
        return {key: as_json(each) for key, each in value.items()}
    if isinstance(value, list):
        return [as_json(each) for each in value]
    if isinstance(value, Decimal | Fraction):
        return int(value) if value == int(value) else float(value)
    return value


def as_csv(board: Board, rows: list[Row]) -> Iterator[str]:
    header, *cells = _header_and_cells(board, rows)
    return csv_lines([str(name) for name in header], cells)


def as_text(board: Board, rows: list[Row]) -> Iterator[str]:
    table = _header_and_cells(board, rows)
    texts = [
        ["" if cell is None else cell if isinstance(cell, str) else plain(cell, 2) for cell in row]
        for row in table
    ]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    is_text = [all(isinstance(cell, str) for cell in column) for column in zip(*table, strict=True)]
    for row in texts:
        cells = zip(row, widths, is_text, strict=True)
        yield "  ".join(c.ljust(w) if left else c.rjust(w) for c, w, left in cells).rstrip() + "\n"


def _header_and_cells(board: Board, rows: list[Row]) -> list[list[Cell]]:
    flat = [dict(_flatten(row)) for row in as_json(rows)]
    header: list[Any] = list(flat[0] if flat else board.columns)
    return [header, *([row.get(name) for name in header] for row in flat)]


def _flatten(row: Row, prefix: str = "") -> Iterator[tuple[str, Cell]]:
    """A nested value gets a column for each part, and a list shares one cell."""
    for key, value in row.items():
        if isinstance(value, Mapping):
            yield from _flatten(dict(value), f"{prefix}{key}.")
        else:
            yield prefix + key, ", ".join(value) if isinstance(value, list) else value
