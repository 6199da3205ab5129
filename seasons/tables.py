"""A season's table and champions, ready to show, whether it is open or archived."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.utils import timezone

from groups.activities import Board, Row
from groups.models import Group, Player
from groups.nights.models import Game
from scoring.points import positions
from scoring.seasons import PLAYS_FOR_A_CHAMPION, Span
from seasons.archives import titles
from seasons.calendar import Calendar
from seasons.models import Revision, SeasonGame, SeasonGameLine, SeasonLine


@dataclass(frozen=True)
class Line:
    player: Player
    points: Decimal
    plays: int
    wins: int


@dataclass(frozen=True)
class Champions:
    game: Game
    plays: int
    players: list[Player]
    wins: int


def by_name(players: list[Player]) -> list[Player]:
    return sorted(players, key=lambda player: player.name_key)


def league_order(lines: list[Line]) -> list[tuple[int, Line]]:
    lines = sorted(lines, key=lambda line: line.player.name_key)
    return positions(lines, lambda line: (line.points, line.wins))


class Season:
    def __init__(self, calendar: Calendar, span: Span, revision: Revision | None) -> None:
        self.calendar, self.span, self.revision = calendar, span, revision

    @classmethod
    def holding(cls, group: Group, date: dt.date) -> "Season":
        calendar = Calendar(group, timezone.now())
        span = calendar.season_of(date)
        latest = Revision.objects.filter(start=span.start).order_by("number").last()
        return cls(calendar, span, latest)

    @property
    def name(self) -> str:
        return self.calendar.name(self.span)

    @property
    def days_left(self) -> int | None:
        """Counting today."""
        end = self.span.end
        return max((end - self.calendar.today).days + 1, 0) if end else None

    @cached_property
    def table(self) -> list[tuple[int, Line]]:
        if self.revision is None:
            rows = SeasonLine.objects.filter(start=self.span.start).select_related("player")
            return league_order([Line(r.player, r.points, r.plays, r.wins) for r in rows])
        return league_order(
            [
                Line(self._archived[r["player"]], Decimal(r["points"]), r["plays"], r["wins"])
                for r in self.revision.table
            ]
        )

    @property
    def winners(self) -> list[Player]:
        """Nobody, until it is archived."""
        return by_name([self._archived[p] for p in self.revision.winners] if self.revision else [])

    @cached_property
    def champions(self) -> list[Champions]:
        """Provisional while the season is open."""
        found = self._archived_champions(self.revision) if self.revision else self._leaders()
        return sorted(found, key=lambda champions: champions.game.name_key)

    @cached_property
    def _archived(self) -> dict[str, Player]:
        ids = [line["player"] for line in self.revision.table] if self.revision else []
        return {player.public_id: player for player in Player.objects.filter(public_id__in=ids)}

    def _archived_champions(self, revision: Revision) -> list[Champions]:
        held = {title["game"]: title for title in revision.champions}
        return [
            Champions(
                game,
                held[game.public_id]["plays"],
                by_name([self._archived[player] for player in held[game.public_id]["players"]]),
                held[game.public_id]["wins"],
            )
            for game in Game.objects.filter(public_id__in=held)
        ]

    def _leaders(self) -> list[Champions]:
        start = self.span.start
        played = SeasonGame.objects.filter(start=start, plays__gte=PLAYS_FOR_A_CHAMPION)
        rows = {row.game_id: row for row in played.select_related("game")}
        lines = SeasonGameLine.objects.filter(start=start, game__in=rows, wins__gt=0)
        players = {line.player.pk: line.player for _, line in self.table}
        return [
            Champions(rows[t.game].game, t.plays, by_name([players[p] for p in t.players]), t.wins)
            for t in titles(
                {game: row.plays for game, row in rows.items()},
                lines.values_list("game", "player", "units", "wins"),
            )
        ]


def _league_rows(group: Group, date: dt.date) -> list[Row]:
    return [
        {
            "position": position,
            "player": line.player.name,
            "points": line.points,
            "plays": line.plays,
            "wins": line.wins,
        }
        for position, line in Season.holding(group, date).table
    ]


def _champion_rows(group: Group, date: dt.date) -> list[Row]:
    return [
        {"game": held.game.name, "players": [player.name for player in held.players]}
        for held in Season.holding(group, date).champions
    ]


LEAGUE = Board(("position", "player", "points", "plays", "wins"), _league_rows)
CHAMPIONS = Board(("game", "players"), _champion_rows)
