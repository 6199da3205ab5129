import datetime as dt
from functools import partial

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.nights import queries
from groups.nights.models import NIGHTS, Play
from groups.standings.paging import paged
from groups.views.cards import card_response
from ladders.night_summaries import night_summaries
from ladders.recaps import Recap
from ladders.scorecards import scorecards
from ladders.victories import victory_in


@group_view(PUBLIC, activity=NIGHTS)
def index(request: GroupRequest) -> HttpResponse:
    dates = queries.plays().order_by("-date").values_list("date", flat=True).distinct()
    page = paged(request, dates, 25)
    context = {"page": page, "nights": partial(night_summaries, page)}
    return render(request, "ladders/nights.html", context)


@group_view(PUBLIC, activity=NIGHTS)
def night(request: GroupRequest, date: dt.date) -> HttpResponse:
    page = paged(request, queries.with_seats(queries.plays().filter(date=date)), 12)
    dates = queries.plays().values_list("date", flat=True)
    context = {
        "date": date,
        "is_past": date < queries.tonight(request.group),
        "page": page,
        "cards": partial(scorecards, page),
        "earlier": dates.filter(date__lt=date).last(),
        "later": dates.filter(date__gt=date).first(),
    }
    return render(request, "ladders/night.html", context)


@group_view(PUBLIC, activity=NIGHTS)
def play(request: GroupRequest, play_id: str) -> HttpResponse:
    found = get_object_or_404(queries.with_details(Play.objects.all()), public_id=play_id)
    if found.deleted_at and not request.actor.is_member:
        raise Http404
    [card] = scorecards([found])
    context = {
        "play": found,
        "plays": [found],
        "card": card,
        "victory": victory_in(card),
        "is_new": "saved" in request.GET,
        # Somebody who has just entered an earlier night's play probably has more of them.
        "catching_up": "saved" in request.GET and found.date < queries.tonight(request.group),
    }
    return render(request, "ladders/play.html", context)


@group_view(PUBLIC, activity=NIGHTS)
def recap(request: GroupRequest, date: dt.date) -> HttpResponse:
    return render(request, "ladders/recap.html", {"recap": _recap(date)})


@group_view(PUBLIC, activity=NIGHTS)
def card(request: GroupRequest, date: dt.date) -> HttpResponse:
    return card_response(request, _recap(date).card(request.group))


def _recap(date: dt.date) -> Recap:
    if not queries.plays().filter(date=date).exists():
        raise Http404
    return Recap(date)
