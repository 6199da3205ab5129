"""Two players' page."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from backgammon.head_to_head import HeadToHead
from backgammon.models import BACKGAMMON
from backgammon.player_stats import SHORT_LIST, PlayerStats
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.models import Player
from groups.standings.paging import paged
from groups.views.finding import about_a_player

GAMES_PAGE = 15


@group_view(PUBLIC, activity=BACKGAMMON)
@about_a_player
def head_to_head(request: GroupRequest, player: Player, other_id: str) -> HttpResponse:
    other, group = get_object_or_404(Player, public_id=other_id).current, request.group
    if other == player:
        return redirect(group.url("backgammon_player", player.public_id))
    if other.public_id != other_id:
        return redirect(group.url("backgammon_head_to_head", player.public_id, other.public_id))
    record = HeadToHead(player, other)
    page = paged(request, record.steps().values_list("number", flat=True), GAMES_PAGE)
    context = {
        "player": player,
        "other": other,
        "record": record,
        "page": page,
        "outcomes": PlayerStats(player).outcomes(list(page)),
        "matches": record.matches()[:SHORT_LIST],
    }
    return render(request, "backgammon/head_to_head.html", context)
