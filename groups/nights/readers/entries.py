"""Parses a spreadsheet's cells: lists of names, scores, places and wins."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from decimal import Decimal

from groups.imports.tables import or_blank
from groups.imports.values import DecimalMark, parse_place, parse_score, parse_yes_no
from groups.names import name_key

ABSENT = {"x", "dnp", "absent", "away"}
UNFINISHED = {"dnf", "dq", "last"}
DRAWN = {"d", "draw", "drew", "tie", "tied"}
WON_OR_LOST = re.compile(r"w|l|d|w[io]n|los[est]|dr[ae]w|tied?", re.IGNORECASE)

# Not within brackets, where a comma or plus belongs to a score.
_BETWEEN_NAMES = re.compile(r"(?:[,;/&+|]| and | = | vs?\.? )(?![^()\[\]]{0,40}[)\]])")
_UNIT = "(?: ?(?:pts?|points|vps?))?"
_NAME_AND_SCORE = re.compile(
    rf"(.{{1,80}}?)(?: ?[(\[](-?[0-9][0-9.,+ ]*{_UNIT}|[-–?]|dnf)[)\]]"
    rf"|(?:: ?|=| - | )(-?[0-9][0-9.]*{_UNIT}))",
    re.IGNORECASE,
)
_MAY_BE_A_NAME = re.compile(r".*(?:\([1-3]\)|[^-:] [0-9]+)")


def split_names(cell: str) -> list[str]:
    """The names in a cell such as "Tom, Mara"."""
    return [name for part in _BETWEEN_NAMES.split(cell) if (name := part.strip())]


def names_and_scores(cells: Sequence[str], scored: Set[str] = frozenset()) -> list[tuple[str, str]]:
    """Split cells such as "Ann (71)" and "Bo: 64" into a name and a score.

    Unless everybody has a score, only those known to be `scored` are split.
    """
    found = [_NAME_AND_SCORE.fullmatch(cell) for cell in cells]
    is_whole = len({name_key(match[1]) for match in found if match}) == max(len(cells), 2)
    return [
        (match[1], _score_in(match)) if match and (is_whole or cell in scored) else (cell, "")
        for cell, match in zip(cells, found, strict=True)
    ]


def _score_in(match: re.Match[str]) -> str:
    return "" if match[2] == "?" else or_blank(match[2] or match[3])


def scored_names(plays: Iterable[Sequence[str]], winners: Iterable[str]) -> set[str]:
    """The listed names that end in a score. The 2 in "Tom (2)" may be part of the name."""
    spellings = defaultdict(set)
    namesakes = set()
    for cells in plays:
        bare = [name_key(m[1] if (m := _NAME_AND_SCORE.fullmatch(c)) else c) for c in cells]
        for cell, name in zip(cells, bare, strict=True):
            spellings[name].add(cell)
            if bare.count(name) > 1 and _MAY_BE_A_NAME.fullmatch(cell):
                namesakes.add(cell)
    won = {name_key(name) for cell in winners for name in split_names(cell)}
    return {
        cell
        for name, cells in spellings.items()
        for cell in cells - namesakes
        if not _MAY_BE_A_NAME.fullmatch(cell)
        or (name_key(cell) not in won and _varies(name, cells, won))
    }


def _varies(name: str, cells: Set[str], won: Set[str]) -> bool:
    """Whether the number after a name changes or is dropped, as a score would be."""
    if name in ("player", "guest"):
        return False
    return len({name_key(cell) for cell in cells} - {name}) > 1 or (name in won and len(cells) == 1)


def score_in_cell(cell: str, mark: DecimalMark) -> Decimal | None:
    return None if cell.casefold() in UNFINISHED else parse_score(cell, mark)


def place_in_cell(cell: str) -> Decimal | None:
    return None if cell.casefold() in UNFINISHED else parse_place(cell)


def win_in_cell(cell: str) -> bool | None:
    """Whether the cell marks a win. A draw does, as those who draw share first place."""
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
