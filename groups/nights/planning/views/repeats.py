from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from groups.access.pages import GroupRequest, group_view
from groups.models import Role
from groups.nights.models import NIGHTS
from groups.nights.planning.forms import RepeatForm
from groups.nights.planning.models import Repeat
from groups.nights.planning.services import checks, repeats
from groups.ui.forms import Form, posted


@group_view(Role.MEMBER, activity=NIGHTS)
def edit(request: GroupRequest, repeat_id: str) -> HttpResponse:
    repeat = get_object_or_404(Repeat, public_id=repeat_id)
    checks.require_organiser(repeat, request.actor)
    coming = repeats.next_date(request.group, repeat, timezone.now())
    has_ended = repeat.until is not None and repeat.until < coming
    initial = {
        "date": coming,
        "time": repeat.time,
        "every": repeat.every,
        "until": None if has_ended else repeat.until,
    }
    form = RepeatForm(posted(request), initial, repeat)
    form.fields["date"].label = "Next date"
    context = {"form": form, "repeat": repeat, "has_ended": has_ended}
    if form.is_valid():
        with form.refusals():
            repeats.change_repeat(
                repeat,
                form.rule,
                form.cleaned_data["time"],
                form.details,
                version=form.started_from,
                by=request.actor,
                confirmed=form.confirmed,
            )
            messages.success(request, f"Saved: {repeat}.")
            return redirect(request.group.url("plans"))
        form.catch_up_with(repeat)
    return render(request, "planning/edit_repeat.html", context, status=form.status)


@group_view(Role.MEMBER, activity=NIGHTS)
def end(request: GroupRequest, repeat_id: str) -> HttpResponse:
    repeat = get_object_or_404(Repeat, public_id=repeat_id)
    checks.require_organiser(repeat, request.actor)
    form = Form(posted(request))
    if form.is_valid():
        with form.refusals():
            repeats.end_repeat(repeat, by=request.actor, confirmed=form.confirmed)
            messages.success(request, "The repeat has ended, and its nights to come are cancelled.")
            return redirect(request.group.url("plans"))
    return render(request, "planning/end_repeat.html", {"form": form, "repeat": repeat})
