"""Names of players, games and groups, as typed by people and written by other programs."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal

from groups.errors import Refused

PLAYER_NAME_LENGTH = 60
GAME_NAME_LENGTH = 200
GUEST = "Guest"
# How many times its limit a name may be as typed, with its spaces and separate accents.
UNTIDY_ALLOWANCE = 10

# More than any name can hold, so that a name that is cut to this is still too long.
_MOST_MARKS = 250

# Direction marks, zero-width spaces and lone surrogates. The joiners stay: emoji need them.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_SPACES = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
# Only on Latin, Greek and Cyrillic letters. In other scripts a mark makes a different letter.
_ACCENTS = re.compile("(?<=[a-z\u00df-\u02af\u0370-\u052f])[\u0300-\u036f]+")
# Unicode does not take these apart, but a keyboard that lacks them gives the plain letters.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
)


def normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """`unicodedata.normalize` for text of any length.

    Sorting a letter's combining marks takes quadratic time, so an absurd run of them is cut short.
    """
    if len(text) > _MOST_MARKS and not text.isascii():
        text = _excess_marks().sub(r"\1", text)
    return unicodedata.normalize(form, text)


@cache
def _excess_marks() -> re.Pattern[str]:
    letters = map(chr, range(0x20000))  # the planes beyond have no combining marks
    marks = "".join(
        c for c in letters if unicodedata.combining(unicodedata.normalize("NFKD", c)[0])
    )
    mark = f"[{marks}]"
    return re.compile(f"(?<!{mark})({mark}{{{_MOST_MARKS}}}){mark}+")


def tidy(text: str) -> str:
    """One line, in one Unicode form, with single spaces. It takes linear time."""
    return _tidy(text) if len(text) > GAME_NAME_LENGTH else _tidy_short(text)


def _tidy(text: str) -> str:
    return _SPACES.sub(" ", normalised("NFC", _INVISIBLE.sub("", text))).strip()


# A file repeats its names on every row, and this way the rows share one string.
_tidy_short = lru_cache(maxsize=4096)(_tidy)


def name_key(name: str) -> str:
    """What two spellings of one name have in common, whatever their case or letters' width."""
    return normalised("NFKC", normalised("NFKC", tidy(name)).casefold())


def search_key(name: str) -> str:
    """A `name_key` that ignores accents too, so that "zoe" finds Zoë."""
    return unaccented(name_key(name))


def unaccented(key: str) -> str:
    """The `search_key` for a `name_key`."""
    if key.isascii():
        return key
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", key))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def sort_key(key: str) -> str:
    """For a `name_key`. Łucja goes among the Ls, and accents decide only if nothing else does."""
    return f"{unaccented(key)}\t{key}"


def guest_label(name: str) -> str:
    return f"{GUEST} ({name})" if name else GUEST


def clean_name(text: str, *, limit: int, field: str | None = "name") -> str:
    name = text if len(text) > limit * UNTIDY_ALLOWANCE else tidy(text)
    if not name:
        raise Refused("A name cannot be blank.", field=field)
    if len(name) > limit:
        raise Refused(f"“{name[:30]}…” is longer than {limit} characters.", field=field)
    return name
