"""Listing, starting, showing and abandoning sheets."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from groups.access.pages import GroupRequest
from groups.nights import queries as nights
from groups.nights.forms.initial import same_table
from groups.nights.live import queries, services
from groups.nights.live.forms import Press, StartForm
from groups.nights.live.models import SHEET_SCORINGS, Sheet
from groups.nights.live.scores import SheetScores
from groups.nights.live.starting import start_sheet
from groups.nights.live.views import for_members
from groups.nights.planning.on_the_night import expected_table
from groups.standings.paging import paged
from groups.ui.forms import new_form_token, posted
from groups.ui.refusals import saying_why_not
from scoring.plays import Scoring

CHANGES_SHOWN = 20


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


@require_POST
@for_members
def abandon_or_reopen(request: GroupRequest, sheet_id: str, reopen: bool = False) -> HttpResponse:
    sheet = get_object_or_404(Sheet, public_id=sheet_id)
    with saying_why_not(request):
        (services.reopen_sheet if reopen else services.abandon_sheet)(sheet, by=request.actor)
    return redirect(sheet)
