"""A file to import: its bytes, text and zip members, and the limits on its size."""

import io
import math
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar, cast

from charset_normalizer import from_bytes

from groups.errors import Refused

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_ROWS = 500_000
MAX_SEATS = 100

T = TypeVar("T")

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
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
        return re.sub(r"\r(?:\r?\n)?", "\n", str(best or "").lstrip("\ufeff"))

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
            with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
                return _unpack(archive)
        except _DAMAGED_ZIP as error:
            raise Refused(
                "The file is cut short, damaged or locked, and cannot be unpacked. "
                "Save or download it again."
            ) from error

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


def check_seats(count: int) -> None:
    if count > MAX_SEATS:
        raise Refused(f"A play can have at most {MAX_SEATS} players.")


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise Refused(f"The file has more than {MAX_ROWS:,} rows. Split it into parts.")


def _unpack(archive: zipfile.ZipFile) -> dict[str, bytes]:
    entries = archive.infolist()
    if sum(max(entry.file_size, entry.compress_size) for entry in entries) > MAX_BYTES:
        raise Refused(f"The file is larger than {MAX_MEGABYTES} MB once unpacked.")
    members = {}
    for entry in entries:
        # An entry can lie about its size. zipfile stops at the size asked for, but only for these.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused("The file is packed in an unusual way. Unpack it first.")
        with archive.open(entry) as member:
            members[entry.filename] = member.read(entry.file_size)
    return members
