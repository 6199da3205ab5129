"""Reads a workbook's large parts, its tabs and shared texts, in the pass that measures them.

openpyxl would parse them again, and take several times as long over each cell.
"""

from collections.abc import Iterator
from string import digits
from typing import Any
from xml.parsers import expat

from openpyxl.utils import column_index_from_string

from groups.imports import limits
from groups.imports.limits import TooLarge, check_limit
from groups.imports.workbook_limits import MAX_IN_A_ROW, NEAR_COLUMNS, WorkbookMeter, check_extent
from groups.imports.workbook_values import Values
from groups.imports.xml_limits import XmlMeter, too_deep
from groups.json_input import MAX_DEPTH

_RECORDS = {("row", 2), ("si", 1)}  # a row and a shared text, with the depth of what holds each


class PartReader(XmlMeter):
    """Give it the shared texts, and then each tab. All else in them is counted as formatting."""

    def __init__(self, book: Any, meter: WorkbookMeter) -> None:
        super().__init__()
        self._meter = meter
        self._shared_texts: list[str] = []
        self._text_of = Values(book, self._shared_texts).text
        self._rows: list[tuple[int, dict[int, str]]] = []  # waiting to be taken
        # The row or shared text that is open.
        self._record_depth = self._seen_before = self._number = self._column = 0
        self._cells: dict[int, str] = {}
        # The cell or shared text that is open.
        self._attributes: dict[str, str] = {}
        self._stored = self._formula = ""
        self._runs: list[str] = []  # a text has one for each change of font
        self._is_phonetic = False
        self._characters: list[str] = []  # since the last opening tag

    def read_shared_texts(self, xml: bytes) -> None:
        self.measure(xml)

    def rows(self, xml: bytes) -> Iterator[tuple[int, list[str]]]:
        """A tab's filled rows, each with its number."""
        self._number = last = 0
        for _ in self.in_steps(xml):
            for number, by_column in self._rows:
                if number > last and any(map(str.strip, by_column.values())):
                    yield number, self._with_gaps(number, by_column)
                last = max(last, number)
            self._rows.clear()
        self.check()

    def _with_gaps(self, number: int, by_column: dict[int, str]) -> list[str]:
        width = max(by_column)
        self._meter.filled_rows += 1
        self._meter.size += width + sum(map(len, by_column.values()))
        check_extent(size=self._meter.size, row=number)
        cells = [""] * width
        for column, text in by_column.items():
            cells[column - 1] = text
        return cells

    def listen(self, parser: expat.XMLParserType) -> None:
        super().listen(parser)
        parser.buffer_text, parser.CharacterDataHandler = True, self._characters.append

    def count(self, tag: str, attributes: int) -> None:
        self._meter.count(tag, attributes)

    def check(self) -> None:
        self._meter.check()
        if self._record_depth:
            self._check_record()

    def _check_record(self) -> None:
        if self.seen - self._seen_before > MAX_IN_A_ROW:
            raise TooLarge(f"A row of the file has more than {MAX_IN_A_ROW:,} XML elements.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._characters.clear()
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        if not self._record_depth:
            if (tag, self.depth) in _RECORDS:
                self._start_record(attributes)
            else:
                super()._start(tag, attributes)
            return
        self.seen += 1
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise too_deep()
        if tag == "c":
            self._attributes, self._stored, self._formula = attributes, "", ""
        elif tag == "rPh":  # how a Japanese text is pronounced
            self._is_phonetic = True

    def _end(self, tag: str) -> None:
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        if self.depth == self._record_depth:
            self._end_record(tag)
        elif not self._record_depth:
            pass
        elif tag == "v":
            self._stored = "".join(self._characters)
        elif tag == "c":
            self._end_cell()
        elif tag == "f":
            self._formula = "".join(self._characters)
        elif tag == "t" and not self._is_phonetic:
            self._runs += self._characters
        elif tag == "rPh":
            self._is_phonetic = False
        self.depth -= 1

    def _start_record(self, attributes: dict[str, str]) -> None:
        self.seen += 1
        self.depth += 1
        self._meter.rows_and_texts += 1
        self._record_depth, self._seen_before = self.depth, self.seen
        self._number = int(float(attributes.get("r", self._number + 1)))
        self._cells, self._column = {}, 0

    def _end_record(self, tag: str) -> None:
        self._check_record()
        self._record_depth = 0
        if tag == "si":
            self._shared_texts.append(self._take_runs().replace("x005F_", ""))  # an escaped "_"
        else:
            self._rows.append((self._number, self._cells))

    def _end_cell(self) -> None:
        self._meter.cells += 1
        attributes = self._attributes
        letters = attributes.get("r", "").rstrip(digits)
        self._column = column = column_index_from_string(letters) if letters else self._column + 1
        if column > limits.MAX_COLUMNS:
            check_limit(column, limits.MAX_COLUMNS, "columns")
        kind = attributes.get("t", "n")
        if self._runs:
            text = self._take_runs()
        elif self._stored:
            text = self._text_of(self._stored, kind, attributes.get("s", ""))
        else:
            # A script writes a formula without its value. A blank value is of another kind.
            text = f"={self._formula}" if self._formula and kind == "n" else ""
        # A cell that has only a style may stand thousands of columns to the right.
        if text or column <= NEAR_COLUMNS:
            self._cells[column] = text

    def _take_runs(self) -> str:
        text = "".join(self._runs)
        self._runs.clear()
        return text
