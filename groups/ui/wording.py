"""Numbers, dates and lists as the pages and commands write them."""

import datetime as dt
import unicodedata
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

Number = int | float | Decimal | Fraction
MINUS = "−"


def plain(value: Number, places: int = 4) -> str:
    """For forms and files: no trailing zeros, no separators, and a keyboard's minus."""
    if isinstance(value, int):
        return str(value)
    if isinstance(value, Fraction):
        value = Decimal(value.numerator) / value.denominator
    rounded = Decimal(str(value)).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    return f"{rounded.normalize():f}" if rounded else "0"


def number(value: Number, places: int = 4) -> str:
    return plain(value, places).replace("-", MINUS)


def signed(value: Number, places: int = 4) -> str:
    text = number(value, places)
    return text if text == "0" or text.startswith(MINUS) else f"+{text}"


def percent(part: int, whole: int) -> str:
    return f"{plain(Fraction(100 * part, whole), 0)}%" if whole else "–"


def isolated(name: object) -> str:
    """A name for plain text, in which a right-to-left one must not reorder what is beside it."""
    text = str(name)
    if any(unicodedata.bidirectional(each) in ("R", "AL", "AN") for each in text):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def day(date: dt.date) -> str:
    return f"{date.day} {date:%B} {date.year}"


def short_day(date: dt.date) -> str:
    return f"{date.day} {date:%b} {date.year}"


def recent_day(date: dt.date, today: dt.date) -> str:
    """Today, Yesterday, Monday, 3 May or 3 May 2021."""
    ago = (today - date).days
    if 0 <= ago < 7:
        return ("Today", "Yesterday")[ago] if ago < 2 else f"{date:%A}"
    return short_day(date).removesuffix(f" {today.year}")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def points_in_words(points: Number, places: int = 4) -> str:
    shown = number(points, places)
    return f"{shown} {'point' if shown == '1' else 'points'}"


def listed(items: Iterable[object]) -> str:
    """Ann, Bo and Cy."""
    words = [str(item) for item in items]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
