"""Turns a workbook's cells into the text that a CSV file would hold."""

import datetime as dt
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from groups.imports import limits
from groups.imports.limits import check_limit
from groups.imports.workbook_limits import NEAR_COLUMNS, check_extent


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> dict[str, Any]:
        """A workbook written by a script holds formulas, but not their values."""
        cell: dict[str, Any] = super().parse_cell(element)
        # A formula whose value is a blank text is of another type.
        is_missing = cell["value"] is None and cell["data_type"] == "n"
        if is_missing and (formula := element.findtext(FORMULA_TAG)):
            cell["value"] = f"={formula}"
        return cell


class CellReader:
    """Turns cells into text, and keeps count of it over all the tabs."""

    def __init__(self) -> None:
        self.size = 0

    def rows(self, tab: Any) -> Iterator[tuple[int, list[str]]]:
        """As `tab.iter_rows`, which keeps every row's style and makes an object of every gap."""
        book, last = tab.parent, 0
        parser = _Parser(
            tab._get_source(),
            tab._shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        for number, stored in parser.parse():
            parser.row_dimensions.clear()
            if number <= last or not stored:
                last = max(last, number)
                continue
            last = number
            # A cell that has only a style may stand thousands of columns to the right.
            kept = [c for c in stored if c["value"] is not None or c["column"] <= NEAR_COLUMNS]
            width = max((cell["column"] for cell in kept), default=0)
            check_limit(width, limits.MAX_COLUMNS, "columns")
            cells = [""] * width
            for cell in (cell for cell in kept if cell["value"] is not None):
                is_time = isinstance(cell["value"], dt.time | dt.timedelta)
                style = ReadOnlyCell(tab, **cell).number_format if is_time else None
                cells[cell["column"] - 1] = text = _cell_text(cell["value"], style)
                self.size += len(text)
            self.size += width
            check_extent(size=self.size, row=number)
            yield number, cells


def _cell_text(value: object, number_format: str | None) -> str:
    if isinstance(value, float):
        return f"{Decimal(f'{value:.15g}'):f}"
    if isinstance(value, dt.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, dt.time):
        value = dt.datetime.combine(dt.date.min, value) - dt.datetime.combine(
            dt.date.min, dt.time()
        )
    if isinstance(value, dt.timedelta):
        minutes, seconds = divmod(value.total_seconds(), 60)
        clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}"
        # A spreadsheet takes a typed 3:25 for hours and minutes. Give back what was typed.
        if not seconds and "s" not in (number_format or "").lower():
            return clock
        return f"{clock}:{seconds:06.3f}".removesuffix(".000")
    return str(value)
