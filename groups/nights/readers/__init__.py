"""Readers for the files in which people bring their plays. None of them needs a database."""

from groups.imports.files import File
from groups.imports.options import Options
from groups.nights.inputs import PlayFile
from groups.nights.readers.bgg_collection import read_bgg_collection
from groups.nights.readers.bgg_plays import read_bgg_plays
from groups.nights.readers.bgstats import read_bgstats
from groups.nights.readers.lowest_wins import with_lowest_wins
from groups.nights.readers.roles import Role
from groups.nights.readers.spreadsheet import (
    Column,
    ask_for_columns,
    has_tab_of_plays,
    lacks_only_a_game,
    read_spreadsheet,
    spreadsheet_columns,
)

__all__ = [
    "Column",
    "Role",
    "ask_for_columns",
    "has_tab_of_plays",
    "lacks_only_a_game",
    "read_plays",
    "spreadsheet_columns",
]


def read_plays(file: File, options: Options) -> PlayFile | None:
    """The plays in a file, or None if it is not a file of plays."""
    found = (
        read_bgstats(file, options)
        or read_bgg_plays(file, options)
        or read_bgg_collection(file)
        or read_spreadsheet(file, options)
    )
    return found and with_lowest_wins(found)
