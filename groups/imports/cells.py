"""Reads a CSV, TSV or xlsx file into rows of text."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice

from groups.errors import Refused
from groups.imports import limits
from groups.imports.files import MAX_ROWS, File, check_rows, lines_of
from groups.imports.limits import TooLarge, check_limit
from groups.imports.messages import quote
from groups.imports.workbook_limits import NEAR_COLUMNS
from groups.imports.workbooks import read_tabs
from groups.imports.wrong_files import is_binary, is_json, is_markup
from groups.names import tidy
from groups.ui.csv_writer import unescape

HEAD_ROWS = 30  # how far down a header may be

_DELIMITERS = ",;\t|"
_SAMPLE = 64_000
_LONG_ROW = 1000  # characters
_DECLARED = re.compile(r'"?sep=([,;\t|])"?[,;\t]*\n', re.IGNORECASE)


class Line:
    """A row of a worksheet, as the file has it.

    Its cells are kept in one string, which takes a fifth of the memory of a list of them.
    """

    __slots__ = ("_packed", "number")

    def __init__(self, number: int, cells: Sequence[str]) -> None:
        self.number = number  # as a spreadsheet shows it
        self._packed = "\0".join(cells)
        if self._packed.count("\0") >= len(cells):
            # Tidying makes a space of any control character, so one can stand for another.
            self._packed = "\0".join(cell.replace("\0", "\1") for cell in cells)

    @property
    def cells(self) -> Sequence[str]:
        return _unpacked(self._packed)

    def cell(self, column: int) -> str:
        """Empty if the row stops short of it. A long row is split no further than it need be."""
        packed = self._packed
        is_near = len(packed) > _LONG_ROW and column < NEAR_COLUMNS
        cells = packed.split("\0", column + 1) if is_near else _unpacked(packed)
        return cells[column] if column < len(cells) else ""


@lru_cache(maxsize=128)  # enough for the rows of one play
def _unpacked(packed: str) -> Sequence[str]:
    return packed.split("\0")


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

    @property
    def lines(self) -> list[Line]:
        if isinstance(self._lines, Refused):
            raise self._lines
        return self._lines

    @cached_property
    def _lines(self) -> list[Line] | Refused:
        """A refusal is kept too, so that the next reader to ask does not split the text again."""
        if isinstance(self.source, list):
            return self.source
        try:
            return _split(self.source, self.delimiter)
        except Refused as refusal:
            return refusal

    @cached_property
    def tidied(self) -> Callable[[str], str]:
        """Unescapes and tidies a cell. It is cached, as most cells repeat."""
        return lru_cache(maxsize=16_384)(lambda cell: tidy(unescape(cell.strip())))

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


def size_as_csv(workbook: File) -> int:
    """Its gaps and shared texts can make this far more than its size unpacked."""
    rows = (line.cells for worksheet in workbook.parsed(_read) for line in worksheet.lines)
    return sum(len(",".join(cells)) for cells in rows)


def _read(file: File) -> list[Worksheet]:
    if file.is_zip:
        return _workbook(file) if file.is_workbook else []
    if is_binary(file) or is_json(file) or is_markup(file):
        return []
    longest = max(map(len, lines_of(file.text)))
    check_limit(longest, limits.MAX_LENGTH, "characters in one line")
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


def _is_filled(cells: Sequence[str]) -> bool:
    return any(map(str.strip, cells))


def _sample(text: str, delimiter: str) -> list[Line]:
    reader = csv.reader(lines_of(text[:_SAMPLE]), delimiter=delimiter, skipinitialspace=True)
    lines = (Line(number, cells) for number, cells in enumerate(reader, 1) if _is_filled(cells))
    return list(islice(lines, HEAD_ROWS))


def _split(text: str, delimiter: str) -> list[Line]:
    if text.count("\n") >= MAX_ROWS:
        check_rows(_count_rows(text, delimiter) - 1)
    lines = [Line(number, cells) for number, cells in _csv_rows(text, delimiter)]
    check_rows(len(lines) - 1)
    return lines


def _count_rows(text: str, delimiter: str) -> int:
    """The filled rows, to just past the limit, without the time and memory of splitting them."""
    mark = re.escape(delimiter)
    blank_rows = rf'(?:(?:[^\S\n]|{mark}|"\s*+"(?!"))*+(?:\n|\Z))*+'
    cell = rf'(?: *+"(?:[^"]++|"")*+)?+[^{mark}\n]*+'
    rows = re.finditer(rf"{blank_rows}({cell}(?:{mark}{cell})*+)\n?", text)
    return sum(1 for row in islice(rows, MAX_ROWS + 2) if row[1])


def _csv_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The filled rows, each with its number."""
    number = start = end = filled = 0

    def lines() -> Iterator[str]:
        nonlocal end
        for line in lines_of(text):
            end += len(line)
            if end - start > limits.MAX_LENGTH:
                raise TooLarge(f"Row {number + 1} has more than {limits.MAX_LENGTH:,} characters.")
            yield line if line.endswith("\n") else line + "\n"

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if "\n" in (joined := "".join(cells)):
                # A stray quotation mark swallows the rows below it, which only strictness notices.
                next(csv.reader([text[start:end]], reader.dialect, strict=True))
            number, start = number + 1, end
            if joined.strip():
                filled += len(cells) - cells.count("")
                check_limit(len(cells), limits.MAX_COLUMNS, "columns")
                check_limit(filled, limits.MAX_CELLS, "cells")
                yield number, cells
    except csv.Error as error:
        raise Refused(
            f"In row {number + 1}: A quotation mark is never closed, or a cell is far too long."
        ) from error


def _workbook(file: File) -> list[Worksheet]:
    tabs = []
    try:
        with warnings.catch_warnings(action="ignore"):
            for tab in read_tabs(file):
                if lines := [
                    Line(number, cells) for number, cells in tab.rows if _is_filled(cells)
                ]:
                    tabs.append(Worksheet(lines, tab=tab.name, is_hidden=tab.is_hidden))
    except Refused:
        raise
    except Exception as error:  # openpyxl lets out whatever its parsers raise
        raise Refused("The workbook is damaged. Save it again, as xlsx or CSV.") from error
    if len(tabs) == 1 and not tabs[0].is_hidden:
        tabs[0].tab = ""
    return tabs
