"""Turns a workbook's cells into the text that a CSV file would hold."""

import datetime as dt
from collections.abc import Iterator
from decimal import Decimal
from types import SimpleNamespace
from typing import IO, Any
from xml.etree.ElementTree import Element, iterparse

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, ROW_TAG, WorkSheetParser
from openpyxl.xml.constants import SHEET_MAIN_NS

from groups.imports import limits
from groups.imports.limits import check_limit
from groups.imports.workbook_limits import NEAR_COLUMNS, check_extent

_SHARED_TEXT, _RUN, _TEXT = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("si", "r", "t"))


def shared_texts(part: IO[bytes]) -> list[str]:
    """As openpyxl's `read_string_table`, which builds and checks an object for each."""
    return [_plain(text).replace("x005F_", "") for text in _each(_SHARED_TEXT, part)]


def _plain(text: Element) -> str:
    """Without its formatting, or any guide to its pronunciation."""
    return "".join(part.findtext(_TEXT, "") for part in (text, *text.findall(_RUN)))


def _each(tag: str, part: IO[bytes]) -> Iterator[Any]:
    # The part has been metered, so it has no entities. openpyxl would use defusedxml's slow parser.
    for _, element in iterparse(part):  # noqa: S314
        if element.tag == tag:
            yield element
            element.clear()


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> dict[str, Any]:
        if (text := element.find(INLINE_STRING)) is not None:
            element.remove(text)
        cell: dict[str, Any] = super().parse_cell(element)
        if cell["data_type"] == "inlineStr" and text is not None:
            cell["value"] = _plain(text)
        # A workbook written by a script holds formulas, but not their values.
        # A formula whose value is a blank text is of another type.
        is_missing = cell["value"] is None and cell["data_type"] == "n"
        if is_missing and (formula := element.findtext(FORMULA_TAG)):
            cell["value"] = f"={formula}"
        return cell


class CellReader:
    """Turns cells into text, and keeps count of it over all the tabs."""

    def __init__(self, book: Any, texts: list[str]) -> None:
        self.book, self.texts, self.size = book, texts, 0

    def rows(self, part: IO[bytes]) -> Iterator[tuple[int, list[str]]]:
        """As `iter_rows`, which keeps every row's style and makes an object of every gap."""
        last = 0
        parser = _Parser(
            part,
            self.texts,
            data_only=True,
            epoch=self.book.epoch,
            date_formats=self.book._date_formats,
            timedelta_formats=self.book._timedelta_formats,
        )
        for number, stored in map(parser.parse_row, _each(ROW_TAG, part)):
            parser.row_dimensions.clear()
            if number > last and stored:
                cells = self._texts_of(stored)
                check_extent(size=self.size, row=number)
                yield number, cells
            last = max(last, number)

    def _texts_of(self, stored: list[dict[str, Any]]) -> list[str]:
        # A cell that has only a style may stand thousands of columns to the right.
        kept = [c for c in stored if c["value"] is not None or c["column"] <= NEAR_COLUMNS]
        width = max([cell["column"] for cell in kept], default=0)
        check_limit(width, limits.MAX_COLUMNS, "columns")
        cells = [""] * width
        for cell in kept:
            if (value := cell["value"]) is not None:
                cells[cell["column"] - 1] = self._text_of(value, cell["style_id"])
        self.size += width + sum(map(len, cells))
        return cells

    def _text_of(self, value: object, style: int) -> str:
        if isinstance(value, str | int):
            return str(value)
        if isinstance(value, dt.time | dt.timedelta):
            return _clock(value, self._number_format(style))
        if isinstance(value, float):
            return f"{Decimal(f'{value:.15g}'):f}"
        return str(value).removesuffix(" 00:00:00")

    def _number_format(self, style: int) -> str:
        tab: Any = SimpleNamespace(parent=self.book)  # all that a cell asks of its tab
        return str(ReadOnlyCell(tab, 1, 1, None, style_id=style).number_format)


def _clock(time: dt.time | dt.timedelta, number_format: str) -> str:
    if isinstance(time, dt.time):
        time = dt.datetime.combine(dt.date.min, time) - dt.datetime.combine(dt.date.min, dt.time())
    minutes, seconds = divmod(time.total_seconds(), 60)
    clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}"
    # A spreadsheet takes a typed 3:25 for hours and minutes. Give back what was typed.
    if not seconds and "s" not in number_format.lower():
        return clock
    return f"{clock}:{seconds:06.3f}".removesuffix(".000")
