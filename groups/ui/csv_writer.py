"""The CSV writer behind every export."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain

Cell = str | int | float | Decimal | None

# Text that merely looks escaped is escaped too, so that `unescape` is never in doubt.
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]|'*[\t\r]")


def csv_lines(header: Sequence[str], rows: Iterable[Iterable[Cell]]) -> Iterator[str]:
    """One line for each row, with its line end."""
    for row in chain([header], rows):
        line = io.StringIO()
        csv.writer(line).writerow(map(_written, row))
        yield line.getvalue()


def unescape(text: str) -> str:
    """The text that `csv_lines` was given for this cell."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


def _written(cell: Cell) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return f"'{cell}" if _FORMULA.match(cell) else cell
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    digits = f"{Decimal(str(cell)) or Decimal(0):f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits
