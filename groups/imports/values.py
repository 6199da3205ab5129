"""Parses numbers, flags and durations as people type them. A blank is always None."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from groups.errors import Refused
from groups.imports.messages import quote
from groups.names import name_key, normalised, tidy

WHOLE_DIGITS = 12
DECIMAL_PLACES = 4

# Only a number such as 1,234 needs it. None means that it is not known.
DecimalMark = Literal[".", ","] | None

ORDINALS = {
    word: place
    for words in ("first second third fourth fifth sixth seventh eighth ninth tenth", "🥇 🥈 🥉")
    for place, word in enumerate(words.split(), 1)
}

_LONGEST = 500
_LONGEST_UNTIDY = 5000
_SIGNS = str.maketrans("−–—‐‑‒’", "------'")
_PLAIN = re.compile(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+")
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([., '])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
# Nobody types so many decimal places: a formula has divided something.
_COMPUTED = re.compile(r"[0-9]{1,6}[.,][0-9]{9,17}")
_TERM = re.compile(r"(\+ ?-|[+-]?)([^+-]+)")
# A spreadsheet may have made a date of a cell, which must not pass for a subtraction.
_DATE = re.compile(r"(?:19|20)\d\d-[01]\d-[0-3]\d|[0-3]?\d-[0-3]?\d-(?:19|20)\d\d")
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]{1,20})?[eE][+-][0-9]{2}")
_DECIMAL = re.compile(r"[0-9]([.,])(?:[0-9]{1,2}|[0-9]{4,})(?![0-9.,])")
_PLACE = re.compile(r"(?:[=#t]|joint|tied)?[ -]?(?<!^-)([0-9.,]+?) ?(?:st|nd|rd|th|[.º°])? ?=?")
_CLOCK = re.compile(r"(?:([0-9]{1,4}):(?=[0-5][0-9]:))?([0-9]{1,5}):([0-5][0-9](?:[.,][0-9]+)?)")
_UNITS = re.compile(
    r"(?:([0-9]{1,4}) ?h(?:ours?|rs?)? ?)?(?:([0-9]{1,5}) ?m(?:in(?:ute)?s?)? ?)?"
    r"(?:([0-9.,]+) ?(?:s|secs?|seconds?)?)?"
)
_UNIT = re.compile(r"^(-?)[$£€] ?|(?<=[0-9]) ?(?:[$£€]|pts?|points?|vps?)$", re.IGNORECASE)
_YES = {"yes", "y", "true", "t", "1", "1.0", "1,0", "x", "w", "win", "won", "winner"}
_YES |= {"✓", "✔", "✅", "☑", "🏆", "👑", "🥇", "⭐", "★", "*"}
_YES |= {"ja", "oui", "sí", "si", "wahr", "vrai", "waar", "verdadero"}
_NO = {"no", "n", "false", "f", "0", "0.0", "0,0", "l", "loss", "lose", "lost", "loser", "✗", "❌"}
_NO |= {"✘", "☐", "nein", "non", "nee", "falsch", "faux", "onwaar", "falso"}


@lru_cache(maxsize=4096)  # so that the rows of a large file share their numbers
def parse_score(text: str, mark: DecimalMark = ".") -> Decimal | None:
    """A number, or a sum such as 20+16, 66-11-12 or the unfinished 86+84+."""
    if _is_simple(text):
        return Decimal(text)
    written = _plain(text)
    if not written:
        return None
    if _DATE.fullmatch(written):
        raise Refused(f"{quote(text)} looks like a date, not a score.")
    terms = _UNIT.sub(r"\1", written).removeprefix("=").lstrip().removesuffix("+")
    found = _TERM.findall(terms) if len(terms) <= _LONGEST else []
    if not found or "".join(map("".join, found)) != terms:
        raise Refused(f"{quote(text)} is not a number, or a sum such as 20+16.")
    total = Decimal(0)
    for sign, digits in found:
        number = _unsigned(digits.strip(), mark, text)
        total += -number if "-" in sign else number
    return _within_limits(total, text)


def parse_number(text: str, mark: DecimalMark = ".") -> Decimal | None:
    """One number: no sums."""
    written = _plain(text)
    if not written:
        return None
    number = _unsigned(written.removeprefix("-" if written[0] == "-" else "+"), mark, text)
    return -number if written[0] == "-" else number


def parse_figure(text: str) -> Decimal | None:
    """A number that is never in the thousands, so that either mark is a decimal one."""
    return parse_number(text, "," if "," in text else ".")


def parse_whole(text: str) -> int | None:
    """A count: 0 or more. Spreadsheets may write 3 as 3.0."""
    number = parse_number(text)
    if number is None:
        return None
    if number < 0 or number % 1:
        raise Refused(f"{quote(text)} is not a whole number, 0 or more.")
    return int(number)


@lru_cache(maxsize=256)
def parse_place(text: str) -> Decimal | None:
    """2, 2nd, second, =2, or 2.5 for a tie."""
    if _is_simple(text) and int(text):
        return Decimal(text)
    written = _plain(text).casefold()
    if not written:
        return None
    if written in ORDINALS:
        return Decimal(ORDINALS[written])
    match = _PLACE.fullmatch(written[:_LONGEST].removesuffix(" place"))
    place = parse_figure(match[1]) if match else None
    if place is None or place < 1:
        raise Refused(f"{quote(text)} is not a place. Places start at 1.")
    return place


def parse_yes_no(text: str) -> bool | None:
    word = name_key(text).removesuffix("\ufe0f")
    if word and word not in _YES and word not in _NO:
        raise Refused(f"{quote(text)} is neither yes nor no.")
    return word in _YES if word else None


def parse_duration(text: str) -> Decimal | None:
    """Seconds, from 83, 1:23, 0:01:23 or 1m 23s."""
    written = _plain(text).casefold()
    if not written:
        return None
    match = _CLOCK.fullmatch(written) or _UNITS.fullmatch(written)
    if not match:
        raise Refused(f"{quote(text)} is not a time. Write seconds, m:ss or h:mm:ss.")
    hours, minutes, seconds = match.groups("0")
    return int(hours) * 3600 + int(minutes) * 60 + _unsigned(seconds, ".", text)


def decimal_mark(cells: Iterable[str], default: DecimalMark = None) -> DecimalMark:
    """The mark that a file's other numbers show it to use."""
    marks = {mark for cell in cells for mark in _DECIMAL.findall(cell)}
    if len(marks) == 1:
        return "." if "." in marks else ","
    return None if marks else default


def _is_simple(text: str) -> bool:
    """Whether it is only digits. Most cells are, and this shortcut speeds up a large file."""
    return len(text) <= WHOLE_DIGITS and text.isascii() and text.isdigit()


def _plain(text: str) -> str:
    if len(text) > _LONGEST_UNTIDY:
        raise Refused(f"{quote(text)} is too long to be a number.")
    plain = normalised("NFKC", tidy(text)).translate(_SIGNS)
    if _SCIENTIFIC.fullmatch(plain):
        # The zeros keep 1.234 from being taken for a thousand.
        digits = f"{Decimal(plain.replace(',', '.')):f}"
        return f"{digits}000" if "." in digits else digits
    return plain


def _unsigned(digits: str, mark: DecimalMark, text: str) -> Decimal:
    either_way = _EITHER_WAY.fullmatch(digits)
    if either_way and mark is None:
        whole, rest = digits.split(either_way[1])
        raise Refused(f"{quote(text)} can be read two ways. Write {whole}{rest} or {digits}0.")
    if (grouped := _GROUPED.fullmatch(digits)) and not (either_way and either_way[1] == mark):
        digits = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or ''}"
    elif not _PLAIN.fullmatch(digits[: _LONGEST + 1]) or len(digits) > _LONGEST:
        raise Refused(f"{quote(text)} is not a number.")
    number = Decimal(digits.replace(",", "."))
    if _COMPUTED.fullmatch(digits):
        number = round(number, DECIMAL_PLACES)
    return _within_limits(number, text)


def _within_limits(number: Decimal, text: str) -> Decimal:
    if number.copy_abs() >= 10**WHOLE_DIGITS:
        raise Refused(f"{quote(text)} has more than {WHOLE_DIGITS} digits.")
    if number != round(number, DECIMAL_PLACES):
        raise Refused(f"{quote(text)} has more than {DECIMAL_PLACES} decimal places.")
    return number
