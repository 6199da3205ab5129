"""Reads spreadsheets with a row for each seat, our own plays CSV among them."""

import re
from collections.abc import Iterator

from groups.errors import Refused
from groups.imports.files import MAX_SEATS, check_seats
from groups.imports.options import Options
from groups.imports.tables import Row, Table, per_distinct_cell
from groups.imports.values import DecimalMark
from groups.names import GUEST, name_key
from groups.nights.inputs import SeatInput
from groups.nights.readers import common, entries
from groups.nights.readers.plays_from_rows import CarriedColumn, ParsedPlay, dates_and_games
from scoring.plays import Entry


def read_seat_rows(table: Table, options: Options) -> list[ParsedPlay]:
    numbered = any(table.cells("play"))
    parsed = _by_play_column(table, options) if numbered else list(_by_runs(table, options))
    for play in parsed:
        if len(play.rows) > MAX_SEATS:
            with play.rows[0].blame():
                check_seats(len(play.rows) - _has_heading(play.rows))
    mark = table.decimal_mark("score", "place", "complexity", "points_per_player")
    for play in parsed:
        _seat(play, mark)
    return parsed


def _by_play_column(table: Table, options: Options) -> list[ParsedPlay]:
    parsed: dict[object, ParsedPlay] = {}
    labels = map(per_distinct_cell(_label_key), CarriedColumn(table, "play").filled())
    game_key = per_distinct_cell(name_key)
    for (row, date, game), label in zip(dates_and_games(table, options), labels, strict=True):
        if (key := (label, date, game_key(game))) not in parsed:
            parsed[key] = ParsedPlay(date, game)
        parsed[key].rows.append(row)
    return list(parsed.values())


def _label_key(label: str) -> str:
    return re.sub(r"^(\d+)[.,]0$", r"\1", name_key(label))


def _by_runs(table: Table, options: Options) -> Iterator[ParsedPlay]:
    """A play runs on until the date or game changes, or a named player repeats."""
    # Where one of these is written only on a play's first row, writing it again starts another.
    heads = [name for name in ("date", "game") if CarriedColumn(table, name).dittos]
    play = None
    seated: set[str] = set()
    for row, date, game in dates_and_games(table, options):
        player = name_key(row["player"])
        if (
            play is None
            or (date, name_key(game)) != (play.date, name_key(play.game))
            or player in seated
            or any(row[name] for name in heads)
        ):
            play, seated = ParsedPlay(date, game), set()
            yield play
        play.rows.append(row)
        if not _is_guest(row) or re.search("[0-9]", player):  # "Guest 2" is one person
            seated.add(player)


def _seat(play: ParsedPlay, mark: DecimalMark) -> None:
    winners = _named_winners(play.rows)
    seated = set()
    for row in play.rows[1:] if _has_heading(play.rows) else play.rows:
        with row.blame():
            name = common.player_name(row["player"])
            player = None if _is_guest(row) else name
            if player and name_key(player) in seated:
                raise Refused(f"{player} is in this play twice.")
            seated.add(key := name_key(row["player"]))
            entry = Entry(
                score=entries.score_in_cell(row.value("score"), mark),
                place=entries.place_in_cell(row.value("place")),
                winner=key in winners if winners else entries.win_in_cell(row.value("winner")),
                # Our own exports mean a team called "None".
                team=row["team"] if "guest_name" in row.columns else row.value("team"),
            )
            guest = "" if player else common.guest_name(row["guest_name"])
            play.seats.append(SeatInput(player, entry, guest, "" if player else name or ""))


def _is_guest(row: Row) -> bool:
    """Our own exports, which have a column for guests' names, mean a player called "Anon"."""
    if "guest_name" in row.columns:
        return name_key(row["player"]) == name_key(GUEST)
    return common.is_stand_in(row["player"])


def _has_heading(rows: list[Row]) -> bool:
    """Whether the date and game have a row to themselves, above the players."""
    is_bare = not any(rows[0][name] for name in ("player", "score", "place", "winner"))
    return is_bare and len(rows) > 1 and not (rows[1]["date"] or rows[1]["game"])


def _named_winners(rows: list[Row]) -> set[str]:
    """Some sheets give the winner's name where ours has yes or no."""
    cells = {name_key(row.value("winner")) for row in rows} - {""}
    if cells <= {"yes", "no"}:
        return set()
    players = {name_key(row["player"]) for row in rows}
    named = [entries.named_in(cell, players) for cell in cells]
    return set().union(*named) if all(named) else set()
