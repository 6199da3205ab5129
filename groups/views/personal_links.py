"""The pages on which admins look after personal links, and the page that one opens."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST
from django_scopes import scope

from groups import queries
from groups.access.limits import limited
from groups.access.pages import GroupRequest, group_view
from groups.access.passwordless import browser_key, signed_in
from groups.errors import Refused
from groups.forms.members import PersonalLinkForm
from groups.models import Membership, PersonalLink, Player, Role
from groups.name_search import search
from groups.services import personal_links
from groups.standings.paging import paged
from groups.ui.forms import Form, posted
from groups.ui.qr_codes import qr_code


@group_view(Role.ADMIN)
def index(request: GroupRequest) -> HttpResponse:
    players = search(personal_links.players_without_passwords(), request.GET.get("q", ""))
    return render(request, "groups/links/index.html", {"page": paged(request, players, 60)})


@never_cache
@group_view(Role.ADMIN)
def make(request: GroupRequest, player_id: str) -> HttpResponse:
    """A new link is shown in the answer to the POST: a redirect would have to store it."""
    player = get_object_or_404(Player, public_id=player_id)
    form = PersonalLinkForm(posted(request))
    if form.is_valid():
        with form.refusals():
            data = form.cleaned_data
            secret = personal_links.make(
                player,
                for_a_member=data["for_a_member"],
                form_token=data["token"],
                by=request.actor,
            )
            url = request.build_absolute_uri(reverse("use_personal_link", args=[secret]))
            made = {
                "player": player,
                "link": url,
                "qr_code": qr_code(url),
                "life": PersonalLink.LIFE,
            }
            return render(request, "groups/links/made.html", made)
    context = {
        "player": player,
        "form": form,
        "obstacle": personal_links.why_no_link(player),
        "link": personal_links.live_links(player).first(),
        "is_member": Membership.objects.filter(player=player).exists(),
        "is_kept": queries.former_members().filter(player=player).exists(),
    }
    return render(request, "groups/links/player.html", context, status=form.status)


@require_POST
@group_view(Role.ADMIN, when_full=True)
def revoke(request: GroupRequest, player_id: str) -> HttpResponse:
    player = get_object_or_404(Player, public_id=player_id)
    personal_links.revoke(player, by=request.actor)
    messages.success(request, f"{player}'s link no longer works, and no phone is signed in by it.")
    return redirect(request.group.url("personal_link", player.public_id))


@never_cache
@csrf_exempt  # signing in makes the form's token stale, so `_confirm` checks it instead
def use(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a POST uses the link, so that a chat's preview of it does not."""
    link, user = personal_links.find(secret), signed_in(request)
    if link is None:
        response = _refused(request, "Check that you have all of it, or ask for a new one.", 404)
    elif user and user.pk == link.user_id:
        response = redirect(link.group)
    else:
        with scope(group=link.group):
            response = _confirm(request, link)
    # Not "no-referrer", with which a browser's POST has no origin for the CSRF check.
    response["Referrer-Policy"] = "strict-origin"
    return response


@csrf_protect
@limited("join")
def _confirm(request: HttpRequest, link: PersonalLink) -> HttpResponse:
    try:
        player = personal_links.check(link, browser_key(request))
    except Refused as refusal:
        return _refused(request, str(refusal), 410)
    user, form = signed_in(request), Form(posted(request))
    if form.is_valid() and (user is None or request.POST.keys() & {"switch", "join"}):
        with form.refusals():
            account = user if "join" in request.POST else None
            membership = personal_links.use(link, browser_key(request), account=account)
            login(request, membership.user)
            messages.success(request, f"You are signed in as {membership}.")
            return redirect(link.group)
    own = Membership.objects.filter(user=user).first() if user else None
    context = {"link": link, "name": player or "a member", "form": form, "own": own}
    return render(request, "groups/links/confirm.html", context)


def _refused(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    return render(request, "groups/join_refused.html", {"reason": reason}, status=status)
