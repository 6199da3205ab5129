from django.http import HttpResponse
from django.shortcuts import render

from dailies.models import DAILIES, DailyResult
from dailies.player_stats import PlayerStats
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.models import Player
from groups.standings.paging import paged
from groups.views.finding import about_a_player


@group_view(PUBLIC, activity=DAILIES)
@about_a_player
def stats(request: GroupRequest, player: Player) -> HttpResponse:
    context = {"player": player, "stats": PlayerStats(request.group, player)}
    return render(request, "dailies/player_stats.html", context)


@group_view(PUBLIC, activity=DAILIES)
@about_a_player
def results(request: GroupRequest, player: Player) -> HttpResponse:
    """Lists a player's results, with those that earn nothing, which no board shows."""
    kept = DailyResult.objects.filter(player=player, deleted_at=None)
    page = paged(request, kept.prefetch_related("puzzle").order_by("-date", "-pk"), 30)
    return render(request, "dailies/results.html", {"player": player, "page": page})
