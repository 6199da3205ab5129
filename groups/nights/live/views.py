from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.staticfiles import finders
from django.core.cache import cache
from django.db.models import prefetch_related_objects
from django.http import HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from groups.access.pages import GroupRequest, group_view
from groups.errors import Conflict, Refused
from groups.json_input import parse_json
from groups.models import Role
from groups.nights import queries as nights
from groups.nights.forms.initial import same_table
from groups.nights.live import presence, queries, services
from groups.nights.live.finishing import finish_sheet
from groups.nights.live.forms import FinishForm, Press, StartForm, TapForm
from groups.nights.live.models import SHEET_SCORINGS, Sheet, Tap
from groups.nights.live.scores import SheetScores, for_older_page
from groups.nights.live.starting import start_sheet
from groups.nights.models import MOST_MINUTES, NIGHTS, Play
from groups.nights.planning.on_the_night import expected_table
from groups.standings.paging import paged
from groups.ui.forms import new_form_token, posted
from scoring.plays import Scoring

# A phone with more than this waiting sends them in several requests.
TAPS_AT_ONCE = 100
CHANGES_SHOWN = 20

for_members = group_view(Role.MEMBER, activity=NIGHTS)


@for_members
def unfinished(request: GroupRequest) -> HttpResponse:
    page = paged(request, queries.unfinished())
    setups = [queries.SheetSetup.of(each) for each in page]
    return render(request, "live/sheets.html", {"page": page, "setups": setups})


@for_members
def start(request: GroupRequest) -> HttpResponse:
    initial: dict[str, Any] = {"scoring": Scoring.HIGHEST.value, "layout": "rounds"}
    initial |= expected_table(nights.tonight(request.group), request.GET.get("plan", ""))
    plays, layouts = nights.with_seats(nights.plays()), queries.layouts()
    if again := request.GET.get("again"):
        play = get_object_or_404(plays, public_id=again)
        initial |= {k: v for k, v in same_table(play).items() if k != "scoring"}
        if play.is_co_op:
            initial["scoring"] = Scoring.CO_OP_WON.value
        elif play.scoring in SHEET_SCORINGS:
            initial["scoring"] = play.scoring
        if (layout := layouts.get(play.game)) and layout.in_use:
            initial |= {"layout": "categories", "categories": "\n".join(layout.categories)}
    form = StartForm(posted(request), initial)
    if form.is_valid():
        with form.refusals():
            started = start_sheet(
                request.group,
                form.cleaned_data["game"],
                form.people,
                scoring=Scoring(form.cleaned_data["scoring"]),
                categories=form.chosen_categories,
                form_token=form.cleaned_data["token"],
                summed=form.summed,
                by=request.actor,
            )
            return redirect(started)
    context = {
        "form": form,
        "pickers": nights.Pickers(),
        "last": None if form.is_bound or again else plays.last(),
        "layouts": [
            {"game": game.name, "categories": each.categories, "inUse": each.in_use}
            for game, each in layouts.items()
        ],
    }
    return render(request, "live/start.html", context, status=form.status)


@for_members
def show(request: GroupRequest, sheet_id: str) -> HttpResponse:
    sheet = get_object_or_404(queries.sheets(), public_id=sheet_id)
    if request.method != "POST":
        return _render_sheet(request, sheet, typed={}, problems={})
    press = Press(request.POST, len(sheet.chairs.all()))
    if unreadable := [tap for tap in press.taps if not tap.is_valid()]:
        problems = {tap.box: tap.problem for tap in unreadable}
        return _render_sheet(request, sheet, typed=press.typed, problems=problems)
    inputs = {tap.box: tap.to_input() for tap in press.taps}
    refused = services.record_taps(sheet, list(inputs.values()), by=request.actor)
    problems = {
        seat: f"That was not counted. {refused[tap.key]}"
        for seat, tap in inputs.items()
        if tap.key in refused
    }
    if problems and not sheet.is_open:
        messages.info(request, next(iter(problems.values())))
        return redirect(request.group.url("late_taps", sheet.public_id))
    left = {
        seat: text for seat, text in press.typed.items() if seat in problems or seat not in inputs
    }
    if left or problems:
        return _render_sheet(request, sheet, typed=left, problems=problems)
    return redirect(_address_after(press, sheet, request.POST.get("line", "")))


def _address_after(press: Press, sheet: Sheet, line: str) -> str:
    if press.action == "finish":
        return sheet.group.url("finish_sheet", sheet.public_id)
    query = {"line": press.subject if press.action == "line" else line}
    if press.typed or press.action == "line":
        query["pause"] = "1"  # the second half of a double tap may land on the new page
    row = f"#seat-{press.subject}" if press.action in ("add", "take") else ""
    return f"{sheet.get_absolute_url()}?{urlencode(query)}{row}"


def _render_sheet(
    request: GroupRequest, sheet: Sheet, *, typed: dict[str, str], problems: dict[str, str]
) -> HttpResponse:
    """`typed` and `problems` are by seat. A problem with no seat is the whole sheet's."""
    scores = SheetScores.of(sheet)
    asked = (request.POST or request.GET).get("line", "")
    known = {str(line): line for line in range(1, sheet.last_line + 1)}
    line = known.get(asked, scores.latest_line)
    lines = range(1, (len(sheet.categories) or max(line, scores.latest_line)) + 1)
    context = {
        "key": new_form_token(),
        "typed": typed,
        "problems": problems,
        "is_pausing": typed or "pause" in request.GET,
        "sheet": sheet,
        "scores": scores,
        "state": scores.as_json(),
        "timer": sheet.timer.after_tap(timezone.now()),
        "line": line,
        "line_name": sheet.line_name(line),
        "lines": [(each, sheet.line_name(each)) for each in lines],
        "cells_by_row": [(row, [row.cells.get(each) for each in lines]) for row in scores.rows],
        "changes": [(scores.in_words(tap), tap) for tap in scores.done[::-1][:CHANGES_SHOWN]],
    }
    return render(request, "live/sheet.html", context)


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


@for_members
def finish(request: GroupRequest, sheet_id: str) -> HttpResponse:
    sheet = get_object_or_404(queries.sheets(), public_id=sheet_id)
    timer = sheet.timer.after_tap(timezone.now())
    minutes = timer.minutes if 0 < timer.minutes <= MOST_MINUTES else None
    form = FinishForm(posted(request), initial={"minutes": minutes})
    scores, silent = SheetScores.of(sheet), presence.call_roll(request, sheet)
    if form.is_valid():
        with form.refusals():
            if {phone.id for phone in silent} - set(form.cleaned_data["warned_of"].split()):
                raise Conflict("A phone has gone out of touch since you opened this page.")
            play, is_new = finish_sheet(
                sheet,
                totals=form.cleaned_data["totals"],
                winners=form.winners([row.seat for row in scores.tied_for_the_lead]),
                won=form.won,
                minutes=form.cleaned_data["minutes"],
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


@require_POST
@for_members
def abandon_or_reopen(request: GroupRequest, sheet_id: str, reopen: bool = False) -> HttpResponse:
    sheet = get_object_or_404(Sheet, public_id=sheet_id)
    try:
        (services.reopen_sheet if reopen else services.abandon_sheet)(sheet, by=request.actor)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(sheet)
