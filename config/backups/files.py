"""A backup is gzipped JSON, one value a line: a header, each table with its rows, and an end."""

import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from groups.errors import Refused
from groups.json_input import parse_json

FORMAT = "tabletopper-backup"
VERSION = 1
END = {"end": True}

_OPENING = f'{{"format":"{FORMAT}"'.encode()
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
    """Refuse a file that is not a backup, or does not match its checksum."""
    opened = False
    try:
        with gzip.open(path) as file:
            opened = file.read(len(_OPENING)) == _OPENING
            while opened and file.read(1 << 20):
                pass
    except EOFError:
        raise Damaged("it stops short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        if opened or isinstance(error, zlib.error):
            raise Damaged("its contents do not match its checksum") from None
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None
    if not opened:
        raise Refused(f"{path} is not a Tabletopper backup.")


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
