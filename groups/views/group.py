"""A group's home page, settings and change log."""

from typing import cast

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET
from django_htmx.http import HTMX_STOP_POLLING, trigger_client_event

from groups import queries
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.activities import activities_of
from groups.forms.groups import SettingsForm
from groups.home import Home, count_waiting
from groups.models import Change, Group, Progress, Role, User
from groups.notices.looking import note_look
from groups.services import groups
from groups.standings.paging import paged
from groups.ui.cards import Card
from groups.ui.forms import posted
from groups.ui.wording import listed
from groups.views.cards import card_response
from groups.writes import change_log

# The number of changes after which a group's admins no longer need its first steps.
SETTLED_IN = 10


@group_view(PUBLIC)
def home(request: GroupRequest) -> HttpResponse:
    return render(request, "groups/home.html", _home_context(request))


@require_GET
@group_view(PUBLIC)
def fresh_home(request: GroupRequest) -> HttpResponse:
    """For an open home page: what waits in every group, and the rest unless it has `?seen` that."""
    return render(request, "groups/home/fresh.html", _home_context(request))


def _home_context(request: GroupRequest) -> dict[str, object]:
    actor, home = request.actor, Home(request.group, request.actor)
    for item in home.waiting:
        note_look(actor, item.url)
    return {
        "home": home,
        "first_steps": _first_steps(request.group) if actor.is_admin else set(),
        # An admin may be there only to keep the score.
        "offers_claim": actor.is_member and not actor.is_admin and not actor.player,
    }


def _first_steps(group: Group) -> set[str]:
    """The first steps that admins have not yet taken, by their kind in the change log."""
    if group.revision >= SETTLED_IN or group.is_trial:
        return set()
    steps = {"invite", "import"}
    return steps - set(Change.objects.filter(kind__in=steps).values_list("kind", flat=True))


@group_view(Role.MEMBER)
@require_GET
def waiting_count(request: GroupRequest) -> HttpResponse:
    """For the bar, which fetches it once its page has loaded."""
    return JsonResponse({"count": count_waiting(cast(User, request.user))})


@group_view(PUBLIC)
def card(request: GroupRequest) -> HttpResponse:
    """The link preview of any page that has none of its own."""
    kept = listed(activity.name.lower() for activity in activities_of(request.group))
    return card_response(request, Card(title=request.group.name, subtitle=f"Scores for {kept}"))


@group_view(Role.MEMBER)
def more(request: GroupRequest) -> HttpResponse:
    return render(request, "groups/more.html")


@group_view(PUBLIC)
def progress(request: GroupRequest) -> HttpResponse:
    """Polled by the "Recalculating" notice."""
    stale = Progress.objects.filter(
        activity=request.GET.get("activity", ""), stale_from__isnull=False
    ).first()
    if stale is None:
        return trigger_client_event(HttpResponse(status=HTMX_STOP_POLLING), "recalculated")
    return render(request, "groups/replay/recalculating.html#words", {"progress": stale})


@group_view(Role.ADMIN)
def settings(request: GroupRequest) -> HttpResponse:
    group = request.group
    form = SettingsForm(posted(request), groups.settings_of(group))
    if form.is_valid():
        with form.refusals():
            groups.change_settings(
                group, **form.cleaned_data, confirmed=form.confirmed, by=request.actor
            )
            messages.success(request, "Settings saved.")
            return redirect(group.url("settings"))
        group.refresh_from_db()
        if form.conflict:
            current = form.fields["started_from"].prepare_value(groups.settings_of(group))
            form.replace("started_from", current)
    return render(request, "groups/settings.html", {"form": form}, status=form.status)


@group_view(Role.OWNER, when_closed=True, when_full=True)
def close(request: GroupRequest) -> HttpResponse:
    if request.method == "POST":
        groups.set_closed(request.group, closed="reopen" not in request.POST, by=request.actor)
        return redirect(request.group)
    return render(request, "groups/close.html")


@group_view(Role.MEMBER)
def log(request: GroupRequest) -> HttpResponse:
    entries = queries.change_log().filter(activity__in=["", *request.group.activities])
    page = paged(request, entries, 25)
    context = {"page": page, "entries": change_log.with_descriptions(request.group, page)}
    return render(request, "groups/log.html", context)
