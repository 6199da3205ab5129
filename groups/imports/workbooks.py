"""Finds an xlsx file's tabs with openpyxl, letting it see only parts that are within the limits."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any, NamedTuple
from xml.parsers import expat

from groups.imports.files import File
from groups.imports.workbook_limits import WorkbookMeter, check_at_a_glance


class Tab(NamedTuple):
    name: str
    is_hidden: bool
    rows: Iterator[tuple[int, list[str]]]  # those that are filled, each with its number


def read_tabs(file: File) -> Iterator[Tab]:
    """Take each tab's rows before the next tab. Damage raises whatever the parsers raise."""
    # openpyxl takes as long to load as Django, and few files are workbooks.
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet
    from openpyxl.xml.constants import SHARED_STRINGS

    from groups.imports.workbook_parts import PartReader

    check_at_a_glance(file)
    meter = WorkbookMeter()
    reader: Any = ExcelReader(io.BytesIO(file.data), read_only=True, keep_links=False)
    reader.archive = _MeteredArchive(file, meter)
    reader.read_manifest()
    reader.read_workbook()
    apply_stylesheet(reader.archive, reader.wb)
    unread = dict(file.members)  # so that tabs cannot share a part, to have it read many times
    parts = PartReader(reader.wb, meter)
    if shared := reader.package.find(SHARED_STRINGS):
        parts.read_shared_texts(unread.pop(shared.PartName[1:]))
    for tab, part in reader.parser.find_sheets():
        if part.target in file.members and "chartsheet" not in part.Type:
            yield Tab(tab.name, tab.state != "visible", parts.rows(unread.pop(part.target)))


class _MeteredArchive(zipfile.ZipFile):
    """Serves the members whose size has been checked, and measures each that is asked for."""

    def __init__(self, file: File, meter: WorkbookMeter) -> None:
        super().__init__(io.BytesIO(file.data))
        self._members, self._meter = file.members, meter

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        with suppress(expat.ExpatError):  # damage, at which openpyxl stops too
            self._meter.measure(self._members[name])
        self._meter.check()
        return io.BytesIO(self._members[name])
