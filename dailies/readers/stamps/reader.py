"""Finds the time stamp that starts a line, and splits it into figures and words."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from groups.imports.dates import ascii_digits
from groups.names import tidy

# An iPhone brackets the stamp, as does copying on any phone. Android follows it with a dash.
_MARKS = "[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]{0,4}"
_BRACKETED = re.compile(rf"{_MARKS}\[(?P<stamp>[^\[\]]{{8,80}})\]{_MARKS}\s?")
_DASH = re.compile(rf"\s{_MARKS}[-–]{_MARKS}\s")
_LONGEST = 80

# The punctuation that is left out keeps a row of a spreadsheet from passing for a stamp.
_WORDS = r'[^\d,;:|"\[\]]{0,30}?'
_BETWEEN = r'[^\d;:|"\[\]]{1,40}?'
_DATE = (
    r"(?P<date>(?P<first>\d{1,4})(?P<separator> ?[./年년-] ?| )(?P<second>\d\d?)"
    r"(?: ?[./月월-] ?| )(?P<third>\d{1,4})[日일]?)"
)
_TIME = (
    r"(?P<hour>[01]?\d|2[0-3])(?:[:.時时]| ?h ?|시 | སྐར་མ་ )(?P<minute>[0-5]?\d)"
    r"(?:(?:[:.]| min )(?P<seconds>[0-5]?\d))?"
)
_DATE_FIRST = re.compile(rf"{_WORDS}{_DATE}(?P<before>{_BETWEEN}){_TIME}(?P<after>{_WORDS})")
_TIME_FIRST = re.compile(rf"(?P<before>{_WORDS}){_TIME}(?P<after>{_BETWEEN}){_DATE}{_WORDS}")
_ANY_TIME = re.compile(rf"(?<!\d){_TIME}(?!\d)")
_FIGURE = re.compile(r"\d+")
_WORD_BREAK = re.compile(r"[\s,،、()]+")
# Case matters: “AP” is the Persian era, and “ap.” the Finnish morning.
_ERAS = re.compile(
    r"(?<!\w)(?:AD|CE|BE|[Ee]B|BK|พ\.?ศ|AH|هـ|A(?:\. )?P(?!\.? ?M)|ه\u200d?\.?[شق]"
    r"|R|H|Reiwa|ROC|Minguo)(?!\w)"
)
_COMMA = re.compile("[,،]")

Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class WrittenDate:
    """Three figures, whose order and calendar only the whole chat can settle."""

    text: str
    figures: tuple[str, str, str]
    is_dotted: bool


@dataclass(frozen=True, slots=True)
class WrittenTime:
    hour: int
    minute: int
    second: int
    # The words on either side, which may say what part of the day it is.
    before: Words
    after: Words


@dataclass(frozen=True, slots=True)
class Stamp:
    end: int  # where the rest of its line starts
    is_bracketed: bool
    is_time_first: bool = False
    # Both are None if the date is not three figures. A copied message's may have no year.
    date: WrittenDate | None = None
    time: WrittenTime | None = None

    @property
    def layout(self) -> tuple[bool, bool, bool]:
        """What all the stamps that one phone writes in an export have in common."""
        return self.is_bracketed, self.is_time_first, self.date is None


def read(line: str) -> Stamp | None:
    if not _FIGURE.search(line, 0, _LONGEST):
        return None
    if found := _BRACKETED.match(line):
        text = _plain(found["stamp"])
        if stamp := _in_full(text, found.end(), is_bracketed=True):
            return stamp
        has_date_and_time = _ANY_TIME.search(text) and len(_FIGURE.findall(text)) > 2
        return Stamp(found.end(), is_bracketed=True) if has_date_and_time else None
    # Some locales put a dash between the date and the time as well.
    for dash in _DASH.finditer(line, 0, _LONGEST):
        if stamp := _in_full(_plain(line[: dash.start()]), dash.end(), is_bracketed=False):
            return stamp
    return None


def words_in(text: str) -> Words:
    """Each word without its full stops or its case. The names of eras are left out."""
    words = _WORD_BREAK.split(_ERAS.sub(" ", _plain(text)))
    return tuple(filter(None, (word.replace(".", "").strip("-").casefold() for word in words)))


def _plain(text: str) -> str:
    """With ASCII digits and spaces, and no direction marks."""
    if text.isascii():
        return " ".join(text.split())
    return ascii_digits(tidy(unicodedata.normalize("NFKC", text).replace("\u061c", "")))


def _in_full(text: str, end: int, *, is_bracketed: bool) -> Stamp | None:
    found = _DATE_FIRST.fullmatch(text) or _TIME_FIRST.fullmatch(text)
    if not found:
        return None
    figures = found["first"], found["second"], found["third"]
    date = WrittenDate(found["date"], figures, "." in found["separator"])
    words = _words_beside_time(found["before"], found["after"])
    time = WrittenTime(int(found["hour"]), int(found["minute"]), int(found["seconds"] or 0), *words)
    return Stamp(end, is_bracketed, found.re is _TIME_FIRST, date, time)


@lru_cache(maxsize=256)
def _words_beside_time(before: str, after: str) -> tuple[Words, Words]:
    # Words beyond a comma belong to the date, as an era's name does in any language.
    return words_in(_COMMA.split(before)[-1]), words_in(_COMMA.split(after)[0])
