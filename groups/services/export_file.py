"""Reads a group's export a row at a time, whatever the order of its keys."""

import codecs
import json
from collections.abc import Collection, Iterator
from decimal import Decimal
from pathlib import Path
from typing import IO, Any

import ijson

from groups.errors import Refused
from groups.json_input import MAX_DEPTH, TooDeep

FORMAT = "tabletopper-group"
VERSION = 1

# Of one row. The longest is an import's, which lists every result that it made.
MAX_ROW_MEGABYTES = 64
MAX_ROW_VALUES = 4_000_000

_PART_BYTES = 2**19
_MOST_NAMED = 10
_NOT_AN_EXPORT = "This is not a group's export. Results go in by `import_results`."

Event = tuple[str, Any]


class Export:
    """An export that has been read to its end. Its rows wait in `folder`, a file for each table."""

    def __init__(self, file: IO[bytes], labels: Collection[str], folder: Path) -> None:
        self._paths = {label: folder / label for label in labels}
        self._head: dict[str, Any] = {}
        self.unknown_tables: set[str] = set()
        try:
            self._read(_Parser(file))
        except (ijson.JSONError, ArithmeticError, ValueError) as error:
            raise Refused(
                f"This is not a group's export, or it was cut short: {_first_line(error)}"
            ) from None
        if "format" not in self._head:
            raise Refused(_NOT_AN_EXPORT)
        if self._head.get("version") != VERSION:
            raise Refused("This export is from a newer Tabletopper. Upgrade this site first.")
        for key in ("group", "tables"):
            if not isinstance(self._head.get(key), dict):
                raise Refused(f"The export is damaged, and nothing was imported: it has no {key}.")
        self.group: dict[str, Any] = self._head["group"]

    def rows(self, label: str) -> Iterator[dict[str, Any]]:
        if self._paths[label].exists():
            with self._paths[label].open(encoding="ascii") as lines:
                yield from map(json.loads, lines)

    def _read(self, parser: "_Parser") -> None:
        if parser.next()[0] != "start_map":
            raise Refused(_NOT_AN_EXPORT)
        for key, first in parser.members():
            if key == "tables" and first[0] == "start_map":
                self._head[key] = {}
                for label, opening in parser.members():
                    self._read_table(parser, label, opening)
            elif key in ("format", "version", "group"):
                self._head[key] = parser.value(first)
            else:
                parser.value(first)
            if self._head.get("format", FORMAT) != FORMAT:
                raise Refused(_NOT_AN_EXPORT)
        parser.finish()

    def _read_table(self, parser: "_Parser", label: str, opening: Event) -> None:
        rows = parser.items() if opening[0] == "start_array" else [parser.value(opening)]
        if label not in self._paths:
            # Read on, since a version further down may explain it.
            if len(self.unknown_tables) < _MOST_NAMED:
                self.unknown_tables.add(label[:100])
            for _ in rows:
                pass
        else:
            with self._paths[label].open("w", encoding="ascii") as file:
                file.writelines(json.dumps(row) + "\n" for row in rows)


class _Parser:
    """Builds one value at a time from ijson's events, and refuses any that is past a limit."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._bytes_in_row = file, 0
        self._events = ijson.basic_parse(ijson.from_iter(self._parts()), buf_size=_PART_BYTES)

    def next(self) -> Event:
        event: Event = next(self._events)
        return event

    def members(self) -> Iterator[tuple[str, Event]]:
        """Each key of the object that has begun, with the first event of its value."""
        while (event := self.next())[0] != "end_map":
            yield event[1], self.next()

    def items(self) -> Iterator[Any]:
        """Each value in the list that has begun."""
        while (event := self.next())[0] != "end_array":
            yield self.value(event)

    def value(self, first: Event) -> Any:
        builder, (kind, value) = ijson.ObjectBuilder(), first
        depth = values = 0
        while True:
            # ijson's own `use_float` cannot read a whole number of more than 64 bits.
            builder.event(kind, float(value) if isinstance(value, Decimal) else value)
            if kind in ("end_map", "end_array"):
                depth -= 1
            elif (values := values + 1) > MAX_ROW_VALUES:
                raise Refused(f"A row of the export has more than {MAX_ROW_VALUES:,} values.")
            elif kind in ("start_map", "start_array") and (depth := depth + 1) > MAX_DEPTH:
                raise TooDeep
            if not depth:
                self._bytes_in_row = 0
                return builder.value
            kind, value = next(self._events)

    def finish(self) -> None:
        """Raises if there is anything more."""
        next(self._events, None)

    def _parts(self) -> Iterator[bytes]:
        """As UTF-8 with no byte-order mark, however an editor has saved it."""
        part = self._file.read(_PART_BYTES)
        decoder = codecs.getincrementaldecoder(json.detect_encoding(part))()
        while part:
            if self._bytes_in_row > MAX_ROW_MEGABYTES * 2**20:
                raise Refused(f"A row of the export is larger than {MAX_ROW_MEGABYTES} MB.")
            yield decoder.decode(part).encode()
            self._bytes_in_row += len(part)
            part = self._file.read(_PART_BYTES)


def _first_line(error: Exception) -> str:
    """Below it ijson quotes the file, and gives bytes if that cuts a character in two."""
    message = error.args[0] if error.args and isinstance(error.args[0], bytes) else str(error)
    text = message.decode(errors="replace") if isinstance(message, bytes) else message
    return text.partition("\n")[0]
