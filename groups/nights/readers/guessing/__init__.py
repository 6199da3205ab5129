"""Guesses what a spreadsheet's columns hold."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from groups.imports.tables import Row, header_key, match_columns
from groups.nights.readers import entries, headers
from groups.nights.readers.guessing.details import with_details
from groups.nights.readers.guessing.row_per_play import (
    one_cell,
    place_columns,
    player_columns,
    seat_columns,
)
from groups.nights.readers.guessing.row_per_seat import seat_rows
from groups.nights.readers.guessing.sample import (
    Guess,
    SampledTab,
    column_of,
    fraction_readable,
    is_venue,
)
from groups.nights.readers.roles import OF_A_SEAT, OWN_COLUMN, Layout, Role, fault, layout_of

_DATE = re.compile(r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/. ]\w{1,9}[-/. ]\d\d(?:\d\d)?)(?: |$)")


@dataclass(frozen=True)
class GuessedTab(SampledTab):
    """A tab whose columns are guessed by trying each layout in turn."""

    @cached_property
    def guess(self) -> Guess:
        """Details take only the columns that are left over, so that they change no result."""
        return with_details(self, self._of_results())

    def _of_results(self) -> Guess:
        named = _with_running_number(self, _with_date(self, _by_header(self)))
        guess = self._with(named)
        name = next((n for n, text in enumerate(self.headers) if header_key(text) == "name"), None)
        if name is None or Role.GAME in named.values():
            return guess
        as_game = self._with(named | {name: Role.GAME})
        return as_game if _name_is_the_game(self, name, guess, as_game) else guess

    def _with(self, named: dict[int, Role]) -> Guess:
        shared = {n: role for n, role in named.items() if role not in OF_A_SEAT}
        guess = (
            seat_columns(self, shared)
            or place_columns(self, named)
            or seat_rows(self, named)
            or one_cell(self, named)
            or player_columns(self, shared)
            or Guess(named)
        )
        roles = dict(sorted(guess.roles.items()))
        return replace(guess, roles=roles, doubt=guess.doubt or fault(roles))


def _name_is_the_game(tab: SampledTab, name: int, guess: Guess, as_game: Guess) -> bool:
    """Whether "Name" holds games, as it does if the players are named somewhere else."""
    if as_game.doubt or as_game.roles.get(name) is not Role.GAME:
        return False
    rows, roles = tab.first_rows, as_game.roles
    player = column_of(roles, Role.PLAYER)
    if player is not None and layout_of(roles) is Layout.SEAT_ROWS:
        # Beside "Player", it may be that player's full name.
        pairs = {(row.at(name), row.at(player)) for row in rows}
        return len(pairs) > len({game for game, _ in pairs})
    if set(OWN_COLUMN).isdisjoint(roles.values()):
        return True
    # What is left could be a row for each player, with the parts of their score.
    if (winner := column_of(roles, Role.WINNER)) is not None:
        return fraction_readable(tab.sample(winner), entries.win_in_cell) < 0.5 and not any(
            row.at(winner) and row.at(winner) == row.at(name) for row in rows
        )
    is_all_unlikely = any(column in roles for column in as_game.unlikely)
    return bool(guess.doubt) and not is_all_unlikely and not _same_names_recur(rows, name, roles)


def _same_names_recur(rows: list[Row], name: int, roles: dict[int, Role]) -> bool:
    """Whether the same few names fill every date, as players do and games seldom do."""
    if (date := column_of(roles, Role.DATE)) is None:
        return False
    by_date = defaultdict(set)
    for row in rows:
        by_date[row.at(date)].add(row.at(name))
    tables = list(by_date.values())
    return len(tables) > 1 and len(set.intersection(*tables)) > 1


def _by_header(tab: SampledTab) -> dict[int, Role]:
    texts = ["" if is_venue(tab, n) else text for n, text in enumerate(tab.headers)]
    roles = {n: Role(role) for role, n in match_columns(texts, headers.ALIASES).items()}
    if {Role.PLACE, Role.SCORE, Role.WINNER}.isdisjoint(roles.values()):
        # With nothing else to give the result, it is a column of places that cannot be read.
        return {n: Role(r) for r, n in match_columns(tab.headers, headers.ALIASES).items()}
    return roles


def _with_date(tab: SampledTab, roles: dict[int, Role]) -> dict[int, Role]:
    """Whatever it is headed, the only column of dates is the date."""
    if Role.DATE in roles.values():
        return roles
    dated = [
        column
        for column in range(len(tab.headers))
        if (cells := tab.sample(column)) and all(map(_DATE.match, cells))
    ]
    return roles | {dated[0]: Role.DATE} if len(dated) == 1 else roles


def _with_running_number(tab: SampledTab, roles: dict[int, Role]) -> dict[int, Role]:
    """A "Game" column of 1, 2, 3 counts the plays. One of 1830 and 1846 names games."""
    game = column_of(roles, Role.GAME)
    if game is None or Role.PLAY in roles.values():
        return roles
    cells = tab.sample(game)
    if cells and all(re.fullmatch(r"#?[0-9]{1,3}(?:[.,]0)?", cell) for cell in cells):
        return roles | {game: Role.PLAY}
    return roles
