"""Who has had a page in front of them, so that nobody is told of what they have seen.

A page in view fetches itself when it is nudged, and at least once a minute. A hidden one does not.
"""

import datetime as dt
from collections.abc import Iterable
from functools import wraps
from typing import Any

from django.core.cache import cache
from django.http.response import HttpResponseBase
from django.utils import timezone

from groups.access.actors import Actor
from groups.access.pages import GroupRequest, GroupView
from groups.models import User

# Longer than any quiet hours can hold a notice.
REMEMBERED = dt.timedelta(days=1)


def watched(view: GroupView) -> GroupView:
    """Put this under `group_view`, on a page that shows what a notice would say."""

    @wraps(view)
    def noting(request: GroupRequest, /, *args: Any, **kwargs: Any) -> HttpResponseBase:
        note_look(request.actor, request.path)
        return view(request, *args, **kwargs)

    return noting


def note_look(actor: Actor, path: str) -> None:
    if actor.user:
        cache.set(_key(actor.user, path), timezone.now(), REMEMBERED.total_seconds())


def has_looked(user: User, paths: Iterable[str], since: dt.datetime) -> bool:
    return any(at and at > since for at in (cache.get(_key(user, path)) for path in paths))


def _key(user: User, path: str) -> str:
    return f"looked:{user.pk}:{path}"
