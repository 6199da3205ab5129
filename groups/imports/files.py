"""A file as it was handed to us, and the limits on what we will read."""

import codecs
import io
import re
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar, cast

from groups.errors import Refused

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_ROWS = 500_000
MAX_SEATS = 100

T = TypeVar("T")

# UTF-32's mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_STRAY_BYTES = {0xDC00 + n: bytes([n]).decode("cp1252", "replace") for n in range(0x80, 0x100)}
_DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError)


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)
    with_hidden_tabs: bool = False  # whether a workbook's hidden tabs are to be read

    def __post_init__(self) -> None:
        if len(self.data) > MAX_BYTES:
            raise Refused(f"The file is larger than {MAX_MEGABYTES} MB. Split it into parts.")

    @cached_property
    def text(self) -> str:
        """The contents in whichever usual encoding they have, with "\\n" for every line end."""
        return re.sub(r"\r(?:\r?\n)?", "\n", _decode(self.data).lstrip("\ufeff"))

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


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # With no mark, UTF-16 shows itself by the zero byte beside each digit, comma and line end.
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > len(data[:4096]) / 20:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        valid = data.decode(errors="ignore")
    accented = len(valid) - len(valid.encode("ascii", "ignore"))
    if accented < len(data) - len(valid.encode()):
        return data.decode("cp1252", "replace")
    # Mostly UTF-8, with a few lines added by a Windows program.
    return data.decode(errors="surrogateescape").translate(_STRAY_BYTES)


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
