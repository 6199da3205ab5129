"""Picks the best nights, the climbs and the rivalries out of a year's plays."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar

from badges.year.plays import Earned, YearPlay
from groups.models import Player
from ladders.models import Rivalry, as_points
from scoring.ranks import Rank, rank_of

T = TypeVar("T")
Players = Mapping[int, Player]


@dataclass(frozen=True)
class BestNight:
    player: Player
    date: dt.date
    points: Decimal
    change: int
    plays: int
    wins: int


@dataclass(frozen=True)
class Climb:
    """A player's rating through the year."""

    player: Player
    steps: list[tuple[dt.date, Earned]]

    @property
    def start(self) -> int:
        return self.steps[0][1].rating_before

    @property
    def end(self) -> int:
        return self.steps[-1][1].rating

    @property
    def change(self) -> int:
        return self.end - self.start

    @property
    def start_rank(self) -> Rank:
        return rank_of(self.start)

    @property
    def end_rank(self) -> Rank:
        return rank_of(self.end)

    @property
    def peak(self) -> tuple[dt.date, int] | None:
        """The highest rating and when it was first reached, if it was above the start."""
        date, best = max(self.steps, key=lambda step: step[1].rating)
        return (date, best.rating) if best.rating > self.start else None


def highest(figures: Mapping[T, int]) -> list[T]:
    """Every key that shares the highest figure."""
    top = max(figures.values(), default=0)
    return [key for key, figure in figures.items() if figure == top]


def best_nights(plays: Sequence[YearPlay], players: Players) -> list[BestNight]:
    """The most points that one player took on one date. Level nights come earliest first."""
    units = Counter[tuple[dt.date, int]]()
    on_date = defaultdict(list)
    for play in plays:
        on_date[play.date].append(play)
        for player, earned in play.earned.items():
            if player in play.players:
                units[play.date, player] += earned.units
    nights = []
    for date, player in highest(units):
        own = [play for play in on_date[date] if player in play.earned and player in play.players]
        change = sum(play.earned[player].change for play in own)
        wins = sum(play.is_won_by(player) for play in own)
        points = as_points(units[date, player])
        nights.append(BestNight(players[player], date, points, change, len(own), wins))
    return sorted(nights, key=lambda night: (night.date, night.player.name_key))


def climbs(plays: Sequence[YearPlay], players: Players) -> list[Climb]:
    """From the biggest rise to the biggest fall."""
    steps = defaultdict(list)
    for play in plays:
        for player, earned in play.earned.items():
            if player in play.players:
                steps[player].append((play.date, earned))
    found = [Climb(players[player], own) for player, own in steps.items()]
    return sorted(found, key=lambda climb: (-climb.change, climb.player.name_key))


def biggest_leads(plays: Sequence[YearPlay], players: Players, over: int | None) -> list[Rivalry]:
    """The biggest lead over one player, or with None over anybody, as the trailer's rivalry.

    Level leads are in the order of a player's page: most meetings first, then by name.
    """
    above, level = Counter[tuple[int | None, int | None]](), Counter[frozenset[int | None]]()
    for play in plays:
        if play.finish:
            seats = play.players
            above.update((seats[a], seats[b]) for a, b in play.finish.above)
            level.update(frozenset((seats[a], seats[b])) for a, b in play.finish.level)
    leads = {
        (leader, trailer): lead
        for (leader, trailer), count in above.items()
        if leader and trailer and over in (None, trailer)
        if (lead := count - above[trailer, leader]) > 0
    }
    found = [
        Rivalry(
            player=players[trailer],
            opponent=players[leader],
            above=above[trailer, leader],
            below=above[leader, trailer],
            level=level[frozenset((leader, trailer))],
        )
        for leader, trailer in highest(leads)
    ]
    return sorted(found, key=lambda r: (-r.meetings, r.opponent.name_key, r.player.name_key))
