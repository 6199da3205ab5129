"""Pages outside any group."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from groups import queries
from groups.activities import every_activity
from groups.forms import posted
from groups.forms.groups import StartForm
from groups.models import Group, User
from groups.services import groups


def front(request: HttpRequest) -> HttpResponse:
    demo = Group.objects.filter(slug=groups.DEMO_SLUG, is_public=True, closed_at=None).first()
    if isinstance(request.user, User):
        memberships = queries.memberships_of(request.user)
        return render(request, "groups/mine.html", {"demo": demo, "memberships": memberships})
    return render(request, "front.html", {"demo": demo})


@login_required
def start(request: HttpRequest) -> HttpResponse:
    form = StartForm(posted(request), initial={"activities": list(every_activity())[:1]})
    if form.is_valid():
        with form.refusals():
            return redirect(groups.start_group(cast(User, request.user), **form.cleaned_data))
    return render(request, "groups/start.html", {"form": form})


@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "groups/account.html")
