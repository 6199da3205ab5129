"""Reads the backgammon CSV: a row for each game."""

import re
from dataclasses import dataclass

from backgammon.records import GameRecord, Side, side_named
from groups.errors import Refused
from groups.imports.dates import Dates
from groups.imports.downloads import download_id
from groups.imports.files import File
from groups.imports.messages import quote
from groups.imports.options import Options
from groups.imports.tables import Row, find_table
from groups.imports.values import parse_whole
from groups.names import name_key
from scoring.backgammon import Result

COLUMNS = {
    "date": ["day"],
    "winner": [],
    "loser": [],
    "result": ["type", "win type"],
    "cube": ["cube value"],
    "winner_hints": [],
    "loser_hints": [],
    "game": [],
    "game_id": [],
    "person": [],
}
REQUIRED = ("date", "winner", "loser")


@dataclass(frozen=True, slots=True)
class Entry:
    where: str  # such as "row 7"
    game: GameRecord
    game_id: str  # only in a file that Tabletopper exported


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
    cube = parse_whole(row.value("cube"))
    game = GameRecord(
        dates.date(row["date"]),
        _side(row, "winner"),
        _side(row, "loser"),
        _result(row.value("result")),
        1 if cube is None else cube,
    )
    game.check()
    return Entry(row.where, game, download_id(row["game_id"]))


def _side(row: Row, column: str) -> Side:
    name = row[column]
    if not name:
        raise Refused(f"The {column} is missing.")
    hints = parse_whole(row.value(f"{column}_hints"))
    return Side(name, hints=hints) if column in row["person"].split() else side_named(name, hints)


def _result(text: str) -> Result:
    try:
        return Result(name_key(text) or Result.SINGLE)
    except ValueError:
        raise Refused(
            f"{quote(text)} is not a result. Write single, gammon or backgammon."
        ) from None
