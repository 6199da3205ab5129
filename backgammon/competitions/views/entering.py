"""Signing up, and the pages that add, withdraw and reinstate entrants."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from backgammon.competitions.forms import EntrantsForm
from backgammon.competitions.services import entrants
from backgammon.competitions.views.finding import find
from backgammon.competitions.wallchart import Wallchart
from backgammon.models import BACKGAMMON
from groups.access.pages import GroupRequest, group_view
from groups.models import Player, Role
from groups.ui.forms import Form, posted
from groups.ui.refusals import saying_why_not


@group_view(Role.MEMBER, activity=BACKGAMMON)
@require_POST
def sign_up(request: GroupRequest, competition_id: str) -> HttpResponse:
    competition = find(request, competition_id)
    with saying_why_not(request):
        entrants.sign_up(competition, by=request.actor)
    return redirect(competition)


@group_view(Role.ADMIN, activity=BACKGAMMON)
def entrant_list(request: GroupRequest, competition_id: str) -> HttpResponse:
    competition = find(request, competition_id)
    chart = Wallchart(competition)
    form = EntrantsForm(posted(request), but_for=[*chart.players])
    if form.is_valid():
        with form.refusals():
            entrants.enter(competition, form.names(), by=request.actor)
            return redirect(competition)
    context = {"competition": competition, "chart": chart, "form": form}
    return render(request, "backgammon/competitions/entrants.html", context)


@group_view(Role.MEMBER, activity=BACKGAMMON)
@require_POST
def withdraw(request: GroupRequest, competition_id: str, player_id: str) -> HttpResponse:
    return _change_entry(request, competition_id, player_id, withdrawing=True)


@group_view(Role.ADMIN, activity=BACKGAMMON)
@require_POST
def reinstate(request: GroupRequest, competition_id: str, player_id: str) -> HttpResponse:
    return _change_entry(request, competition_id, player_id, withdrawing=False)


def _change_entry(
    request: GroupRequest, competition_id: str, player_id: str, *, withdrawing: bool
) -> HttpResponse:
    """It has a page only when there is something to confirm, or a refusal."""
    competition, form = find(request, competition_id), Form(request.POST)
    player = get_object_or_404(Player, public_id=player_id).current
    service = entrants.take_out if withdrawing else entrants.reinstate
    if form.is_valid():
        with form.refusals():
            service(competition, player, by=request.actor, confirmed=form.confirmed)
            return redirect(competition)
    title = f"Withdraw {player}?" if withdrawing else f"Put {player} back?"
    context = {"competition": competition, "form": form, "title": title}
    return render(request, "backgammon/competitions/confirm.html", context)
