"""The leaderboard, sorted, searched and paged by the database."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Q, QuerySet

from backgammon.models import MatchStanding, Standing
from groups.activities import Board, Row
from groups.models import Group, Player
from groups.names import name_key
from scoring import elo

INACTIVE_AFTER = dt.timedelta(days=90)

Placed = tuple[int | None, Any]


@dataclass(frozen=True)
class Ranking:
    key: str
    label: str
    model: type[Standing | MatchStanding]
    # What the rows are ordered by. A row for which it is null has no position, and comes last.
    figure: str

    def everyone(self) -> QuerySet[Any]:
        """Retired players have left it."""
        rows: QuerySet[Any] = self.model.objects.filter(player__is_retired=False)
        rows = rows.annotate(figure=F(self.figure))
        return rows.order_by(F("figure").desc(nulls_last=True), "player__name_key")

    def narrowed(
        self, *, search: str = "", tier: elo.Tier | None = None, active_on: dt.date | None = None
    ) -> QuerySet[Any]:
        rows = self.everyone()
        if search:
            rows = rows.filter(player__name_key__contains=name_key(search))
        if active_on:
            rows = rows.filter(last_played__gte=active_on - INACTIVE_AFTER)
        if tier and self.model is Standing:
            # Tiers are read from the rating as shown, which is rounded.
            if tier.floor is not None:
                rows = rows.filter(earned_rating__gte=tier.floor - 0.5)
            if tier.ceiling is not None:
                rows = rows.filter(earned_rating__lt=tier.ceiling - 0.5)
        return rows

    def placed(self, rows: Sequence[Any]) -> list[Placed]:
        """Each row's position on the whole board, whichever rows a filter has left out."""
        figures = [row.figure for row in rows if row.figure is not None]
        if not figures:
            return [(None, row) for row in rows]
        everyone = self.everyone().order_by()
        ahead = everyone.filter(figure__gt=max(figures)).count()
        between = everyone.filter(figure__range=(min(figures), max(figures)))
        positions = {}
        for figure, level in (
            between.values_list("figure").annotate(Count("pk")).order_by("-figure")
        ):
            positions[figure] = ahead + 1
            ahead += level
        return [(positions.get(row.figure), row) for row in rows]

    def place_of(self, player: Player | None) -> Placed | None:
        rows = (
            list(self.everyone().filter(player=player).select_related("player")) if player else []
        )
        return next(iter(self.placed(rows)), None)


RATING = Ranking("rating", "Rating", Standing, "earned_rating")
POINTS = Ranking("points", "Points", Standing, "points")
MATCHES = Ranking("matches", "Match rating", MatchStanding, "rating")


def rankings() -> list[Ranking]:
    return [RATING, POINTS, MATCHES] if MatchStanding.objects.exists() else [RATING, POINTS]


def rows_between(rows: QuerySet[Any], start: int, stop: int) -> list[Any]:
    """`rows[start:stop]`. The index finds their lowest figure, so nobody below it is sorted."""
    figures = rows.filter(figure__isnull=False).order_by("-figure").values_list("figure", flat=True)
    if lowest := list(figures[stop - 1 : stop]):
        rows = rows.filter(figure__gte=lowest[0])
    return list(rows.select_related("player")[start:stop])


def rows_before(rows: QuerySet[Any], player: Player) -> int | None:
    """How far down these rows the player is, or None if they are not among them."""
    own = list(rows.filter(player=player).values_list("figure", flat=True))
    if not own:
        return None
    ahead = Q(figure__isnull=False) if own[0] is None else Q(figure__gt=own[0])
    return rows.filter(ahead | Q(figure=own[0], player__name_key__lt=player.name_key)).count()


def _board_rows(group: Group, date: dt.date) -> list[Row]:
    # Sorted again, so that level names come in one order whatever the database's collation.
    standings = sorted(
        RATING.everyone().select_related("player"),
        key=lambda own: (own.figure is None, -own.rating, own.player.name_key),
    )
    return [
        {
            "position": position,
            "player": own.player.name,
            "rating": own.rating,
            "tier": elo.tier(own.rating).name,
            "points": own.points,
            "rated_games": own.rated_games,
        }
        for position, own in RATING.placed(standings)
    ]


BOARD = Board(
    ("position", "player", "rating", "tier", "points", "rated_games"), _board_rows, "Leaderboard"
)


def _match_rating_rows(group: Group, date: dt.date) -> list[Row]:
    return [
        {
            "position": position,
            "player": own.player.name,
            "rating": own.rating,
            "matches": own.matches,
            "wins": own.wins,
        }
        for position, own in MATCHES.placed(list(MATCHES.everyone().select_related("player")))
    ]


MATCH_RATING = Board(
    ("position", "player", "rating", "matches", "wins"), _match_rating_rows, "Match rating"
)
