import datetime as dt

from django.http import Http404, HttpResponse
from django.shortcuts import render

from badges.year import sharing
from badges.year.review import Review
from badges.year.selections import selection
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.models import Player
from groups.nights import queries
from groups.nights.models import NIGHTS
from groups.standings.paging import paged
from groups.views.cards import card_response
from groups.views.finding import about_a_player


def _page(request: GroupRequest, year: int, player: Player | None = None) -> HttpResponse:
    review, me = _review(request, year, player), request.actor.player
    context = {
        "review": review,
        "text": sharing.text(review, request.build_absolute_uri(review.url)),
        "i_played": any(each.player == me for each in review.company),
    }
    return render(request, "badges/year/review.html", context)


def _plays(request: GroupRequest, year: int, player: Player | None = None) -> HttpResponse:
    review = _review(request, year, player)
    chosen = selection(review, request.GET)
    shown = paged(request, [play for play in review.plays if chosen.includes(play)], 25)
    earned = {play.id: play.earned.get(player.pk) if player else None for play in shown}
    found = queries.with_seats(queries.plays().filter(pk__in=earned))
    context = {
        "review": review,
        "title": chosen.title,
        "rival": chosen.rival,
        "page": shown,
        "rows": [(play, earned[play.pk]) for play in found],
    }
    return render(request, "badges/year/plays.html", context)


def _card(request: GroupRequest, year: int, player: Player | None = None) -> HttpResponse:
    return card_response(request, sharing.card(_review(request, year, player)))


def _review(request: GroupRequest, year: int, player: Player | None) -> Review:
    review = Review(request.group, year, player)
    if not dt.MINYEAR <= year < dt.MAXYEAR or not review.plays:
        raise Http404
    return review


_public = group_view(PUBLIC, activity=NIGHTS)

page, player_page = _public(_page), _public(about_a_player(_page))
plays, player_plays = _public(_plays), _public(about_a_player(_plays))
card, player_card = _public(_card), _public(about_a_player(_card))
