"""Site-wide middleware: bad addresses, session renewal and htmx sign-outs."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.urls import reverse
from django.utils import timezone

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_null_characters(get_response: Handler) -> Handler:
    """PostgreSQL cannot even compare text that holds one. Forms check their own fields."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return HttpResponseBadRequest("An address cannot hold a null character.", "text/plain")
        return get_response(request)

    return middleware


def renew_sign_in(get_response: Handler) -> Handler:
    """Saving a session restarts its life. Do so once a day, rather than at every poll."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, today = request.session, timezone.localdate().isoformat()
        if session.accessed and SESSION_KEY in session and session.get("renewed") != today:
            session["renewed"] = today
        return response

    return middleware


def tell_htmx_of_sign_out(get_response: Handler) -> Handler:
    """Answer 401, since htmx would follow a redirect and put the sign-in page inside its own."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "HX-Request" in request.headers and not request.user.is_authenticated:
            to_sign_in = response.get("Location", "").startswith(reverse(settings.LOGIN_URL))
            # To somebody who is signed out, a private group is not there at all.
            if to_sign_in or response.status_code == 404:
                return HttpResponse("Sign in first.", "text/plain", status=401)
        return response

    return middleware
