"""What the list of nights says of each: its games, who played, and who had most points."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Sum

from groups.models import Player
from groups.nights import queries
from ladders.models import Outcome

MOST_PIECES = 10


@dataclass
class NightSummary:
    date: dt.date
    # The name of each play's game, in the order played.
    plays: list[str] = field(default_factory=list)
    # Of everybody in a play that counted.
    units: dict[Player, int] = field(default_factory=dict)

    @property
    def games(self) -> list[str]:
        return list(dict.fromkeys(self.plays))

    @property
    def players(self) -> list[Player]:
        """The first few, from most points to fewest."""
        return sorted(self.units, key=lambda p: (-self.units[p], p.name_key))[:MOST_PIECES]

    @property
    def left_out(self) -> int:
        return max(0, len(self.units) - MOST_PIECES)

    @property
    def leaders(self) -> list[Player]:
        most = max(self.units.values(), default=0)
        top = (player for player, units in self.units.items() if units == most)
        return sorted(top, key=lambda player: player.name_key)


def night_summaries(dates: Sequence[dt.date]) -> list[NightSummary]:
    nights = {date: NightSummary(date) for date in dates}
    plays = queries.plays().filter(date__in=[*nights])
    for date, game in plays.values_list("date", "game__name"):
        nights[date].plays.append(game)
    outcomes = Outcome.objects.filter(play__in=plays.order_by())
    totals = list(outcomes.values_list("play__date", "player").annotate(Sum("units")))
    players = Player.objects.in_bulk({player for _, player, _ in totals})
    for date, player, units in totals:
        nights[date].units[players[player]] = units
    return list(nights.values())
