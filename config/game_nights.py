"""Game nights span four apps, so their `Activity` is put together here, above them all."""

import datetime as dt
from collections.abc import Sequence

from groups.activities import Page, Reference
from groups.changes import Description
from groups.derived import Rewrite
from groups.models import Change, Group
from groups.nights import changes, demo, export, queries
from groups.nights.importer import PlayImporter
from groups.nights.models import NIGHTS, Play, Seat
from groups.recalculation import Run
from groups.writing import Write
from ladders import tally as ladders
from ladders.history import counted_plays
from ladders.queries import RATING
from seasons import changes as season_changes
from seasons import services as season_services
from seasons import tally as seasons
from seasons.calendar import Calendar
from seasons.tables import CHAMPIONS, LEAGUE


class GameNights:
    key = NIGHTS
    name = "Game nights"
    tab = "Nights"
    blurb = "Board and card games: a league, ratings, seasons and badges."
    pages = (
        Page("Nights", "nights"),
        Page("League", "league"),
        Page("Ratings", "ratings"),
        Page("Games", "games"),
    )
    results = (Play,)
    player_references = (Reference(Seat, "player", "play"),)
    boards = {"league": LEAGUE, "rating": RATING, "champions": CHAMPIONS}
    export = export.PLAYS
    importer = PlayImporter()

    def switch_on(self, write: Write) -> None:
        season_services.begin(write)

    def recalculate(self, run: Run) -> list[Rewrite]:
        calendar = Calendar(run.group, run.now)
        plays = queries.plays()
        # The stored totals are those at the end of history, so only there can a replay resume.
        resume = (
            run.result is not None
            and plays.last() == run.result
            and not calendar.has_ended(calendar.season_of(run.result.date))
        )
        if run.result and resume:
            plays = plays.filter(pk=run.result.pk)
        counted = counted_plays(plays, whole_history=not resume)
        replay = ladders.Replay(run.group, run.now, counted, resume)
        ratings, _ = ladders.tally(replay)
        tables, _ = seasons.tally(replay, calendar)
        return [*ratings, *tables]

    def consequences(self, group: Group, dates: Sequence[dt.date] | None) -> list[str]:
        return []

    def describe(self, group: Group, entries: Sequence[Change]) -> list[Description]:
        plays = iter(changes.describe(group, [e for e in entries if e.kind != "season"]))
        return [
            season_changes.describe(group, entry) if entry.kind == "season" else next(plays)
            for entry in entries
        ]

    def add_demo(self, group: Group) -> None:

        demo.add_history(group)
