"""Guessing what a sheet's columns hold, from their headers and the cells below."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from groups.errors import Refused
from groups.imports.grids import Grid, Line
from groups.imports.tables import Row, header_key, match_columns, or_blank, rows_under
from groups.imports.values import parse_place, parse_score, parse_yes_no
from groups.names import name_key, tidy
from groups.nights.readers import headers
from groups.nights.readers.roles import OF_A_SEAT, Role, fault

_SAMPLE = 200


@dataclass(frozen=True)
class Guess:
    roles: dict[int, Role]
    doubt: str | None = None  # why somebody must confirm it


@dataclass(frozen=True)
class Sheet:
    """A grid, with one of its rows taken as the header."""

    grid: Grid
    header: Line

    @cached_property
    def headers(self) -> list[str]:
        row = Row(self.grid, self.header, {})
        return [row.at(column) for column in range(len(self.header.cells))]

    @cached_property
    def rows(self) -> list[Row]:
        try:
            return rows_under(self.grid, self.header, {}, margin_notes=True)
        except Refused:
            # The file may be a chat. If it proves to be ours, reading it will refuse it again.
            below = (line for line in self.grid.head if line.number > self.header.number)
            return [Row(self.grid, line, {}) for line in below]

    @cached_property
    def guess(self) -> Guess:
        named = {n: Role(role) for role, n in match_columns(self.headers, headers.ALIASES).items()}
        named = _with_running_number(self, named)
        shared = {n: role for n, role in named.items() if role not in OF_A_SEAT}
        guess = (
            _seat_columns(self, shared)
            or _seat_rows(self, named)
            or _place_columns(self, shared)
            or _player_columns(self, shared)
            or Guess(named)
        )
        return Guess(dict(sorted(guess.roles.items())), guess.doubt or fault(guess.roles))

    def sample(self, column: int) -> list[str]:
        """The first filled cells of a column."""
        cells = self._samples.get(column, [])
        return [cell for cell in map(or_blank, map(tidy, cells)) if cell]

    @cached_property
    def _samples(self) -> dict[int, list[str]]:
        samples: dict[int, list[str]] = {}
        for row in self.rows:
            for column, cell in enumerate(row.line.cells):
                if (
                    cell
                    and len(kept := samples.setdefault(column, [])) < _SAMPLE
                    and or_blank(cell)
                ):
                    kept.append(cell)
        return samples


def _share(cells: Sequence[str], parse: Callable[[str], object]) -> float:
    """How many of the cells `parse` can read, from 0 to 1."""
    read = 0
    for cell in cells:
        with suppress(Refused):
            read += parse(cell) is not None
    return read / len(cells) if cells else 0


def _column(roles: dict[int, Role], role: Role) -> int | None:
    return next((column for column, held in roles.items() if held is role), None)


def _are_words(cells: Sequence[str]) -> bool:
    return _share(cells, parse_score) < 0.5


def _with_running_number(sheet: Sheet, roles: dict[int, Role]) -> dict[int, Role]:
    """A "Game" column of 1, 2, 3 counts the plays. One of 1830 and 1846 names games."""
    game = _column(roles, Role.GAME)
    if game is None or Role.PLAY in roles.values():
        return roles
    cells = sheet.sample(game)
    if cells and all(re.fullmatch(r"#?[0-9]{1,3}(?:[.,]0)?", cell) for cell in cells):
        return roles | {game: Role.PLAY}
    return roles


def _seat_columns(sheet: Sheet, shared: dict[int, Role]) -> Guess | None:
    seats = {n: role for n, text in enumerate(sheet.headers) if (role := headers.seat_role(text))}
    players = [sheet.headers[n] for n, role in seats.items() if role is Role.PLAYER]
    # "Player" beside "Name" is one seat described twice.
    if len(players) < 2 or len({re.sub(r"\d", "", header_key(text)) for text in players}) > 1:
        return None
    return Guess(shared | seats)


def _seat_rows(sheet: Sheet, named: dict[int, Role]) -> Guess | None:
    player = _column(named, Role.PLAYER)
    if player is None:
        return None
    roles = dict(named)
    for column, header in enumerate(sheet.headers):
        if header_key(header) in ("result", "outcome", "wl") and Role.WINNER not in roles.values():
            cells = sheet.sample(column)
            if _are_words(cells) and _share(cells, parse_yes_no) > 0.5:
                roles[column] = Role.WINNER
    place, winner = _column(roles, Role.PLACE), _column(roles, Role.WINNER)
    if (
        place is not None
        and winner is not None
        and header_key(sheet.headers[place]) != Role.PLACE
        and _is_turn_order(sheet, place, player, winner)
    ):
        del roles[place]
    return Guess(roles)


def _is_turn_order(sheet: Sheet, rank: int, player: int, winner: int) -> bool:
    """A "rank" or "position" whose 1 often loses says where people sat."""
    firsts = (row for row in sheet.rows if re.fullmatch(r"1(?:[.,]0|st)?", row.at(rank)))
    won = [_has_won(row.at(player), row.at(winner)) for row in islice(firsts, _SAMPLE)]
    return bool(sheet.sample(winner)) and won.count(False) > len(won) / 4


def _has_won(player: str, cell: str) -> bool:
    try:
        return bool(parse_yes_no(cell))
    except Refused:
        return name_key(player) in name_key(cell)


def _place_columns(sheet: Sheet, shared: dict[int, Role]) -> Guess | None:
    places = {n: place for n, text in enumerate(sheet.headers) if (place := headers.place_in(text))}
    if any(place == 1 and n not in shared for n, place in places.items()):
        # Beside "1st", a "Winner" column only repeats it.
        places = {n: place for n, place in places.items() if n not in shared}
    if len(set(places.values())) < 2 or not all(_are_words(sheet.sample(n)) for n in places):
        return None
    roles: dict[int, Role] = {n: role for n, role in shared.items() if role is not Role.WINNER}
    doubt = None if 1 in places.values() else "No column says who came first."
    return Guess(roles | dict.fromkeys(places, Role.FINISHER), doubt)


def _player_columns(sheet: Sheet, shared: dict[int, Role]) -> Guess | None:
    own = {
        column: role
        for column, header in enumerate(sheet.headers)
        if headers.could_be_a_name(header) and (role := _own_role(header, sheet.sample(column)))
    }
    if len(own) < 2:
        return None
    doubt = None
    forms = {headers.name_in(sheet.headers[column]) == sheet.headers[column] for column in own}
    # Beside a "Score" column, the names are more likely in a column we have not recognised.
    scored = any(headers.is_score(text) and header_key(text) != "total" for text in sheet.headers)
    if scored or len(forms) > 1 or len(set(own.values())) > 1:
        doubt = "It is not clear which columns hold the players’ results."
    elif Role.PLAYER_SCORE in own.values() and Role.SCORING not in shared.values():
        doubt = "The numbers could be places or scores." if _all_rankings(sheet, own) else None
    return Guess(shared | own, doubt)


def _own_role(header: str, cells: list[str]) -> Role | None:
    if not _are_words(cells):
        return Role.PLAYER_PLACE if header_key(header).endswith("place") else Role.PLAYER_SCORE
    if _share(cells, parse_place) >= 0.5:
        return Role.PLAYER_PLACE
    # Not yes and no, which head many columns that are not people.
    if cells and all(re.fullmatch(r"w|l|w[io]n|los[est]", cell, re.I) for cell in cells):
        return Role.PLAYER_WON
    return None


def _all_rankings(sheet: Sheet, own: dict[int, Role]) -> bool:
    """Whether row after row reads 1, 2, 3 in some order, as real scores would not."""
    rankings = 0
    for row in sheet.rows[:_SAMPLE]:
        cells = [cell for n in own if n < len(row.line.cells) and (cell := or_blank(row.at(n)))]
        if cells and _share(cells, parse_place) < 1:
            return False
        if places := [place for cell in cells if (place := parse_place(cell))]:
            if min(places) >= 2 or max(places) > len(places):
                return False
            rankings += 1
    return rankings >= 3
