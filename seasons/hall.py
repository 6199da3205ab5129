"""The hall of fame and the all-time table."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils import timezone

from groups.models import Group
from groups.standings.boards import Board, RowValues
from groups.standings.rankings import Ranking
from ladders.models import Standing
from ladders.queries import standings
from seasons.archives import hall_of_fame_revisions, latest_revisions
from seasons.calendar import Calendar
from seasons.models import Revision
from seasons.tables import LEAGUE, Line, RevisionLookup, Season, league_order


@dataclass(frozen=True)
class AllTimeLine(Line):
    """A row of the all-time table, with how many seasons and championships were won."""

    seasons: int
    championships: int


def seasons_of(calendar: Calendar, revisions: Iterable[Revision]) -> list[Season]:
    """Revisions ready to show, with their players and games fetched once for them all."""
    revisions = list(revisions)
    lookup = RevisionLookup(revisions)
    return [Season(calendar, calendar.season_of(r.start), r, lookup) for r in revisions]


def all_time() -> Ranking[AllTimeLine]:
    """Every play that counts, in the league's order, with the honours of ended seasons."""
    seasons, championships = Counter[str](), Counter[str]()
    for winners, champions in latest_revisions().values_list("winners", "champions"):
        seasons.update(winners)
        championships.update(player for title in champions for player in title["players"])

    def line(own: Standing) -> AllTimeLine:
        honours = seasons[own.player.public_id], championships[own.player.public_id]
        return AllTimeLine(own.player, own.points, own.plays, own.wins, *honours)

    return league_order(map(line, standings()))


def _all_time_rows(group: Group, date: dt.date) -> RowValues:
    for position, own in all_time():
        honours = own.seasons, own.championships
        yield position, own.player.name, own.points, own.plays, own.wins, *honours


def _winner_rows(group: Group, date: dt.date) -> RowValues:
    for season in seasons_of(
        Calendar(group, timezone.now()), hall_of_fame_revisions().order_by("start")
    ):
        yield season.name, str(season.span.end), [player.name for player in season.winners]


ALL_TIME = Board((*LEAGUE.columns, "seasons", "championships"), _all_time_rows, "All-time table")
WINNERS = Board(("season", "last_day", "players"), _winner_rows, "Past winners")
