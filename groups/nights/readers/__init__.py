"""Readers for the files in which people bring their plays. None of them needs a database."""

from groups.imports.files import File
from groups.imports.options import Options
from groups.nights.readers.bgstats import read_bgstats
from groups.nights.readers.sheets import read_sheet
from groups.nights.records import PlayFile


def read_plays(file: File, options: Options) -> PlayFile | None:
    """The plays in a file, or None if it is not a file of plays."""
    return read_bgstats(file) or read_sheet(file, options)
