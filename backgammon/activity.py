import datetime as dt
from collections.abc import Sequence
from typing import Any

from backgammon import changes, demo, export, leaderboard, recalculation
from backgammon.models import BACKGAMMON, Game, Match
from groups.activities import Page, Reference
from groups.changes import Description
from groups.derived import Rewrite
from groups.imports.importing import Importer
from groups.models import Change, Group
from groups.recalculation import Run
from groups.writing import Write


class Backgammon:
    key = BACKGAMMON
    name = tab = "Backgammon"
    blurb = "Games and matches, against people or the computer: points, Elo and a leaderboard."
    set_up = None
    pages = (
        Page("Leaderboard", "backgammon"),
        Page("Games", "backgammon_games"),
        Page("Matches", "backgammon_matches"),
        Page("Help", "backgammon_help"),
    )
    results = (Game, Match)
    player_references = (
        Reference(Game, "winner"),
        Reference(Game, "loser"),
        Reference(Match, "first"),
        Reference(Match, "second"),
    )
    boards = {
        "backgammon": leaderboard.BOARD,
        "match-rating": leaderboard.MATCH_RATING,
        "matches": export.MATCHES,
    }
    export = export.GAMES

    def importer(self) -> Importer[Any]:
        from backgammon.importer import BackgammonImporter

        return BackgammonImporter()

    def switch_on(self, write: Write) -> None:
        """The rules are the same for every group."""

    def recalculate(self, run: Run) -> list[Rewrite]:
        return recalculation.recalculate(run)

    def consequences(self, group: Group, dates: Sequence[dt.date] | None) -> list[str]:
        return []

    def time_zone_warnings(self, before: Group, after: Group) -> list[str]:
        return []

    def describe(self, group: Group, entries: Sequence[Change]) -> list[Description]:
        return changes.describe(group, entries)

    def add_demo(self, group: Group) -> None:
        demo.add_history(group)
