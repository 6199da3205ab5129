import datetime as dt

from django import template
from django.utils.safestring import SafeString

from groups.nights.queries import tonight
from groups.ui.fragments import fragment
from seasons.tables import Season

register = template.Library()


@register.simple_tag(takes_context=True)
def league_card(context: template.Context, last_played: dt.date) -> SafeString:
    """This season's table or, until it has one, that of the season last played in."""
    group, me = context["group"], context["actor"].player
    season = current = Season.holding(group, tonight(group))
    if not current.table and not current.span.holds(last_played):
        season = Season.holding(group, last_played)
    return fragment(
        context,
        "seasons/card.html",
        season=season,
        current=current,
        is_current=season.span.start >= current.span.start,
        rows=season.table.head(me),
    )
