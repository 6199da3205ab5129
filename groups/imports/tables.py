"""Finds a table by its headers in any CSV, TSV or xlsx file, and reads its rows.

table = find_table(file, {"date": ["day"], "player": ["name"]}, required=["date", "player"])
for row in table.rows:
    with row.blame():
        ...row["player"]...
report.notes += table.notes
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count
from typing import TypeVar

from groups.activities import SOURCE_COLUMN
from groups.errors import Refused
from groups.imports import limits
from groups.imports.cells import Line, Worksheet, read_worksheets
from groups.imports.files import File
from groups.imports.limits import check_limit
from groups.imports.messages import blame, quote
from groups.imports.values import DecimalMark, decimal_mark
from groups.names import tidy
from groups.ui.csv_writer import unescape

T = TypeVar("T")

# Each column's own name, with the other headers it may go by, best first.
Aliases = Mapping[str, Sequence[str]]

_NOTHING = {"-", "–", "—", "--", "n/a", "na", "null", "none", "nan"}
_NAMES = {"Na", "Nan"}  # as opposed to a program's NA and NaN
_SUMMARY_TAB = re.compile("summary|total|stats|statistics|standings|leaderboard|league|overview")
_ASIDE = re.compile(r"\s*[(\[].*", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Row:
    """A row of a table, whose cells are read by their column's name."""

    worksheet: Worksheet
    line: Line
    columns: Mapping[str, int]

    def __getitem__(self, name: str) -> str:
        """The tidied cell in that column. Empty if the table has no such column."""
        return self.at(self.columns[name]) if name in self.columns else ""

    def at(self, column: int) -> str:
        return self.worksheet.tidied(self.line.cell(column))

    def value(self, name: str) -> str:
        """A cell that should hold a number or flag, where a dash or "n/a" means nothing."""
        return or_blank(self[name])

    def paragraphs(self, name: str) -> str:
        """A cell with its line breaks, for notes."""
        if not self[name]:
            return ""
        return tidy_lines(unescape(self.line.cells[self.columns[name]].strip()))

    def among(self, columns: Collection[str | int]) -> Iterator[str]:
        """The cells as written in these columns, which may be given by name or by number."""
        named = {number for name, number in self.columns.items() if name in columns}
        numbers = named.union(column for column in columns if isinstance(column, int))
        return map(self.line.cell, sorted(numbers))

    @property
    def number(self) -> int:
        return self.line.number

    @property
    def where(self) -> str:
        return self.worksheet.where(self.line.number)

    def blame(self) -> AbstractContextManager[None]:
        """Make any refusal raised inside name this row."""
        return blame(self.where)


@dataclass(frozen=True)
class Table:
    """The rows under a header, from one worksheet or several."""

    columns: frozenset[str]  # those it has
    rows: Sequence[Row]
    # What the file holds beside the table, for the report: other columns, rows and tabs.
    notes: Sequence[str] = ()

    def cells(self, name: str) -> Iterator[str]:
        return (row[name] for row in self.rows)

    def decimal_mark(self, *columns: str | int) -> DecimalMark:
        """The mark these columns use. Where commas part the cells, it is the point unless shown."""
        usual = all(row.worksheet.delimiter in ("", ",") for row in self.rows[:1])
        wanted = set(columns)
        cells = (cell for row in self.rows for cell in row.among(wanted))
        return decimal_mark(cells, "." if usual else None)


def find_table(file: File, aliases: Aliases, *, required: Collection[str]) -> Table | None:
    """The rows under a header with all the required columns, from every tab that has one."""
    found: set[str] = set()
    rows: list[Row] = []
    notes: list[str] = []
    for worksheet in read_worksheets(file):
        for header in worksheet.head:
            columns = match_columns(header.cells, aliases)
            if all(name in columns for name in required):
                check_distinct(worksheet, header, columns.values())
                found.update(columns)
                rows += rows_under(worksheet, header, columns)
                notes += left_out(worksheet, header, columns.values())
                break
        else:
            notes.append(
                f"The tab {quote(worksheet.tab)} was left out, as its columns differ. "
                "If it holds results, import it as a file of its own."
            )
    return Table(frozenset(found), rows, tuple(dict.fromkeys(notes))) if found else None


def left_out(worksheet: Worksheet, header: Line, read: Iterable[int]) -> list[str]:
    """Notes naming the columns that are not `read`, and rows that may have lost results."""
    used, notes = set(read), []
    used.update(n for n, cell in enumerate(header.cells) if cell == SOURCE_COLUMN)
    unread = {n: quote(cell) for n, cell in enumerate(header.cells) if cell.strip()}
    unheaded = set(range(max(len(line.cells) for line in worksheet.lines))) - unread.keys() - used
    for line in worksheet.lines if unheaded else ():
        if line.number > header.number:
            filled = (n for n, cell in filled_cells(line.cells) if n in unheaded and cell.strip())
            unread.update((n, f"column {n + 1}") for n in filled)
    if names := dict.fromkeys(unread[n] for n in sorted(unread.keys() - used)):
        notes.append(f"These columns were left out: {', '.join(names)}.")
    notes += [
        f"In {worksheet.where(line.number)}: This is above the headers, so it was left out."
        for line in worksheet.head
        if line.number < header.number and _could_be_a_result(line)
    ]
    if worksheet.looks_cut_short(header):
        notes.append(
            f"In {worksheet.where(worksheet.lines[-1].number)}: The file may be cut short here."
        )
    return notes


def is_summary_tab(name: str) -> bool:
    return bool(_SUMMARY_TAB.search(header_key(name)))


def _could_be_a_result(line: Line) -> bool:
    """Whether a row above the header looks like data. A title fills only a cell or two."""
    cells = [cell for cell in line.cells if cell.strip()]
    return len(cells) > 2 and any(map(str.isdigit, "".join(cells)))


def header_key(text: str) -> str:
    """A header for comparing: "Points per player" and "POINTS_PER_PLAYER" give the same key."""
    return _header_key(text[:200]) if text else ""


@lru_cache(maxsize=4096)  # every reader asks about the same few
def _header_key(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold().strip()
    if letters.endswith("#"):  # "Game #" often stands beside "Game"
        letters = f"{letters[:-1]} no"
    return re.sub(r"[\W_]", "", letters) or tidy(letters)


def match_columns(headers: Sequence[str], aliases: Aliases) -> dict[str, int]:
    """Each column's number, from 0, going by the best header it has."""
    free: dict[str, int] = {}
    for number, header in filled_cells(headers):
        free.setdefault(header_key(header), number)
    columns = {name: free.pop(header_key(name)) for name in aliases if header_key(name) in free}
    for name, others in aliases.items():
        for key in map(header_key, others):
            if name not in columns and key in free:
                columns[name] = free.pop(key)
    # "Score (pts)" is the score, but "Score (Ann)" beside "Score (Bo)" is not.
    bare = {n: header_key(_ASIDE.sub("", headers[n][:200])) for n in free.values()}
    counts = Counter(bare.values())
    alone = {key: number for number, key in bare.items() if counts[key] == 1}
    for name in aliases:
        if name not in columns and header_key(name) in alone:
            columns[name] = alone[header_key(name)]
    return columns


def columns_headed(headers: Sequence[str], name: str) -> list[int]:
    """The columns that somebody means by a header, however loosely typed, or a number from 1."""
    for key in (tidy, header_key):
        if found := [n for n, header in enumerate(headers) if key(header) == key(name)]:
            return found
    return [n for n in range(len(headers)) if str(n + 1) == name.strip()]


def check_distinct(worksheet: Worksheet, header: Line, columns: Iterable[int]) -> None:
    keys = [header_key(cell) for cell in header.cells]
    counts = Counter(keys)
    for column in columns:
        if counts[keys[column]] > 1:
            with blame(worksheet.where(header.number)):
                raise Refused(f"Two columns are headed {quote(header.cells[column])}.")


def lines_under(worksheet: Worksheet, header: Line) -> list[Line]:
    """The lines below a header, less any repeat of it where two files were pasted together."""
    first = next(number for number, cell in enumerate(header.cells) if cell.strip())
    keys = [header_key(cell) for cell in header.cells]
    key_of = per_distinct_cell(lambda cell: header_key(worksheet.tidied(cell)))
    return [
        line
        for line in worksheet.lines
        if line.number > header.number
        and (key_of(line.cell(first)) != keys[first] or list(map(header_key, line.cells)) != keys)
    ]


def rows_under(
    worksheet: Worksheet, header: Line, columns: Mapping[str, int], *, margin_notes: bool = False
) -> list[Row]:
    """The rows of `lines_under`. Only with `margin_notes` may they be wider than the header."""
    width = len(header.cells)
    rows = [Row(worksheet, line, columns) for line in lines_under(worksheet, header)]
    for row in rows if worksheet.delimiter and not margin_notes else ():
        if "".join(row.line.cells[width:]).strip():
            with row.blame():
                raise Refused(
                    "There are more cells than headers. "
                    f"Put quotation marks round any cell that contains “{worksheet.delimiter}”."
                )
    return rows


def check_results(
    worksheet: Worksheet,
    header: Line,
    columns: Sequence[int],
    results_in: Callable[[str], int],
    what: str,
    counted: int,
) -> int:
    """Add the results in these columns to those `counted` in other tabs, and refuse too many."""
    below = (line for line in worksheet.lines if line.number > header.number)
    for results in results_by_line(below, columns, results_in):
        counted += results
        check_limit(counted, limits.MAX_RESULTS, what)
    return counted


def results_by_line(
    lines: Iterable[Line], columns: Sequence[int], results_in: Callable[[str], int]
) -> Iterator[int]:
    """How many each line holds in these columns, in a small part of the time of parsing them."""
    in_cell = per_distinct_cell(lambda cell: results_in(cell.strip()))
    is_wanted = column_mask(columns)
    return (sum(map(in_cell, filter(None, compress(line.cells, is_wanted)))) for line in lines)


def per_distinct_cell(read: Callable[[str], T]) -> Callable[[str], T]:
    """Most cells repeat, so what is worked out from one is kept."""
    return lru_cache(maxsize=16_384)(read)


def column_mask(columns: Iterable[int]) -> list[bool]:
    """For `compress`, which picks these columns out of a row far faster than a loop."""
    wanted = set(columns)
    return [column in wanted for column in range(max(wanted, default=-1) + 1)]


def filled_cells(cells: Sequence[str]) -> Iterator[tuple[int, str]]:
    """As `enumerate`, less the empty ones, of which a row may have thousands."""
    return zip(compress(count(), cells), filter(None, cells), strict=True)


def or_blank(cell: str) -> str:
    return "" if cell.casefold() in _NOTHING and cell not in _NAMES else cell


def tidy_lines(text: str) -> str:
    return "\n".join(map(tidy, text.splitlines())).strip()
