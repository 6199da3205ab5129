"""Two players' record against each other, whether played here or recorded."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from backgammon import queries
from backgammon.models import Match, Rivalry, Step
from groups.models import Player, ResultSource
from scoring.backgammon import Result


class Tally(NamedTuple):
    """What one of the two has won from the other."""

    player: Player
    games: int
    points: int
    gammons: int  # with backgammons, as on the leaderboard
    matches: int


@dataclass(frozen=True)
class HeadToHead:
    player: Player
    other: Player

    def steps(self) -> QuerySet[Step]:
        """The first player's part in each of their games, latest first."""
        against = Q(game__winner=self.other) | Q(game__loser=self.other)
        return Step.objects.filter(against, player=self.player).order_by("-number")

    def matches(self) -> QuerySet[Match]:
        against = Q(first=self.other) | Q(second=self.other)
        return queries.latest_matches(self.player).filter(against)

    @cached_property
    def tallies(self) -> tuple[Tally, Tally]:
        return self._tally(self.player, self.other), self._tally(self.other, self.player)

    def played_here(self) -> int:
        return self.steps().filter(game__source=ResultSource.PLAYED).count()

    def _tally(self, player: Player, opponent: Player) -> Tally:
        rivalry = Rivalry.objects.filter(player=player, opponent=opponent).first()
        gammons = self.steps().filter(game__winner=player).exclude(game__result=Result.SINGLE.value)
        won = Q(first=player, first_score__gte=F("length")) | Q(
            second=player, second_score__gte=F("length")
        )
        return Tally(
            player,
            games=rivalry.wins if rivalry else 0,
            points=rivalry.points if rivalry else 0,
            gammons=gammons.count(),
            matches=self.matches().filter(won).count(),
        )
