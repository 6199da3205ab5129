"""Counts a sheet's seats without parsing it, so that one with too many is refused quickly."""

from collections.abc import Iterable

from groups.imports.tables import check_results, or_blank
from groups.nights.readers import entries
from groups.nights.readers.guessing import GuessedTab
from groups.nights.readers.roles import OWN_COLUMN, Layout, Role, Roles, layout_of


def check_seat_count(tabs: Iterable[tuple[GuessedTab, Roles]]) -> None:
    """It can miss some, which are counted as they are read."""
    counted = 0
    for tab, roles in tabs:
        layout = layout_of(roles)
        is_listed = layout in (Layout.ONE_CELL, Layout.PLACE_COLUMNS)
        seats_in = _names_in if is_listed else _has_played
        columns = _columns_of_seats(roles, layout)
        counted = check_results(tab.worksheet, tab.header, columns, seats_in, "seats", counted)


def _columns_of_seats(roles: Roles, layout: Layout) -> list[int]:
    """Of one role only, as a player may have a column of scores and another of places."""
    naming = (Role.PLAYER, Role.PLAYERS, Role.FINISHER)
    wanted = OWN_COLUMN if layout is Layout.PLAYER_COLUMNS else naming
    return max(([n for n, held in roles.items() if held is role] for role in wanted), key=len)


def _names_in(cell: str) -> int:
    return len(entries.split_names(or_blank(cell)))


def _has_played(cell: str) -> int:
    return bool(or_blank(cell)) and cell.casefold() not in entries.ABSENT
