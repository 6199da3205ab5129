from django import template
from django.utils.safestring import SafeString

from groups.ui.fragments import fragment
from seasons.tables import Season

register = template.Library()


@register.simple_tag(takes_context=True)
def league_card(context: template.Context, seasons: tuple[Season, Season]) -> SafeString:
    """The head of the table of the season on show, for the pair that `season_on_show` gives."""
    season, current = seasons
    return fragment(
        context,
        "seasons/card.html",
        season=season,
        current=current,
        is_current=season.span.start >= current.span.start,
        rows=season.table.head(context["actor"].player),
    )
