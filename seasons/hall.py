"""The hall of fame, and the table of all time."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils import timezone

from groups.activities import Board, Row
from groups.models import Group
from ladders.queries import standings
from seasons.archives import in_the_hall, latest_revisions
from seasons.calendar import Calendar
from seasons.models import Revision
from seasons.tables import LEAGUE, Directory, Line, Season, league_order


@dataclass(frozen=True)
class Career:
    position: int
    line: Line
    seasons: int
    championships: int


def seasons_of(calendar: Calendar, revisions: Iterable[Revision]) -> list[Season]:
    """Revisions ready to show, with their players and games fetched once for them all."""
    revisions = list(revisions)
    directory = Directory(revisions)
    return [Season(calendar, calendar.season_of(r.start), r, directory) for r in revisions]


def all_time() -> list[Career]:
    """Every play that counts, in the league's order, with the honours of ended seasons."""
    seasons, championships = Counter[str](), Counter[str]()
    for winners, champions in latest_revisions().values_list("winners", "champions"):
        seasons.update(winners)
        championships.update(player for title in champions for player in title["players"])
    lines = [Line.of(standing) for standing in standings()]
    return [
        Career(n, line, seasons[line.player.public_id], championships[line.player.public_id])
        for n, line in league_order(lines)
    ]


def _all_time_rows(group: Group, date: dt.date) -> list[Row]:
    return [
        {
            "position": career.position,
            "player": career.line.player.name,
            "points": career.line.points,
            "plays": career.line.plays,
            "wins": career.line.wins,
            "seasons": career.seasons,
            "championships": career.championships,
        }
        for career in all_time()
    ]


def _winner_rows(group: Group, date: dt.date) -> list[Row]:
    ended = seasons_of(Calendar(group, timezone.now()), in_the_hall().order_by("start"))
    return [
        {
            "season": season.name,
            "last_day": str(season.span.end),
            "players": [player.name for player in season.winners],
        }
        for season in ended
    ]


ALL_TIME = Board((*LEAGUE.columns, "seasons", "championships"), _all_time_rows, "All-time table")
WINNERS = Board(("season", "last_day", "players"), _winner_rows, "Past winners")
