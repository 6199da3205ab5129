"""Starting a trial with one press, and keeping it."""

from typing import cast

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from groups.access.limits import limited, over_hourly_limit
from groups.access.pages import GroupRequest, group_view
from groups.access.passwordless import (
    ask_for_a_password,
    browser_key,
    next_page,
    signed_in,
    stay_signed_in,
)
from groups.access.trials import trials_are_open
from groups.errors import Refused
from groups.forms.accounts import AddPasswordForm
from groups.forms.trials import KeepForm, Keeping
from groups.models import Membership, Role, User
from groups.services import passwordless, trials
from groups.services.groups import DEFAULT_TIME_ZONE
from groups.ui.forms import posted, time_zones
from groups.ui.wording import listed


@never_cache
@csrf_exempt  # signing in makes the button's token stale, so `_start` checks it instead
def start(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user and (started := trials.find_trial(user)):
        if request.method == "POST":
            trials.invent_history(started.group)  # the first tap may still be at it
        return redirect(started.group)
    if not trials_are_open():
        return _refused(request, "This site does not offer trials.", 404)
    if user and user.is_passwordless:
        return ask_for_a_password(request)
    return (
        _start(request) if request.method == "POST" else render(request, "groups/trials/start.html")
    )


@csrf_protect
def _start(request: HttpRequest) -> HttpResponse:
    try:
        owner = trials.find_trial(signed_in(request), browser_key(request)) or _new_trial(request)
    except Refused as refusal:
        return _refused(request, str(refusal), 429)
    trials.invent_history(owner.group)
    if signed_in(request) is None:
        login(request, owner.user)
    messages.success(
        request,
        f"This group is yours, and you play as {owner}. {listed(trials.INVENTED)} are invented, "
        "as is every result so far.",
    )
    return redirect(owner.group)


def _new_trial(request: HttpRequest) -> Membership:
    if over_hourly_limit(request, "trial"):
        raise Refused("Too many trials have been started from your network. Try again in an hour.")
    zone = request.POST.get("time_zone", "")
    zone = zone if zone in dict(time_zones()) else DEFAULT_TIME_ZONE
    return trials.start_trial(signed_in(request), browser_key(request), time_zone=zone)


def _refused(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    return render(request, "groups/trials/refused.html", {"reason": reason}, status=status)


@group_view(Role.OWNER, when_closed=True, when_full=True)
@limited("password")
def keep(request: GroupRequest) -> HttpResponse:
    group, user = request.group, cast(User, request.user)
    if not group.is_trial:
        return redirect(group)
    form = KeepForm(posted(request), group, request.actor)
    account = AddPasswordForm(request) if user.is_passwordless else None
    if all([form.is_valid(), account is None or account.is_valid()]):
        with form.refusals():
            return _keep(request, form, account)
        group.refresh_from_db()
    context = {"form": form, "account": account, "next": next_page(request)}
    return render(request, "groups/trials/keep.html", context)


def _keep(request: GroupRequest, form: KeepForm, account: AddPasswordForm | None) -> HttpResponse:
    data, group = form.cleaned_data, request.group
    if account and data["keeping"] == Keeping.NOTHING:
        user: User | None = passwordless.add_password(cast(User, request.user), account.sign_in)
        said = "Your account is saved. The group is still a trial."
    else:
        user = trials.keep_trial(
            group,
            name=data["name"],
            own_name=data.get("own_name", ""),
            clear=data["keeping"] == Keeping.PEOPLE,
            sign_in=account.sign_in if account else None,
            by=request.actor,
        )
        said = f"{group} is yours to keep."
    if account and user:
        stay_signed_in(request, user)
    messages.success(request, said)
    return redirect(next_page(request) or group)
