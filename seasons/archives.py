"""What goes into the archive when a season ends."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from groups.models import Player
from groups.nights.models import Game
from groups.wording import plain
from ladders.history import Counted, by_game, records
from ladders.models import as_points
from scoring.seasons import PLAYS_FOR_A_CHAMPION, Span, game_champions, season_winners
from seasons.models import Revision


@dataclass(frozen=True)
class Title:
    """A game's championship."""

    game: int
    plays: int
    players: list[int]
    wins: int


@dataclass(frozen=True)
class Honours:
    span: Span
    # Each player's units, plays and wins.
    table: Mapping[int, Sequence[int]]
    winners: list[int]
    titles: list[Title]

    @property
    def last_day(self) -> dt.date:
        assert self.span.end is not None  # noqa: S101
        return self.span.end


def honours(span: Span, plays: Sequence[Counted]) -> Honours:
    table, games = records(plays), by_game(plays)
    return Honours(
        span,
        table,
        season_winners({player: (units, wins) for player, (units, _, wins) in table.items()}),
        titles(
            {game: len(own) for game, own in games.items()},
            (
                (game, player, units, wins)
                for game, own in games.items()
                if len(own) >= PLAYS_FOR_A_CHAMPION
                for player, (units, _, wins) in records(own).items()
                if wins
            ),
        ),
    )


def titles(plays: Mapping[int, int], lines: Iterable[tuple[int, int, int, int]]) -> list[Title]:
    """From how often each game was played, and lines of game, player, units and wins."""
    tables: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
    for game, player, units, wins in lines:
        tables[game][player] = (units, wins)
    return [
        Title(game, plays[game], players, table[players[0]][1])
        for game, table in tables.items()
        if (players := game_champions(plays[game], table))
    ]


class Archivist:
    """Writes honours as a revision holds them: by public id, and in one order."""

    def __init__(self) -> None:
        self.players = dict(Player.objects.values_list("pk", "public_id"))
        self.games = dict(Game.objects.values_list("pk", "public_id"))

    def contents(self, season: Honours) -> tuple[Any, Any, Any]:
        """A revision's table, winners and champions."""
        table = [
            {"player": self.players[pk], "points": plain(as_points(units)), "plays": n, "wins": won}
            for pk, (units, n, won) in season.table.items()
        ]
        champions = [
            {
                "game": self.games[title.game],
                "plays": title.plays,
                "players": self._ids(title.players),
                "wins": title.wins,
            }
            for title in season.titles
        ]
        return (
            sorted(table, key=lambda line: str(line["player"])),
            self._ids(season.winners),
            sorted(champions, key=lambda title: str(title["game"])),
        )

    def _ids(self, players: list[int]) -> list[str]:
        return sorted(self.players[player] for player in players)


def latest_revisions() -> QuerySet[Revision]:
    later = Revision.objects.filter(start=OuterRef("start"), number__gt=OuterRef("number"))
    return Revision.objects.exclude(Exists(later))


def in_the_hall() -> QuerySet[Revision]:
    """An archive with an empty table is what a mistyped date leaves behind once it is corrected."""
    return latest_revisions().exclude(table=[])


def latest_by_start() -> dict[dt.date, Revision]:
    return {revision.start: revision for revision in latest_revisions()}
