from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from backgammon import explanations, leaderboard, queries
from backgammon.player_stats import PlayerStats
from groups.ui.fragments import fragment
from scoring import elo

register = template.Library()
register.filter(explanations.explain_points)
register.filter(explanations.explain_elo)
register.filter(explanations.explain_match)
register.filter(elo.tier)
register.simple_tag(lambda player: PlayerStats(player), name="backgammon_stats")


@register.filter
def moved(value: float) -> SafeString:
    """A rating change, always to one decimal."""
    direction, sign = ("up", "+") if value > 0 else ("down", "−") if value < 0 else ("level", "")
    return format_html(
        '<span class="{}">{}{}</span>', direction, sign, explanations.tenths(abs(value))
    )


@register.simple_tag(takes_context=True)
def backgammon_empty(context: template.Context) -> SafeString:
    """Says why a leaderboard or a list of games has nothing on it."""
    return fragment(
        context,
        "backgammon/parts/empty.html",
        has_games=queries.games().exists(),
        match_count=queries.matches().count(),
        has_match_ratings=leaderboard.MATCHES in leaderboard.orders(),
    )


@register.simple_tag(takes_context=True)
def backgammon_home(context: template.Context) -> SafeString:
    """The head of the leaderboard."""
    order = leaderboard.usual_order()
    rows = order.ranking().head(context["actor"].player)
    return fragment(context, "backgammon/parts/overview.html", order=order, rows=rows)
