"""Signing a browser in with no password, and the pages that such an account must wait for."""

from functools import wraps
from typing import Any, cast

from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.crypto import salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme

from groups.access.limits import View
from groups.models import User


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def browser_key(request: HttpRequest) -> str:
    """The same for both halves of a double tap, from a browser that has no session yet.

    It comes from the CSRF cookie, which signing in replaces. Empty if there is none.
    """
    cookie = request.META.get("CSRF_COOKIE")
    return salted_hmac("browser", cookie, algorithm="sha256").hexdigest() if cookie else ""


def stay_signed_in(request: HttpRequest, user: User) -> None:
    """After a password is added. The same account keeps its session, and so its notices."""
    if request.user == user:
        update_session_auth_hash(request, user)
    else:
        login(request, user)


def ask_for_a_password(request: HttpRequest) -> HttpResponse:
    """Send a passwordless account to add an address and a password, and then back here."""
    return redirect_to_login(request.get_full_path(), "add_password")


def next_page(request: HttpRequest) -> str:
    """Where `ask_for_a_password` was called from, if that is on this site."""
    url = request.GET.get("next", "")
    return url if url.startswith("/") and url_has_allowed_host_and_scheme(url, None) else ""


def password_required(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if (user := signed_in(request)) and user.is_passwordless:
            return ask_for_a_password(request)
        return view(request, *args, **kwargs)

    return cast(View, guarded)
