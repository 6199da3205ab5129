"""What the rest of the site needs to know about backgammon: its `Activity`."""

import datetime as dt
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from backgammon import change_log, demo, export, leaderboard, recalculation
from backgammon.competitions import consequences
from backgammon.competitions import export as competition_export
from backgammon.competitions import holds as entrants
from backgammon.competitions.notices import DRAW, FIXTURE, warn_of_fixtures
from backgammon.home import BackgammonHome
from backgammon.models import BACKGAMMON, Game, Match
from backgammon.notices import RESULT
from backgammon.play import holds as contests
from backgammon.play.lobby.notices import ACCEPTED, CHALLENGE, OPEN_CHALLENGE
from backgammon.play.notices import CLOCK, ENDED, MOVE, warn_of_clocks
from backgammon.player_stats import player_figures
from backgammon.review.models import GameRecord
from groups.activities import (
    RESULT_FIELDS,
    Description,
    ExportedTable,
    Page,
    RecalculationRun,
    Reference,
)
from groups.home_parts import Reader
from groups.models import Change, Group, Named, Player
from groups.replay.derived import Rewrite
from groups.writes.writing import Write

if TYPE_CHECKING:
    from groups.imports.undoing import Undo


class Backgammon:
    key = BACKGAMMON
    name = tab = "Backgammon"
    blurb = "Play each other or the computer, or record real games: points, Elo and a leaderboard."
    set_up = None
    pages = (
        Page("Play", "backgammon_play"),
        Page("Leaderboard", "backgammon"),
        Page("Games", "backgammon_games"),
        Page("Matches", "backgammon_matches"),
        Page("Competitions", "competitions"),
    )
    help_route = "backgammon_help"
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
    importer = "backgammon.importer.BackgammonImporter"
    jobs = (warn_of_clocks, warn_of_fixtures)
    notices = (MOVE, CLOCK, ENDED, CHALLENGE, OPEN_CHALLENGE, ACCEPTED, DRAW, FIXTURE, RESULT)
    exported_tables = (
        ExportedTable(
            Match,
            *RESULT_FIELDS,
            "order",
            "first",
            "second",
            "length",
            "first_score",
            "second_score",
            "first_start",
            "second_start",
            "later_starts",
            "unrated",
            "forfeit",
        ),
        ExportedTable(
            Game,
            *RESULT_FIELDS,
            "order",
            "winner",
            "loser",
            "level",
            "result",
            "cube",
            "winner_hints",
            "loser_hints",
            "match",
        ),
        *competition_export.TABLES,
        ExportedTable(GameRecord, *GameRecord.EXPORTED),
    )

    player_figures = staticmethod(player_figures)

    def home(self, reader: Reader) -> BackgammonHome:
        return BackgammonHome(reader)

    def switch_on(self, group: Group) -> None:
        """The rules are the same for every group."""

    def recalculate(self, run: RecalculationRun) -> list[Rewrite]:
        return recalculation.recalculate(run)

    def consequences(self, group: Group, dates: Sequence[dt.date] | None) -> list[str]:
        return consequences.warnings()

    @contextmanager
    def undoing(self, write: Write, undo: "Undo") -> Iterator[None]:
        yield
        undo.warnings += consequences.warnings()

    def holds(self) -> Iterator[tuple[str, str]]:
        yield from entrants.holds()
        yield from contests.holds()

    def release(self, row: Named) -> None:
        """Whatever else names a player goes with them."""
        entrants.release(row)

    def time_zone_warnings(self, before: Group, after: Group) -> list[str]:
        return []

    def describe(self, group: Group, entries: Sequence[Change]) -> list[Description]:
        return change_log.describe(group, entries)

    def add_demo(self, group: Group) -> None:
        demo.add_history(group)

    def add_trial(self, group: Group, players: Sequence[Player]) -> None:
        demo.add_trial_history(group, [player.name for player in players])
