"""The ratings' fragments, for pages that belong to other apps."""

import datetime as dt
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django import template
from django.utils.safestring import SafeString

from groups.models import Player
from groups.nights import queries as nights
from groups.standings.rankings import Ranking
from groups.ui.fragments import fragment
from groups.ui.wording import day, isolated
from ladders.explanations import explain_gain, explain_seat
from ladders.models import Standing
from ladders.player_stats import PlayerStats
from ladders.recaps import Recap
from ladders.scorecards import Scorecard, scorecards
from ladders.victories import Victory

register = template.Library()
register.filter(explain_seat)
register.filter(explain_gain)

PLAYS_ON_A_PLAN = 24


@register.simple_tag
def plays_of(date: dt.date) -> list[Scorecard]:
    return scorecards(nights.with_seats(nights.plays().filter(date=date))[:PLAYS_ON_A_PLAN])


@register.simple_tag(takes_context=True)
def ratings_card(context: template.Context, ratings: Ranking[Standing]) -> SafeString:
    me = context["actor"].player
    return fragment(context, "ladders/ratings_card.html", rows=ratings.head(me), count=len(ratings))


@register.simple_tag(takes_context=True)
def rating_stats(context: template.Context, player: Player) -> SafeString:
    return fragment(context, "ladders/player_stats.html", stats=PlayerStats.of(player))


@register.simple_tag(takes_context=True)
def recap_text(context: template.Context, recap: Recap, awards: Sequence[Any] = ()) -> str:
    """`awards` come from the badges app, by way of the template, in order of player."""
    group = context["group"]
    lines = [f"{isolated(group)}, {day(recap.date)}", "", *recap.lines]
    if awards:
        held = (
            f"{isolated(player)} ({', '.join(award.badge.name for award in own)})"
            for player, own in groupby(awards, lambda award: award.player)
        )
        lines.append(f"Badges: {', '.join(held)}")
    link = context["request"].build_absolute_uri(group.url("night", recap.date))
    return "\n".join([*lines, "", link])


@register.simple_tag(takes_context=True)
def play_text(context: template.Context, card: Scorecard, victory: Victory) -> str:
    """A play's result, for a chat."""
    play = card.play
    seats = (isolated(line.seat.in_words(placed=not play.is_co_op)) for line in card.lines)
    link = context["request"].build_absolute_uri(context["group"].url("play", play.public_id))
    lines = [f"{isolated(play.game)}, {day(play.date)}", f"{victory.headline}.", *victory.remarks]
    return "\n".join([*lines, "", *seats, "", link])
