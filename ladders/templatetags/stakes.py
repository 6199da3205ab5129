"""What a win is worth to each player on a live sheet. A tag, as `live` cannot import ratings."""

from dataclasses import dataclass
from decimal import Decimal

from django import template

from groups.nights.live.scores import ScoreRow, SheetScores
from ladders.models import Standing
from scoring.finishes import finish
from scoring.points import league_points
from scoring.rating import STAKE, START, Rated, rate

register = template.Library()


@dataclass(frozen=True)
class Stake:
    """The league points and rating change that one player would get by winning."""

    points: Decimal
    rated: Rated
    full_stake: int = STAKE


@register.simple_tag
def stakes(scores: SheetScores) -> list[tuple[ScoreRow, Stake | None]]:
    """Each row, with what winning alone would pay. Guests and lone players are paid nothing."""
    rows, game = scores.rows, scores.setup.game
    standings = Standing.objects.filter(player__in=[row.player for row in rows if row.player])
    known = dict(standings.values_list("player", "rating"))
    ratings = [known.get(row.player.pk, START) if row.player else START for row in rows]

    def stake(winner: ScoreRow) -> Stake | None:
        # How the others finish among themselves makes no difference to the winner.
        ending = finish(tuple(1 if row is winner else 2 for row in rows))
        rated = rate(ending, ratings, float(game.complexity))
        if rated is None or winner.player is None:
            return None
        return Stake(league_points(ending, game.points_per_player)[winner.seat], rated)

    return [(row, stake(row)) for row in rows]
