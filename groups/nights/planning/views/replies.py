"""How the one-tap buttons of plans and polls are answered."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from groups.access.pages import GroupRequest
from groups.errors import Refused


def carry_out(request: GroupRequest, action: Callable[[], object], then: str) -> HttpResponse:
    """Go to `then`, with the reason if `action` is refused."""
    try:
        action()
    except Refused as refusal:
        messages.error(request, str(refusal))
        if request.htmx:  # it would swap in only a part of the page, and so lose the message
            return HttpResponseClientRedirect(then)
    return redirect(then)
