"""The plays that count, read into memory as cheaply as the database will give them."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from django.db.models import QuerySet

from groups.nights.models import Game, Play, Seat, finish_of
from ladders.models import UNITS_PER_POINT
from scoring.finishes import Finish
from scoring.points import league_points

RECORD = ("units", "plays", "wins")


class Counted(NamedTuple):
    """A play that counts. `players` and `units` go seat by seat, and a guest is None."""

    id: int
    date: dt.date
    game: int
    complexity: float
    players: tuple[int | None, ...]
    finish: Finish
    units: list[int]


def counted_plays(plays: QuerySet[Play], *, whole_history: bool = False) -> list[Counted]:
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
    # Each play's seats end to end, since every fourth cell is quicker to slice than to unzip.
    tables: dict[int, tuple[Any, ...]] = defaultdict(tuple)
    for seat in seats.values_list("play", "player", "place", "side"):
        tables[seat[0]] += seat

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
        cells = tables[play]
        players, places, sides = cells[1::4], cells[2::4], cells[3::4]
        complexity, per_player = figures[game]
        if result := paid(scoring, places, sides, per_player):
            counted.append(Counted(play, date, game, complexity, players, *result))
    return counted


def by_game(plays: Iterable[Counted]) -> dict[int, list[Counted]]:
    games = defaultdict(list)
    for play in plays:
        games[play.game].append(play)
    return games


def records(plays: Iterable[Counted]) -> dict[int, list[int]]:
    """Each player's `RECORD` over some plays."""
    table: dict[Any, list[int]] = {}
    for play in plays:
        units, won = play.units, play.finish.won
        for seat, player in enumerate(play.players):
            if record := table.get(player):
                record[0] += units[seat]
                record[1] += 1
                record[2] += won[seat]
            else:
                table[player] = [units[seat], 1, int(won[seat])]
    table.pop(None, None)
    return table
