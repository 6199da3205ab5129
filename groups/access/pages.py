"""Who may see a group's pages. Every view below /g/SLUG/ goes through `group_view`."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import wraps
from typing import Any, Concatenate

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django_htmx.middleware import HtmxDetails
from django_scopes import scope, scopes_disabled

from groups.access.actors import Actor
from groups.access.trials import charge_for_save
from groups.models import Group, Membership, Role, User
from groups.transactions import snapshot

PUBLIC = None


class GroupRequest(HttpRequest):
    """A request that `group_view` has admitted."""

    group: Group
    actor: Actor
    activity: str
    htmx: HtmxDetails


GroupView = Callable[Concatenate[GroupRequest, ...], HttpResponseBase]


def group_view(
    role: Role | None,
    *,
    activity: str = "",
    when_closed: bool = False,
    reads_one_row: bool = False,
    when_full: bool = False,
) -> Callable[[GroupView], Callable[..., HttpResponseBase]]:
    """Admit those with `role`, or with `PUBLIC` anyone who may read the group.

    The view runs in the group's scope and time zone. A GET reads one snapshot, and must not write.
    One that `reads_one_row` needs no snapshot, which on PostgreSQL is three more round trips.
    Only with `when_full` does it take a POST in a trial that has used up its allowance.
    """

    def decorate(view: GroupView) -> Callable[..., HttpResponseBase]:
        @wraps(view)
        def guarded(request: GroupRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            needs_snapshot = request.method in ("GET", "HEAD") and not reads_one_row
            with snapshot() if needs_snapshot else nullcontext():
                group, actor = _group_and_actor(request, slug)
                with scope(group=group), timezone.override(group.zone):
                    if turned_away := _admit(request, group, actor, role, when_closed):
                        return turned_away
                    request.group, request.actor, request.activity = group, actor, activity
                    if activity and activity not in group.activities:
                        raise Http404
                    if role is not PUBLIC:
                        actor.require(role)
                    if group.is_trial and request.method == "POST" and not when_full:
                        charge_for_save(request, group)
                    response = view(request, **kwargs)
            if not response.has_header("Cache-Control"):
                patch_cache_control(response, private=True, no_cache=True)
            return response

        return guarded

    return decorate


def _group_and_actor(request: HttpRequest, slug: str) -> tuple[Group, Actor]:
    if isinstance(request.user, User):
        with scopes_disabled(), suppress(Membership.DoesNotExist):
            memberships = Membership.objects.select_related("group", "player")
            own = memberships.get(user=request.user.pk, group__slug=slug)
            own.user = request.user
            return own.group, Actor.of(own)
    return get_object_or_404(Group, slug=slug), Actor()


def _admit(
    request: HttpRequest, group: Group, actor: Actor, role: Role | None, when_closed: bool
) -> HttpResponse | None:
    """Outsiders get 404, so that they cannot tell a private group from none."""
    if group.closed_at:
        if not actor.is_owner:
            raise Http404
        return None if when_closed else redirect(group.url("close"))
    if actor.is_member or (group.is_public and role is PUBLIC):
        return None
    if group.is_public and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    raise Http404
