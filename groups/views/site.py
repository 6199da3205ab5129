"""Pages outside any group."""

from typing import cast

from allauth.account.views import password_set
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from groups import queries
from groups.access.limits import limited
from groups.access.passwordless import next_page, password_required, stay_signed_in
from groups.activities import every_activity
from groups.forms.accounts import AddPasswordForm, ChangeEmailForm, DeleteAccountForm
from groups.forms.groups import StartForm
from groups.home import waiting_for
from groups.models import Group, User
from groups.services import accounts, groups, passwordless, trials
from groups.ui.forms import posted


def front(request: HttpRequest) -> HttpResponse:
    demo = Group.objects.filter(slug=groups.DEMO_SLUG, is_public=True, closed_at=None).first()
    if isinstance(request.user, User):
        memberships = [(each, waiting_for(each)) for each in queries.memberships_of(request.user)]
        memberships.sort(key=lambda pair: not pair[1])
        return render(request, "groups/mine.html", {"demo": demo, "memberships": memberships})
    return render(request, "front.html", {"demo": demo})


@login_required
@password_required
@limited("start")
def start(request: HttpRequest) -> HttpResponse:
    form = StartForm(posted(request), initial={"activities": list(every_activity())[:1]})
    if form.is_valid():
        with form.refusals():
            data, owner = form.cleaned_data, cast(User, request.user)
            form_token = data.pop("token")
            return redirect(groups.start_group(owner, form_token=form_token, **data))
    return render(request, "groups/start.html", {"form": form})


@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "groups/account.html")


@login_required
@limited("password")
def add_password(request: HttpRequest) -> HttpResponse:
    """For an account that was made by a trial or a personal link."""
    user = cast(User, request.user)
    if not user.is_passwordless:
        return redirect(next_page(request) or "account")
    if trial := trials.find_trial(user):
        return redirect(reverse("keep_trial", args=[trial.group.slug], query=request.GET))
    form = AddPasswordForm(request)
    if form.is_valid():
        with form.refusals():
            stay_signed_in(request, passwordless.add_password(user, form.sign_in))
            messages.success(
                request, "You can now sign in anywhere with that address and password."
            )
            return redirect(next_page(request) or "account")
    return render(request, "groups/add_password.html", {"form": form, "next": next_page(request)})


@login_required
def set_password(request: HttpRequest) -> HttpResponse:
    """allauth's page would give a password to an account with no address to sign in by."""
    if cast(User, request.user).is_passwordless:
        return redirect("add_password")
    return cast(HttpResponse, password_set(request))


@login_required
@limited("password")
def change_email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if user.is_passwordless:
        return redirect("add_password")
    form = ChangeEmailForm(posted(request), user)
    if form.is_valid():
        with form.refusals():
            accounts.change_email(user, form.cleaned_data["email"])
            messages.success(request, "Your e-mail address has been changed.")
            return redirect("account")
    return render(request, "groups/change_email.html", {"form": form})


@login_required
@limited("password")
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = DeleteAccountForm(posted(request), user)
    if form.is_valid():
        with form.refusals():
            accounts.delete_account(user, anonymous=form.cleaned_data["anonymous"])
            logout(request)
            messages.success(request, "Your account has been deleted.")
            return redirect("front")
    owned = queries.groups_owned_alone(user)
    context = {
        "form": form,
        "owned": [group for group in owned if not group.is_trial],
        "trials": [group for group in owned if group.is_trial],
    }
    return render(request, "groups/delete_account.html", context)
