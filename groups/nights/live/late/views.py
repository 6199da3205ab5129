"""The page that shows what a sheet's late taps would change, and acts on them."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from groups.access.pages import GroupRequest, group_view
from groups.models import Role
from groups.nights.live import queries
from groups.nights.live.forms import LateTapsForm
from groups.nights.live.late import services
from groups.nights.live.late.taps import LateTaps
from groups.nights.live.models import Sheet
from groups.nights.models import NIGHTS
from groups.ui.forms import posted


@group_view(Role.MEMBER, activity=NIGHTS)
def late_taps(request: GroupRequest, sheet_id: str) -> HttpResponse:
    sheet = get_object_or_404(queries.sheets(), public_id=sheet_id)
    form = LateTapsForm(posted(request))
    if form.is_valid():
        with form.refusals():
            messages.success(request, _apply_flag_or_discard(request, sheet, form))
            return _redirect_to_play_or_sheet(request, sheet)
    actor = request.actor
    batches = [
        (late, late.may_apply(actor), late.may_discard(actor)) for late in LateTaps.on(sheet)
    ]
    if not batches:
        if form.is_bound:
            messages.info(request, "Those taps had already been dealt with.")
        return _redirect_to_play_or_sheet(request, sheet)
    context = {
        "form": form,
        "sheet": sheet,
        "batches": batches,
        "is_answered": any(late.key == form.data.get("taps") for late, *_ in batches),
    }
    return render(request, "live/late.html", context, status=form.status)


def _apply_flag_or_discard(request: GroupRequest, sheet: Sheet, form: LateTapsForm) -> str:
    """Do what the button pressed says, and return the message to show."""
    key, seen, by = form.cleaned_data["taps"], form.cleaned_data["seen"], request.actor
    if "discard" in form.data:
        services.discard_late_taps(sheet, key, seen=seen, by=by)
        return "The taps are discarded."
    if "flag" in form.data:
        services.flag_late_taps(sheet, key, seen=seen, by=by)
        return "Flagged. The admins will see it on the home page."
    tied = [
        change.seat for late in LateTaps.on(sheet) if late.key == key for change in late.new_tie
    ]
    services.apply_late_taps(
        sheet, key, seen=seen, winners=form.winners(tied), by=by, confirmed=form.confirmed
    )
    return "Correction saved."


def _redirect_to_play_or_sheet(request: GroupRequest, sheet: Sheet) -> HttpResponse:
    return redirect(request.group.url("play", sheet.play.public_id) if sheet.play else sheet)
