import datetime as dt
from contextlib import suppress
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from groups.access.pages import GroupRequest, group_view
from groups.models import Role
from groups.nights import queries
from groups.nights.forms.details import same_setting
from groups.nights.forms.initial import as_saved, same_table
from groups.nights.forms.plays import PlayForm
from groups.nights.models import NIGHTS, Play
from groups.nights.planning.on_the_night import expected_table
from groups.nights.services import plays
from groups.ui.forms import posted
from groups.ui.refusals import saying_why_not
from groups.views.conflicts import warn_of_overwriting
from groups.views.results import corrected, not_saved, saved
from scoring.plays import Scoring


@group_view(Role.MEMBER, activity=NIGHTS)
def record(request: GroupRequest) -> HttpResponse:
    """`?date=` sets the night. `?plan=`, `?again=` (a play) and `?game=` fill in the form."""
    date = tonight = queries.tonight(request.group)
    with suppress(ValueError):
        date = dt.date.fromisoformat(request.GET.get("date", ""))
    expected = expected_table(date, request.GET.get("plan", ""))
    initial = {"date": date, "scoring": Scoring.HIGHEST.value, **expected}
    everything = queries.with_seats(queries.plays())
    if again := request.GET.get("again"):
        earlier = get_object_or_404(everything, public_id=again)
        initial |= same_table(earlier) | same_setting(earlier, date)
    elif game_id := request.GET.get("game"):
        game = get_object_or_404(queries.games(), public_id=game_id)
        initial |= {"game": game.name, "scoring": game.scoring}
    form = PlayForm(posted(request), initial)
    if form.is_ready():
        with form.refusals():
            play = plays.record_play(
                request.group,
                form.to_input(),
                form_token=form.cleaned_data["token"],
                by=request.actor,
                confirmed=form.confirmed,
            )
            return saved(play)
    if form.is_bound:
        return _render_form(request, form)
    night = None if date == tonight else date
    so_far = everything.filter(date__lte=night) if night else everything
    return _render_form(
        request, form, night=night, last=None if "game" in initial else so_far.last()
    )


@group_view(Role.MEMBER, activity=NIGHTS)
def correct(request: GroupRequest, play_id: str) -> HttpResponse:
    play = get_object_or_404(queries.with_details(Play.objects.all()), public_id=play_id)
    if request.method != "POST":
        request.actor.require_may_fix(play)
        if play.deleted_at:
            return redirect(play)
    form = PlayForm(posted(request), as_saved(play))
    if form.is_ready():
        with form.refusals():
            plays.correct_play(
                play,
                form.to_input(),
                version=form.cleaned_data["version"] or 0,
                by=request.actor,
                confirmed=form.confirmed,
            )
            return corrected(request, play)
        warn_of_overwriting(
            form,
            play,
            lambda: plays.correct_play(play, form.to_input(), version=None, by=request.actor),
        )
        not_saved(form, play)
    request.actor.require_may_fix(play)
    return _render_form(request, form, play=play)


@require_POST
@group_view(Role.ADMIN, activity=NIGHTS)
def move(request: GroupRequest, play_id: str, position: int) -> HttpResponse:
    play = get_object_or_404(Play, public_id=play_id)
    with saying_why_not(request):
        plays.move_play(play, position, by=request.actor)
    night = request.group.url("night", play.date)
    page = f"?page={number}" if (number := request.GET.get("page", "")).isdecimal() else ""
    return redirect(f"{night}{page}#play-{play.public_id}")


def _render_form(request: GroupRequest, form: PlayForm, **context: Any) -> HttpResponse:
    context |= {
        "form": form,
        "pickers": queries.Pickers(),
        "tonight": queries.tonight(request.group),
    }
    if request.htmx:
        return render(request, "nights/preview.html", context)
    return render(request, "nights/record.html", context, status=form.status)
