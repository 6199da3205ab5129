"""How long a save waits for the database, and the answer if that is busy or its disk is full."""

import time
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from groups.api.errors import outage_failure
from groups.outages import Outage, lock_wait, outage_behind, waiting_while_others_save

# One that has spent it all in a queue that was stuck still gets a short try.
WAIT_SECONDS = 5.0
LEAST_WAIT_SECONDS = 0.2
MOST_WAITS = 5

_JSON = "application/json"


class OutageMiddleware:
    """Limits a save's wait, and answers for any view that meets an outage."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD"):
            return self.get_response(request)
        with lock_wait(wait_left(request)), waiting_while_others_save(MOST_WAITS):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        outage = outage_behind(error)
        return outage_response(request, outage) if outage else None


def wait_left(request: HttpRequest) -> float:
    """The seconds for which this request may still wait for a lock."""
    now = time.monotonic()
    since: float = getattr(request, "scope", {}).get("waiting_since", now)
    return max(LEAST_WAIT_SECONDS, WAIT_SECONDS - (now - since))


def outage_response(request: HttpRequest, outage: Outage) -> HttpResponse:
    """A 503: the API's error for JSON, or else a page that holds what was posted."""
    if _JSON in (request.content_type, request.get_preferred_type(["text/html", _JSON])):
        return outage_failure(outage)
    context: dict[str, Any] = {"outage": outage}
    if request.method == "POST":
        fields = [(name, value) for name, values in request.POST.lists() for value in values]
        context |= {
            "is_post": True,
            "has_files": bool(request.FILES),
            "kept": [(name, value) for name, value in fields if "password" not in name],
            "passwords": [name for name, _ in fields if "password" in name],
        }
    # Without the request, which would have the page ask the database who is signed in.
    page = render_to_string("outage.html", context)
    return HttpResponse(page, status=503, headers=outage.headers)
