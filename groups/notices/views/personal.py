"""An account's page of notices, and its buttons for this device."""

from collections.abc import Callable
from pathlib import Path
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from groups.access.limits import limited
from groups.errors import Refused
from groups.models import User
from groups.notices.forms import PreferencesForm, SubscriptionForm
from groups.notices.keys import push_keys
from groups.notices.models import Device
from groups.notices.services import devices, preferences
from groups.queries import memberships_of
from groups.ui.forms import posted
from groups.ui.refusals import saying_why_not


@login_required
@cache_control(private=True, no_cache=True)
def page(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    own = preferences.preferences_of(user)
    memberships = memberships_of(user)
    form = PreferencesForm(posted(request), own, [each.group for each in memberships])
    if form.is_valid():
        preferences.choose(user, **form.cleaned_data)
        messages.success(request, "Your choices have been saved.")
        if form.sets_time_in_vain:
            messages.warning(request, "The puzzle reminder is not ticked, so none will be sent.")
        return redirect("notices")
    others = Device.objects.filter(user=user).exclude(session_key=request.session.session_key)
    context = {
        "form": form,
        "preferences": own,
        "device": devices.this_device(request.session).first(),
        "elsewhere": others.count(),
        "public_key": push_keys().public,
        "memberships": memberships,
    }
    return render(request, "notices/page.html", context)


@require_POST
@login_required
@limited("notices")
@sensitive_post_parameters()
def turn_on(request: HttpRequest) -> HttpResponse:
    form = SubscriptionForm(request.POST)

    def save(user: User) -> str:
        if not form.is_valid():
            raise Refused("The browser's subscription could not be read. Reload, and try again.")
        devices.turn_on(user, request.session, **form.cleaned_data)
        return "Notices are on for this device."

    return carry_out(request, save)


@require_POST
@login_required
def turn_off(request: HttpRequest) -> HttpResponse:
    if "elsewhere" in request.POST:
        devices.turn_off_elsewhere(cast(User, request.user), request.session)
        messages.success(request, "Notices are off on your other devices.")
    else:
        devices.turn_off(request.session)
        messages.success(request, "Notices are off on this device.")
    return redirect("notices")


@require_POST
@login_required
@limited("notices")
def test(request: HttpRequest) -> HttpResponse:
    def save(user: User) -> str:
        devices.send_test(user, request.session)
        return "A test is on its way. It should arrive in a few seconds."

    return carry_out(request, save)


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """The service worker, at an address that an upgrade does not change."""
    script = Path(str(finders.find("js/notices/worker.js")))
    return HttpResponse(script.read_bytes(), content_type="text/javascript")


def carry_out(request: HttpRequest, save: Callable[[User], str]) -> HttpResponse:
    """Go back to the page, with what `save` says or else with its refusal."""
    with saying_why_not(request):
        messages.success(request, save(cast(User, request.user)))
    return redirect("notices")
