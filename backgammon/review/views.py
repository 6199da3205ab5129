from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from backgammon.models import BACKGAMMON
from backgammon.review.models import GameRecord
from groups.access.pages import PUBLIC, GroupRequest, group_view


@group_view(PUBLIC, activity=BACKGAMMON)
def review(request: GroupRequest, game_id: str) -> HttpResponse:
    records = GameRecord.objects.select_related("game__winner", "game__loser")
    record = get_object_or_404(records, game__public_id=game_id)
    turns = [(record.names[side], text) for side, text in record.entries]
    return render(request, "backgammon/review/review.html", {"game": record.game, "turns": turns})
