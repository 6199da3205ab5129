"""Reads the backgammon CSV: a row for each game."""

import datetime as dt
import re
from dataclasses import dataclass

from groups.errors import Refused
from groups.imports.dates import Dates
from groups.imports.files import File
from groups.imports.messages import quote
from groups.imports.options import Options
from groups.imports.tables import Row, find_table
from groups.imports.values import parse_whole
from groups.names import PLAYER_NAME_LENGTH, clean_name, name_key
from scoring.backgammon import CUBES, Level, Result

MOST_HINTS = 999

COLUMNS = {
    "date": ["day"],
    "winner": [],
    "loser": [],
    "result": ["type", "win type"],
    "cube": ["cube value"],
    "winner_hints": [],
    "loser_hints": [],
    "game": [],
}
REQUIRED = ("date", "winner", "loser")

_COMPUTER = re.compile(r"computer(?: ?\( ?(?P<level>[^()]*?) ?\))?")


@dataclass(frozen=True, slots=True)
class Side:
    """A person, who has a name, or the computer, which has a level."""

    name: str = ""
    level: Level | None = None
    hints: int | None = None  # None when hints were off


@dataclass(frozen=True, slots=True)
class Entry:
    where: str  # such as "row 7"
    date: dt.date
    winner: Side
    loser: Side
    result: Result
    cube: int


def computer_name(level: Level) -> str:
    return f"Computer ({level.title()})"


def read(file: File, options: Options) -> tuple[Entry, ...] | None:
    """The games in file order, or None if the file is not a sheet of backgammon games."""
    table = find_table(file, COLUMNS, required=REQUIRED)
    if table is None:
        return None
    # A log of two-player board games has winners and losers too, but names its games.
    if not table.columns & {"cube", "winner_hints", "loser_hints"} and any(
        re.search(r"[^\W\d]", re.sub("backgammon|game", "", name_key(game)))
        for game in table.cells("game")
    ):
        return None
    dates = Dates(table.cells("date"), options)
    entries = []
    for row in table.rows:
        with row.blame():
            entries.append(_entry(row, dates))
    return tuple(entries)


def _entry(row: Row, dates: Dates) -> Entry:
    date = dates.date(row["date"])
    winner, loser = _side(row, "winner"), _side(row, "loser")
    if winner.level and loser.level:
        raise Refused("The computer cannot play the computer. One side must be a person.")
    if name_key(winner.name) == name_key(loser.name):
        raise Refused(f"{quote(winner.name)} cannot play against themselves.")
    return Entry(row.where, date, winner, loser, _result(row.value("result")), _cube(row))


def _side(row: Row, column: str) -> Side:
    name = row[column]
    if not name:
        raise Refused(f"The {column} is missing.")
    hints = parse_whole(row.value(f"{column}_hints"))
    if hints and hints > MOST_HINTS:
        raise Refused(f"{hints} hints is more than the most, {MOST_HINTS}.")
    computer = _COMPUTER.fullmatch(name_key(name))
    if not computer:
        return Side(clean_name(name, limit=PLAYER_NAME_LENGTH, field=None), hints=hints)
    try:
        return Side(level=Level(computer["level"]))
    except ValueError:
        levels = ", ".join(map(computer_name, Level))
        raise Refused(f"{quote(name)} needs a level. Write one of {levels}.") from None


def _result(text: str) -> Result:
    try:
        return Result(name_key(text) or Result.SINGLE)
    except ValueError:
        raise Refused(
            f"{quote(text)} is not a result. Write single, gammon or backgammon."
        ) from None


def _cube(row: Row) -> int:
    cube = parse_whole(row.value("cube"))
    if cube is not None and cube not in CUBES:
        raise Refused(f"The cube cannot be on {cube}. It doubles: 1, 2, 4, up to {CUBES[-1]}.")
    return cube or 1
