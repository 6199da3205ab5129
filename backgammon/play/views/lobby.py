"""The Play page, and the two ways to start without a form of their own."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from backgammon import queries as results
from backgammon.computer.availability import why_no_computer
from backgammon.models import BACKGAMMON
from backgammon.play.lobby import queries, rematches
from backgammon.play.lobby.against_computer import play_computer
from backgammon.play.lobby.forms import ComputerForm
from backgammon.play.lobby.obstacles import why_not_start
from backgammon.play.queries import contests
from groups.access.limits import limited
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.models import Role
from groups.notices.looking import watched
from groups.ui.refusals import saying_why_not

OPPONENT_CHIPS = 8


@require_GET
@group_view(PUBLIC, activity=BACKGAMMON)
@watched
def play(request: GroupRequest) -> HttpResponse:
    return _play_page(request, ComputerForm(None, request.actor.player))


@require_GET
@group_view(PUBLIC, activity=BACKGAMMON)
@watched
def lists(request: GroupRequest) -> HttpResponse:
    """Fetched by the Play page on a nudge. With `?home`, only what waits for the reader."""
    is_home = "home" in request.GET
    return render(request, "backgammon/lobby/fresh.html", {"is_home": is_home})


@require_POST
@limited("backgammon")
@group_view(Role.MEMBER, activity=BACKGAMMON)
def start(request: GroupRequest) -> HttpResponse:
    form = ComputerForm(request.POST, request.actor.player)
    if form.is_valid():
        with form.refusals():
            level, now = form.cleaned_data["level"], timezone.now()
            contest = play_computer(request.group, level, form.terms(), now=now, by=request.actor)
            return redirect(contest)
    return _play_page(request, form)


@require_POST
@limited("backgammon")
@group_view(Role.MEMBER, activity=BACKGAMMON)
def rematch(request: GroupRequest, contest_id: str) -> HttpResponse:
    contest = get_object_or_404(contests(), public_id=contest_id)
    with saying_why_not(request):
        return redirect(rematches.rematch(contest, now=timezone.now(), by=request.actor))
    return redirect(request.group.url("backgammon_play"))


def _play_page(request: GroupRequest, form: ComputerForm) -> HttpResponse:
    player, able = request.actor.player, queries.challengeable()
    context = {
        "form": form,
        "no_computer": why_no_computer(),
        "cannot_start": why_not_start(player),
        "opponents": results.likely_opponents(player, OPPONENT_CHIPS, able) if player else [],
    }
    return render(request, "backgammon/lobby/play.html", context)
