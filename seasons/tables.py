"""A season's table and champions, ready to show, whether it is open or archived."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import TypeVar

from django.utils import timezone

from groups.models import Group, Player
from groups.nights.models import Game
from groups.nights.queries import tonight
from groups.standings.boards import Board, RowValues
from groups.standings.rankings import MemoryRanking, Ranking
from groups.ui.wording import day, listed, points_in_words
from ladders.history import PlayerTotal
from scoring.seasons import DAY, PLAYS_FOR_A_CHAMPION, Span
from seasons.archives import titles
from seasons.calendar import Calendar
from seasons.models import OpenSeason, Revision, SeasonGame, SeasonGameLine, SeasonLine

# How many of a season's champions the hall of fame has room for.
HALL_OF_FAME_CHAMPIONS = 10


@dataclass(frozen=True)
class Line:
    """One player's row of a league table."""

    player: Player
    points: Decimal
    plays: int
    wins: int

    @property
    def points_in_words(self) -> str:
        return points_in_words(self.points)


L = TypeVar("L", bound=Line)


@dataclass(frozen=True)
class Champions:
    """The champions of one game in one season."""

    game: Game
    plays: int
    players: list[Player]
    wins: int


def by_name(players: list[Player]) -> list[Player]:
    return sorted(players, key=lambda player: player.name_key)


def league_order(lines: Iterable[L]) -> Ranking[L]:
    return MemoryRanking(lines, lambda line: (line.points, line.wins))


class RevisionLookup:
    """The players and games that some revisions refer to, by public id."""

    def __init__(self, revisions: Sequence[Revision]) -> None:
        self._revisions = revisions

    @cached_property
    def players(self) -> dict[str, Player]:
        ids = {line["player"] for revision in self._revisions for line in revision.table}
        return {player.public_id: player for player in Player.objects.filter(public_id__in=ids)}

    @cached_property
    def games(self) -> dict[str, Game]:
        ids = {title["game"] for revision in self._revisions for title in revision.champions}
        games = Game.objects.filter(public_id__in=ids).only("public_id", "name", "name_key")
        return {game.public_id: game for game in games}


class Season:
    """A season for display: from a revision if it has one, or else from the derived tables."""

    def __init__(
        self,
        calendar: Calendar,
        span: Span,
        revision: Revision | None = None,
        lookup: RevisionLookup | None = None,
    ) -> None:
        self.calendar, self.span, self.revision = calendar, span, revision
        self._lookup = lookup or RevisionLookup([revision] if revision else [])

    @classmethod
    def holding(cls, group: Group, date: dt.date, revision: int | None = None) -> "Season":
        """The season that holds a date, at its latest revision unless given another's number."""
        calendar = Calendar(group, timezone.now())
        span = calendar.season_of(date)
        revisions = Revision.objects.filter(start=span.start).order_by("number")
        if revision is not None:
            revisions = revisions.filter(number=revision)
        return cls(calendar, span, revisions.last())

    @property
    def name(self) -> str:
        return self.calendar.name(self.span)

    @property
    def key(self) -> dt.date:
        """The date in its address: the first day, unless it reaches back over all past dates."""
        if self.span.start > dt.date.min:
            return self.span.start
        # Yesterday is the latest date that is sure to stay in a season still open.
        return self.span.end or self.calendar.today - DAY

    @cached_property
    def url(self) -> str:
        return self.calendar.group.url("season", self.key)

    @property
    def revision_url(self) -> str:
        revision, group = self.revision, self.calendar.group
        return group.url("revision", self.key, revision.number) if revision else self.url

    @property
    def dates(self) -> str:
        start, end = self.span.start, self.span.end
        if start == dt.date.min:
            return f"up to {day(end)}" if end else "every play so far"
        if end is None:
            return f"from {day(start)}"
        first = day(start).removesuffix(f" {end.year}")
        return day(end) if start == end else f"{first} to {day(end)}"

    @property
    def days_left(self) -> int | None:
        """The days to go, counting today. None if it has no last day yet."""
        end = self.span.end
        return max((end - self.calendar.today).days + 1, 0) if end else None

    @property
    def has_ended(self) -> bool:
        return self.calendar.has_ended(self.span)

    @property
    def can_be_ended(self) -> bool:
        return self.span.end is None and self.span.start <= self.calendar.today

    @cached_property
    def revision_numbers(self) -> list[int]:
        """Its revisions' numbers. Undoing an import may have left a gap in them."""
        return list(Revision.objects.filter(start=self.span.start).values_list("number", flat=True))

    @property
    def latest_number(self) -> int:
        return max(self.revision_numbers, default=0)

    @property
    def is_superseded(self) -> bool:
        return self.revision is not None and self.revision.number < self.latest_number

    def neighbours(self) -> tuple["Season | None", "Season | None"]:
        """The seasons before and after, passing over ended ones in which nobody played."""
        calendar, own = self.calendar, self.span.start
        played = OpenSeason.objects.values_list("start", flat=True)
        starts = {*calendar.archived, *played, calendar.current.start}
        earlier = max((start for start in starts if start < own), default=None)
        later = min((start for start in starts if start > own), default=None)
        return self._starting(earlier), self._starting(later)

    @cached_property
    def table(self) -> Ranking[Line]:
        if self.revision is None:
            rows = SeasonLine.objects.filter(start=self.span.start).select_related("player")
            return league_order(Line(row.player, row.points, row.plays, row.wins) for row in rows)
        players = self._lookup.players
        return league_order(
            [
                Line(players[row["player"]], Decimal(row["points"]), row["plays"], row["wins"])
                for row in self.revision.table
            ]
        )

    @property
    def winners(self) -> list[Player]:
        """The winners, of whom there are none until it is archived."""
        return self._players(self.revision.winners) if self.revision else []

    @property
    def top(self) -> Line:
        return next(line for _, line in self.table)

    @property
    def verdict(self) -> str:
        if not (winners := self.winners):
            return "No winner"
        points = self.top.points_in_words
        return f"Won {'jointly ' * (len(winners) > 1)}by {listed(winners)} with {points}"

    @cached_property
    def champions(self) -> list[Champions]:
        """Each game's champions, who are provisional while the season is open."""
        found = self._archived_champions(self.revision) if self.revision else self._leaders()
        return sorted(found, key=lambda champions: champions.game.name_key)

    @property
    def most_played_champions(self) -> list[Champions]:
        """The champions of the games played most."""
        return sorted(self.champions, key=lambda champions: -champions.plays)[
            :HALL_OF_FAME_CHAMPIONS
        ]

    def _starting(self, start: dt.date | None) -> "Season | None":
        return Season(self.calendar, self.calendar.season_of(start)) if start else None

    def _players(self, ids: list[str]) -> list[Player]:
        return by_name([self._lookup.players[player] for player in ids])

    def _archived_champions(self, revision: Revision) -> list[Champions]:
        games = self._lookup.games
        return [
            Champions(games[t["game"]], t["plays"], self._players(t["players"]), t["wins"])
            for t in revision.champions
        ]

    def _leaders(self) -> list[Champions]:
        start = self.span.start
        played = SeasonGame.objects.filter(start=start, plays__gte=PLAYS_FOR_A_CHAMPION)
        rows = {row.game_id: row for row in played.select_related("game")}
        lines = SeasonGameLine.objects.filter(start=start, game__in=rows, wins__gt=0)
        tables = defaultdict[int, dict[int, PlayerTotal]](dict)
        for game, player, *total in lines.values_list("game", "player", "units", "plays", "wins"):
            tables[game][player] = PlayerTotal(*total)
        players = {line.player.pk: line.player for _, line in self.table}
        return [
            Champions(rows[t.game].game, t.plays, by_name([players[p] for p in t.players]), t.wins)
            for t in titles({game: row.plays for game, row in rows.items()}, tables)
        ]


def season_on_show(group: Group, last_played: dt.date) -> tuple[Season, Season]:
    """This season or, until it has a table, the one last played in. And this season."""
    current = Season.holding(group, tonight(group))
    if current.table or current.span.holds(last_played):
        return current, current
    return Season.holding(group, last_played), current


def _league_rows(group: Group, date: dt.date) -> RowValues:
    for position, line in Season.holding(group, date).table:
        yield position, line.player.name, line.points, line.plays, line.wins


def _champion_rows(group: Group, date: dt.date) -> RowValues:
    for held in Season.holding(group, date).champions:
        yield held.game.name, [player.name for player in held.players]


LEAGUE = Board(("position", "player", "points", "plays", "wins"), _league_rows, "This season")
CHAMPIONS = Board(("game", "players"), _champion_rows, "This season's champions")
