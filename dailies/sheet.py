"""Reads the dailies CSV: a row for each result."""

import datetime as dt
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain

from dailies.catalogue import MOST_HINTS, PUZZLES, Measure, Mode, Outcome, Puzzle
from groups.errors import Refused
from groups.imports.dates import Dates
from groups.imports.downloads import download_id
from groups.imports.files import File
from groups.imports.messages import quote
from groups.imports.options import Options
from groups.imports.tables import Row, Table, find_table, header_key
from groups.imports.values import parse_duration, parse_whole, parse_yes_no
from groups.names import PLAYER_NAME_LENGTH, clean_name, name_key

COLUMNS = {
    "date": ["day"],
    "player": ["name"],
    "puzzle": [],
    "result": ["score"],
    "hints": ["hints used", "hint"],
    "finished_at": ["finished"],
    "mode": [],
    "in_line_up": [],
    "id": [],
}
REQUIRED = ("date", "player", "puzzle", "result")

_NO_FINISH = {
    "failed": Outcome.FAILED,
    "fail": Outcome.FAILED,
    "ranout": Outcome.FAILED,
    "x": Outcome.FAILED,
    "gaveup": Outcome.GAVE_UP,
}
_DOTTED_TIME = re.compile(r"[0-9][.,]00")
_MODES = {header_key(mode): mode for mode in Mode}


@dataclass(frozen=True, slots=True)
class Entry:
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
    # A chat's own spelling of the player, such as "~ Ann", by which source keys are made.
    listed_as: str = ""


def is_sheet(file: File) -> bool:
    return file.parsed(_table) is not None


def read(
    file: File, options: Options, *, zone: dt.tzinfo, puzzles: Iterable[Puzzle] = ()
) -> tuple[Entry, ...] | None:
    """The rows in file order, or None if the file is not a sheet of daily results.

    `zone` and `puzzles` are the group's. Its puzzles come before the catalogue's of the same name.
    """
    table = file.parsed(_table)
    if table is None:
        return None
    dates = Dates(chain(table.cells("date"), table.cells("finished_at")), options)
    known: dict[str, Puzzle] = {}
    for source in (PUZZLES.values(), tuple(puzzles)):
        known |= {name_key(puzzle.name): puzzle for puzzle in source}
        known |= {puzzle.slug: puzzle for puzzle in source}
    entries = []
    for row in table.rows:
        with row.blame():
            entries.append(_entry(row, dates, known, zone))
    return tuple(entries)


def _table(file: File) -> Table | None:
    return find_table(file, COLUMNS, required=REQUIRED)


def _entry(row: Row, dates: Dates, puzzles: Mapping[str, Puzzle], zone: dt.tzinfo) -> Entry:
    date = dates.date(row["date"])
    player = clean_name(row["player"], limit=PLAYER_NAME_LENGTH, field=None)
    puzzle = _puzzle(row["puzzle"], puzzles)
    outcome, figure = parse_result(row["result"], puzzle)
    hints = parse_whole(row.value("hints")) or 0
    if hints > MOST_HINTS:
        raise Refused(f"{hints} hints is more than the most, {MOST_HINTS}.")
    finished = row.value("finished_at")
    finished_at = _instant(dates.moment(finished, on=date), zone) if finished else None
    mode = _mode(row.value("mode"))
    listed = parse_yes_no(row.value("in_line_up")) is not False
    facts = (date, player, puzzle, outcome, figure, hints, finished_at, mode)
    return Entry(row.where, *facts, listed, download_id(row["id"]))


def _puzzle(text: str, puzzles: Mapping[str, Puzzle]) -> Puzzle:
    if not text:
        raise Refused("The puzzle is missing.")
    if puzzle := puzzles.get(name_key(text)):
        return puzzle
    raise Refused(f"{quote(text)} is not a known puzzle. Check it, or add it to the line-up first.")


def parse_result(text: str, puzzle: Puzzle) -> tuple[Outcome, int | None]:
    if puzzle.measure == Measure.GUESSES and puzzle.most:
        text = text.removesuffix(f"/{puzzle.most}")
    if outcome := _NO_FINISH.get(header_key(text)):
        return outcome, None
    timed = puzzle.measure == Measure.SECONDS
    try:
        figure = parse_duration(text) if timed else parse_whole(text)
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
