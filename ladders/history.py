"""Reads the plays that count into memory, and adds up players' points, plays and wins."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from django.db.models import QuerySet

from groups.nights.models import Game, Play, Seat, finish_of
from ladders.models import UNITS_PER_POINT
from scoring.finishes import Finish
from scoring.points import league_points


class Counted(NamedTuple):
    """A play that counts. `players` and `units` go seat by seat, and a guest is None."""

    id: int
    date: dt.date
    game: int
    complexity: float
    players: tuple[int | None, ...]
    finish: Finish
    units: list[int]


@dataclass(slots=True)
class PlayerTotal:
    """A player's points, in units, with their plays and wins."""

    units: int = 0
    plays: int = 0
    wins: int = 0

    def add(self, other: "PlayerTotal") -> None:
        self.units += other.units
        self.plays += other.plays
        self.wins += other.wins


def counted_plays(plays: QuerySet[Play], *, whole_history: bool = False) -> list[Counted]:
    """`whole_history` spares the database from picking out the plays' games and seats."""
    games, seats = Game.objects.all(), Seat.objects.all()
    if not whole_history:
        games = games.filter(pk__in=plays.values("game"))
        seats = seats.filter(play__in=plays.values("pk"))
    figures = {
        game: (float(complexity), int(per_player * UNITS_PER_POINT))
        for game, complexity, per_player in games.values_list(
            "pk", "complexity", "points_per_player"
        )
    }
    tables = defaultdict(list)
    for play, player, place, side in seats.values_list("play", "player", "place", "side"):
        tables[play].append((player, place, side))

    @cache
    def paid(
        scoring: str, places: tuple[int | None, ...], sides: tuple[int, ...], per_player: int
    ) -> tuple[Finish, list[int]] | None:
        finish = finish_of(scoring, places, sides)
        return (finish, league_points(finish, per_player)) if finish else None

    counted = []
    for play, date, game, scoring in plays.filter(rated=True).values_list(
        "pk", "date", "game", "scoring"
    ):
        if table := tables.get(play):
            players, places, sides = zip(*table, strict=True)
            complexity, per_player = figures[game]
            if result := paid(scoring, places, sides, per_player):
                counted.append(Counted(play, date, game, complexity, players, *result))
    return counted


def by_game(plays: Iterable[Counted]) -> dict[int, list[Counted]]:
    games = defaultdict(list)
    for play in plays:
        games[play.game].append(play)
    return games


def player_totals(plays: Iterable[Counted]) -> dict[int, PlayerTotal]:
    totals = defaultdict[int, PlayerTotal](PlayerTotal)
    for play in plays:
        units, won = play.units, play.finish.won
        for seat, player in enumerate(play.players):
            if player is not None:
                total = totals[player]
                total.units += units[seat]
                total.plays += 1
                total.wins += won[seat]
    return totals
