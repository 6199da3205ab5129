import datetime as dt

from django import template
from django.utils.safestring import SafeString

from groups.ui.fragments import fragment
from seasons.tables import season_on_show

register = template.Library()


@register.simple_tag(takes_context=True)
def league_card(context: template.Context, last_played: dt.date) -> SafeString:
    """This season's table or, until it has one, that of the season last played in."""
    season, current = season_on_show(context["group"], last_played)
    return fragment(
        context,
        "seasons/card.html",
        season=season,
        current=current,
        is_current=season.span.start >= current.span.start,
        rows=season.table.head(context["actor"].player),
    )
