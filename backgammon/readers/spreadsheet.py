"""Reads the backgammon CSV: a row for each game."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from backgammon.inputs import GameInput, Side, side_named
from backgammon.readers import wins
from backgammon.readers.wins import CUBE_COLUMNS, RESULT_COLUMNS, Win
from groups.errors import Refused
from groups.imports.cells import read_worksheets
from groups.imports.dates import Dates
from groups.imports.downloads import download_id
from groups.imports.files import File
from groups.imports.messages import quote
from groups.imports.options import Options, Question
from groups.imports.tables import Aliases, Row, Table, find_table, match_columns
from groups.imports.values import parse_whole
from groups.names import name_key
from groups.ui.wording import counted
from scoring.backgammon import Result

COLUMNS = {
    "date": ["day", "date played", "played on", "when", "timestamp"],
    "winner": ["won by", "who won"],
    "loser": ["lost by", "who lost"],
    "result": ["type", "win type"],
    "cube": ["cube value"],
    "winner_hints": [],
    "loser_hints": [],
    "game": ["game name", "game played", "board game"],
    "game_id": [],
    "person": [],
    # The other ways in which people's own spreadsheets say how a game was won.
    "win": ["outcome", "how", "how won", "result type", "type of win", "victory", "gammon type"],
    "gammon": ["gammons", "gammoned", "gammon win", "was gammon", "gammon/backgammon", "gammon/bg"],
    "backgammon": ["backgammons", "backgammoned", "backgammon win", "was backgammon", "bg"],
    "doubling": [
        *("doubling cube", "doubling cube value", "doubling die", "doubling dice", "final cube"),
        *("cube level", "cube at", "cube on", "doubled", "doubled to", "double"),
    ],
    "points": [
        *("pts", "points won", "game points", "winner points", "winner's points"),
        *("score", "final score", "match score", "winner score", "winner's score"),
    ],
    "loser points": ["loser's points", "loser score", "loser's score"],
    "match length": ["match to", "played to", "first to"],
}
REQUIRED = ("date", "winner", "loser")

_ONLY_IN_BACKGAMMON = ("cube", "doubling", "gammon", "backgammon", "winner_hints", "loser_hints")
_TOTAL = re.compile(r"(?:grand |sub)?totals?:?", re.IGNORECASE)
_BOTH_SCORED = re.compile(r"0*[1-9]\d* ?[-–:/] ?0*[1-9]\d*")


@dataclass(frozen=True, slots=True)
class Entry:
    where: str  # such as "row 7"
    game: GameInput
    game_id: str  # only in a file that Tabletopper exported
    # The win by the columns `result` and `cube` alone, in a file that has others. Source keys
    # were once made from that.
    plain_win: Win | None = None


@dataclass(frozen=True)
class Contents:
    """The games in file order, and what the person importing should be told."""

    entries: tuple[Entry, ...]
    notes: tuple[str, ...]

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)


def read(file: File, options: Options) -> Contents | None:
    """None if the file is not a spreadsheet of backgammon games."""
    table = _find(file, COLUMNS)
    if table is None or _is_another_game(table, options):
        return None
    _check_not_matches(table, options)
    if unused := _unused_columns(table):
        # Found again without them, so that its notes name them among those left out.
        used = {name: others for name, others in COLUMNS.items() if name not in unused}
        table = _find(file, used) or table
    dates, notes = Dates(table.cells("date"), options), [*table.notes]
    if _names_another_game(options.game):
        notes.append(f"It has backgammon's own columns, so it was not read as {options.game}.")
    ways = []
    for row in table.rows:
        with row.blame():
            ways.append(_wins(row, table))
    # A spreadsheet that gives only points, and none above 3, is of games played without the cube.
    cubeless = all(any(cube == 1 for _, cube in own) for own in ways)
    entries = []
    for row, own in zip(table.rows, ways, strict=True):
        with row.blame():
            entries.append(_entry(row, dates, own[-1] if cubeless else own[0], table))
    if guessed := sum(len(own) > 1 for own in ways):
        reading = "a gammon" if cubeless else "a single game with the cube turned"
        notes.append(
            f"{counted(guessed, 'game')} had points that could come from a gammon or from the "
            f"cube. Each was read as {reading}. A column headed Gammon or Cube would settle it."
        )
    return Contents(tuple(entries), tuple(notes))


def own_tabs(file: File) -> list[str]:
    """The tabs of winners and losers whose name or columns say that they are backgammon."""
    return [
        worksheet.tab
        for worksheet in read_worksheets(file)
        if any(
            columns.keys() >= set(REQUIRED)
            and ("backgammon" in name_key(worksheet.tab) or columns.keys() & _ONLY_IN_BACKGAMMON)
            for columns in (match_columns(line.cells, COLUMNS) for line in worksheet.head)
        )
    ]


def _find(file: File, columns: Aliases) -> Table | None:
    """The table, less any row of totals."""
    table = find_table(file, columns, required=REQUIRED)
    if table is None:
        return None
    rows, notes = [], [*table.notes]
    for row in table.rows:
        if _TOTAL.fullmatch(row["date"]):
            notes.append(f"In {row.where}: This is a row of totals, so it was left out.")
        else:
            rows.append(row)
    return Table(table.columns, rows, notes)


def _names_another_game(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", re.sub("back ?gammon|game", "", name_key(text))))


def _is_another_game(table: Table, options: Options) -> bool:
    """A log of two-player board games has winners and losers too, but no cubes or gammons."""
    if others := [row for row in table.rows if _names_another_game(row["game"])]:
        return not any(map(_is_plainly_backgammon, others))
    if not _names_another_game(options.game) or any(map(_is_plainly_backgammon, table.rows)):
        return False
    named = any("gammon" in name_key(game) for game in table.cells("game"))
    return not named and table.columns.isdisjoint(_ONLY_IN_BACKGAMMON)


def _is_plainly_backgammon(row: Row) -> bool:
    return any(map(row.value, _ONLY_IN_BACKGAMMON)) or any(
        "gammon" in name_key(row[name]) for name in ("result", "win")
    )


def _check_not_matches(table: Table, options: Options) -> None:
    """A match read as one single game would give points and Elo that nobody earned."""
    if any(map(_is_plainly_backgammon, table.rows)):
        return  # they are games, and any scores are the running score of a match
    for row in table.rows:
        if sign := _sign_of_a_match(row):
            problem = (
                f"In {row.where}: {sign}, but each row of a backgammon sheet is one game. "
                "Record matches on the site, or remove that column to count each row as a game."
            )
            if options.game or "game" in table.columns:
                raise Refused(problem)
            raise Question(f"{problem} If this is another game, say which.", field="game")


def _sign_of_a_match(row: Row) -> str:
    for name in ("points", "result", "win"):
        if _BOTH_SCORED.fullmatch(row[name]):
            return f"{quote(row[name])} looks like the score of a match"
    if row.value("loser points").lstrip("0")[:1].isdigit():
        return f"The loser has a score of {quote(row['loser points'])}, as in a match"
    if row["match length"].isdecimal() and row["match length"] != "1":
        return f"The match length is {quote(row['match length'])}"
    return ""


def _unused_columns(table: Table) -> set[str]:
    """Those whose headers are known, but whose cells add nothing that can be relied on."""
    unused = {"loser points", "match length"}
    if any(name_key(game) not in ("", "backgammon") for game in table.cells("game")):
        unused.add("game")
    if not _all_read(table, lambda row: wins.result_in(row.value("win"))):
        unused.add("win")
    columns = table.columns - unused
    # Beside both a result and a cube, points that differ are some other figure, such as a total.
    is_spare = "points" in columns and columns & RESULT_COLUMNS and columns & CUBE_COLUMNS
    if is_spare and not _all_read(table, lambda row: _wins(row, table)):
        unused.add("points")
    if any(map(_BOTH_SCORED.fullmatch, table.cells("points"))):
        unused.add("points")
    return unused & table.columns


def _all_read(table: Table, read: Callable[[Row], object]) -> bool:
    try:
        for row in table.rows:
            read(row)
    except Refused:
        return False
    return True


def _wins(row: Row, table: Table) -> list[Win]:
    """How the game was won. There are two ways if only its points are known, and they are even."""
    points = wins.points_in(row.value("points"))
    if points is not None:
        return wins.wins_worth(row, points, table.columns)
    result, cube = wins.stated(row)
    return [(result or Result.SINGLE, 1 if cube is None else cube)]


def _entry(row: Row, dates: Dates, win: Win, table: Table) -> Entry:
    game = GameInput(dates.date(row["date"]), _side(row, "winner"), _side(row, "loser"), *win)
    game.check()
    plain_win = None
    if table.columns & {"win", "gammon", "backgammon", "doubling", "points"}:
        result = wins.result_in(row.value("result")) or Result.SINGLE
        plain_win = result, wins.cube_in(row.value("cube")) or 1
    return Entry(row.where, game, download_id(row["game_id"]), plain_win)


def _side(row: Row, column: str) -> Side:
    name = row[column]
    if not name:
        raise Refused(f"The {column} is missing.")
    hints = parse_whole(row.value(f"{column}_hints"))
    return Side(name, hints=hints) if column in row["person"].split() else side_named(name, hints)
