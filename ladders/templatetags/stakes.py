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
    beaten: int
    full_stake: int = STAKE


@register.simple_tag
def stakes(scores: SheetScores) -> list[tuple[ScoreRow, Stake | None]]:
    """Each row, with what its side's win would pay. Guests and lone sides are paid nothing."""
    setup, game = scores.setup, scores.setup.game
    players = [setup.seats[seat].player for seat in setup.in_play]
    standings = Standing.objects.filter(player__in=[player for player in players if player])
    known = dict(standings.values_list("player", "rating"))
    ratings = [known.get(player.pk, START) if player else START for player in players]
    sides = tuple(setup.side_of[seat] for seat in setup.in_play)

    def stake(row: ScoreRow) -> Stake | None:
        side = scores.side_with(row.seat)
        # How the others finish among themselves makes no difference to the winner.
        ending = finish(tuple(1 if each == side.seat else 2 for each in sides), sides)
        rated = rate(ending, ratings, float(game.complexity))
        if rated is None or side.has_left or not row.players:
            return None
        winner = sides.index(side.seat)
        points = league_points(ending, game.points_per_player)[winner]
        return Stake(points, rated, ending.beaten[winner])

    return [(row, stake(row)) for row in scores.rows]
