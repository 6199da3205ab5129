"""Links to the year in review, for pages that belong to other apps, and its lists of names."""

import datetime as dt

from django import template
from django.utils.safestring import SafeString

from badges.year.plays import year_before
from badges.year.review import Review
from badges.year.sharing import names
from groups.models import Group, Player
from groups.nights.queries import tonight
from groups.ui.fragments import fragment

register = template.Library()
register.filter(names)


@register.simple_tag(takes_context=True)
def year_link(context: template.Context, player: Player | None = None) -> SafeString:
    """A banner in December and January, and a plain link for the rest of the year."""
    review = _featured(context["group"], player)
    if review is None:
        return SafeString()
    return fragment(
        context, "badges/year/link.html", review=review, is_banner=_is_in_season(review)
    )


@register.simple_tag(takes_context=True)
def year_banner(context: template.Context) -> SafeString:
    """The group's banner in December and January, and otherwise nothing."""
    group = context["group"]
    review = _featured(group, None) if tonight(group).month in (12, 1) else None
    if review is None or not _is_in_season(review):
        return SafeString()
    return fragment(context, "badges/year/link.html", review=review, is_banner=True)


def _featured(group: Group, player: Player | None) -> Review | None:
    """The review to link to: the latest, or in January that of the year just ended."""
    today = tonight(group)
    year = year_before(today.year, player) if today.month == 1 else None
    if year != today.year - 1:
        year = year_before(dt.MAXYEAR, player)
    return Review(group, year, player) if year else None


def _is_in_season(review: Review) -> bool:
    """Whether it is December of its year, or the January after."""
    today = tonight(review.group)
    return (today.year, today.month) in ((review.year, 12), (review.year + 1, 1))
