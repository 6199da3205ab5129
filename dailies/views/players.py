from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from dailies.models import DAILIES, DailyResult
from dailies.records import Record
from groups.access import PUBLIC, GroupRequest, group_view
from groups.models import Player
from groups.paging import paged


@group_view(PUBLIC, activity=DAILIES)
def record(request: GroupRequest, player_id: str) -> HttpResponse:
    player = get_object_or_404(Player, public_id=player_id)
    if player.merged_into:
        return redirect(request.group.url("puzzle_record", player.current.public_id))
    context = {"player": player, "record": Record(request.group, player)}
    return render(request, "dailies/record.html", context)


@group_view(PUBLIC, activity=DAILIES)
def results(request: GroupRequest, player_id: str) -> HttpResponse:
    """Those that earn nothing too, which no board shows."""
    player = get_object_or_404(Player, public_id=player_id)
    if player.merged_into:
        return redirect(request.group.url("puzzle_results", player.current.public_id))
    kept = DailyResult.objects.filter(player=player, deleted_at=None)
    page = paged(request, kept.prefetch_related("puzzle").order_by("-date", "-pk"), 30)
    return render(request, "dailies/results.html", {"player": player, "page": page})
