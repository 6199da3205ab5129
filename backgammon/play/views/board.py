"""The board's page, and the endpoints that its script calls."""

import datetime as dt
import re

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_GET

from backgammon.engine.part_plays import why_not
from backgammon.engine.plays import Move
from backgammon.examples import HINT_PERCENTAGES
from backgammon.models import BACKGAMMON
from backgammon.play import queries
from backgammon.play.finish import finish_of
from backgammon.play.models import Contest
from backgammon.play.requests import carry_out, read_request
from backgammon.play.state import state_for
from backgammon.play.stored import Json
from backgammon.play.terms import AFTER_ADJOURNING
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.errors import Conflict, Refused
from groups.transactions import snapshot

_PLACE = "(?:2[0-5]|1?[0-9])"
_TRIED = re.compile(rf"(?P<made>(?:{_PLACE}-[1-6],?){{,4}}) (?P<start>{_PLACE}) (?P<end>{_PLACE})?")


@require_GET
@group_view(PUBLIC, activity=BACKGAMMON)
@ensure_csrf_cookie  # the page has no form of its own to set it
def board(request: GroupRequest, contest_id: str) -> HttpResponse:
    contest = _find(request, contest_id)
    state = _state(request, contest, timezone.now())
    context = {
        "contest": contest,
        "state": state,
        "hints": HINT_PERCENTAGES,
        "after_adjourning": AFTER_ADJOURNING,
    }
    return render(request, "backgammon/play/board.html", context)


@group_view(PUBLIC, activity=BACKGAMMON, reads_one_row=True)
def moves(request: GroupRequest, contest_id: str) -> HttpResponse:
    """A GET gives the state, and a POST makes a move."""
    now = timezone.now()  # first, so that nothing the server does is charged to the clock
    contest = _find(request, contest_id)
    if request.method == "POST":
        try:
            contest = carry_out(contest, read_request(request), now=now, by=request.actor)
        except Conflict as stale:
            state = _state(request, queries.afresh(contest), now)
            return JsonResponse({"state": state, "refusal": str(stale)}, status=409)
        except Refused as refusal:
            return JsonResponse({"refusal": str(refusal)}, status=422)
    return JsonResponse({"state": _state(request, contest, now)})


@require_GET
@group_view(PUBLIC, activity=BACKGAMMON)
def why(request: GroupRequest, contest_id: str) -> HttpResponse:
    """Why a checker cannot be moved as somebody has just tried to."""
    contest = _find(request, contest_id)
    state = contest.state
    tried = _TRIED.fullmatch(" ".join(request.GET.get(key, "") for key in ("made", "start", "end")))
    if state.waiting_for is None or state.waiting_for != contest.side_of(request.actor.player):
        reason = "It is not your turn."
    elif not state.throw:
        reason = "You have no roll to play yet."
    elif not tried:
        reason = "Give the moves `made`, each as START-DIE, a `start` and perhaps an `end`."
    else:
        pairs = re.findall(r"(\d+)-(\d)", tried["made"])
        made = tuple(Move(int(start), int(die)) for start, die in pairs)
        end = int(tried["end"]) if tried["end"] else None
        reason = why_not(state.position, state.dice, made, int(tried["start"]), end)
    return JsonResponse({"refusal": reason})


def _find(request: GroupRequest, contest_id: str) -> Contest:
    contest = get_object_or_404(queries.contests(), public_id=contest_id)
    contest.group = request.group
    return contest


def _state(request: GroupRequest, contest: Contest, now: dt.datetime) -> Json:
    me, finish = contest.side_of(request.actor.player), ""
    if contest.is_over or contest.state.outcome:
        with snapshot():
            context = finish_of(contest, me)
            finish = render_to_string("backgammon/play/finish.html", context, request)
    return {**state_for(contest, me, now), "finish": finish}
