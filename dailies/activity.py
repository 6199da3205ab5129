"""What the rest of the site needs to know about daily puzzles: its `Activity`."""

import datetime as dt
from collections.abc import Sequence

from django.db.models import Q

from dailies import change_log, demo, export, recalculation, standings, undoing
from dailies.catalogue import POPULAR
from dailies.consequences import points_lost
from dailies.home import DailiesHome
from dailies.models import DAILIES, DailyResult, LineUpPeriod, Puzzle, Rules
from dailies.notices import REMINDER, WINNER, remind_of_puzzles
from dailies.play.boards import top_up_stock
from dailies.play.models import Attempt, GroupBoard
from dailies.play.queries import exported_attempts, exported_boards
from dailies.player_stats import player_figures
from dailies.reset import midnight_reset
from dailies.rulebook import Rulebook
from dailies.services import rules
from dailies.typed_results import typed_results
from groups.activities import (
    RESULT_FIELDS,
    Description,
    ExportedTable,
    Page,
    RecalculationRun,
    Reference,
    SetUpQuestion,
)
from groups.home_parts import Reader
from groups.models import Change, Group, Player
from groups.replay.derived import Rewrite


class Dailies:
    key = DAILIES
    name = "Daily puzzles"
    tab = "Puzzles"
    blurb = "Ten to play here, or Wordle and its kind, with a board for each day and a league."
    set_up = SetUpQuestion(
        name="puzzles",
        label="Which puzzles?",
        help_text="Only these earn points, and a skipped one is a zero in the league average. "
        "With none ticked you get the house ten, which are played here. "
        "You can change the line-up later.",
        choices=[*((puzzle.slug, puzzle.name) for puzzle in POPULAR), ("house", "The house ten")],
        initial=["wordle"],
        apply=rules.begin,
        is_done=rules.has_begun,
    )
    pages = (
        Page("Today", "puzzle_today"),
        Page("Play", "puzzle_modes"),
        Page("Week", "puzzle_week"),
        Page("Month", "puzzle_month"),
        Page("All-time", "puzzle_all_time"),
        Page("Line-up", "line_up"),
    )
    help_route = "puzzle_help"
    results = (DailyResult,)
    player_references = (Reference(DailyResult, "player"),)
    boards = {
        "day": standings.DAY_BOARD,
        "week": standings.WEEK_BOARD,
        "month": standings.MONTH_BOARD,
        "dailies": standings.ALL_TIME_BOARD,
        "puzzles": standings.PUZZLES_BOARD,
    }
    export = export.RESULTS
    importer = "dailies.importer.ResultImporter"
    jobs = (demo.top_up, midnight_reset, top_up_stock, remind_of_puzzles)
    notices = (REMINDER, WINNER)
    exported_tables = (
        ExportedTable(
            Rules,
            "scale",
            "scale_changed_at",
            "grace_hours",
            "members_may_type",
            "version",
            "finalised_to",
            "reset_at",
            "reset_zone",
            if_missing={"members_may_type": lambda: typed_results().exists()},
        ),
        ExportedTable(Puzzle, "slug", "name", "measure", "most", "hint_cost"),
        ExportedTable(LineUpPeriod, "puzzle", "first", "last"),
        ExportedTable(
            DailyResult,
            *RESULT_FIELDS,
            "player",
            "puzzle",
            "outcome",
            "figure",
            "hints",
            "mode",
            "finished_at",
            "grid",
        ),
        ExportedTable(
            GroupBoard,
            *("slug", "difficulty", "date", "clues", "solution", "card"),
            only=exported_boards,
        ),
        ExportedTable(
            Attempt,
            *("public_id", "board", "player", "slug", "mode", "date", "progress", "hints"),
            *("started_at", "moved_at", "paused_at", "finished_at", "outcome", "result"),
            only=exported_attempts,
        ),
    )
    undoing = staticmethod(undoing.undoing)

    player_figures = staticmethod(player_figures)

    def home(self, reader: Reader) -> DailiesHome:
        return DailiesHome(reader)

    def switch_on(self, group: Group) -> None:
        rules.begin(group)

    def recalculate(self, run: RecalculationRun) -> list[Rewrite]:
        return recalculation.recalculate(run)

    def consequences(self, group: Group, dates: Sequence[dt.date] | None) -> list[str]:
        return []

    def time_zone_warnings(self, before: Group, after: Group) -> list[str]:
        return [*points_lost(Rulebook(before), Rulebook(after), Q())]

    def describe(self, group: Group, entries: Sequence[Change]) -> list[Description]:
        return change_log.describe(group, entries)

    def add_demo(self, group: Group) -> None:
        demo.add_history(group, group.today())

    def add_trial(self, group: Group, players: Sequence[Player]) -> None:
        demo.add_trial_history(group, [player.name for player in players])
