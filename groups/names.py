"""Names of players, games and groups, as typed by people and written by other programs."""

import re
import unicodedata

from groups.errors import Refused

PLAYER_NAME_LENGTH = 60
GAME_NAME_LENGTH = 200
GUEST = "Guest"

# Direction marks, zero-width spaces and lone surrogates. The joiners stay: emoji need them.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_SPACES = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
# Only on Latin, Greek and Cyrillic letters. In other scripts a mark makes a different letter.
_ACCENTS = re.compile("(?<=[a-z\u00df-\u02af\u0370-\u052f])[\u0300-\u036f]+")
# Unicode does not take these apart, but a keyboard that lacks them gives the plain letters.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
)


def tidy(text: str) -> str:
    """One line, in one Unicode form, with single spaces."""
    return _SPACES.sub(" ", unicodedata.normalize("NFC", _INVISIBLE.sub("", text))).strip()


def name_key(name: str) -> str:
    """What two spellings of one name have in common, whatever their case or letters' width."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(name)).casefold())


def search_key(name: str) -> str:
    """A `name_key` that ignores accents too, so that "zoe" finds Zoë."""
    return unaccented(name_key(name))


def unaccented(key: str) -> str:
    """The `search_key` for a `name_key`."""
    if key.isascii():
        return key
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", key))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def guest_label(name: str) -> str:
    return f"{GUEST} ({name})" if name else GUEST


def clean_name(text: str, *, limit: int, field: str | None = "name") -> str:
    name = tidy(text)
    if not name:
        raise Refused("A name cannot be blank.", field=field)
    if len(name) > limit:
        raise Refused(f"“{name[:30]}…” is longer than {limit} characters.", field=field)
    return name
