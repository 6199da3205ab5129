"""Columns that may hold the date or the game, in a sheet whose headers give neither."""

from groups.imports.dates import Dates
from groups.imports.options import DateOrder, Options
from groups.nights.readers import entries, headers
from groups.nights.readers.guessing.sample import Sheet, are_words, share_of
from groups.nights.readers.roles import Roles

_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy")


def possible_dates(sheet: Sheet, roles: Roles) -> list[int]:
    readers = [Dates((), Options(date_order=order)).date for order in _ORDERS]
    return [
        column
        for column in range(len(sheet.headers))
        if column not in roles
        and any(share_of(sheet.sample(column), read) > 0.5 for read in readers)
    ]


def possible_games(sheet: Sheet, roles: Roles) -> list[int]:
    """Any whose header hints at it or, with none, every column of words that could be."""
    dates = possible_dates(sheet, roles)
    columns = [
        column
        for column, header in enumerate(sheet.headers)
        if column not in (*roles, *dates)
        and not headers.is_never_the_game(header)
        and (cells := sheet.sample(column))
        and are_words(cells)
        and share_of(cells, entries.sheet_win) < 0.5
    ]
    return [n for n in columns if headers.hints_at_the_game(sheet.headers[n])] or columns
