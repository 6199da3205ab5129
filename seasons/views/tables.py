"""The league's pages: seasons, revisions, the hall of fame and the all-time table."""

import datetime as dt
from functools import partial

from django.db.models import Count, Sum
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.models import Player
from groups.nights import queries as nights
from groups.nights.models import NIGHTS
from groups.standings.paging import paged
from groups.views.cards import card_response
from groups.views.finding import about_a_player
from ladders.models import Outcome, as_points
from ladders.scorecards import scorecards
from seasons import hall, race, sharing
from seasons.archives import hall_of_fame_revisions
from seasons.calendar import Calendar
from seasons.models import Revision
from seasons.views import find_season


@group_view(PUBLIC, activity=NIGHTS)
def season(
    request: GroupRequest, date: dt.date | None = None, number: int | None = None
) -> HttpResponse:
    found = find_season(request, date, number)
    earlier, later = found.neighbours()
    context = {
        "season": found,
        "page": paged(request, found.table),
        "earlier": earlier,
        "later": later,
    }
    if found.revision:
        site = request.build_absolute_uri("/").removesuffix("/")
        context["citation"] = sharing.citation(found, site)
        return render(request, "seasons/archived.html", context)
    table = [line.player for _, line in found.table]
    context["race"] = partial(race.chart, found.span, table, request.actor.player)
    return render(request, "seasons/open.html", context)


@group_view(PUBLIC, activity=NIGHTS)
def card(request: GroupRequest, date: dt.date, number: int | None = None) -> HttpResponse:
    return card_response(request, sharing.card(find_season(request, date, number)))


@group_view(PUBLIC, activity=NIGHTS)
def revisions(request: GroupRequest, date: dt.date) -> HttpResponse:
    found = find_season(request, date)
    if found.revision is None:
        raise Http404
    page = paged(request, Revision.objects.filter(start=found.span.start).order_by("-number"), 20)
    context = {"season": found, "page": page, "revised": hall.seasons_of(found.calendar, page)}
    return render(request, "seasons/revisions.html", context)


@group_view(PUBLIC, activity=NIGHTS)
@about_a_player
def points(request: GroupRequest, date: dt.date, player: Player) -> HttpResponse:
    """Where one player's points in a season came from."""
    found = find_season(request, date)
    dates = (found.span.start, found.span.end or dt.date.max)
    outcomes = Outcome.objects.filter(player=player, play__date__range=dates)
    games = outcomes.values_list("play__game__name").annotate(Count("pk"), total=Sum("units"))
    page = paged(request, outcomes.order_by("-number").values_list("play", flat=True), 15)
    plays = nights.with_seats(nights.plays().filter(pk__in=list(page)).reverse())
    context = {
        "season": found,
        "player": player,
        "row": found.table.row_of(player),
        "games": [
            (name, count, as_points(units))
            for name, count, units in games.order_by("-total", "play__game__name")
        ],
        "page": page,
        "plays": [
            (each.play, line)
            for each in scorecards(plays)
            for line in each.lines
            if line.seat.player == player
        ],
    }
    return render(request, "seasons/points.html", context)


@group_view(PUBLIC, activity=NIGHTS)
def hall_of_fame(request: GroupRequest) -> HttpResponse:
    page = paged(request, hall_of_fame_revisions().order_by("-start"), 6)
    seasons = hall.seasons_of(Calendar(request.group, timezone.now()), page)
    return render(request, "seasons/hall.html", {"page": page, "seasons": seasons})


@group_view(PUBLIC, activity=NIGHTS)
def all_time(request: GroupRequest) -> HttpResponse:
    return render(request, "seasons/all_time.html", {"page": paged(request, hall.all_time())})
