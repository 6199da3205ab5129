"""A file to import: its bytes, text and zip members, and the limits on its size."""

import io
import math
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import itemgetter
from typing import TypeVar, cast

from charset_normalizer import from_bytes

from groups.errors import Refused
from groups.imports import limits
from groups.imports.limits import check_limit

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_ROWS = 500_000
MAX_SEATS = 100

T = TypeVar("T")

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_LINE = re.compile(r".*\n|.+")
_ZIP_ENTRY = b"PK\x01\x02"
_DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError)


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)
    with_hidden_tabs: bool = False  # whether a workbook's hidden tabs are to be read
    # For part of a workbook: the names of its tabs, and the file that it is part of.
    tabs: frozenset[str] = frozenset()
    whole: "File | None" = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if len(self.data) > MAX_BYTES:
            raise Refused(f"The file is larger than {MAX_MEGABYTES} MB. Split it into parts.")

    @cached_property
    def text(self) -> str:
        """The contents, with "\\n" for every line end. Empty if they are in no usual encoding."""
        # The first that decodes it all wins. Left to judge a sample as prose, the library takes a
        # chat's direction marks for noise, and can prefer Windows-1252 to sound UTF-8.
        best = from_bytes(
            self.data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=math.inf
        ).best()
        text = str(best or "").lstrip("\ufeff")
        for line_end in ("\r\r\n", "\r\n", "\r"):
            text = text.replace(line_end, "\n")
        check_limit(text.count("\n"), limits.MAX_LINES, "lines")
        return text

    @property
    def is_zip(self) -> bool:
        return self.data.startswith(b"PK\x03\x04")

    @property
    def is_workbook(self) -> bool:
        return "xl/workbook.xml" in self.members

    @property
    def is_other_spreadsheet(self) -> bool:
        """Old or password-protected Excel, OpenDocument, or Apple's Numbers."""
        return self.data.startswith(b"\xd0\xcf\x11\xe0") or any(
            path in self.members for path in ("content.xml", "Index/Document.iwa")
        )

    @cached_property
    def members(self) -> dict[str, bytes]:
        """What a zip holds, by path. Empty for any other file."""
        if not self.is_zip:
            return {}
        try:
            with self._archive() as archive:
                return _unpack(archive)
        except _DAMAGED_ZIP as error:
            raise Refused(
                "The file is cut short, damaged or locked, and cannot be unpacked. "
                "Save or download it again."
            ) from error

    @property
    def unpacked_size(self) -> int:
        """How many bytes there are to read. No member of a zip is read past its stated size."""
        with suppress(*_DAMAGED_ZIP, Refused):  # which reading it will report
            if self.is_zip:
                with self._archive() as archive:
                    return _unpacked_size(archive)
        return len(self.data)

    def _archive(self) -> zipfile.ZipFile:
        check_limit(self.data.count(_ZIP_ENTRY), limits.MAX_ZIPPED_FILES, "files inside it")
        return zipfile.ZipFile(io.BytesIO(self.data))

    def forget(self) -> None:
        """Let go of all that was worked out from the bytes, to make room for saving."""
        for name in ("text", "members", "_parsed"):
            vars(self).pop(name, None)

    def part(self, tabs: Iterable[str]) -> "File":
        """The workbook with only these tabs."""
        return replace(self, tabs=frozenset(tabs), whole=self.whole or self)

    def parsed(self, parser: Callable[["File"], T]) -> T:
        """What `parser` makes of this file, worked out once however many readers ask."""
        if parser not in self._parsed:
            self._parsed[parser] = parser(self)
        return cast(T, self._parsed[parser])

    @cached_property
    def _parsed(self) -> dict[object, object]:
        return {}


def lines_of(text: str) -> Iterator[str]:
    """Each line with its line end, one at a time. A list or a `StringIO` would copy them all."""
    return map(itemgetter(0), _LINE.finditer(text))


def check_seats(count: int) -> None:
    if count > MAX_SEATS:
        raise Refused(f"A play can have at most {MAX_SEATS} players.")


def check_rows(count: int) -> None:
    check_limit(count, MAX_ROWS, "rows")


def _unpacked_size(archive: zipfile.ZipFile) -> int:
    return sum(max(entry.file_size, entry.compress_size) for entry in archive.infolist())


def _unpack(archive: zipfile.ZipFile) -> dict[str, bytes]:
    if _unpacked_size(archive) > MAX_BYTES:
        raise Refused(f"The file is larger than {MAX_MEGABYTES} MB once unpacked.")
    members = {}
    for entry in archive.infolist():
        # An entry can lie about its size. zipfile stops at the size asked for, but only for these.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused("The file is packed in an unusual way. Unpack it first.")
        with archive.open(entry) as member:
            members[entry.filename] = member.read(entry.file_size)
    return members
