"""The pages that only read: the list, a competition, a fixture and the share card."""

from collections import defaultdict

from django.http import HttpResponse
from django.shortcuts import render

from backgammon.competitions import queries
from backgammon.competitions.cards import card_of
from backgammon.competitions.forms import WalkoverForm
from backgammon.competitions.models import Fixture, Title
from backgammon.competitions.passed_over import suggestions
from backgammon.competitions.views.finding import find, find_fixture
from backgammon.competitions.wallchart import Wallchart
from backgammon.models import BACKGAMMON
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.notices.looking import watched
from groups.standings.paging import paged
from groups.views.cards import card_response

LIST_PAGE = 25
MATCHES_SHOWN = 5


@group_view(PUBLIC, activity=BACKGAMMON)
def competitions(request: GroupRequest) -> HttpResponse:
    page, winners = paged(request, queries.unfinished_first(), LIST_PAGE), defaultdict(list)
    titles = Title.objects.filter(competition__in=list(page)).select_related("player")
    for title in titles.order_by("player__name_key"):
        winners[title.competition_id].append(title.player)
    context = {"page": page, "rows": [(each, winners[each.pk]) for each in page]}
    return render(request, "backgammon/competitions/list.html", context)


@group_view(PUBLIC, activity=BACKGAMMON)
@watched
def competition(request: GroupRequest, competition_id: str) -> HttpResponse:
    found, me = find(request, competition_id), request.actor.player
    chart = Wallchart(found)
    waiting = queries.in_full(queries.open_fixtures().filter(competition=found))
    context = {
        "competition": found,
        "chart": chart,
        "suggestions": suggestions(waiting, request.actor) if found.is_knockout else [],
        "is_entered": me and me.pk in chart.players,
        "may_withdraw": me and me.pk in chart.still_playing,
    }
    return render(request, "backgammon/competitions/competition.html", context)


@group_view(PUBLIC, activity=BACKGAMMON)
@watched
def fixture(request: GroupRequest, competition_id: str, round_: int, number: int) -> HttpResponse:
    competition = find(request, competition_id)
    found = find_fixture(competition, round_, number)
    counted = Fixture.objects.values("match")
    others = queries.matches_like(found).exclude(public_id__in=counted)
    context = {
        "competition": competition,
        "fixture": found,
        "suggestions": suggestions([found], request.actor),
        "others": others[:MATCHES_SHOWN] if len(found.players) == 2 and not found.match else [],
        "form": WalkoverForm(),
    }
    return render(request, "backgammon/competitions/fixture.html", context)


@group_view(PUBLIC, activity=BACKGAMMON)
def card(request: GroupRequest, competition_id: str) -> HttpResponse:
    return card_response(request, card_of(Wallchart(find(request, competition_id))))
