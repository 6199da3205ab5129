"""The page that seats a latecomer, and notes who has left."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from groups.access.pages import GroupRequest, group_view
from groups.models import Role
from groups.nights.live import queries
from groups.nights.live.table import services
from groups.nights.live.table.forms import ChairForm, LatecomerForm
from groups.nights.models import NIGHTS
from groups.nights.queries import Pickers
from groups.ui.forms import posted


@group_view(Role.MEMBER, activity=NIGHTS)
def table(request: GroupRequest, sheet_id: str) -> HttpResponse:
    sheet, by = get_object_or_404(queries.sheets(), public_id=sheet_id), request.actor
    form = ChairForm(request.POST) if "becomes" in request.POST else LatecomerForm(posted(request))
    if form.is_valid():
        with form.refusals():
            data = form.cleaned_data
            if isinstance(form, LatecomerForm):
                services.seat_latecomer(sheet, form.person, seats_seen=data["seats_seen"], by=by)
            else:
                services.set_chair_status(sheet, data["seat"], data["becomes"], by=by)
            return redirect(f"{sheet.get_absolute_url()}?pause=1")
    if not sheet.is_open:
        return redirect(sheet)
    setup, pickers = queries.SheetSetup.of(sheet), Pickers()
    here = {setup.seats[chair.seat].player for chair in setup.chairs if chair.is_in_play}
    context = {
        "form": form,
        "sheet": sheet,
        "setup": setup,
        "players": [player for player in pickers.players if player not in here],
        "regulars": [player for player in pickers.regulars if player not in here],
    }
    return render(request, "live/table.html", context, status=form.status)
