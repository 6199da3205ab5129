"""Plays kept in a spreadsheet."""

from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import Options
from groups.imports.tables import Aliases, find_table
from groups.nights.readers.drafts import finish
from groups.nights.readers.seat_rows import read_seat_rows
from groups.nights.records import PlayFile

_COLUMNS: Aliases = dict.fromkeys(
    (
        *("play", "date", "game", "player", "score", "place", "winner", "team", "scoring"),
        *("rated", "complexity", "points_per_player", "guest_name", "note"),
    ),
    (),
)


def read_sheet(file: File, options: Options) -> PlayFile | None:
    table = find_table(file, _COLUMNS, required=("game", "player"))
    if table is None:
        return None
    if not table.columns & {"score", "place", "winner", "scoring"}:
        raise Refused("The sheet gives no results. It needs a score, place or winner column.")
    plays = finish(read_seat_rows(table, options), table)
    return PlayFile("Plays CSV", tuple(sorted(plays, key=lambda play: play.date)))
