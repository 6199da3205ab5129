"""The JSON with which the shell's requests are answered."""

from typing import Any

from django.http import JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone

from dailies.play.finish import Finish, title_of
from dailies.play.models import Attempt
from dailies.play.state import state
from dailies.rulebook import Rulebook
from groups.access.pages import GroupRequest
from groups.errors import Conflict, Refused


def state_with_finish(request: GroupRequest, attempt: Attempt) -> dict[str, Any]:
    attempt.group = request.group
    finish = ""
    if attempt.result:
        context = {"finish": Finish(Rulebook(request.group), attempt, attempt.result)}
        finish = render_to_string("dailies/play/finish.html", context, request)
    return {**state(attempt, timezone.now()), "title": title_of(attempt), "finish": finish}


def reply(request: GroupRequest, attempt: Attempt, stale: Conflict | None = None) -> JsonResponse:
    answer = {"state": state_with_finish(request, attempt), "refusal": str(stale or "")}
    return JsonResponse(answer, status=409 if stale else 200)


def refusal(reason: Refused, status: int = 422) -> JsonResponse:
    return JsonResponse({"refusal": str(reason)}, status=status)
