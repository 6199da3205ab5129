"""The admins' pages for changing the schedule, and naming and ending a season."""

import datetime as dt

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from groups.access.pages import GroupRequest, group_view
from groups.models import Role
from groups.nights.models import NIGHTS
from groups.ui.forms import posted
from seasons import services
from seasons.calendar import Calendar
from seasons.forms import EndForm, NameForm, ScheduleForm
from seasons.views import find_season


@group_view(Role.ADMIN, activity=NIGHTS)
def schedule(request: GroupRequest) -> HttpResponse:
    now = Calendar(request.group, timezone.now()).eras[-1].schedule.value
    form = ScheduleForm(posted(request), initial={"schedule": now, "was": now})
    if form.is_valid():
        with form.refusals():
            services.change_schedule(
                request.group, **form.cleaned_data, by=request.actor, confirmed=form.confirmed
            )
            messages.success(request, "The schedule is saved.")
            return redirect(request.group.url("league"))
        form.replace("was", now)
    return render(request, "seasons/schedule.html", {"form": form}, status=form.status)


@group_view(Role.ADMIN, activity=NIGHTS)
def name(request: GroupRequest, date: dt.date) -> HttpResponse:
    season = find_season(request, date)
    form = NameForm(posted(request), initial={"name": season.name, "was": season.name})
    if form.is_valid():
        with form.refusals():
            services.name_season(request.group, date, **form.cleaned_data, by=request.actor)
            return redirect(season.url)
        form.replace("was", season.name)
    context = {"form": form, "season": season}
    return render(request, "seasons/name.html", context, status=form.status)


@group_view(Role.ADMIN, activity=NIGHTS)
def end(request: GroupRequest, date: dt.date) -> HttpResponse:
    season = find_season(request, date)
    last_days = season.calendar.last_days(season.span) if season.can_be_ended else {}
    form = EndForm(posted(request), last_days, season.span)
    if season.can_be_ended and form.is_valid():
        with form.refusals():
            last_day = form.cleaned_data["last_day"]
            services.end_season(
                request.group, season.span.start, last_day, shown=form.shown, by=request.actor
            )
            messages.success(request, f"{season.name} has ended.")
            return redirect(request.group.url("season", last_day))
    return render(request, "seasons/end.html", {"form": form, "season": season})
