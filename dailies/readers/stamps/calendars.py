"""The calendars that phones can be set to, each as a function to the Gregorian date."""

import datetime as dt
from collections.abc import Callable

from groups.imports.dates import full_year

# WhatsApp began in 2009.
YEARS = range(2009, 2100)
GREGORIAN = "Gregorian"

Calendar = Callable[[int, int, int], dt.date]


def to_gregorian(calendar: str, year: int, month: int, day: int) -> dt.date | None:
    """None if there is no such date, or if no chat could have it. A year may lack its century."""
    try:
        date = CALENDARS[calendar](year, month, day)
    except (ValueError, OverflowError):
        return None
    return date if date.year in YEARS else None


def _gregorian(year: int, month: int, day: int) -> dt.date:
    return dt.date(full_year(year, since=2000), month, day)


def _buddhist(year: int, month: int, day: int) -> dt.date:
    return dt.date(full_year(year, since=2543) - 543, month, day)


def _minguo(year: int, month: int, day: int) -> dt.date:
    return dt.date(full_year(year, since=89) + 1911, month, day)


def _japanese(year: int, month: int, day: int) -> dt.date:
    """2009 was Heisei 21, and 2019 both Heisei 31 and Reiwa 1."""
    return dt.date(year + (1988 if 21 <= year <= 31 else 2018), month, day)


def _persian(year: int, month: int, day: int) -> dt.date:
    from persiantools.jdatetime import JalaliDate

    date = JalaliDate(full_year(year, since=1379), month, day)  # type: ignore[no-untyped-call]
    return date.to_gregorian()


def _islamic(year: int, month: int, day: int) -> dt.date:
    from hijridate import Hijri

    return dt.date(*Hijri(full_year(year, since=1421), month, day).to_gregorian().datetuple())


CALENDARS: dict[str, Calendar] = {
    GREGORIAN: _gregorian,
    "Buddhist": _buddhist,
    "Minguo": _minguo,
    "Japanese": _japanese,
    "Persian": _persian,
    "Islamic (Umm al-Qura)": _islamic,
}
