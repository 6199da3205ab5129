"""Reads a spreadsheet's columns of details, in any layout, into the plays that were parsed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from groups.errors import Refused
from groups.imports.messages import quote
from groups.imports.tables import Row, header_key, or_blank
from groups.imports.values import parse_yes_no
from groups.names import GAME_NAME_LENGTH, GUEST, clean_name, name_key
from groups.nights.models import BAR, DETAIL_LENGTH
from groups.nights.readers import entries
from groups.nights.readers.minutes import parse_minutes
from groups.nights.readers.plays_from_rows import ParsedPlay
from groups.nights.readers.roles import Layout, Role, Roles, layout_of

T = TypeVar("T")


class DetailColumns:
    """A bad cell stops the file under one of our own headers. Under any other, it is noted."""

    def __init__(self, headers: Sequence[str], roles: Roles, notes: list[str]) -> None:
        self._headers, self._roles, self._notes = headers, roles, notes
        self._columns: dict[Role, list[int]] = {}
        for column, role in sorted(roles.items()):
            self._columns.setdefault(role, []).append(column)
        self._has_seat_rows = layout_of(roles) is Layout.SEAT_ROWS

    def read_into(self, parsed: Sequence[ParsedPlay]) -> None:
        for play in parsed:
            play.location = self._of_play(play, Role.LOCATION, _text)
            play.minutes = self._of_play(play, Role.MINUTES, parse_minutes)
            play.variant = self._of_play(play, Role.VARIANT, _text)
            play.expansions = self._of_play(play, Role.EXPANSIONS, _names)
            for at, role in self._seat_roles(play):
                play.seats[at] = replace(play.seats[at], role=role)
            for at in self._starters(play):
                play.seats[at] = replace(play.seats[at], started=True)

    def _of_play(self, play: ParsedPlay, role: Role, parse: Callable[[str], T]) -> T | None:
        """What the play's rows say, which may be on all of them or on one."""
        first: tuple[Row, str, T] | None = None
        for column in self._columns.get(role, ()):
            for row in play.rows:
                if not (cell := self._cell(row, column)) or (first and cell == first[1]):
                    continue
                if (value := self._parsed(row, column, parse)) is None:
                    continue
                first = first or (row, cell, value)
                if name_key(str(value)) != name_key(str(first[2])):
                    other = f"{quote(first[1])} in {first[0].where} of the same play"
                    self._fault(row, column, f"“{role}” is {quote(cell)}, but {other}.")
                    return None
        return first[2] if first else None

    def _seat_roles(self, play: ParsedPlay) -> list[tuple[int, str]]:
        if not (columns := self._columns.get(Role.ROLE)):
            return []
        if self._has_seat_rows:
            # The date and game may have a row to themselves, above the players.
            cells = [(row, columns[0]) for row in play.rows[-len(play.seats) :]]
        else:
            [row] = play.rows
            cells = [(row, column) for n, column in enumerate(columns) if self._is_taken(row, n)]
        roles = (self._parsed(row, column, _text) for row, column in cells)
        return [(at, role) for at, role in enumerate(roles) if role]

    def _is_taken(self, row: Row, seat: int) -> bool:
        """Whether a row with columns for each seat has anybody in this one."""
        kinds = self._columns.keys() & {Role.PLAYER, Role.SCORE, Role.PLACE}
        return any(or_blank(row.at(self._columns[kind][seat])) for kind in kinds)

    def _starters(self, play: ParsedPlay) -> set[int]:
        found: set[int] = set()
        for column in self._columns.get(Role.STARTED, ()):
            heads = len(play.rows) - len(play.seats)
            for number, row in enumerate(play.rows):
                own = number - heads if self._has_seat_rows and number >= heads else None
                found.update(self._parsed(row, column, partial(_starters_in, play, own)) or ())
        return found

    def _parsed(self, row: Row, column: int, parse: Callable[[str], T]) -> T | None:
        try:
            return parse(cell) if (cell := self._cell(row, column)) else None
        except Refused as refusal:
            self._fault(row, column, str(refusal))
            return None

    def _cell(self, row: Row, column: int) -> str:
        """Our own exports, which have a column for guests' names, mean a role called "None"."""
        cell = row.at(column)
        is_text = self._roles[column] not in (Role.MINUTES, Role.STARTED)
        return (
            cell if not cell or (is_text and Role.GUEST_NAME in self._columns) else or_blank(cell)
        )

    def _fault(self, row: Row, column: int, problem: str) -> None:
        if header_key(self._headers[column]) == self._roles[column]:
            with row.blame():
                raise Refused(problem)
        self._notes.append(f"In {row.where}: {problem} It was left blank.")


def _starters_in(play: ParsedPlay, own: int | None, cell: str) -> list[int]:
    """The seats that a cell names. On the row of the seat `own`, it can be yes or no instead."""
    if own is not None:
        with suppress(Refused):
            return [own] if parse_yes_no(cell) else []
    keys = [name_key(seat.player or seat.stand_in or GUEST) for seat in play.seats]
    if not (named := entries.named_in(cell, set(keys))):
        either = "" if own is None else "yes, no or "
        raise Refused(f"Who started, {quote(cell)}, is not {either}one of this play’s players.")
    return [keys.index(key) for key in named]


def _text(cell: str) -> str:
    return clean_name(cell, limit=DETAIL_LENGTH, field=None)


def _names(cell: str) -> tuple[str, ...]:
    names = (name for name in cell.split(BAR) if name.strip())
    cleaned = (clean_name(name, limit=GAME_NAME_LENGTH, field=None) for name in names)
    return tuple(sorted(cleaned, key=name_key))
