"""Finds columns that may hold the date or the game, where no header gives them."""

from groups.imports.dates import Dates
from groups.imports.options import DateOrder, Options
from groups.nights.readers import entries, headers
from groups.nights.readers.guessing.sample import SampledTab, are_words, fraction_readable
from groups.nights.readers.roles import Roles

_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy")


def possible_dates(tab: SampledTab, roles: Roles) -> list[int]:
    readers = [Dates((), Options(date_order=order)).date for order in _ORDERS]
    return [
        column
        for column in range(len(tab.headers))
        if column not in roles
        and any(fraction_readable(tab.sample(column), read) > 0.5 for read in readers)
    ]


def possible_games(tab: SampledTab, roles: Roles) -> list[int]:
    """The columns whose headers hint at the game or, with none, every column of words."""
    dates = possible_dates(tab, roles)
    columns = [
        column
        for column, header in enumerate(tab.headers)
        if column not in (*roles, *dates)
        and not headers.is_never_the_game(header)
        and (cells := tab.sample(column))
        and are_words(cells)
        and fraction_readable(cells, entries.win_in_cell) < 0.5
    ]
    return [n for n in columns if headers.hints_at_the_game(tab.headers[n])] or columns
