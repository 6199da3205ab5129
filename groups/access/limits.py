"""Rate limits beyond allauth's, which count only its own forms."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

WINDOW = 60


def over_limit(action: str, who: str) -> bool:
    """Count one more try in this minute, against `settings.RATE_LIMITS[action]`."""
    key = f"limit:{action}:{who}:{int(time.time() // WINDOW)}"
    tries = 1
    if not cache.add(key, tries, WINDOW):
        try:
            tries = cache.incr(key)
        except ValueError:  # it expired just now, or the cache is down
            return False
    return bool(tries > settings.RATE_LIMITS[action])


def limited(action: str, methods: tuple[str, ...] = ("POST",)) -> Callable[[View], View]:
    """Limit a view for each account or, with none, for each address."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if request.method in methods:
                who = request.user.pk or get_adapter().get_client_ip(request)
                if over_limit(action, str(who)):
                    response = render(request, "429.html", status=429)
                    response["Retry-After"] = WINDOW
                    return response
            return view(request, *args, **kwargs)

        return cast(View, guarded)

    return decorate
