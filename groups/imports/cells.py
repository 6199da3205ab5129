"""Reads a CSV, TSV or xlsx file into rows of text."""

import csv
import datetime as dt
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from groups.errors import Refused
from groups.imports.files import MAX_BYTES, MAX_ROWS, File, check_rows
from groups.imports.messages import quote
from groups.imports.wrong_files import is_binary, is_json, is_markup
from groups.names import tidy
from groups.ui.csv_writer import unescape

HEAD_ROWS = 30  # how far down a header may be

_DELIMITERS = ",;\t|"
_SAMPLE = 64_000
_DECLARED = re.compile(r'"?sep=([,;\t|])"?[,;\t]*\n', re.IGNORECASE)
_FORMULA_WITHOUT_VALUE = re.compile(rb'<c r="\w+"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_LAST_SPREADSHEET_ROW = 1_048_576


class Line(NamedTuple):
    """A row of a worksheet, as the file has it."""

    number: int  # as a spreadsheet shows it
    cells: list[str]


@dataclass
class Worksheet:
    """A text file, or one tab of a workbook. Blank rows are left out."""

    source: str | list[Line] = field(repr=False)
    delimiter: str = ""  # none in a workbook
    tab: str = ""  # named only when a workbook has several
    is_hidden: bool = False

    @cached_property
    def head(self) -> list[Line]:
        """The first rows, to recognise the file by. Never refuses, as it may be no table."""
        if isinstance(self.source, list):
            return self.source[:HEAD_ROWS]
        return _sample(self.source, self.delimiter)

    @cached_property
    def lines(self) -> list[Line]:
        return self.source if isinstance(self.source, list) else _split(self.source, self.delimiter)

    @cached_property
    def tidied(self) -> Callable[[str], str]:
        """Unescapes and tidies a cell. It is cached, as most cells repeat."""
        return cache(lambda cell: tidy(unescape(cell.strip())))

    def looks_cut_short(self, header: Line) -> bool:
        """Whether the text stops in a row that, alone of them all, lacks some cells."""
        if isinstance(self.source, list) or self.source.endswith("\n"):
            return False
        below = (line for line in self.lines if line.number > header.number)
        full = [len(line.cells) >= len(header.cells) for line in below]
        return len(full) > 1 and all(full[:-1]) and not full[-1]

    def where(self, number: int) -> str:
        return f"row {number} of {quote(self.tab)}" if self.tab else f"row {number}"


def read_worksheets(file: File) -> list[Worksheet]:
    """The tabs to import from: hidden ones only if they were asked for."""
    return [
        worksheet
        for worksheet in (file.whole or file).parsed(_read)
        if (file.with_hidden_tabs or not worksheet.is_hidden)
        and (not file.whole or worksheet.tab in file.tabs)
    ]


def hidden_tabs(file: File) -> list[str]:
    """The names of the tabs that hold something, but are left out for being hidden."""
    if file.with_hidden_tabs or not file.is_workbook:
        return []
    return [worksheet.tab for worksheet in file.parsed(_read) if worksheet.is_hidden]


def _read(file: File) -> list[Worksheet]:
    if file.is_zip:
        return _workbook(file) if file.is_workbook else []
    if is_binary(file) or is_json(file) or is_markup(file):
        return []
    if declared := _DECLARED.match(file.text):
        return [Worksheet(file.text[declared.end() :], declared[1])]
    return [
        Worksheet(
            file.text, max(_DELIMITERS, key=lambda mark: _delimiter_score(_sample(file.text, mark)))
        )
    ]


def _delimiter_score(lines: list[Line]) -> tuple[int, int, int]:
    """Scores a delimiter: the right one splits most rows, and splits them alike.

    `csv.Sniffer` gives up on a title above the header, and on rows of unequal length.
    """
    widths = [len(line.cells) for line in lines if len(line.cells) > 1]
    width, alike = Counter(widths).most_common(1)[0] if widths else (0, 0)
    return sum(min(each - 1, 2) for each in widths), alike, width


def _csv_lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return (Line(number, cells) for number, cells in enumerate(reader, 1))


def _is_filled(line: Line) -> bool:
    return any(map(str.strip, line.cells))


def _sample(text: str, delimiter: str) -> list[Line]:
    return list(islice(filter(_is_filled, _csv_lines(text[:_SAMPLE], delimiter)), HEAD_ROWS))


def _split(text: str, delimiter: str) -> list[Line]:
    source = io.StringIO(text if text.endswith("\n") else text + "\n")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    lines: list[Line] = []
    number = start = 0
    if text.count("\n") >= MAX_ROWS:  # count first, so that refusing takes little memory
        with suppress(csv.Error):  # reported below, with its row
            check_rows(sum(map(_is_filled, _csv_lines(text, delimiter))) - 1)
    try:
        for cells in reader:
            end = source.tell()
            if "\n" in "".join(cells):
                # A stray quotation mark swallows the rows below it, which only strictness notices.
                row_text = [text[start:end]]
                next(csv.reader(row_text, reader.dialect, strict=True))
            number, start = number + 1, end
            if _is_filled(line := Line(number, cells)):
                lines.append(line)
    except csv.Error as error:
        raise Refused(
            f"In row {number + 1}: A quotation mark is never closed, or a cell is far too long."
        ) from error
    return lines


def _workbook(file: File) -> list[Worksheet]:
    # openpyxl gets a copy made from the members whose size has been checked.
    copy = io.BytesIO()
    try:
        with zipfile.ZipFile(copy, "w") as archive:
            for path, data in file.members.items():
                archive.writestr(path, data)
        with warnings.catch_warnings(action="ignore"):
            tabs = list(_tabs(copy, _lacks_formula_values(file)))
    except Refused:
        raise
    except Exception as error:  # openpyxl lets out whatever its parsers raise
        raise Refused("The workbook is damaged. Save it again, as xlsx or CSV.") from error
    if len(tabs) == 1 and not tabs[0].is_hidden:
        tabs[0].tab = ""
    return tabs


def _lacks_formula_values(file: File) -> bool:
    """A workbook written by a script holds formulas, but not their values."""
    return any(map(_FORMULA_WITHOUT_VALUE.search, file.members.values()))


def _tabs(data: io.BytesIO, as_formulas: bool) -> Iterable[Worksheet]:
    import openpyxl  # it takes as long to load as Django, and few files are workbooks

    book = openpyxl.load_workbook(data, read_only=True, data_only=not as_formulas, keep_links=False)
    rows = size = 0
    for tab in book.worksheets:
        tab.reset_dimensions()  # some programs state them wrongly
        lines = []
        for number, row in enumerate(tab.iter_rows(), 1):
            line = Line(number, [_cell_text(cell.value, cell.number_format) for cell in row])
            # Gaps and shared text cost nothing in the file, so its size does not bound them.
            size += 1 + len(row) + sum(map(len, line.cells))
            if size > MAX_BYTES or number > _LAST_SPREADSHEET_ROW:
                raise Refused("The workbook has too many cells. Split it into parts.")
            if _is_filled(line):
                lines.append(line)
                check_rows(rows + len(lines) - 1)
        rows += len(lines)
        if lines:
            yield Worksheet(lines, tab=tab.title, is_hidden=tab.sheet_state != "visible")


def _cell_text(value: object, number_format: str | None) -> str:
    if value is None:
        return ""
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
