"""Site-wide middleware: bad addresses, session renewal and htmx sign-outs."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.urls import reverse
from django.utils import timezone

from config.outages import outage_response, wait_left
from groups.outages import lock_wait, outage_behind

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_null_characters(get_response: Handler) -> Handler:
    """PostgreSQL cannot even compare text that holds one. Forms check their own fields."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return HttpResponseBadRequest("An address cannot hold a null character.", "text/plain")
        return get_response(request)

    return middleware


class RenewingSessionMiddleware(SessionMiddleware):
    """Saving a session restarts its life. Do so once a day, and never make a page wait for it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session, today = request.session, timezone.localdate().isoformat()
        is_needed = session.modified
        is_signed_in = response.status_code < 500 and session.accessed and SESSION_KEY in session
        if is_signed_in and session.get("renewed") != today:
            session["renewed"] = today
        if not session.modified:
            return super().process_response(request, response)
        try:
            with lock_wait(wait_left(request) if is_needed else 0):
                return super().process_response(request, response)
        except Exception as error:
            if not (outage := outage_behind(error)):
                raise
            if is_needed:
                return outage_response(request, outage)
        session.modified = False  # a later page will renew it
        return super().process_response(request, response)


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
