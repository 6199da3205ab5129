"""A decorator that finds the player named in a page's address."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from groups.access.pages import GroupRequest, GroupView
from groups.models import Player


def about_a_player(view: Callable[..., HttpResponseBase]) -> GroupView:
    """Pass the view the `player` in its address. A merged player's address redirects."""

    @wraps(view)
    def found(request: GroupRequest, /, player_id: str, **kwargs: Any) -> HttpResponseBase:
        player = get_object_or_404(Player, public_id=player_id)
        if player.merged_into:
            kept = player.current.public_id
            return redirect(request.path.replace(f"/{player_id}/", f"/{kept}/"))
        player.group = request.group
        return view(request, player=player, **kwargs)

    return found
