"""A tab's headers and a sample of its cells, from which its columns are guessed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from groups.errors import Refused
from groups.imports import limits
from groups.imports.cells import Line, Worksheet
from groups.imports.tables import Row, filled_cells, header_key, lines_under, or_blank
from groups.imports.values import parse_score
from groups.names import name_key, tidy
from groups.nights.readers import entries
from groups.nights.readers.roles import Role

SAMPLE = 200


@dataclass(frozen=True)
class Guess:
    """The role guessed for each column, by its number."""

    roles: dict[int, Role]
    doubt: str | None = None  # why somebody must confirm it
    # Columns of figures that are left out, unless somebody says that they are players.
    unlikely: tuple[int, ...] = ()


@dataclass(frozen=True)
class SampledTab:
    """A worksheet, with one of its rows taken as the header."""

    worksheet: Worksheet
    header: Line

    @cached_property
    def headers(self) -> list[str]:
        row = Row(self.worksheet, self.header, {})
        return [row.at(column) for column in range(len(self.header.cells))]

    @cached_property
    def all_lines(self) -> list[Line]:
        return lines_under(self.worksheet, self.header)

    @cached_property
    def lines(self) -> list[Line]:
        """Those to guess from."""
        try:
            return self.all_lines
        except Refused:
            # The file may be a chat. If it proves to be ours, reading it will refuse it again.
            return [line for line in self.worksheet.head if line.number > self.header.number]

    @cached_property
    def rows(self) -> list[Row]:
        return [Row(self.worksheet, line, {}) for line in self.lines]

    @cached_property
    def first_rows(self) -> list[Row]:
        return [Row(self.worksheet, line, {}) for line in self.lines[:SAMPLE]]

    def sample(self, column: int) -> list[str]:
        """The first filled cells of a column."""
        cells = self._samples.get(column, [])
        return [cell for cell in map(or_blank, map(tidy, cells)) if cell]

    @cached_property
    def _samples(self) -> dict[int, list[str]]:
        samples: dict[int, list[str]] = {}
        wants_more = [True] * limits.MAX_COLUMNS
        for line in self.lines:
            if any(compress(cells := line.cells, wants_more)):
                for column, cell in filled_cells(cells):
                    if len(kept := samples.setdefault(column, [])) == SAMPLE:
                        wants_more[column] = False
                    elif or_blank(cell):
                        kept.append(cell)
        return samples


def fraction_readable(cells: Sequence[str], parse: Callable[[str], object]) -> float:
    """How many of the cells `parse` can read, from 0 to 1."""
    read = 0
    for cell in cells:
        with suppress(Refused):
            read += parse(cell) is not None
    return read / len(cells) if cells else 0


def column_of(roles: dict[int, Role], role: Role) -> int | None:
    return next((column for column, held in roles.items() if held is role), None)


def are_words(cells: Sequence[str]) -> bool:
    return fraction_readable(cells, parse_score) < 0.5


def is_venue(tab: SampledTab, column: int) -> bool:
    """Whether it is headed "Place" and says where, rather than who came first."""
    cells = tab.sample(column) if header_key(tab.headers[column]) == Role.PLACE else []
    return bool(cells) and not fraction_readable(cells, entries.place_in_cell)


def has_won(player: str, cell: str) -> bool:
    try:
        return bool(entries.win_in_cell(cell))
    except Refused:
        return name_key(player) in name_key(cell)
