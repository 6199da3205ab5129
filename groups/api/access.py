"""Who may call what. Every operation belongs to a router from `group_router`."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django_scopes import scope
from ninja import Router
from ninja.errors import HttpError

from groups.access.actors import Actor
from groups.access.limits import over_limit
from groups.api.errors import error_response
from groups.api.tokens import find_token
from groups.models import Group
from groups.queries import recalculation_awaited
from groups.transactions import snapshot

RECALCULATING = "Tabletopper-Recalculating"

View = Callable[..., HttpResponse]


class ApiRequest(HttpRequest):
    """A request that a `group_router` has admitted."""

    group: Group
    actor: Actor
    # Whose tables the answer is read from. Empty for any activity's.
    activity: str


def group_router(tag: str, activity: str = "") -> Router:
    """A router whose routes run in the group's scope and time zone. A GET reads one snapshot."""
    router = Router(tags=[tag])
    # Around the whole operation, so that a stranger is turned away before the body is looked at.
    router.add_decorator(partial(_guard, activity), mode="view")
    return router


def _guard(activity: str, run: View) -> View:
    def guarded(request: ApiRequest, slug: str, **path: Any) -> HttpResponse:
        request.activity = activity
        try:
            with snapshot() if request.method == "GET" else nullcontext():
                request.group, request.actor = _admit(request, slug)
                with scope(group=request.group), timezone.override(request.group.zone):
                    response = run(request, **path)
                    if response.status_code < 300 and recalculation_awaited(
                        request.group, request.activity
                    ):
                        response[RECALCULATING] = "true"
        except Exception as error:
            response = error_response(request, error)
        patch_cache_control(response, private=True, no_cache=True)
        return response

    return guarded


def _admit(request: ApiRequest, slug: str) -> tuple[Group, Actor]:
    """Outsiders get 404, so that they cannot tell a private group from none."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    token = find_token(secret.strip()) if scheme.lower() == "bearer" else None
    if over_limit(request, "api", token.digest if token else None):
        raise HttpError(429, "That is too many calls. Try again in a minute.")
    if scheme and token is None:
        raise HttpError(401, "That token does not work. Send “Authorization: Bearer TOKEN”.")
    within_reach = {"pk": token.group_id} if token else {"is_public": True}
    group = get_object_or_404(Group, slug=slug, closed_at=None, **within_reach)
    if request.activity and request.activity not in group.activities:
        raise Http404
    if request.method != "GET":
        if token is None:
            raise HttpError(401, "This needs a token. Send “Authorization: Bearer TOKEN”.")
        if not token.can_write:
            raise PermissionDenied("This token is read-only.")
    return group, token.actor if token else Actor()
