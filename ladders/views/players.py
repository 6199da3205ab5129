from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.models import Player
from groups.nights.models import NIGHTS
from groups.standings.paging import paged
from groups.views.finding import about_a_player
from ladders import queries
from ladders.forms import PairForm
from ladders.models import Outcome, Rivalry, Standing
from ladders.player_stats import games_of, meetings_of, outcomes_of
from scoring.rating import START, duel_gain


@group_view(PUBLIC, activity=NIGHTS)
def ratings(request: GroupRequest) -> HttpResponse:
    rated = queries.ratings(queries.standings())
    context = {
        "page": paged(request, rated),
        "rungs": queries.rungs(rated, request.actor.player),
    }
    return render(request, "ladders/ratings.html", context)


@group_view(PUBLIC, activity=NIGHTS)
@about_a_player
def plays(request: GroupRequest, player: Player) -> HttpResponse:
    ids = Outcome.objects.filter(player=player).order_by("-number").values_list("pk", flat=True)
    page = paged(request, ids, 25)
    context = {
        "player": player,
        "page": page,
        "outcomes": outcomes_of(player).filter(pk__in=[*page]),
    }
    return render(request, "ladders/player_plays.html", context)


@group_view(PUBLIC, activity=NIGHTS)
@about_a_player
def games(request: GroupRequest, player: Player) -> HttpResponse:
    context = {"player": player, "page": paged(request, games_of(player), 40)}
    return render(request, "ladders/player_games.html", context)


@group_view(PUBLIC, activity=NIGHTS)
def head_to_head(request: GroupRequest) -> HttpResponse:
    me = request.actor.player
    chosen = {"a": me.public_id if me else "", **request.GET.dict()}
    return render(request, "ladders/head_to_head.html", {"compare": partial(_compare, chosen)})


def _compare(chosen: dict[str, Any]) -> dict[str, Any]:
    form = PairForm(chosen)
    if not form.pair:
        return {"form": form}
    a, b = form.pair
    ratings = dict(Standing.objects.filter(player__in=(a, b)).values_list("player", "rating"))
    mine, theirs = ratings.get(a.pk, START), ratings.get(b.pk, START)
    return {
        "form": form,
        "a": a,
        "b": b,
        "rivalry": Rivalry.objects.filter(player=a, opponent=b).first(),
        "stakes": [(a, mine, duel_gain(mine, theirs)), (b, theirs, duel_gain(theirs, mine))],
        "meetings": meetings_of(a, b)[:10],
    }
