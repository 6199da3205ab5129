"""How much a file may hold, as docs/importing.md lists. Its size alone bounds no memory."""

import re
from itertools import islice
from operator import itemgetter
from typing import Any, AnyStr

from groups.errors import Refused
from groups.json_input import TooDeep, parse_json

MAX_LINES = 3_000_000
MAX_COLUMNS = 16_384  # as in a spreadsheet
MAX_CELLS = 10_000_000  # that are filled
MAX_MESSAGES = 1_000_000
MAX_CHAT_RESULTS = 200_000
MAX_RESULTS = 500_000  # seats or daily results in a sheet, where one row may hold many
MAX_LENGTH = 1_000_000  # of a line, a row or a message, in characters
MAX_ZIPPED_FILES = 20_000
MAX_TABS = 2_000
MAX_ELEMENTS = 500_000  # of XML, or objects and lists of JSON
MAX_ATTRIBUTES = 2_000_000  # of XML
MAX_NAMESPACE = 500  # characters
MAX_VALUES = 4_000_000  # of JSON
MAX_NAMES = 10_000  # different tags, attributes or keys

_STRING = r'"(?:[^"\\]++|\\.)*+"?+'
# All that comes before the next key, and then the key.
_JSON_KEY = re.compile(rf'(?:[^"]++|{_STRING}(?!\s*+:))*+({_STRING})?', re.DOTALL)


class TooLarge(Refused):
    """The file is past a limit, whichever kind of file it is."""


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise TooLarge(f"The file has more than {limit:,} {what}. Split it into parts.")


def check_occurrences(pattern: re.Pattern[str], text: str, limit: int, what: str) -> None:
    check_limit(count_occurrences(pattern, text, limit), limit, what)


def count_occurrences(pattern: re.Pattern[AnyStr], text: AnyStr, limit: int) -> int:
    """Count things by their look, which is far quicker than reading them, to just past a limit."""
    return sum(1 for _ in islice(pattern.finditer(text), limit + 1))


def parse_json_file(text: str) -> Any:
    """Raises `ValueError` if it is damaged, and refuses what would take too much memory."""
    check_limit(text.count("{") + text.count("["), MAX_ELEMENTS, "objects and lists")
    check_limit(text.count(","), MAX_VALUES, "values")
    # No sound file has more keys than this, and parsing stops where a file is damaged.
    found = map(itemgetter(1), islice(_JSON_KEY.finditer(text), MAX_VALUES + MAX_ELEMENTS))
    keys: set[str] = set()
    while some := set(islice(filter(None, found), MAX_NAMES)):
        keys |= some
        check_limit(len(keys), MAX_NAMES, "different keys")
    try:
        return parse_json(text)
    except TooDeep as error:
        raise TooLarge(f"The file cannot be read. {error}") from None
