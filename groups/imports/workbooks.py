"""Reads an xlsx file's tabs with openpyxl, letting it see only parts that are within the limits."""

import datetime as dt
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import IO, Any, NamedTuple
from xml.parsers import expat

from groups.imports import limits
from groups.imports.files import File, check_rows
from groups.imports.limits import TooLarge, check_limit
from groups.imports.workbook_limits import (
    MAX_FORMATTING,
    MAX_IN_A_ROW,
    check_at_a_glance,
    check_extent,
    check_stored,
)
from groups.imports.xml_limits import XmlMeter

_FORMULA_WITHOUT_VALUE = re.compile(rb'<c r="\w+"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
NEAR_COLUMNS = 256  # few tables reach further


class Tab(NamedTuple):
    name: str
    is_hidden: bool
    rows: Iterator[tuple[int, list[str]]]  # each with its number


def read_tabs(file: File) -> Iterator[Tab]:
    """For a damaged workbook, it raises whatever openpyxl's parsers do."""
    # It takes as long to load as Django, and few files are workbooks.
    from openpyxl.reader.excel import ExcelReader

    check_at_a_glance(file)
    # A workbook written by a script holds formulas, but not their values.
    as_formulas = any(map(_FORMULA_WITHOUT_VALUE.search, file.members.values()))
    reader = ExcelReader(
        io.BytesIO(file.data), read_only=True, data_only=not as_formulas, keep_links=False
    )
    reader.archive = _MeteredArchive(file)
    reader.read()
    cells = _CellReader()
    for tab in reader.wb.worksheets:
        yield Tab(tab.title, tab.sheet_state != "visible", cells.rows(tab))


class _PartMeter(XmlMeter):
    """Counts rows and shared texts, which are read one at a time, apart from everything else."""

    def __init__(self) -> None:
        super().__init__()
        self.tabs = self.records = self.filled_rows = self.cells = 0
        self.record_depth = self.in_record = self.columns = 0
        self.tag, self.is_blank_row = "", False

    def listen(self, parser: expat.XMLParserType) -> None:
        super().listen(parser)
        parser.CharacterDataHandler = self._text
        self.record_depth = 0

    def count(self, tag: str, attributes: int) -> None:
        self.tag = tag = tag.rpartition(":")[2]
        if 0 < self.record_depth < self.depth:
            self.in_record += 1
            if self.depth == self.record_depth + 1:
                self.cells += 1
                self.columns += 1
                check_limit(self.columns, limits.MAX_COLUMNS, "columns")
            if self.in_record > MAX_IN_A_ROW:
                raise TooLarge(f"A row of the file has more than {MAX_IN_A_ROW:,} XML elements.")
        elif (tag, self.depth) in (("row", 3), ("si", 2)):
            self.records += 1
            self.record_depth, self.in_record, self.columns = self.depth, 0, 0
            self.is_blank_row = tag == "row"
        else:
            self.record_depth, self.is_blank_row = 0, False
            self.tabs += tag == "sheet"
            super().count(tag, attributes)

    def _text(self, text: str) -> None:
        if self.is_blank_row and self.tag != "f" and text.strip():
            self.is_blank_row = False
            self.filled_rows += 1

    def check(self) -> None:
        check_limit(self.tabs, limits.MAX_TABS, "tabs")
        check_rows(self.filled_rows - 1)
        check_stored(cells=self.cells, rows_and_texts=self.records)
        check_limit(self.elements, MAX_FORMATTING, "styles, links and other formatting")
        super().check()


class _MeteredArchive(zipfile.ZipFile):
    """Serves the members whose size has been checked, and measures each that is asked for."""

    def __init__(self, file: File) -> None:
        super().__init__(io.BytesIO(file.data))
        self._members, self._meter = file.members, _PartMeter()
        self._opened: Counter[str] = Counter()

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        self._opened[name] += 1
        # A tab is opened for its size and for its cells. Any more, and tabs share one part.
        if self._opened[name] > 2:
            raise ValueError(f"{name} is used more than once.")
        if self._opened[name] == 1:
            with suppress(expat.ExpatError):  # a picture, or damage at which openpyxl stops too
                self._meter.measure(self._members[name])
            self._meter.check()
        return io.BytesIO(self._members[name])


class _CellReader:
    """Turns cells into text, and keeps count of it over all the tabs."""

    def __init__(self) -> None:
        self.size = 0

    def rows(self, tab: Any) -> Iterator[tuple[int, list[str]]]:
        """As `tab.iter_rows`, which keeps every row's style and makes an object of every gap."""
        from openpyxl.cell.read_only import ReadOnlyCell
        from openpyxl.worksheet._reader import WorkSheetParser

        book, last = tab.parent, 0
        parser = WorkSheetParser(
            tab._get_source(),
            tab._shared_strings,
            data_only=book.data_only,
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
