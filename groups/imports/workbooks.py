"""Reads an xlsx file's tabs with openpyxl, letting it see only parts that are within the limits."""

import io
import zipfile
from collections.abc import Iterator
from typing import IO, Any, NamedTuple
from xml.parsers import expat

from groups.imports import limits
from groups.imports.files import File, check_rows
from groups.imports.limits import TooLarge, check_limit
from groups.imports.workbook_limits import (
    MAX_FORMATTING,
    MAX_IN_A_ROW,
    check_at_a_glance,
    check_stored,
)
from groups.imports.xml_limits import XmlMeter

_SPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_ROW, _SHARED_TEXT, _FORMULA = (_SPACE + tag for tag in ("row", "si", "f"))


class Tab(NamedTuple):
    name: str
    is_hidden: bool
    rows: Iterator[tuple[int, list[str]]]  # each with its number


def read_tabs(file: File) -> Iterator[Tab]:
    """For a damaged workbook, it raises whatever openpyxl's parsers do."""
    # It takes as long to load as Django, and few files are workbooks.
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet
    from openpyxl.xml.constants import SHARED_STRINGS

    from groups.imports.workbook_cells import CellReader, shared_texts

    check_at_a_glance(file)
    reader: Any = ExcelReader(io.BytesIO(file.data), read_only=True, keep_links=False)
    reader.archive = archive = _MeteredArchive(file)
    # Only these steps of `read`, which would also parse a whole tab to find its size.
    reader.read_manifest()
    reader.read_workbook()
    apply_stylesheet(archive, reader.wb)
    listed = reader.package.find(SHARED_STRINGS)
    texts = shared_texts(archive.stream(listed.PartName[1:], _SHARED_TEXT)) if listed else []
    cells = CellReader(reader.wb, texts)
    # Every part is metered before the first is parsed.
    parts = [
        (tab, archive.stream(link.target, _ROW))
        for tab, link in reader.parser.find_sheets()
        if link.target in reader.valid_files and "chartsheet" not in link.Type
    ]
    for tab, part in parts:
        yield Tab(tab.name, tab.state != "visible", cells.rows(part))


class _PartMeter(XmlMeter):
    """Counts rows and shared texts, which are read one at a time, apart from everything else."""

    def __init__(self) -> None:
        super().__init__()
        self.tabs = self.records = self.filled_rows = self.cells = 0
        self.record_depth = self.in_record = self.record_attributes = self.columns = 0
        self.tag, self.is_blank_row = "", False
        self.record_tag = ""  # none in a part that is read whole

    def listen(self, parser: expat.XMLParserType) -> None:
        super().listen(parser)
        parser.CharacterDataHandler = self._text
        self.record_depth = 0

    def count(self, tag: str, attributes: int) -> None:
        self.tag = tag
        if 0 < self.record_depth < self.depth:
            self.in_record += 1
            self.record_attributes += attributes
            if self.depth == self.record_depth + 1:
                self.cells += 1
                self.columns += 1
                check_limit(self.columns, limits.MAX_COLUMNS, "columns")
            if self.in_record > MAX_IN_A_ROW:
                raise TooLarge(f"A row of the file has more than {MAX_IN_A_ROW:,} XML elements.")
        elif tag == self.record_tag:
            self.records += 1
            self.in_record = self.record_attributes = self.columns = 0
            self.record_depth, self.is_blank_row = self.depth, tag == _ROW
        else:
            self.record_depth, self.is_blank_row = 0, False
            self.tabs += tag.rpartition("}")[2] == "sheet"
            super().count(tag, attributes)

    def _text(self, text: str) -> None:
        if self.is_blank_row and self.tag != _FORMULA and text.strip():
            self.is_blank_row = False
            self.filled_rows += 1

    def check(self) -> None:
        check_limit(self.tabs, limits.MAX_TABS, "tabs")
        check_rows(self.filled_rows - 1)
        check_stored(cells=self.cells, rows_and_texts=self.records)
        check_limit(self.elements, MAX_FORMATTING, "styles, links and other formatting")
        check_limit(self.record_attributes, limits.MAX_ATTRIBUTES, "XML attributes in one row")
        super().check()


class _MeteredArchive(zipfile.ZipFile):
    """Serves the members whose size has been checked, and measures each that is asked for."""

    def __init__(self, file: File) -> None:
        super().__init__(io.BytesIO(file.data))
        self._members, self._meter = file.members, _PartMeter()
        self._opened: set[str] = set()

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        return self.stream(name, record_tag="")

    def stream(self, name: str, record_tag: str) -> IO[bytes]:
        """For a reader that lets go of each element with this tag once it has read it."""
        if name in self._opened:
            raise ValueError(f"{name} is used more than once.")
        self._opened.add(name)
        self._meter.record_tag = record_tag
        self._meter.measure(self._members[name])
        self._meter.check()
        return io.BytesIO(self._members[name])
