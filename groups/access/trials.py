"""Whether the site offers trials, and what a trial group may not do until it is kept."""

import datetime as dt
from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render

from groups.access.limits import View
from groups.models import Group

TRIAL_LIFE = dt.timedelta(days=1)

# Anybody can have a trial, so these bound the room that one can take.
MOST_PLAYERS = 20
MOST_REVISIONS = 500
MOST_BYTES = 3_000_000
MOST_BYTES_A_SAVE = 50_000
# A move in a game is a few bytes to send, and more to store.
LEAST_BYTES_A_SAVE = 500


def trials_are_open() -> bool:
    return bool(settings.SIGN_UP == "open" and settings.MOST_TRIALS)


def charge_for_save(request: HttpRequest, group: Group) -> None:
    """Count what is being sent to a trial against its allowance, and refuse what does not fit."""
    size = int(request.META.get("CONTENT_LENGTH") or len(request.body))
    if size > MOST_BYTES_A_SAVE:
        raise PermissionDenied(
            "That is too much for a trial to save at once. Keep the group first."
        )
    key = f"trial-bytes:{group.slug}"
    cache.add(key, 0, TRIAL_LIFE.total_seconds())
    spent = cache.incr(key, max(size, LEAST_BYTES_A_SAVE))
    if spent > MOST_BYTES or group.revision >= MOST_REVISIONS:
        raise PermissionDenied("This trial has saved all that it can. Keep the group to carry on.")


def not_in_a_trial(what: str) -> Callable[[View], View]:
    """For a view inside `group_view`. In a trial, it says that `what` must wait."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: Any, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not request.group.is_trial:
                return view(request, *args, **kwargs)
            status = 403 if request.method == "POST" else 200
            return render(request, "groups/trials/not_yet.html", {"what": what}, status=status)

        return cast(View, guarded)

    return decorate
