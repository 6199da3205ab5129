"""The pages of standings, and the help page."""

import datetime as dt

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from dailies import examples, standings
from dailies.day_board import DayBoard, is_unchanged
from dailies.forms.results import date_in
from dailies.models import DAILIES, Puzzle
from dailies.puzzles import words
from dailies.rulebook import Rulebook, could_have_results
from dailies.table_pages import PeriodBoard, TablePage
from dailies.typed_results import may_type
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.notices.looking import watched
from groups.transactions import snapshot
from scoring.days import Span


@group_view(PUBLIC, activity=DAILIES)
@watched
def day(request: GroupRequest, date: dt.date | None = None) -> HttpResponse:
    if picked := date_in(request.GET.get("date")):
        return redirect(request.group.url("puzzle_day", picked))
    return render(request, "dailies/day.html", {"board": DayBoard(request, _date(request, date))})


@group_view(PUBLIC, activity=DAILIES, reads_one_row=True)
@watched
def poll(request: GroupRequest) -> HttpResponse:
    """Today's Board, unless the one the browser has is still right."""
    if is_unchanged(request, request.headers.get("Board-Stamp", "")):
        return HttpResponse(status=204)
    with snapshot():
        board = DayBoard(request, request.group.today())
        return render(request, "dailies/poll.html", {"board": board})


@group_view(PUBLIC, activity=DAILIES)
def period(request: GroupRequest, span: Span, date: dt.date | None = None) -> HttpResponse:
    context = {
        "board": PeriodBoard(request, span, _date(request, date)),
        "route": f"puzzle_{span}_of",
    }
    return render(request, "dailies/period.html", context)


@group_view(PUBLIC, activity=DAILIES)
def all_time(request: GroupRequest) -> HttpResponse:
    table = TablePage(request, standings.totals(Span.ALL_TIME, request.group.today()))
    return render(request, "dailies/all_time.html", {"table": table})


@group_view(PUBLIC, activity=DAILIES)
def puzzle(request: GroupRequest, puzzle_slug: str) -> HttpResponse:
    found = get_object_or_404(Puzzle, slug=puzzle_slug)
    rulebook = Rulebook(request.group)
    context = {
        "puzzle": found,
        "table": TablePage(request, standings.totals_in(found)),
        "is_played": rulebook.is_in_line_up(found, request.group.today()),
        "may_type": may_type(request.actor, found, rulebook.rules),
    }
    return render(request, "dailies/puzzle.html", context)


@group_view(PUBLIC, activity=DAILIES)
def help_page(request: GroupRequest) -> HttpResponse:
    rulebook = Rulebook(request.group)
    context = {
        "rulebook": rulebook,
        "ukacd_notice": words.ukacd_notice().split("\n\n"),
        "word_list_licence": words.licence(),
        **examples.help_figures(rulebook.scale),
    }
    return render(request, "dailies/help.html", context)


def _date(request: GroupRequest, date: dt.date | None) -> dt.date:
    if date and not could_have_results(date):
        raise Http404
    return date or request.group.today()
