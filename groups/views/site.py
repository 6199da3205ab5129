"""Pages outside any group."""

from typing import cast

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from groups import queries
from groups.access.limits import limited
from groups.activities import every_activity
from groups.forms.accounts import ChangeEmailForm, DeleteAccountForm
from groups.forms.groups import StartForm
from groups.home import waiting_for
from groups.models import Group, User
from groups.services import accounts, groups
from groups.ui.forms import posted


def front(request: HttpRequest) -> HttpResponse:
    demo = Group.objects.filter(slug=groups.DEMO_SLUG, is_public=True, closed_at=None).first()
    if isinstance(request.user, User):
        memberships = [(each, waiting_for(each)) for each in queries.memberships_of(request.user)]
        memberships.sort(key=lambda pair: not pair[1])
        return render(request, "groups/mine.html", {"demo": demo, "memberships": memberships})
    return render(request, "front.html", {"demo": demo})


@login_required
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
def change_email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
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
    context = {"form": form, "owned": queries.groups_owned_alone(user)}
    return render(request, "groups/delete_account.html", context)
