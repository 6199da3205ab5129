"""Works out how a spreadsheet of daily results is laid out.

A result needs a day, a player and a puzzle. Each may come from its row or from its column's
heading, and the puzzle may also come from the tab's title.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice, pairwise

from dailies.catalogue import Puzzle
from dailies.readers import headings
from dailies.readers.headings import COLUMNS, RESULT_COLUMNS, PuzzleNames
from groups.errors import Refused
from groups.imports.cells import Line, Worksheet
from groups.imports.dates import looks_like_a_date
from groups.imports.tables import Row, match_columns, or_blank

SAMPLE = 30
# Between the puzzle numbers that head neighbouring columns.
WIDEST_GAP = 7

_PUZZLE_NUMBER = re.compile(r"#? ?(\d{1,2}[,. ]\d{3}|\d{1,4})(?:[.,]0+)?")
_SCIENTIFIC = re.compile(r"\d(?:\.\d{1,20})?[eE]\+0[0-3]")
_RESULT = re.compile(
    r"(?:[\d.,: ]{1,20}(?:e[+-]\d\d)?|x)(?:/\d+)?\*?|(?:\d{1,6} ?[ghms][a-z]{0,8} ?){1,3}"
    r"|fail(?:ed)?|lost|gave up|dn[fp]|❌",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class ResultColumn:
    """A column of results, with whatever its heading says about them."""

    at: int
    player: str = ""
    puzzle: Puzzle | None = None
    date: str = ""
    number: str = ""


@dataclass(frozen=True)
class Layout:
    """Where one tab keeps its days, players, puzzles and results."""

    worksheet: Worksheet
    header: Line
    columns: dict[str, int]
    puzzle: Puzzle | None  # for results whose row and column name none
    # Empty if there is a row for each result.
    result_columns: tuple[ResultColumn, ...]
    is_headed_game: bool
    # Whether it names daily puzzles and nothing else, so that it cannot be plays.
    is_certain: bool


def find_layout(worksheet: Worksheet, names: PuzzleNames, game: str) -> Layout | None:
    """`game` is what the person importing says was played."""
    titles = [worksheet.tab]
    for header in worksheet.head:
        finder = _LayoutFinder(worksheet, header, names)
        titled = {puzzle for title in titles if (puzzle := names.in_title(title))}
        puzzle = names.find(game) if game else titled.pop() if len(titled) == 1 else None
        if layout := finder.layout(puzzle):
            return layout
        if finder.is_headed_game or headings.is_about_plays(header.cells):
            return None
        if len(filled := [cell for cell in header.cells if cell.strip()]) < 3:
            titles += filled
    return None


def layout_without_a_puzzle(worksheet: Worksheet) -> Layout | None:
    """The layout that it would have, if something named its puzzle."""
    return find_layout(worksheet, PuzzleNames(), "wordle")


def puzzle_number(text: str) -> int | None:
    if _SCIENTIFIC.fullmatch(text):
        text = f"{Decimal(text):f}"
    found = _PUZZLE_NUMBER.fullmatch(text)
    return int(re.sub(r"\D", "", found[1])) if found else None


class _LayoutFinder:
    """Tries one line as the header."""

    def __init__(self, worksheet: Worksheet, header: Line, names: PuzzleNames) -> None:
        self.worksheet, self.header, self.names = worksheet, header, names
        self.headings = [worksheet.tidied(cell) for cell in header.cells]
        self.columns = columns = match_columns(header.cells, COLUMNS)
        if "puzzle" in columns and self._mostly(columns["puzzle"], _is_number):
            columns["number"] = columns.pop("puzzle")
        elif "number" in columns and ("date" in columns or self._counts_rows(columns["number"])):
            del columns["number"]
        self.has_game = "game" in columns
        self.is_headed_game = self.has_game and "puzzle" not in columns
        if self.has_game:
            columns.setdefault("puzzle", columns.pop("game"))

    def layout(self, puzzle: Puzzle | None) -> Layout | None:
        columns = self.columns
        if self.is_headed_game and not self._names_only_puzzles():
            return None
        puzzle = self._take_day_column() or puzzle
        has_puzzle = bool(puzzle) or "puzzle" in columns
        results: Sequence[ResultColumn] = ()
        if not (has_puzzle and "player" in columns and columns.keys() & set(RESULT_COLUMNS)):
            results = self._by_puzzle()
            if not self._outnumber_the_rest(results):
                results = ()
            if not results and has_puzzle:
                results = self._by_day() or self._by_player()
            if not results:
                return None
        is_certain = not headings.is_about_plays(self.headings) and (
            self.is_headed_game or not self.has_game
        )
        if self.is_headed_game and not is_certain:
            return None
        facts = (columns, puzzle, tuple(results), self.is_headed_game, is_certain)
        return Layout(self.worksheet, self.header, *facts)

    def _take_day_column(self) -> Puzzle | None:
        """Notes the column of dates or puzzle numbers, and gives the puzzle that heads it."""
        columns, puzzle = self.columns, None
        for at, heading in self._free():
            if not (named := self.names.find(heading)):
                continue
            # Beside a player's name, “Wordle” heads results unless another column does.
            heads_results = "player" in columns and not columns.keys() & set(RESULT_COLUMNS)
            if self._mostly(at, looks_like_a_date):
                columns.setdefault("date", at)
            elif heads_results and not headings.is_a_number_heading(heading):
                continue
            elif named.anchor and self._mostly(at, _is_number) and not self._holds_guesses(at):
                columns["number"] = at
            elif at or not self._by_day():
                continue
            puzzle = named
            break
        if not columns.keys() & {"date", "number"}:
            for at, _ in self._free()[:2]:
                if self._mostly(at, looks_like_a_date):
                    columns.setdefault("date", at)
        return puzzle

    def _by_puzzle(self) -> list[ResultColumn]:
        """“Wordle, Queens” beside a player's name, or else “Ann Wordle, Bo Wordle”."""
        found = [
            ResultColumn(at, puzzle=puzzle)
            for at, heading in self._free()
            if (puzzle := self.names.find(heading)) and not headings.is_a_number_heading(heading)
        ]
        found = [column for column in found if self._holds_results(column.at)]
        if "player" in self.columns:
            return found
        if not self.columns.keys() & {"date", "number"}:
            return []
        if "puzzle" not in self.columns and len(found) > len(self._free()) / 2:
            raise Refused("The sheet names puzzles but no player. Add a column headed Player.")
        pairs = [
            ResultColumn(at, *pair)
            for at, heading in self._free()
            if (pair := self.names.with_player(heading))
            and headings.could_be_a_player(pair[0], ())
            and self._holds_results(at)
        ]
        return pairs if len(pairs) > 1 else []

    def _outnumber_the_rest(self, puzzles: Sequence[ResultColumn]) -> bool:
        """Whether enough headings are puzzles. Beside Azul and Catan, Tango is a board game."""
        rest = [
            at
            for at, heading in self._free()
            if headings.could_be_a_player(heading, self.headings)
            and not headings.is_other_puzzle(heading)
            and self._holds_results(at)
        ]
        return len(puzzles) > len(rest) / 2 or any(
            column.puzzle and headings.is_coined(column.puzzle.name) for column in puzzles
        )

    def _by_day(self) -> list[ResultColumn]:
        """A row for each player, under dates or puzzle numbers."""
        if self.columns.keys() & {"date", "number"}:
            return []
        free = self._free()
        found = [ResultColumn(at, date=text) for at, text in free if looks_like_a_date(text)]
        numbers = {at: number for at, text in free if (number := puzzle_number(text)) is not None}
        if not found and all(0 < abs(b - a) <= WIDEST_GAP for a, b in pairwise(numbers.values())):
            found = [ResultColumn(at, number=self.headings[at]) for at in numbers]
            if min(numbers.values(), default=0) <= 1:  # rounds, or days of a month
                return []
        if len(found) < len(free) / 2 or not found or not found[0].at:
            return []
        self.columns.setdefault("player", 0)
        return found

    def _by_player(self) -> list[ResultColumn]:
        if "player" in self.columns or not self.columns.keys() & {"date", "number", "puzzle"}:
            return []
        return [
            ResultColumn(at, player=heading)
            for at, heading in self._free()
            if headings.could_be_a_player(heading, self.headings) and self._holds_results(at)
        ]

    def _free(self) -> list[tuple[int, str]]:
        taken = self.columns.values()
        return [(at, heading) for at, heading in enumerate(self.headings) if at not in taken]

    def _cells(self, at: int, lines: Sequence[Line]) -> Iterator[str]:
        below = (line for line in lines if line.number > self.header.number)
        cells = (or_blank(Row(self.worksheet, line, {}).at(at)) for line in below)
        return (cell for cell in cells if cell and cell != self.headings[at])

    def _sample(self, at: int) -> list[str]:
        return [
            cell for cell in self._cells(at, self.worksheet.head) if not headings.is_statistic(cell)
        ]

    def _mostly(self, at: int, test: Callable[[str], object]) -> bool:
        return _mostly(self._sample(at), test)

    def _holds_results(self, at: int) -> bool:
        """The whole column is looked at, since somebody may have joined late."""
        return _mostly(
            list(islice(self._cells(at, self.worksheet.lines), SAMPLE)), _RESULT.fullmatch
        )

    def _counts_rows(self, at: int) -> bool:
        return not self._mostly(at, _is_number) or any(
            puzzle_number(cell) in (0, 1) for cell in self._sample(at)
        )

    def _holds_guesses(self, at: int) -> bool:
        """Whether its figures are too small to be the puzzle's numbers."""
        return self._mostly(at, lambda cell: (puzzle_number(cell) or 0) < 10)

    def _names_only_puzzles(self) -> bool:
        at = self.columns["puzzle"]
        # The head first, which settles most files of plays without splitting the whole file.
        if not any(self.names.with_number(cell)[0] for cell in self._sample(at)):
            return False
        return all(
            self.names.with_number(cell)[0]
            or headings.is_other_puzzle(cell)
            or headings.is_total(cell)
            for cell in set(self._cells(at, self.worksheet.lines))
        )


def _is_number(text: str) -> bool:
    return puzzle_number(text) is not None


def _mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return bool(cells) and sum(bool(test(cell)) for cell in cells) >= len(cells) / 2
