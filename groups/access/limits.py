"""Rate limits for our own views and the API. allauth limits its forms itself."""

from collections.abc import Callable
from functools import wraps
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any, TypeVar, cast

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django_ratelimit.core import is_ratelimited

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

WINDOW = 60  # seconds


def over_limit(request: HttpRequest, action: str, caller: object = None) -> bool:
    """Count one try against `settings.RATE_LIMITS[action]`, by `caller` or else by address."""
    key = str(caller or get_adapter().get_client_ip(request))
    rate = (settings.RATE_LIMITS[action], WINDOW)
    return bool(is_ratelimited(request, action, key=lambda *_: key, rate=rate, increment=True))


def over_hourly_limit(request: HttpRequest, action: str) -> bool:
    """Count one try against `settings.HOURLY_RATE_LIMITS[action]`, by address."""
    address = ip_address(get_adapter().get_client_ip(request))
    # One household has a whole /64 of IPv6 addresses to choose from.
    is_ipv6 = isinstance(address, IPv6Address) and not address.ipv4_mapped
    key = str(ip_network((address, 64), strict=False) if is_ipv6 else address)
    rate = (settings.HOURLY_RATE_LIMITS[action], 60 * WINDOW)
    return bool(is_ratelimited(request, action, key=lambda *_: key, rate=rate, increment=True))


def limited(action: str, methods: tuple[str, ...] = ("POST",)) -> Callable[[View], View]:
    """Limit a view for each account or, with none, for each address."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if request.method in methods and over_limit(request, action, request.user.pk):
                response = render(request, "429.html", status=429)
                response["Retry-After"] = WINDOW
                return response
            return view(request, *args, **kwargs)

        return cast(View, guarded)

    return decorate
