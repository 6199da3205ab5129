"""Reads one calendar year's plays into memory, and finds the years that have any."""

import datetime as dt
from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from django.db.models import QuerySet

from groups.models import Player
from groups.nights import queries
from groups.nights.models import Play, Seat, finish_of
from ladders.models import Outcome, as_points
from scoring.finishes import Finish


class Earned(NamedTuple):
    """What one play gave one player."""

    rating_before: int
    change: int
    units: int

    @property
    def points(self) -> Decimal:
        return as_points(self.units)

    @property
    def rating(self) -> int:
        return self.rating_before + self.change


class YearPlay(NamedTuple):
    """One play. `players` goes seat by seat, and a guest is None."""

    id: int
    date: dt.date
    game: int
    minutes: int | None
    players: tuple[int | None, ...]
    # None for a play that counts for nothing.
    finish: Finish | None
    # By player. It lags behind the seats while a recalculation is under way.
    earned: dict[int, Earned]

    def is_won_by(self, player: int) -> bool:
        return self.finish is not None and self.finish.won[self.players.index(player)]

    def opposes(self, player: int, opponent: int) -> bool:
        """Whether it counts, and had the two on different sides."""
        if self.finish is None or opponent not in self.players:
            return False
        sides = self.finish.sides
        return sides[self.players.index(player)] != sides[self.players.index(opponent)]


def plays_of(player: Player | None) -> QuerySet[Play]:
    """A player's plays, or with None the whole group's."""
    return queries.plays().filter(seats__player=player) if player else queries.plays()


def read_year(year: int, player: Player | None) -> list[YearPlay]:
    """In the order they were played."""
    plays = plays_of(player).filter(date__year=year)
    ids = plays.values("pk")
    tables = defaultdict(list)
    seats = Seat.objects.filter(play__in=ids)
    for play, *seat in seats.values_list("play", "player", "place", "side"):
        tables[play].append(seat)
    earned = defaultdict[int, dict[int, Earned]](dict)
    outcomes = Outcome.objects.filter(play__in=ids, **({"player": player} if player else {}))
    for play, who, *figures in outcomes.values_list("play", "player", *Earned._fields):
        earned[play][who] = Earned(*figures)

    found = []
    for play, date, game, minutes, scoring, rated in plays.values_list(
        "pk", "date", "game", "minutes", "scoring", "rated"
    ):
        if table := tables.get(play):
            players, places, sides = zip(*table, strict=True)
            finish = finish_of(scoring, places, sides) if rated else None
            found.append(YearPlay(play, date, game, minutes, players, finish, earned[play]))
    return found


def year_before(year: int, player: Player | None) -> int | None:
    """The latest earlier year with a play."""
    date = plays_of(player).filter(date__year__lt=year).values_list("date", flat=True).last()
    return date.year if date else None


def year_after(year: int, player: Player | None) -> int | None:
    date = plays_of(player).filter(date__year__gt=year).values_list("date", flat=True).first()
    return date.year if date else None
