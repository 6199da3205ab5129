"""Turns the values that a workbook stores into the text that a CSV file would hold."""

import datetime as dt
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any

from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.utils.datetime import from_excel, from_ISO8601


class Values:
    def __init__(self, book: Any, shared_texts: Sequence[str]) -> None:
        self._book, self._shared_texts = book, shared_texts
        self.text = lru_cache(maxsize=16_384)(self._text)  # most cells repeat

    def _text(self, stored: str, kind: str, style: str) -> str:
        """`kind` and `style` are the cell's `t` and `s` attributes."""
        if kind == "s":
            return self._shared_texts[int(stored)]
        if kind == "b":
            return str(bool(int(stored)))
        if kind == "d":
            return self._moment(from_ISO8601(stored), int(style or 0))
        if kind == "n":
            return self._number(stored, int(style or 0))
        return stored

    def _number(self, stored: str, style: int) -> str:
        book = self._book
        if style not in book._date_formats:
            return str(int(stored)) if stored.isdigit() else f"{Decimal(f'{float(stored):.15g}'):f}"
        try:
            moment = from_excel(float(stored), book.epoch, style in book._timedelta_formats)
        except (OverflowError, ValueError):
            return "#VALUE!"
        return self._moment(moment, style)

    def _moment(self, value: object, style: int) -> str:
        if isinstance(value, dt.datetime):
            return value.isoformat(" ").removesuffix(" 00:00:00")
        if isinstance(value, dt.time):
            value = dt.datetime.combine(dt.date.min, value) - dt.datetime.combine(
                dt.date.min, dt.time()
            )
        if isinstance(value, dt.timedelta):
            minutes, seconds = divmod(value.total_seconds(), 60)
            clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}"
            # A spreadsheet takes a typed 3:25 for hours and minutes. Give back what was typed.
            if not seconds and "s" not in self._number_format(style).lower():
                return clock
            return f"{clock}:{seconds:06.3f}".removesuffix(".000")
        return str(value)

    def _number_format(self, style: int) -> str:
        number = self._book._cell_styles[style].numFmtId
        if number < BUILTIN_FORMATS_MAX_SIZE:
            return BUILTIN_FORMATS.get(number, "")
        return str(self._book._number_formats[number - BUILTIN_FORMATS_MAX_SIZE])
