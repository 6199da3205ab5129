"""The pages on which admins look after tokens."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from groups.access.pages import GroupRequest, group_view
from groups.access.trials import not_in_a_trial
from groups.api import tokens
from groups.api.forms import TokenForm
from groups.api.models import Token
from groups.models import Role
from groups.standings.paging import paged
from groups.ui.forms import posted


@never_cache
@group_view(Role.ADMIN)
@not_in_a_trial("Making API tokens")
def index(request: GroupRequest) -> HttpResponse:
    """A new token is shown in the answer to the POST: a redirect would have to store it."""
    form = TokenForm(posted(request))
    if form.is_valid():
        with form.refusals():
            data = form.cleaned_data
            secret = tokens.make_token(
                request.group,
                data["name"],
                can_write=data["can_write"],
                by=request.actor,
                form_token=data["token"],
            )
            return render(request, "api/new_token.html", {"secret": secret, "name": data["name"]})
    context = {"form": form, "page": paged(request, tokens.live_tokens().order_by("-pk"))}
    return render(request, "api/tokens.html", context, status=form.status)


@require_POST
@group_view(Role.ADMIN)
def revoke(request: GroupRequest, token_id: str) -> HttpResponse:
    token = get_object_or_404(Token, public_id=token_id)
    tokens.revoke_token(token, by=request.actor)
    messages.success(request, f"“{token}” no longer works.")
    return redirect(request.group.url("tokens"))
