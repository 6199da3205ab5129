"""Guessing what a sheet's columns hold."""

import re
from dataclasses import dataclass
from functools import cached_property

from groups.imports.tables import header_key, match_columns
from groups.nights.readers import entries, headers
from groups.nights.readers.guessing.a_row_a_play import (
    one_cell,
    place_columns,
    player_columns,
    seat_columns,
)
from groups.nights.readers.guessing.a_row_a_seat import seat_rows
from groups.nights.readers.guessing.sheet import (
    Guess,
    Sheet,
    column_of,
    share_of,
)
from groups.nights.readers.roles import OF_A_SEAT, Role, fault

_DATE = re.compile(r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/. ]\w{1,9}[-/. ]\d\d(?:\d\d)?)(?: |$)")


@dataclass(frozen=True)
class GuessedSheet(Sheet):
    """A sheet, tried against each layout in turn."""

    @cached_property
    def guess(self) -> Guess:
        named = _with_running_number(self, _with_date(self, _by_header(self)))
        shared = {n: role for n, role in named.items() if role not in OF_A_SEAT}
        guess = (
            seat_columns(self, shared)
            or place_columns(self, named)
            or seat_rows(self, named)
            or one_cell(self, named)
            or player_columns(self, shared)
            or Guess(named)
        )
        return Guess(dict(sorted(guess.roles.items())), guess.doubt or fault(guess.roles))


def _by_header(sheet: Sheet) -> dict[int, Role]:
    def is_venue(column: int) -> bool:
        cells = sheet.sample(column) if header_key(sheet.headers[column]) == Role.PLACE else []
        return bool(cells) and not share_of(cells, entries.sheet_place)

    texts = ["" if is_venue(n) else text for n, text in enumerate(sheet.headers)]
    roles = {n: Role(role) for role, n in match_columns(texts, headers.ALIASES).items()}
    if {Role.PLACE, Role.SCORE, Role.WINNER}.isdisjoint(roles.values()):
        # With nothing else to give the result, it is a column of places that cannot be read.
        return {n: Role(r) for r, n in match_columns(sheet.headers, headers.ALIASES).items()}
    return roles


def _with_date(sheet: Sheet, roles: dict[int, Role]) -> dict[int, Role]:
    """Whatever it is headed, the only column of dates is the date."""
    if Role.DATE in roles.values():
        return roles
    dated = [
        column
        for column in range(len(sheet.headers))
        if (cells := sheet.sample(column)) and all(map(_DATE.match, cells))
    ]
    return roles | {dated[0]: Role.DATE} if len(dated) == 1 else roles


def _with_running_number(sheet: Sheet, roles: dict[int, Role]) -> dict[int, Role]:
    """A "Game" column of 1, 2, 3 counts the plays. One of 1830 and 1846 names games."""
    game = column_of(roles, Role.GAME)
    if game is None or Role.PLAY in roles.values():
        return roles
    cells = sheet.sample(game)
    if cells and all(re.fullmatch(r"#?[0-9]{1,3}(?:[.,]0)?", cell) for cell in cells):
        return roles | {game: Role.PLAY}
    return roles
