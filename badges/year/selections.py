"""The plays behind one of a review's figures, as its address chooses them."""

import calendar
from collections.abc import Callable, Mapping
from typing import NamedTuple

from django.http import Http404
from django.shortcuts import get_object_or_404

from badges.year.plays import YearPlay
from badges.year.review import Review
from groups.models import Player
from groups.nights.models import Game

_MONTHS = {str(month): month for month in range(1, 13)}


class Selection(NamedTuple):
    title: str
    includes: Callable[[YearPlay], bool]
    rival: Player | None = None


def selection(review: Review, query: Mapping[str, object]) -> Selection:
    """Raises Http404 for a game, player or month that does not exist."""
    player, only = review.player, query.get("only")
    if "game" in query:
        game = get_object_or_404(Game, public_id=query["game"]).current
        return Selection(game.name, lambda play: play.game == game.pk)
    if "month" in query:
        if not (month := _MONTHS.get(str(query["month"]))):
            raise Http404
        return Selection(calendar.month_name[month], lambda play: play.date.month == month)
    if player and "against" in query:
        rival = get_object_or_404(Player, public_id=query["against"]).current
        return Selection(f"Against {rival}", lambda play: play.opposes(player.pk, rival.pk), rival)
    if player and only == "won":
        return Selection("Wins", lambda play: play.is_won_by(player.pk))
    if only == "timed":
        return Selection("Timed plays", lambda play: bool(play.minutes))
    if only == "counted":
        return Selection("Plays that count", lambda play: play.finish is not None)
    return Selection("Every play", lambda play: True)
