"""Works out a season's table, winners and champions, and reads archived revisions."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from groups.models import Player
from groups.nights.models import Game
from groups.ui.wording import counted, plain
from ladders.history import Counted, PlayerTotal, by_game, player_totals
from ladders.models import as_points
from scoring.seasons import PLAYS_FOR_A_CHAMPION, Span, game_champions, season_winners
from seasons.models import Revision

# By player.
Table = Mapping[int, PlayerTotal]


class Title(NamedTuple):
    """A game's championship."""

    game: int
    plays: int
    players: list[int]
    wins: int


@dataclass(frozen=True)
class Honours:
    """A season's table, winners and game champions, by primary key."""

    span: Span
    table: Table
    winners: list[int]
    titles: list[Title]

    @property
    def last_day(self) -> dt.date:
        assert self.span.end is not None  # noqa: S101
        return self.span.end


def honours(span: Span, plays: Sequence[Counted]) -> Honours:
    table, games = player_totals(plays), by_game(plays)
    return Honours(
        span,
        table,
        season_winners({player: (own.units, own.wins) for player, own in table.items()}),
        titles(
            {game: len(own) for game, own in games.items()},
            {
                game: player_totals(own)
                for game, own in games.items()
                if len(own) >= PLAYS_FOR_A_CHAMPION
            },
        ),
    )


def titles(plays: Mapping[int, int], tables: Mapping[int, Table]) -> list[Title]:
    """Each game's champions, from how often it was played and its table."""
    found = []
    for game, table in tables.items():
        winners = {player: (own.units, own.wins) for player, own in table.items() if own.wins}
        if players := game_champions(plays[game], winners):
            found.append(Title(game, plays[game], players, table[players[0]].wins))
    return found


class RevisionSerializer:
    """Turns `Honours` into a revision's JSON: by public id, and sorted so that two compare."""

    def __init__(self) -> None:
        self.players = dict(Player.objects.values_list("pk", "public_id"))
        self.games = dict(Game.objects.values_list("pk", "public_id"))

    def contents(self, season: Honours) -> tuple[Any, Any, Any]:
        """A revision's table, winners and champions."""
        table = [
            {
                "player": self.players[pk],
                "points": _points_as_text(own.units),
                "plays": own.plays,
                "wins": own.wins,
            }
            for pk, own in season.table.items()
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


@lru_cache(maxsize=4096)
def _points_as_text(units: int) -> str:
    """Cached, since a long history has thousands of lines and few different totals."""
    return plain(as_points(units))


def latest_revisions() -> QuerySet[Revision]:
    later = Revision.objects.filter(start=OuterRef("start"), number__gt=OuterRef("number"))
    return Revision.objects.exclude(Exists(later))


def hall_of_fame_revisions() -> QuerySet[Revision]:
    """Each season's latest revision, less the empty ones that a corrected date leaves behind."""
    return latest_revisions().exclude(table=[])


def latest_by_start() -> dict[dt.date, Revision]:
    return {revision.start: revision for revision in latest_revisions()}


def holds() -> Iterator[tuple[str, str]]:
    """The public ids of the players and games that any revision names, each with its reason."""
    seasons = defaultdict(set)
    for start, table, champions in Revision.objects.values_list("start", "table", "champions"):
        for public_id in [line["player"] for line in table] + [each["game"] for each in champions]:
            seasons[public_id].add(start)
    for public_id, starts in seasons.items():
        yield public_id, f"is named in the archive of {counted(len(starts), 'season')}"
