"""What people write in a sheet's cells: lists of names, scores, places and wins."""

import re
from collections.abc import Sequence, Set
from decimal import Decimal

from groups.imports.values import DecimalMark, parse_place, parse_score, parse_yes_no
from groups.names import name_key

ABSENT = {"x", "dnp", "absent", "away"}
UNFINISHED = {"dnf", "dq", "last"}
DRAWN = {"d", "draw", "drew", "tie", "tied"}
WON_OR_LOST = re.compile(r"w|l|d|w[io]n|los[est]|dr[ae]w|tied?", re.IGNORECASE)

# Not within brackets, where a comma or plus belongs to a score.
_BETWEEN_NAMES = re.compile(r"(?:[,;/&+|]| and | = | vs?\.? )(?![^()]{0,40}\))")
_NAME_AND_SCORE = re.compile(r"(.{1,80}?)(?: ?\((-?[0-9][0-9.,+ ]*)\)|(?::| -|) (-?[0-9][0-9.]*))")


def split_names(cell: str) -> list[str]:
    """The names in a cell such as "Tom, Mara"."""
    return [name for part in _BETWEEN_NAMES.split(cell) if (name := part.strip())]


def names_and_scores(cells: Sequence[str]) -> list[tuple[str, str]]:
    """Each of "Ann (71)" and "Bo: 64" in two parts. Alone, "Tom (2)" is more likely a name."""
    found = [match for cell in cells if (match := _NAME_AND_SCORE.fullmatch(cell))]
    if len({name_key(match[1]) for match in found}) < max(len(cells), 2):
        return [(cell, "") for cell in cells]
    return [(match[1], match[2] or match[3]) for match in found]


def sheet_score(cell: str, mark: DecimalMark) -> Decimal | None:
    return None if cell.casefold() in UNFINISHED else parse_score(cell, mark)


def sheet_place(cell: str) -> Decimal | None:
    return None if cell.casefold() in UNFINISHED else parse_place(cell)


def sheet_win(cell: str) -> bool | None:
    """Those who draw share first place."""
    word = cell.casefold()
    return word not in UNFINISHED and (word in DRAWN or parse_yes_no(cell))


def named_in(cell: str, players: Set[str]) -> set[str]:
    """The keys of the players in a cell such as "Tom & Bo" or "Bo (tie-break)", or else none."""
    key = name_key(cell)
    if key in players:
        return {key}
    names = {
        name if name in players else re.split(r" ?[-–(]", name)[0] for name in split_names(key)
    }
    return names if names <= players else set()
