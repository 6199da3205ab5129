import datetime as dt

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django_scopes import scope, scopes_disabled

from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.models import Group, Role
from groups.nights.models import NIGHTS
from groups.nights.planning import ics, queries
from groups.nights.planning.models import Feed
from groups.nights.planning.services.feeds import issue_feed

# A calendar forgets whatever its feed leaves out.
LOOK_BACK = dt.timedelta(days=365)
ICALENDAR = "text/calendar; charset=utf-8"


@group_view(PUBLIC, activity=NIGHTS)
def public_feed(request: GroupRequest) -> HttpResponse:
    """The same for everybody, so that a member who passes it on gives nothing away."""
    return _feed(request, request.group, for_member=False)


@require_safe
@cache_control(private=True, no_cache=True)
def member_feed(request: HttpRequest, secret: str) -> HttpResponse:
    """A calendar cannot sign in, so the address is the proof of membership."""
    with scopes_disabled():
        feeds = Feed.objects.filter(group__closed_at=None).select_related("group")
        group = get_object_or_404(feeds, secret=secret).group
    if NIGHTS not in group.activities:
        raise Http404
    with scope(group=group):
        return _feed(request, group, for_member=True)


@group_view(PUBLIC, activity=NIGHTS)
def one_night(request: GroupRequest, plan_id: str) -> HttpResponse:
    plan = get_object_or_404(queries.plans(), public_id=plan_id)
    body = ics.calendar(
        request.group,
        [plan],
        request.build_absolute_uri,
        for_member=request.actor.is_member,
        is_feed=False,
    )
    disposition = content_disposition_header(True, f"game-night-{plan.date}.ics")
    return HttpResponse(body, ICALENDAR, headers={"Content-Disposition": disposition})


@group_view(Role.MEMBER, activity=NIGHTS)
def subscribe(request: GroupRequest) -> HttpResponse:
    if request.method == "POST":
        replacing = request.POST.get("replacing", "")
        issue_feed(request.group, replacing=replacing, by=request.actor)
        if replacing:
            messages.success(request, "The old address has stopped. Subscribe to the new one.")
        return redirect(request.path)
    feed = Feed.objects.filter(membership__user=request.actor.user).first()
    context = {
        "feed": feed,
        "link": feed and request.build_absolute_uri(feed.get_absolute_url()),
        "public_link": request.build_absolute_uri(request.group.url("calendar")),
    }
    return render(request, "planning/subscribe.html", context)


def _feed(request: HttpRequest, group: Group, *, for_member: bool) -> HttpResponse:
    plans = queries.plans().filter(starts_at__gte=timezone.now() - LOOK_BACK)
    body = ics.calendar(group, plans, request.build_absolute_uri, for_member=for_member)
    return HttpResponse(body, ICALENDAR)
