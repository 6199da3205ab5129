"""Parses the length of a play."""

import re
from decimal import Decimal
from functools import lru_cache

from groups.errors import Refused
from groups.imports.messages import quote
from groups.imports.values import parse_figure, parse_number
from groups.names import name_key
from groups.nights.models import MOST_MINUTES

# Without seconds, 45:00 is more likely minutes than hours, and 19:30 the time of day.
_CLOCK = re.compile(r"(0?[0-9]|[0-9]{1,3}(?=:..:)):([0-5][0-9])(?::([0-5][0-9]))?")
_UNITS = re.compile(
    r"(?:([0-9][0-9.,]{0,9}) ?h(?:ours?|rs?)?\.?,? ?)?"
    r"(?:([0-9][0-9.,]{0,20}) ?(?:m|mins?\.?|minutes?|')?)?"
)


@lru_cache(maxsize=1024)
def parse_minutes(text: str) -> int | None:
    """From 90, 90 min, 1.5 h, 1h 30 or 1:30, to the nearest minute. None for a blank or 0."""
    written = name_key(text[:100])
    if clock := _CLOCK.fullmatch(written):
        hours, minutes, seconds = map(int, clock.groups("0"))
        length = hours * 60 + minutes + Decimal(seconds) / 60
    elif units := _UNITS.fullmatch(written):
        length = (parse_figure(units[1] or "") or Decimal(0)) * 60
        length += parse_number(units[2] or "", None) or 0
    else:
        raise Refused(f"{quote(text)} is not a length. Write minutes, such as 90, or 1h 30.")
    if length > MOST_MINUTES:
        raise Refused(f"{quote(text)} is over {MOST_MINUTES:,} minutes, the longest for a play.")
    return max(1, round(length)) if length else None
