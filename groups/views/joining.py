"""An invite link: one screen to make an account, join and claim a player."""

from typing import cast

from allauth.account.utils import complete_signup
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django_scopes import scope

from groups import queries
from groups.access.limits import limited
from groups.access.passwordless import ask_for_a_password, signed_in
from groups.errors import Refused
from groups.forms.accounts import SignupForm
from groups.forms.members import ClaimForm
from groups.models import Invite, Membership, Player, User
from groups.services import members
from groups.ui.forms import Form, posted


@never_cache
@limited("join")
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invite = queries.invite_by_secret(secret)
    if invite is None:
        raise Http404
    user = signed_in(request)
    with scope(group=invite.group):
        is_member = user and Membership.objects.filter(user=user).exists()
        if is_member and (invite.revoked_at or not invite.makes_owner):
            return redirect(invite.group)
        try:
            members.check_invite(invite, user)
        except Refused as refusal:
            return render(request, "groups/join_refused.html", {"reason": refusal}, status=410)
        if user and user.is_passwordless:
            return ask_for_a_password(request)
        return _join(request, invite, user)


def _join(request: HttpRequest, invite: Invite, user: User | None) -> HttpResponse:
    own = _own_player(user) if user else None
    claim = Form(posted(request)) if own else ClaimForm(posted(request), user)
    signup = None if user else SignupForm(posted(request))
    if all([claim.is_valid(), signup is None or signup.is_valid()]):
        with claim.refusals():
            with transaction.atomic():  # no account is left behind if the claim is refused
                joiner = cast(User, signup.save(request) if signup else user)
                player, name = map(claim.cleaned_data.get, ("player", "new_name"))
                joined = members.join(invite, joiner, player=player, new_name=name or "")
            if signup:
                complete_signup(request, joiner, "none", invite.group.get_absolute_url())
            who = f" as {joined.player}" if joined.player else ""
            messages.success(request, f"You have joined{who}.")
            return redirect(invite.group)
    context = {"invite": invite, "claim": claim, "signup": signup, "own": own}
    return render(request, "groups/join.html", context)


def _own_player(user: User) -> Player | None:
    """The player that an account has in this group, or had when it left."""
    claim = Membership.objects.filter(user=user).first()
    if claim and claim.player:
        return claim.player
    former = queries.former_members().filter(user=user).first()
    return former.player if former else None
