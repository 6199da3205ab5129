"""Starting, confirming and stopping e-mails.

A mail's links need no sign-in, and opening one changes nothing, since scanners open them all.
"""

from typing import cast

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django_ratelimit.core import is_ratelimited

from groups.access.limits import limited
from groups.errors import Refused
from groups.models import User
from groups.notices.models import Preferences
from groups.notices.services import preferences
from groups.notices.views.personal import carry_out

# For each address, which may be a stranger's.
CONFIRMATIONS = "3/d"


@require_POST
@login_required
@limited("notices")
def start(request: HttpRequest) -> HttpResponse:
    def save(user: User) -> str:
        own = preferences.start_mail(user)
        if own.takes_mail:
            return "E-mails are on."
        address = own.asked_address
        if is_ratelimited(
            request, "confirm", None, lambda *_: address, CONFIRMATIONS, increment=True
        ):
            raise Refused("That address has had three links today. Use one, or try tomorrow.")
        link = f"{settings.SITE_URL}{reverse('confirm_mail', args=[own.confirming_secret])}"
        get_adapter(request).send_mail("notices/mail/confirm", address, {"link": link})
        return f"A link is on its way to {address}. E-mails start once you have followed it."

    return carry_out(request, save)


@require_POST
@login_required
def turn_off(request: HttpRequest) -> HttpResponse:
    preferences.stop_mail(preferences.saved_preferences(cast(User, request.user)))
    messages.success(request, "E-mails are off.")
    return redirect("notices")


@never_cache
def confirm(request: HttpRequest, secret: str) -> HttpResponse:
    own = Preferences.objects.filter(confirming_secret=secret).first()
    if own is None or not (own.is_awaiting_confirmation or own.is_confirmed):
        return _dead_link(request)
    if request.method == "POST":
        preferences.confirm_address(own)
        return redirect(request.path)
    return render(request, "notices/confirm_mail.html", {"preferences": own})


@csrf_exempt  # a mail program posts here with no cookie, and the secret is the proof
@never_cache
def stop(request: HttpRequest, secret: str) -> HttpResponse:
    own = Preferences.objects.filter(stopping_secret=secret).first()
    if own is None:
        return _dead_link(request)
    if request.method == "POST":
        preferences.stop_mail(own)  # with no redirect, which RFC 8058 forbids
    return render(request, "notices/stop_mail.html", {"preferences": own})


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "notices/dead_link.html", status=404)
