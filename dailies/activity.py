import datetime as dt
from collections.abc import Sequence
from typing import Any

from django.db.models import Q

from dailies import changes, demo, export, recalculation, tables, undoing
from dailies.catalogue import POPULAR
from dailies.consequences import points_lost
from dailies.league import League
from dailies.models import DAILIES, DailyResult
from dailies.services import rules
from groups.activities import Page, Reference, SetUp
from groups.changes import Description
from groups.derived import Rewrite
from groups.imports.importing import Importer
from groups.models import Change, Group
from groups.recalculation import Run
from groups.writing import Write


class Dailies:
    key = DAILIES
    name = "Daily puzzles"
    tab = "Puzzles"
    blurb = "Wordle and its kind: a board for each day, and an all-time league."
    set_up = SetUp(
        name="puzzles",
        label="Which puzzles?",
        help_text="Only these earn points, and a skipped one is a zero in the league average. "
        "With none ticked you get the house ten, which are entered by hand. "
        "You can change the line-up later.",
        choices=[*((puzzle.slug, puzzle.name) for puzzle in POPULAR), ("house", "The house ten")],
        initial=["wordle"],
        apply=rules.begin,
        is_done=rules.has_begun,
    )
    pages = (
        Page("Today", "puzzle_today"),
        Page("Week", "puzzle_week"),
        Page("Month", "puzzle_month"),
        Page("All-time", "puzzle_all_time"),
        Page("Line-up", "line_up"),
        Page("Help", "puzzle_help"),
    )
    results = (DailyResult,)
    player_references = (Reference(DailyResult, "player"),)
    boards = {
        "day": tables.DAY_BOARD,
        "week": tables.WEEK_BOARD,
        "month": tables.MONTH_BOARD,
        "dailies": tables.ALL_TIME_BOARD,
        "puzzles": tables.PUZZLES_BOARD,
    }
    export = export.RESULTS
    undoing = staticmethod(undoing.undoing)

    def importer(self) -> Importer[Any]:
        from dailies.importer import ResultImporter

        return ResultImporter()

    def switch_on(self, write: Write) -> None:
        rules.begin(write)

    def recalculate(self, run: Run) -> list[Rewrite]:
        return recalculation.recalculate(run)

    def consequences(self, group: Group, dates: Sequence[dt.date] | None) -> list[str]:
        return []

    def time_zone_warnings(self, before: Group, after: Group) -> list[str]:
        return [*points_lost(League(before), League(after), Q())]

    def describe(self, group: Group, entries: Sequence[Change]) -> list[Description]:
        return changes.describe(group, entries)

    def add_demo(self, group: Group) -> None:
        demo.add_history(group, group.today())
