"""Divides a workbook's tabs among the activities that they belong to."""

from dataclasses import replace

from groups.activities import activities_of
from groups.imports.cells import read_worksheets
from groups.imports.files import File
from groups.imports.importing import ColumnMapper, TabClaimer, importer_of
from groups.imports.options import Options
from groups.models import Group


def split_by_activity(group: Group, file: File, options: Options) -> list[tuple[File, Options]]:
    """A part for each activity, with its options and with plays first, or else the whole file."""
    rest = [worksheet.tab for worksheet in read_worksheets(file)] if file.is_workbook else []
    importers: list[object] = [importer_of(activity) for activity in activities_of(group)]
    claimed = []
    for importer in importers if len(rest) > 1 else ():
        if isinstance(importer, TabClaimer) and (own := importer.own_tabs(file.part(rest))):
            claimed.append(own)
            rest = [tab for tab in rest if tab not in own]
    if not claimed:
        return [(file, options)]
    others = file.part(rest)
    if any(isinstance(each, ColumnMapper) and each.has_own_tab(others) for each in importers):
        # The game and the columns that were given describe the tabs that nobody claimed.
        general = replace(options, game="", columns={}, named_columns={})
        return [(others, options), *((file.part(own), general) for own in claimed)]
    if len(claimed) == 1:
        return [(file, options)]
    claimed[0] += rest  # whose reader names them as left out
    return [(file.part(own), options) for own in claimed]


def part_to_map(group: Group, file: File) -> File:
    """The part that questions about columns refer to."""
    return split_by_activity(group, file, Options())[0][0]
