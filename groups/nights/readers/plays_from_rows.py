"""Turns parsed rows into `PlayInput`s: the part that is the same in every layout."""

import datetime as dt
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import TypeVar

from groups.errors import Refused
from groups.imports.dates import MONTHS, Dates
from groups.imports.downloads import download_id
from groups.imports.messages import quote
from groups.imports.options import Options, Question
from groups.imports.tables import Row, Table, header_key
from groups.imports.values import parse_figure, parse_yes_no
from groups.names import name_key
from groups.nights.inputs import GameInput, PlayInput, SeatInput
from groups.nights.readers import common
from scoring.plays import Scoring

T = TypeVar("T")

_MONTH = "|".join(f"{month}|{month[:3]}" for month in MONTHS)
_NO_GAME = re.compile(
    rf"\d*(?:sheet|tab|tabelle|feuil|hoja|blad|season|plays|games|results|scores|log|data|week|q"
    rf"|spring|summer|autumn|winter|{_MONTH})?\d*"
)
_SHORT = {"high": Scoring.HIGHEST, "low": Scoring.LOWEST}
_SCORINGS = {
    header_key(kind + ending): kind for kind in Scoring for ending in ("", " wins", " score")
} | {f"{word}{ending}": kind for word, kind in _SHORT.items() for ending in ("", "wins", "score")}
# As a clause of its own, which "we forgot that lowest wins" is not.
_LOWEST_WINS = re.compile(
    r"(?:^|[.,;:(–-]) ?(?:the )?"
    r"(?:low(?:e(?:r|st))?|fewest)(?: score| points| total)? w(?:ins|on) ?(?:$|[.,;!)])",
    re.IGNORECASE | re.MULTILINE,
)
_RATED = {"rated": "yes", "unrated": "no"}
DITTOS = {'"', "”", "''", "〃", "ditto"}


@dataclass(slots=True)
class ParsedPlay:
    """The rows of one play, and the seats read from them."""

    date: dt.date
    game: str
    rows: list[Row] = field(default_factory=list)
    seats: list[SeatInput] = field(default_factory=list)
    location: str | None = None
    minutes: int | None = None
    variant: str | None = None
    expansions: tuple[str, ...] | None = None


class CarriedColumn:
    """A column that may be written once and left blank on the rows below."""

    def __init__(self, table: Table, name: str) -> None:
        self.cells = list(table.cells(name))
        for at, cell in enumerate(self.cells):
            if at and cell in DITTOS:
                self.cells[at] = self.cells[at - 1]
        # A column that repeats itself elsewhere does not use a blank to mean "the same again".
        self.dittos = not all(self.cells) and not any(
            above and above == below for above, below in pairwise(self.cells)
        )

    def filled(self) -> Iterator[str]:
        last = ""
        for cell in self.cells:
            yield (last := cell or last)


def dates_and_games(table: Table, options: Options) -> Iterator[tuple[Row, dt.date, str]]:
    """Each row with its date and game: its own, those above it, or the ones we were told."""
    days, games = CarriedColumn(table, "date"), CarriedColumn(table, "game")
    dates = Dates(days.cells, options)
    dated, named = any(days.cells), any(games.cells)
    above = None
    for row, day, game in zip(table.rows, days.filled(), games.filled(), strict=True):
        if not named and not (game := options.game or game_of_tab(row.worksheet.tab)):
            raise Question("The file names no game. Say which game this was.", field="game")
        if (day, game) != above:
            above = day, game
            with row.blame():
                found = dates.date(day) if dated else dates.default(), common.game_name(game)
        yield row, *found


def game_of_tab(tab: str) -> str:
    """A workbook may have a tab for each game, but "Sheet2" and "March 2024" are not games."""
    return "" if _NO_GAME.fullmatch(header_key(tab)) else tab


def _check_written(parsed: list[ParsedPlay], table: Table, name: str) -> None:
    column = CarriedColumn(table, name)
    if any(column.cells) and not column.dittos:
        for play in parsed:
            if not any(row[name] for row in play.rows):
                with play.rows[0].blame():
                    raise Refused(f"The {name} is missing.")


def to_inputs(parsed: list[ParsedPlay], table: Table) -> list[PlayInput]:
    _check_written(parsed, table, "date")
    _check_written(parsed, table, "game")
    games = _games(table, parsed)
    return [_to_input(play, games[name_key(play.game)], table) for play in parsed]


def _to_input(play: ParsedPlay, game: GameInput, table: Table) -> PlayInput:
    entries = [seat.entry for seat in play.seats]
    note = "\n".join(filter(None, dict.fromkeys(row.paragraphs("note") for row in play.rows)))
    scoring = _agreed(play.rows, "scoring", _parse_scoring) or common.implied_scoring(entries)
    direction = None if scoring else _direction(play.rows, note)
    is_bare = not (scoring or direction or any(entry.winner for entry in entries))
    return PlayInput(
        where=play.rows[0].where,
        date=play.date,
        game=game,
        seats=tuple(play.seats),
        scoring=scoring or direction,
        rated=_agreed(play.rows, "rated", _parse_rated) is not False,
        note=note,
        summed=bool(_agreed(play.rows, "teams_summed", parse_yes_no)),
        download_id=download_id(play.rows[0]["play"]),
        has_bare_scores=is_bare and "scoring" not in table.columns,
        is_scoring_inferred=direction is not None,
        location=play.location,
        minutes=play.minutes,
        variant=play.variant,
        expansions=play.expansions,
    )


def _direction(rows: list[Row], note: str) -> Scoring | None:
    """Whether the lowest or highest score wins, if a yes-or-no column or the note says."""
    if (is_lowest := _agreed(rows, "lowest_wins", parse_yes_no)) is not None:
        return Scoring.LOWEST if is_lowest else Scoring.HIGHEST
    if (is_highest := _agreed(rows, "highest_wins", parse_yes_no)) is not None:
        return Scoring.HIGHEST if is_highest else Scoring.LOWEST
    return Scoring.LOWEST if _LOWEST_WINS.search(note) else None


def _agreed(rows: list[Row], column: str, parse: Callable[[str], T]) -> T | None:
    """What a play's rows say in a column that is about the whole play."""
    first: tuple[Row, T] | None = None
    for row in rows:
        if (cell := row.value(column)) and not (first and cell == first[0][column]):
            with row.blame():
                value = parse(cell)
                first = first or (row, value)
                if value != first[1]:
                    raise Refused(
                        f"“{column}” is {quote(cell)}, but {quote(first[0][column])} "
                        f"in {first[0].where} of the same play."
                    )
    return first[1] if first else None


def _parse_rated(text: str) -> bool | None:
    return parse_yes_no(_RATED.get(text.casefold(), text))


def _parse_scoring(text: str) -> Scoring:
    if (scoring := _SCORINGS.get(header_key(text))) is None:
        raise Refused(f"{quote(text)} is not a kind of scoring. Use one of {', '.join(Scoring)}.")
    return scoring


def _games(table: Table, parsed: list[ParsedPlay]) -> dict[str, GameInput]:
    """Each game under its first spelling, with the last figures the file gives it."""
    names: dict[str, str] = {}
    for play in parsed:
        names.setdefault(name_key(play.game), play.game)
    complexities: dict[str, Decimal | None] = {}
    points: dict[str, Decimal | None] = {}
    if table.columns & {"complexity", "points_per_player"}:
        read_complexity, read_points = cache(common.parse_complexity), cache(_parse_points)
        rows = [(row, name_key(play.game)) for play in parsed for row in play.rows]
        for row, key in sorted(rows, key=lambda pair: pair[0].number):
            with row.blame():
                if cell := row.value("complexity"):
                    complexities[key] = read_complexity(cell)
                if cell := row.value("points_per_player"):
                    points[key] = read_points(cell)
    return {
        key: GameInput(name, complexity=complexities.get(key), points_per_player=points.get(key))
        for key, name in names.items()
    }


def _parse_points(text: str) -> Decimal | None:
    points = parse_figure(text)
    if points is not None and points < 0:
        raise Refused(f"Points per player cannot be negative, as {quote(text)} is.")
    return points
