"""What a sheet's script fetches."""

from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.core.cache import cache
from django.db.models import prefetch_related_objects
from django.http import HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import get_object_or_404

from groups.access.pages import GroupRequest
from groups.errors import Refused
from groups.json_input import parse_json
from groups.nights.live import presence, queries, services
from groups.nights.live.forms import TapForm
from groups.nights.live.models import Sheet, Tap
from groups.nights.live.scores import SheetScores, for_older_page
from groups.nights.live.views import for_members

# A phone with more than this waiting sends them in several requests.
TAPS_AT_ONCE = 100


@for_members
def sync(request: GroupRequest, sheet_id: str) -> HttpResponse:
    """The script's endpoint: records posted taps, and returns the sheet unless at `?version=`.

    `?leaving` says that the phone is closing the sheet with nothing left to send.
    """
    sheet = get_object_or_404(Sheet.objects.select_related("game"), public_id=sheet_id)
    sheet.group = request.group
    if "leaving" in request.GET:
        presence.note_left(request, sheet)
        return HttpResponse(status=204)
    presence.note_heard(request, sheet)
    if request.method != "POST" and _is_up_to_date(request, sheet):
        return HttpResponse(status=204)
    refused: dict[str, str] = {}
    late: list[str] = []
    if request.method == "POST":
        try:
            forms = [TapForm(tap) for tap in _parse_taps(request.body)]
        except Refused as refusal:
            return HttpResponseBadRequest(str(refusal), content_type="text/plain")
        refused = {form.data.get("key", ""): form.problem for form in forms if form.errors}
        prefetch_related_objects([sheet], queries.chairs())
        taps = [form.to_input() for form in forms if form.is_valid()]
        refused |= services.record_taps(sheet, taps, by=request.actor)
        if not sheet.is_open:
            kept = Tap.objects.filter(sheet=sheet, key__in=refused, status=Tap.Status.LATE)
            late = list(kept.values_list("key", flat=True))
    state = _state(sheet) if "table" in request.GET else for_older_page(_state(sheet))
    answer = {"state": state, "revision": request.group.revision}
    return JsonResponse({**answer, "refused": refused, "late": late})


def _state(sheet: Sheet) -> Any:
    """Worked out once for a tap, though every phone at the table then fetches it."""

    def work_out() -> dict[str, Any]:
        prefetch_related_objects([sheet], queries.chairs())
        return SheetScores.of(sheet).as_json()

    key = f"sheet-and-table:{sheet.public_id}:{sheet.version}:{sheet.group.revision}"
    return cache.get_or_set(key, work_out, 10)


def _is_up_to_date(request: GroupRequest, sheet: Sheet) -> bool:
    """The group's revision stands for the names at the table, which can be changed or merged."""
    has_names = request.GET.get("revision") in (None, str(request.group.revision))
    return has_names and request.GET.get("version") == str(sheet.version)


def _parse_taps(body: bytes) -> list[dict[str, str]]:
    try:
        taps = parse_json(body)
    except ValueError:
        taps = None
    if not isinstance(taps, list) or not all(isinstance(tap, dict) for tap in taps):
        raise Refused("Send a JSON list of taps.")
    if len(taps) > TAPS_AT_ONCE:
        raise Refused(f"Send up to {TAPS_AT_ONCE} taps at a time.")
    return [{name: str(value) for name, value in tap.items()} for tap in taps]


@for_members
def worker(request: GroupRequest) -> HttpResponse:
    """The service worker, which can only look after addresses at or below its own."""
    script = Path(str(finders.find("js/nights/sheet-worker.js")))
    return HttpResponse(script.read_bytes(), content_type="text/javascript")
