"""The shell's endpoint: a GET gives an attempt's state, and a POST makes a move."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from dailies.models import DAILIES
from dailies.play import queries
from dailies.play.moves import Action, Move, check_own, make_move
from dailies.play.views import replies
from groups.access.pages import GroupRequest, group_view
from groups.errors import Conflict, Refused
from groups.json_input import parse_json
from groups.models import Role

LARGEST_MOVE = 50_000  # bytes


@group_view(Role.MEMBER, activity=DAILIES)
def moves(request: GroupRequest, attempt_id: str) -> HttpResponse:
    now = timezone.now()  # first, so that nothing the server does is added to the time
    attempt = get_object_or_404(queries.attempts(), public_id=attempt_id)
    attempt.group = request.group
    check_own(attempt, request.actor)
    if request.method == "POST":
        try:
            make_move(attempt, _read(request), now=now, by=request.actor)
        except Conflict as stale:
            return replies.reply(request, attempt, stale)
        except Refused as refusal:
            return replies.refusal(refusal)
    return replies.reply(request, attempt)


def _read(request: GroupRequest) -> Move:
    body = request.read(LARGEST_MOVE + 1)
    if len(body) > LARGEST_MOVE:
        raise Refused(f"A move can be up to {LARGEST_MOVE:,} bytes.")
    try:
        match parse_json(body):
            case {"version": int(version), "action": str(action), **rest}:
                return Move(version, Action(action), rest.get("play"))
    except ValueError:
        pass
    raise Refused(f"A move is JSON with a version, and an action: {', '.join(Action)}.")
