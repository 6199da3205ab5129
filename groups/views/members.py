"""The pages for members, claims and the invite link."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from groups import queries
from groups.access.pages import GroupRequest, group_view
from groups.forms.members import AssignForm, RequiredClaimForm, RoleForm
from groups.models import Alphabetical, Invite, Membership, Player, Role
from groups.services import members
from groups.standings.paging import paged
from groups.ui.forms import Form, posted
from groups.ui.qr_codes import qr_code


@group_view(Role.MEMBER)
def index(request: GroupRequest) -> HttpResponse:
    everyone = Membership.objects.select_related("user", "player")
    page = paged(request, everyone.order_by("-role", Alphabetical("player__name_key"), "pk"))
    former = queries.former_members() if request.actor.is_admin and not page.has_next() else ()
    return render(request, "groups/members.html", {"page": page, "former_members": former})


@group_view(Role.ADMIN)
def member(request: GroupRequest, member_id: str) -> HttpResponse:
    membership = get_object_or_404(Membership, public_id=member_id)
    assigning = "assign" in request.POST
    form = RoleForm(None if assigning else posted(request), initial={"role": membership.role})
    form.offer(role for role in Role if request.actor.has(role))
    assign = AssignForm(request.POST if assigning else None)
    if assign.is_valid():
        with assign.refusals():
            members.assign(membership, assign.cleaned_data["player"], by=request.actor)
            messages.success(request, f"{membership.user.handle} is now {membership}.")
            return redirect(request.group.url("members"))
    if form.is_valid():
        with form.refusals():
            return _manage(request, membership, form.cleaned_data["role"])
    context = {
        "membership": membership,
        "form": form,
        "assign": assign,
        "is_only_owner": queries.is_only_owner(membership),
    }
    return render(request, "groups/member.html", context)


def _manage(request: GroupRequest, membership: Membership, role: Role) -> HttpResponse:
    name = str(membership)
    if "remove" in request.POST:
        members.remove(membership, by=request.actor)
        if membership.user == request.user:
            messages.success(request, f"You have left {request.group}.")
            return redirect("front")
        messages.success(
            request,
            f"{name} is no longer a member, and no invite link made so far works. "
            "Anybody who has yet to join needs a new one.",
        )
    elif "unclaim" in request.POST:
        members.undo_claim(membership, by=request.actor)
        messages.success(request, f"{name} can be claimed again.")
    else:
        members.change_role(membership, role, by=request.actor)
        messages.success(request, f"{name}'s role is saved.")
    return redirect(request.group.url("members"))


@require_POST
@group_view(Role.ADMIN)
def release(request: GroupRequest, player_id: str) -> HttpResponse:
    player = get_object_or_404(Player, public_id=player_id)
    members.release(request.group, player, by=request.actor)
    messages.success(request, f"{player} can be claimed again.")
    return redirect(request.group.url("members"))


@group_view(Role.MEMBER)
def claim(request: GroupRequest) -> HttpResponse:
    form = RequiredClaimForm(posted(request), request.actor.user)
    if form.is_valid():
        with form.refusals():
            members.claim(_mine(request), **form.cleaned_data)
            return redirect(request.group)
    return render(request, "groups/claim.html", {"form": form})


@group_view(Role.MEMBER, when_full=True)
def leave(request: GroupRequest) -> HttpResponse:
    form = Form(posted(request))
    if form.is_valid():
        with form.refusals():
            members.remove(_mine(request), by=request.actor)
            messages.success(request, f"You have left {request.group}.")
            return redirect("front")
    context = {"form": form, "is_only_owner": queries.is_only_owner(_mine(request))}
    return render(request, "groups/leave.html", context)


@group_view(Role.ADMIN)
def invite(request: GroupRequest) -> HttpResponse:
    if request.method == "POST":
        members.make_invite(request.group, by=request.actor)
        return redirect(request.path)
    context = {}
    if live := Invite.objects.filter(makes_owner=False, revoked_at=None).first():
        link = request.build_absolute_uri(live.get_absolute_url())
        context = {"link": link, "qr_code": qr_code(link)}
    return render(request, "groups/invite.html", context)


@require_POST
@group_view(Role.ADMIN)
def revoke_invite(request: GroupRequest) -> HttpResponse:
    members.revoke_invite(request.group, by=request.actor)
    messages.success(request, "The old link no longer works.")
    return redirect(request.group.url("invite"))


def _mine(request: GroupRequest) -> Membership:
    return get_object_or_404(Membership, user=request.user)
