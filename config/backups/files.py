"""A backup is gzipped JSON, one value a line: a header, each table with its rows, and an end."""

import gzip
import json
import os
import re
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from groups.errors import Refused
from groups.json_input import parse_json

FORMAT = "tabletopper-backup"
VERSION = 1
END = {"end": True}

# The longest line holds a file that waits to be imported, which is 67 MB as Base64.
MAX_LINE_MEGABYTES = 100
# Bytes of a line outside its strings. A row is flat, and lists within lists cost far more memory.
MAX_STRUCTURE = 100_000

_OPENING = f'{{"format":"{FORMAT}"'.encode()
_STRINGS_AND_STRUCTURE = re.compile(rb'(?:"(?:[^"\\]++|\\.)*+"|[^"]){0,%d}+' % MAX_STRUCTURE)
_encode = json.JSONEncoder(separators=(",", ":")).encode


class Damaged(Refused):
    def __init__(self, reason: str) -> None:
        super().__init__(f"The backup is damaged: {reason}. Nothing was changed.")


class FromNewerRelease(Refused):
    def __init__(self, evidence: str) -> None:
        super().__init__(
            f"The backup was made by a newer release of Tabletopper ({evidence}). "
            "Upgrade, and then restore it."
        )


def write(path: Path, header: dict[str, Any], lines: Iterable[Any]) -> None:
    """Write a backup atomically, as a file that only its owner can read."""
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            with gzip.open(file, "wt", compresslevel=6, encoding="ascii") as text:
                for part in [{"format": FORMAT, "version": VERSION, **header}], lines, [END]:
                    text.writelines(_encode(line) + "\n" for line in part)
            file.flush()
            os.fsync(file)
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)


def read(path: Path) -> tuple[dict[str, Any], Iterator[Any]]:
    """Verify the checksum, then return the header and the lines that follow it."""
    verify(path)
    lines = _lines(path)
    header = next(lines)
    if header.get("version") != VERSION:
        raise FromNewerRelease(f"its format is version {header.get('version')}")
    return header, lines


def verify(path: Path) -> None:
    """Refuse a file that is not a backup, is past a limit, or does not match its checksum."""
    opened = False
    try:
        with gzip.open(path) as file:
            opened = file.read(len(_OPENING)) == _OPENING
            if opened:
                file.rewind()
                _check_lines(file)
    except EOFError:
        raise Damaged("it stops short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        if opened or isinstance(error, zlib.error):
            raise Damaged("its contents do not match its checksum") from None
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None
    if not opened:
        raise Refused(f"{path} is not a Tabletopper backup.")


def _check_lines(file: gzip.GzipFile) -> None:
    longest = MAX_LINE_MEGABYTES * 2**20
    for number, text in enumerate(iter(partial(file.readline, longest + 1), b""), start=1):
        if len(text) > longest:
            raise Damaged(f"line {number} is longer than {MAX_LINE_MEGABYTES} MB")
        if len(text) > MAX_STRUCTURE and not _STRINGS_AND_STRUCTURE.fullmatch(text):
            raise Damaged(f"line {number} is not a row of any table")


def _lines(path: Path) -> Iterator[Any]:
    with gzip.open(path) as file:
        for number, text in enumerate(file, start=1):
            try:
                line = parse_json(text)
            except ValueError:
                raise Damaged(f"line {number} is not JSON") from None
            if line == END:
                return
            yield line
    raise Damaged("it stops short")
