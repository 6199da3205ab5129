"""The limits on a workbook, and a first count that refuses most large ones without parsing."""

import re
from collections import Counter

from groups.imports import files
from groups.imports.files import MAX_BYTES, File, check_rows
from groups.imports.limits import TooLarge, check_limit, count_occurrences

# Elements outside the cells, such as styles and links. openpyxl makes a large object of each.
MAX_FORMATTING = 300_000
MAX_ROWS_AND_TEXTS = 2_000_000  # blank rows and shared texts included
MAX_STORED_CELLS = 4_000_000  # blank ones included
MAX_IN_A_ROW = 100_000  # elements
LAST_ROW = 1_048_576
NEAR_COLUMNS = 256  # few tables reach further

_TAB = re.compile(r"xl/worksheets/[^/]+\.xml")
# From a row's first value to its end.
_FILLED_ROW = re.compile(rb"<[vt]>[^<\s].*?(?:</row>|\Z)", re.DOTALL)
_LOW_ROW = re.compile(rb'<row r="([0-9]{7,12})"[^<>]*+(?<!/)><c')
_FAR_LAST_CELL = re.compile(rb'<c r="([A-Z]{2,3})[0-9][^<>]*+><v>[^<]++</v></c></row>')


def check_at_a_glance(workbook: File) -> None:
    """Count tags as spreadsheets write them. Any written otherwise are counted as they are read."""
    from openpyxl.utils import column_index_from_string

    tabs = [xml for path, xml in workbook.members.items() if _TAB.fullmatch(path)]
    texts = workbook.members.get("xl/sharedStrings.xml", b"").count(b"<si>")
    rows = _count_tags(tabs, b"row")
    check_stored(cells=_count_tags(tabs, b"c"), rows_and_texts=rows + texts)
    if rows > files.MAX_ROWS:
        check_rows(sum(count_occurrences(_FILLED_ROW, xml, files.MAX_ROWS + 1) for xml in tabs) - 1)
    ends = Counter(cell[1] for xml in tabs for cell in _FAR_LAST_CELL.finditer(xml))
    check_extent(
        size=sum(column_index_from_string(end.decode()) * count for end, count in ends.items()),
        row=max((int(row[1]) for xml in tabs for row in _LOW_ROW.finditer(xml)), default=0),
    )


def check_stored(*, cells: int, rows_and_texts: int) -> None:
    check_limit(cells, MAX_STORED_CELLS, "cells")
    check_limit(rows_and_texts, MAX_ROWS_AND_TEXTS, "rows and texts, blank ones included")


def check_extent(*, size: int, row: int) -> None:
    """Gaps and shared texts cost nothing in the file, so its size does not bound them."""
    if size > MAX_BYTES or row > LAST_ROW:
        raise TooLarge(
            f"The workbook has too many cells: more than {MAX_BYTES >> 20} MB as CSV, "
            f"or some below row {LAST_ROW:,}. Split it into parts."
        )


def _count_tags(parts: list[bytes], name: bytes) -> int:
    return sum(xml.count(b"<" + name + end) for xml in parts for end in (b" ", b">", b"/"))
