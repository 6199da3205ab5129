import segno
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from groups.access import GroupRequest, group_view
from groups.forms import Form, posted
from groups.forms.members import RequiredClaimForm, RoleForm
from groups.models import Invite, Membership, Role
from groups.paging import paged
from groups.services import members


@group_view(Role.MEMBER)
def index(request: GroupRequest) -> HttpResponse:
    everyone = Membership.objects.select_related("user", "player")
    page = paged(request, everyone.order_by("-role", "player__name_key", "pk"))
    return render(request, "groups/members.html", {"page": page})


@group_view(Role.ADMIN)
def member(request: GroupRequest, member_id: str) -> HttpResponse:
    membership = get_object_or_404(Membership, public_id=member_id)
    form = RoleForm(posted(request), initial={"role": membership.role})
    if form.is_valid():
        with form.refusals():
            name = str(membership)
            if "remove" in request.POST:
                members.remove(membership, by=request.actor)
                messages.success(request, f"{name} is no longer a member.")
            elif "unclaim" in request.POST:
                members.undo_claim(membership, by=request.actor)
                messages.success(request, f"{name} can be claimed again.")
            else:
                members.change_role(membership, form.cleaned_data["role"], by=request.actor)
                messages.success(request, f"{name}'s role is saved.")
            left = "remove" in request.POST and membership.user == request.user
            return redirect("front" if left else request.group.url("members"))
    return render(request, "groups/member.html", {"membership": membership, "form": form})


@group_view(Role.MEMBER)
def claim(request: GroupRequest) -> HttpResponse:
    form = RequiredClaimForm(posted(request))
    if form.is_valid():
        with form.refusals():
            members.claim(_mine(request), **form.cleaned_data)
            return redirect(request.group)
    return render(request, "groups/claim.html", {"form": form})


@group_view(Role.MEMBER)
def leave(request: GroupRequest) -> HttpResponse:
    form = Form(posted(request))
    if form.is_valid():
        with form.refusals():
            members.remove(_mine(request), by=request.actor)
            messages.success(request, f"You have left {request.group}.")
            return redirect("front")
    return render(request, "groups/leave.html", {"form": form})


@group_view(Role.ADMIN)
def invite(request: GroupRequest) -> HttpResponse:
    if request.method == "POST":
        members.make_invite(request.group, by=request.actor)
        return redirect(request.path)
    context = {}
    if live := Invite.objects.filter(makes_owner=False, revoked_at=None).first():
        link = request.build_absolute_uri(live.get_absolute_url())
        code = segno.make(link).svg_inline(omitsize=True, light="#fff", title="QR code of the link")
        context = {"link": link, "qr_code": mark_safe(code)}  # noqa: S308
    return render(request, "groups/invite.html", context)


@require_POST
@group_view(Role.ADMIN)
def revoke_invite(request: GroupRequest) -> HttpResponse:
    members.revoke_invite(request.group, by=request.actor)
    messages.success(request, "The old link no longer works.")
    return redirect(request.group.url("invite"))


def _mine(request: GroupRequest) -> Membership:
    return get_object_or_404(Membership, user=request.user)
