"""The leaderboard's orders and filters."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from backgammon.models import MatchStanding, Standing
from groups import name_search
from groups.models import Group, Player
from groups.standings.boards import Board, RowValues
from groups.standings.rankings import DatabaseRanking
from scoring import elo

INACTIVE_AFTER = dt.timedelta(days=90)


@dataclass(frozen=True)
class Order:
    """One way to sort the leaderboard: by the column `figure` of `model`."""

    key: str
    label: str
    model: type[Standing | MatchStanding]
    figure: str

    def ranking(
        self, *, search: str = "", tier: elo.Tier | None = None, active_on: dt.date | None = None
    ) -> DatabaseRanking[Any]:
        """The leaderboard in this order, without retired players."""
        only = Q()
        if search:
            only &= Q(player__in=name_search.search(Player.objects.all(), search))
        if active_on:
            only &= Q(last_played__gte=active_on - INACTIVE_AFTER)
        if tier and self.model is Standing:
            # Tiers are read from the rating as shown, which is rounded.
            if tier.floor is not None:
                only &= Q(earned_rating__gte=tier.floor - 0.5)
            if tier.ceiling is not None:
                only &= Q(earned_rating__lt=tier.ceiling - 0.5)
        everyone = self.model.objects.filter(player__is_retired=False)
        return DatabaseRanking(everyone, self.figure, only)


RATING = Order("rating", "Rating", Standing, "earned_rating")
POINTS = Order("points", "Points", Standing, "points")
MATCHES = Order("matches", "Match rating", MatchStanding, "rating")


def orders() -> list[Order]:
    return [RATING, POINTS, MATCHES] if MatchStanding.objects.exists() else [RATING, POINTS]


def usual_order() -> Order:
    """By rating, unless the group's only ratings are from matches."""
    by_matches = not RATING.ranking().everyone.filter(rated_games__gt=0).exists()
    return MATCHES if by_matches and MATCHES.ranking().everyone.exists() else RATING


def _board_rows(group: Group, date: dt.date) -> RowValues:
    for position, own in RATING.ranking():
        tier = elo.tier(own.rating).name
        yield position, own.player.name, own.rating, tier, own.points, own.rated_games


def _match_rating_rows(group: Group, date: dt.date) -> RowValues:
    for position, own in MATCHES.ranking():
        yield position, own.player.name, own.rating, own.matches, own.wins


BOARD = Board(
    ("position", "player", "rating", "tier", "points", "rated_games"), _board_rows, "Leaderboard"
)
MATCH_RATING = Board(
    ("position", "player", "rating", "matches", "wins"), _match_rating_rows, "Match rating"
)
