"""Puts games in progress, challenges and rematches on pages that know nothing of them."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.utils import timezone
from django.utils.safestring import SafeString

from backgammon.models import Game, Match
from backgammon.play.lobby import queries
from backgammon.play.lobby.obstacles import why_not_challenge, why_not_start
from backgammon.play.lobby.wording import time_left
from backgammon.play.models import Contest
from backgammon.play.starting import LOBBY
from groups.models import Player
from groups.ui.fragments import fragment

register = template.Library()
register.filter(time_left)


@register.simple_tag(takes_context=True)
def agenda(context: template.Context, *, is_home: bool = False) -> SafeString:
    """The reader's games and challenges. With `is_home`, only those that wait for them."""
    player = context["actor"].player
    found = queries.Agenda.of(player, timezone.now()) if player else None
    shown = found.pressing() if found and is_home else found
    return fragment(
        context, "backgammon/lobby/agenda.html", agenda=shown, is_home=is_home, topic=LOBBY
    )


@register.simple_tag(takes_context=True)
def games_to_watch(context: template.Context) -> SafeString:
    found = queries.to_watch(context["actor"].player, timezone.now())
    return fragment(context, "backgammon/lobby/watching.html", contests=found)


@register.simple_tag(takes_context=True)
def challenge_button(context: template.Context, player: Player) -> SafeString:
    """Or the reason that there is none."""
    actor = context["actor"]
    if not actor.is_member or actor.player == player:
        return SafeString()
    reason = why_not_challenge(player)
    return fragment(context, "backgammon/lobby/button.html", player=player, reason=reason)


@register.simple_tag(takes_context=True)
def challengeable(context: template.Context, rows: Iterable[tuple[int, Any]]) -> set[int]:
    """The keys of the players in a ranking's rows whom the reader can challenge."""
    me = context["actor"].player
    if why_not_start(me):
        return set()
    listed = queries.challengeable().filter(pk__in=[row.player.pk for _, row in rows])
    return set(listed.values_list("pk", flat=True)) - {me.pk}


@register.simple_tag(takes_context=True)
def rematch_of(context: template.Context, contest: Contest) -> dict[str, Any]:
    """The `offer` of a rematch, if there is one, or else any `obstacle` to the reader's asking."""
    me = context["actor"].player
    opponent = next((each for each in contest.players if each != me), me)
    if opponent is None:
        return {}
    if opponent == me:
        return {"obstacle": "Its two players were merged into one."}
    offer = queries.rematch_of(contest, timezone.now())
    return {"offer": offer} if offer else {"obstacle": why_not_challenge(opponent)}


@register.simple_tag(takes_context=True)
def play_on(context: template.Context, result: Game | Match) -> SafeString:
    """For a played result: the way to its board while that is going, and then a rematch."""
    contest = queries.contest_behind(result)
    if contest is None:
        return SafeString()
    is_playing = contest.side_of(context["actor"].player) is not None
    return fragment(
        context, "backgammon/lobby/play_on.html", contest=contest, is_playing=is_playing
    )
