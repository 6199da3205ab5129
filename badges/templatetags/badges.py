"""Medals, for pages that belong to other apps."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from badges import queries
from badges.models import Award
from groups.models import Player
from groups.nights.models import Play
from groups.ui.fragments import fragment
from scoring.badges import BADGES, PATRON, Badge

register = template.Library()
register.simple_tag(queries.earned_in)


@register.simple_tag(takes_context=True)
def player_medals(context: template.Context, player: Player) -> SafeString:
    awards = queries.awards_of(player)
    return fragment(
        context,
        "badges/player_medals.html",
        awards=awards,
        earned=sum(award.badge is not PATRON for award in awards),
        possible=len(BADGES),
        next_badges=queries.next_badges(player, awards),
    )


@register.simple_tag(takes_context=True)
def new_medals(context: template.Context, plays: Iterable[Play]) -> SafeString:
    awards = queries.earned_in(plays)
    return fragment(context, "badges/new.html", awards=awards) if awards else SafeString()


@register.simple_tag(takes_context=True)
def medal(context: template.Context, badge: Badge, size: int) -> SafeString:
    """A medal's image. Its alt text is empty, as the badge's name always stands beside it."""
    return format_html(
        '<img class="medal" src="{}" width="{size}" height="{size}" alt="">',
        context["group"].url("medal", badge.slug),
        size=size,
    )


@register.simple_tag(takes_context=True)
def earned_at(context: template.Context, award: Award) -> str:
    """The address of the play or season that earned it. The Patron medal has only its own page."""
    group = context["group"]
    if award.badge is PATRON:
        return str(group.url("badge", award.slug))
    if award.play:
        return str(group.url("play", award.play.public_id))
    return str(group.url("season", award.date))
