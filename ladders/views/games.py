from functools import partial

from django.db.models import Count, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.nights import queries
from groups.nights.models import NIGHTS, Game, Seat
from groups.standings.paging import paged
from ladders.models import GameStanding
from scoring.plays import Scoring


@group_view(PUBLIC, activity=NIGHTS)
def game(request: GroupRequest, game_id: str) -> HttpResponse:
    found = get_object_or_404(Game, public_id=game_id)
    if found.merged_into:
        return redirect(found.merged_into)
    page = paged(request, queries.with_seats(queries.plays().filter(game=found).reverse()), 10)
    standings = GameStanding.objects.filter(game=found).select_related("player")
    context = {
        "game": found,
        "page": page,
        "winners": standings.order_by("-wins", "plays", "player__name_key")[:10],
        "co_op_results": partial(_co_op_results, found),
        "best": _best_scores(found)[:5],
    }
    return render(request, "ladders/game.html", context)


def _co_op_results(game: Game) -> dict[str, int]:
    plays = queries.plays().filter(game=game, rated=True).order_by()
    counts = dict(plays.values_list("scoring").annotate(Count("pk")))
    won, lost = counts.get(Scoring.CO_OP_WON, 0), counts.get(Scoring.CO_OP_LOST, 0)
    return {"won": won, "lost": lost} if won or lost else {}


def _best_scores(game: Game) -> QuerySet[Seat]:
    """The best scores first, from rated plays whose scores run the game's usual way."""
    lowest = game.direction is Scoring.LOWEST
    plays = queries.plays().filter(game=game, rated=True)
    plays = plays.exclude(scoring=Scoring.HIGHEST if lowest else Scoring.LOWEST)
    seats = Seat.objects.filter(play__in=plays.values("pk"), score__isnull=False)
    return seats.select_related("play", "player").order_by("score" if lowest else "-score", "pk")
