"""How much a file may hold, as docs/importing.md lists. Its size alone bounds no memory."""

import re
from itertools import islice
from typing import Any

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
MAX_VALUES = 4_000_000  # of JSON
MAX_NAMES = 10_000  # different tags, attributes or keys

_JSON_STRING = re.compile(r'("(?:[^"\\]++|\\.)*+"?)(\s*+:)?', re.DOTALL)


class TooLarge(Refused):
    """The file is past a limit, whichever kind of file it is."""


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise TooLarge(f"The file has more than {limit:,} {what}. Split it into parts.")


def check_occurrences(pattern: re.Pattern[str], text: str, limit: int, what: str) -> None:
    """Count things by their look, which is far quicker than reading them."""
    check_limit(sum(1 for _ in islice(pattern.finditer(text), limit + 1)), limit, what)


def parse_json_file(text: str) -> Any:
    """Raises `ValueError` if it is damaged, and refuses what would take too much memory."""
    check_limit(text.count("{") + text.count("["), MAX_ELEMENTS, "objects and lists")
    check_limit(text.count(","), MAX_VALUES, "values")
    keys = set()
    for count, string in enumerate(_JSON_STRING.finditer(text)):
        if count > 2 * MAX_VALUES + 2 * MAX_ELEMENTS:
            raise ValueError("It has more strings than commas to part them.")
        if string[2] and string[1] not in keys:
            keys.add(string[1])
            check_limit(len(keys), MAX_NAMES, "different keys")
    try:
        return parse_json(text)
    except TooDeep as error:
        raise TooLarge(f"The file cannot be read. {error}") from None
