"""The page that saves a sheet as a play."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from groups.access.pages import GroupRequest
from groups.errors import Conflict
from groups.nights import queries as nights
from groups.nights.forms.details import expansions_in, saved_details
from groups.nights.live import presence, queries
from groups.nights.live.finishing import finish_sheet
from groups.nights.live.forms import FinishForm
from groups.nights.live.models import Sheet
from groups.nights.live.scores import SheetScores
from groups.nights.live.views import for_members
from groups.nights.models import MOST_MINUTES, Play
from groups.nights.planning.on_the_night import place_of
from groups.ui.forms import posted


@for_members
def finish(request: GroupRequest, sheet_id: str) -> HttpResponse:
    sheet = get_object_or_404(queries.sheets(), public_id=sheet_id)
    timer = sheet.timer.after_tap(timezone.now())
    minutes = timer.minutes if 0 < timer.minutes <= MOST_MINUTES else None
    scores, silent = SheetScores.of(sheet), presence.call_roll(request, sheet)
    form = FinishForm(posted(request), initial=_likely_setting(scores.setup) | {"minutes": minutes})
    if form.is_valid():
        with form.refusals():
            if {phone.id for phone in silent} - set(form.cleaned_data["warned_of"].split()):
                raise Conflict("A phone has gone out of touch since you opened this page.")
            play, is_new = finish_sheet(
                sheet,
                totals=form.cleaned_data["totals"],
                winners=form.winners([row.seat for row in scores.tied_for_the_lead]),
                won=form.won,
                location=form.cleaned_data["location"],
                minutes=form.cleaned_data["minutes"],
                variant=form.cleaned_data["variant"],
                expansions=expansions_in(form.cleaned_data["expansions"]),
                rated=not form.cleaned_data["unrated"],
                note=form.cleaned_data["note"].replace("\r\n", "\n"),
                by=request.actor,
                confirmed=form.confirmed,
            )
            return _redirect_to_play(request, play, is_new=is_new)
    if not sheet.is_open:
        return redirect(sheet)
    if form.conflict:
        scores = SheetScores.of(queries.sheets().get(pk=sheet.pk))
    context = {
        "form": form,
        "sheet": sheet,
        "scores": scores,
        "rows": sorted(scores.sides, key=lambda row: row.place or 0),
        "unscored": [row.name for row in scores.rows if not (row.cells or row.has_left)],
        "timer": timer,
        "has_leavers": any(side.has_left for side in scores.sides),
        "silent": silent,
    }
    return render(request, "live/finish.html", context, status=form.status)


@for_members
def phones(request: GroupRequest, sheet_id: str) -> HttpResponse:
    """The finish page's warning of phones out of touch, if it is no longer the one it shows."""
    sheet = get_object_or_404(Sheet, public_id=sheet_id)
    silent = presence.call_roll(request, sheet)
    if [phone.id for phone in silent] == request.GET.get("warned_of", "").split():
        return HttpResponse(status=204)
    return render(request, "live/phones.html", {"sheet": sheet, "silent": silent})


def _redirect_to_play(request: GroupRequest, play: Play, *, is_new: bool) -> HttpResponse:
    if not is_new:
        messages.info(request, "That sheet had already been finished. This is the play it saved.")
    return redirect(request.group.url("play", play.public_id) + ("?saved" if is_new else ""))


def _likely_setting(setup: queries.SheetSetup) -> dict[str, Any]:
    """The finish form's starting values: the night's plan, and its last play of the same game."""
    night = setup.sheet.date
    earlier = nights.plays().filter(date=night, game=setup.game).last()
    setting = saved_details(earlier) if earlier else {}
    if place := place_of(night, [seat.player for seat in setup.seats if seat.player]):
        setting["location"] = place
    return setting
