"""Reads a spreadsheet of daily results, in any layout that `layouts` finds."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from dailies.catalogue import MOST_HINTS, Measure, Mode, Outcome, Puzzle
from dailies.readers import headings
from dailies.readers.headings import RESULT_COLUMNS, PuzzleNames
from dailies.readers.layouts import (
    Layout,
    ResultColumn,
    find_layout,
    layout_without_a_puzzle,
    puzzle_number,
)
from groups.errors import Refused
from groups.imports import limits
from groups.imports.cells import Worksheet, read_worksheets
from groups.imports.dates import Dates, looks_like_a_date
from groups.imports.files import File
from groups.imports.limits import check_limit
from groups.imports.messages import blame, quote
from groups.imports.options import Options, Question
from groups.imports.tables import (
    Row,
    check_distinct,
    check_results,
    header_key,
    is_summary_tab,
    left_out,
    match_columns,
    or_blank,
    rows_under,
)
from groups.imports.values import parse_duration, parse_whole, parse_yes_no
from groups.names import PLAYER_NAME_LENGTH, clean_name
from groups.ui.wording import day

_NO_FINISH = {
    "failed": Outcome.FAILED,
    "fail": Outcome.FAILED,
    "ranout": Outcome.FAILED,
    "x": Outcome.FAILED,
    "lost": Outcome.FAILED,
    "❌": Outcome.FAILED,
    "gaveup": Outcome.GAVE_UP,
    "dnf": Outcome.GAVE_UP,
}
_SOLVED = {"", "solved", "won", "win", "yes"}
_NOT_PLAYED = {"", "dnp", "didnotplay"}
_DOTTED_TIME = re.compile(r"[0-9][.,]00")
_THOUSANDS = re.compile(r"(?<=[0-9]) (?=[0-9]{3}$)")
_MODES = {header_key(mode): mode for mode in Mode}


@dataclass(frozen=True, slots=True)
class Entry:
    """One result as a spreadsheet or a chat gives it."""

    where: str  # such as "row 7"
    date: dt.date
    player: str
    puzzle: Puzzle
    outcome: Outcome
    figure: int | None  # before any hint cost, and None unless solved
    hints: int
    finished_at: dt.datetime | None  # in UTC. None means some time on its date
    mode: Mode
    # These two come from our own exports.
    in_line_up: bool = True
    public_id: str = ""
    # From a share text in a chat.
    grid: str = ""
    # A chat's own spelling of the player, such as "~ Ann", by which source keys are made.
    listed_as: str = ""


@dataclass(frozen=True)
class Contents:
    entries: tuple[Entry, ...]  # in file order
    notes: tuple[str, ...]  # on the tabs, columns and rows that were left out


def is_spreadsheet(file: File, options: Options | None = None) -> bool:
    return bool(_layouts(file, options or Options(), PuzzleNames()))


def is_only_puzzles(file: File, options: Options, puzzles: Iterable[Puzzle]) -> bool:
    """Whether it names daily puzzles and no other game, however like plays it looks."""
    if options.columns or options.named_columns:
        return False
    layouts = _layouts(file, options, PuzzleNames(puzzles))
    ours = {id(layout.worksheet) for layout in layouts}
    others = [worksheet for worksheet in read_worksheets(file) if id(worksheet) not in ours]
    return (
        bool(layouts)
        and all(layout.is_certain for layout in layouts)
        and not any(match_columns(line.cells, {"game": ()}) for tab in others for line in tab.head)
        and (not any(map(_could_be_a_board_game, others)) or any(map(_is_surely_puzzles, layouts)))
    )


def _could_be_a_board_game(worksheet: Worksheet) -> bool:
    """Whether it has dated results, and a name that is not a puzzle's or a summary's."""
    layout = layout_without_a_puzzle(worksheet)
    return layout is not None and "date" in layout.columns and not is_summary_tab(worksheet.tab)


def own_tabs(file: File, puzzles: Iterable[Puzzle]) -> list[str]:
    """The tabs that name only daily puzzles, unless all of those could be board games."""
    names = PuzzleNames(puzzles)
    layouts = [layout for layout in _layouts(file, Options(), names) if layout.is_certain]
    is_sure = any(_is_surely_puzzles(layout) for layout in layouts)
    return [layout.worksheet.tab for layout in layouts] if is_sure else []


def _is_surely_puzzles(layout: Layout) -> bool:
    if layout.puzzle is None or "number" in layout.columns:
        return True
    columns = [column.at for column in layout.result_columns]
    columns += [at for name, at in layout.columns.items() if name in RESULT_COLUMNS]
    below = (line for line in layout.worksheet.head if line.number > layout.header.number)
    cells = [or_blank(Row(layout.worksheet, line, {}).at(at)) for line in below for at in columns]
    return are_surely_results([cell for cell in cells if cell], layout.puzzle)


def are_surely_results(cells: Sequence[str], puzzle: Puzzle) -> bool:
    """Whether they are this puzzle's results, and not scores in a board game of the same name."""
    if headings.is_coined(puzzle.name):
        return True
    if puzzle.measure == Measure.SECONDS:
        return any(":" in cell for cell in cells)
    figures = [int(cell) for cell in cells if re.fullmatch("[0-9]{1,12}", cell)]
    return not any(map(puzzle.fault, figures))


def ask_which_puzzle(file: File) -> None:
    """Raise `Question` if the columns are headed by puzzle numbers, but nothing names a puzzle."""
    for layout in filter(None, map(layout_without_a_puzzle, read_worksheets(file))):
        if len(numbers := [each.number for each in layout.result_columns if each.number]) > 1:
            raise Question(
                f"Headers such as {quote(numbers[0])} look like a daily puzzle's numbers, but "
                "the file names no puzzle. Say which it was.",
                field="game",
            )


def read(
    file: File, options: Options, *, zone: dt.tzinfo, puzzles: Iterable[Puzzle] = ()
) -> Contents | None:
    """The results, with notes on what was left out. `zone` and `puzzles` are the group's."""
    names = PuzzleNames(puzzles)
    layouts, counted = _layouts(file, options, names), 0
    for each in layouts:
        columns = [column.at for column in each.result_columns]
        counted = check_results(
            each.worksheet, each.header, columns, _is_played, "results", counted
        )
    tabs = [_TabReader(layout, names, zone) for layout in layouts]
    if not tabs:
        return None
    dates = Dates((cell for tab in tabs for cell in tab.dates()), options)
    found = (entry for tab in tabs for entry in tab.entries(dates))
    entries = tuple(islice(found, limits.MAX_RESULTS + 1))
    check_limit(len(entries), limits.MAX_RESULTS, "results")
    ours = {id(tab.layout.worksheet) for tab in tabs}
    notes = [note for tab in tabs for note in tab.notes()]
    notes += [
        f"The tab {quote(worksheet.tab)} was left out, as no daily results were found in it."
        for worksheet in read_worksheets(file)
        if id(worksheet) not in ours
    ]
    return Contents(entries, tuple(dict.fromkeys(notes)))


def _is_played(cell: str) -> bool:
    return header_key(or_blank(cell)) not in _NOT_PLAYED


def _layouts(file: File, options: Options, names: PuzzleNames) -> list[Layout]:
    found = (find_layout(worksheet, names, options.game) for worksheet in read_worksheets(file))
    return [layout for layout in found if layout]


class _TabReader:
    """Reads the rows under one header."""

    def __init__(self, layout: Layout, names: PuzzleNames, zone: dt.tzinfo) -> None:
        self.layout, self.zone = layout, zone
        self.named = cache(names.with_number)
        # A measure's column counts as read once a row has needed it.
        self.read = {at for name, at in layout.columns.items() if name not in RESULT_COLUMNS}
        self.read |= {column.at for column in layout.result_columns}
        check_distinct(layout.worksheet, layout.header, {*self.read, *layout.columns.values()})
        self.rows: list[Row] = []
        self.totals_and_remarks: list[Row] = []
        for row in rows_under(layout.worksheet, layout.header, layout.columns):
            (self.totals_and_remarks if self._is_total_or_remark(row) else self.rows).append(row)

    def dates(self) -> Iterator[str]:
        yield from (column.date for column in self.layout.result_columns)
        yield from (row[name] for row in self.rows for name in ("date", "finished_at"))

    def entries(self, dates: Dates) -> Iterator[Entry]:
        for row in self.rows:
            if not self.layout.result_columns:
                with row.blame():
                    yield self._entry(row, None, dates)
            for column in self.layout.result_columns:
                if _is_played(row.at(column.at)):
                    with blame(f"{row.where}, under {quote(self.layout.header.cells[column.at])}"):
                        yield self._entry(row, column, dates)

    def notes(self) -> Iterator[str]:
        """What was left out or assumed. Call it after `entries`."""
        layout = self.layout
        if layout.is_headed_game:
            yield (
                "Every game in the sheet is a daily puzzle, so it was read as daily results. "
                "To import it as plays, add an empty column headed scoring."
            )
        unused = set() if self.rows else set(layout.columns.values())
        yield from left_out(layout.worksheet, layout.header, self.read | unused)
        for row in self.totals_and_remarks:
            filled = [cell for cell in row.line.cells if cell.strip()]
            label = next(filter(headings.is_total, filled), filled[0])
            yield f"In {row.where}: {quote(label)} is a total or a remark, so it was left out."

    def _is_total_or_remark(self, row: Row) -> bool:
        """A row of totals or averages, or a line of text alone, such as a month's name."""
        if row["id"] and row["date"][:1].isdigit():  # from an export, whatever the player's name
            return False
        label = row["date"] or row["number"]
        if not label[:1].isdigit() and headings.is_statistic(label):
            return True
        if any(map(headings.is_total, (row["player"], row["puzzle"]))):
            return True
        filled = [cell.strip() for cell in row.line.cells if cell.strip()]
        if not label and not row["player"] and headings.is_total(filled[0]):
            return True
        return (
            len(filled) == 1
            and bool(row.at(0))
            and (any(map(str.isalpha, filled[0])) or not any(map(str.isdigit, filled[0])))
            and not looks_like_a_date(filled[0])
            and not row["player"]
        )

    def _entry(self, row: Row, column: ResultColumn | None, dates: Dates) -> Entry:
        given = column or ResultColumn(0)
        puzzle, number = self._puzzle(row, given)
        number = given.number or row["number"] or number
        date = self._date(given.date or row["date"], number, puzzle, dates)
        if not (name := given.player or row["player"]):
            raise Refused("The player is missing.")
        player = clean_name(name, limit=PLAYER_NAME_LENGTH, field=None)
        result = row.at(column.at) if column else self._result(row, puzzle)
        mode = _mode(row.value("mode"))
        outcome, figure = parse_result(result, puzzle.in_mode(mode))
        hints = parse_whole(row.value("hints")) or 0
        if hints and len(self.layout.result_columns) > 1:
            raise Refused("The hints could be for any of the row's results. Give each its own row.")
        if hints > MOST_HINTS:
            raise Refused(f"{hints} hints is more than the most, {MOST_HINTS}.")
        finished = row.value("finished_at")
        finished_at = _instant(dates.moment(finished, on=date), self.zone) if finished else None
        listed = parse_yes_no(row.value("in_line_up")) is not False
        facts = (date, player, puzzle, outcome, figure, hints, finished_at, mode)
        return Entry(row.where, *facts, listed, "" if column else row["id"])

    def _puzzle(self, row: Row, column: ResultColumn) -> tuple[Puzzle, str]:
        """The row's puzzle, with its number if the cell gives one."""
        if not (text := row["puzzle"]) or column.puzzle:
            by_title = None if "puzzle" in row.columns else self.layout.puzzle
            if puzzle := column.puzzle or by_title:
                return puzzle, ""
            raise Refused("The puzzle is missing.")
        puzzle, number = self.named(text)
        if puzzle is None:
            raise Refused(
                f"{quote(text)} is not a known puzzle. Check it, or add it to the line-up first."
            )
        return puzzle, number

    def _date(self, text: str, number: str, puzzle: Puzzle, dates: Dates) -> dt.date:
        """A puzzle's number dates it, since it may have been written down a day later."""
        if not number:
            is_dated = text or self.layout.columns.keys() & {"date", "number"}
            return dates.date(text) if is_dated else dates.default()
        date = _numbered(puzzle, number)
        if text and all(abs(date - each).days > 1 for each in _either_way(text, dates)):
            raise Refused(f"{puzzle.name} {number} was on {day(date)}, not {quote(text)}.")
        return date

    def _result(self, row: Row, puzzle: Puzzle) -> str:
        """From the result column, unless that only says that the puzzle was solved."""
        names = [name for name in ("result", puzzle.measure.value) if name in row.columns]
        if len(names) > 1 and header_key(row["result"]) in _SOLVED:
            self.read.add(row.columns[names.pop(0)])
        if not names:
            raise Refused(f"{puzzle.name} needs a column headed result or {puzzle.measure}.")
        self.read.add(row.columns[names[0]])
        return row[names[0]]


def _numbered(puzzle: Puzzle, text: str) -> dt.date:
    if puzzle.anchor is None:
        raise Refused(f"{puzzle.name} has no numbers to date it by. Add a column headed date.")
    number = puzzle_number(text.strip())
    if number is None or number < puzzle.anchor.number:
        raise Refused(f"{quote(text)} is not the number of a {puzzle.name}.")
    return puzzle.anchor.date_of(number)


def _either_way(text: str, dates: Dates) -> Sequence[dt.date]:
    """The date, or both readings of it if day and month could be either way round."""
    try:
        return [dates.date(text)]
    except Question:
        answers = Options(date_order="dmy"), Options(date_order="mdy")
        return [Dates((), answer).date(text) for answer in answers]


def parse_result(text: str, puzzle: Puzzle) -> tuple[Outcome, int | None]:
    if puzzle.measure == Measure.GUESSES and puzzle.most:
        text = text.removesuffix("*").removesuffix(f"/{puzzle.most}")  # * is hard mode
    text = text.removesuffix(f" {puzzle.measure}")
    if outcome := _NO_FINISH.get(header_key(text)):
        return outcome, None
    timed = puzzle.measure == Measure.SECONDS
    try:
        figure = parse_duration(_THOUSANDS.sub("", text)) if timed else parse_whole(text)
    except Refused:
        figure = None
    # As a time, 2.00 is more likely two minutes than two seconds, and 2.30 is refused anyway.
    if figure is None or figure % 1 or (timed and _DOTTED_TIME.fullmatch(text)):
        wanted = "whole seconds, m:ss, h:mm:ss" if timed else f"the number of {puzzle.measure}"
        found = f"{quote(text)} is not a result for {puzzle.name}" if text else "There is no result"
        raise Refused(f"{found}. Write {wanted}, “failed” or “gave up”.")
    if fault := puzzle.fault(int(figure)):
        raise Refused(fault)
    return Outcome.SOLVED, int(figure)


def _instant(moment: dt.datetime, zone: dt.tzinfo) -> dt.datetime:
    try:
        return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(dt.UTC)
    except OverflowError:
        raise Refused(f"The year {moment.year} is too far off.") from None


def _mode(text: str) -> Mode:
    if mode := _MODES.get(header_key(text or Mode.DAILY)):
        return mode
    raise Refused(f"{quote(text)} is not a mode. The modes are {', '.join(Mode)}.")
