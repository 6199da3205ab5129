"""The pages that show and change the line-up and the rules."""

import datetime as dt

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from dailies.explanations import add_from
from dailies.forms.rules import CancelChangeForm, LineUpForm, OwnPuzzleForm, RulesForm
from dailies.models import DAILIES, Rules
from dailies.rulebook import Rulebook
from dailies.services import rules
from dailies.views.results import find
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.models import Role
from groups.ui.forms import Form, posted
from groups.ui.wording import day


@group_view(PUBLIC, activity=DAILIES)
def line_up(request: GroupRequest) -> HttpResponse:
    rulebook, today = Rulebook(request.group), request.group.today()
    current = rulebook.line_up(today)
    dropped = [
        (puzzle, ends[-1])
        for puzzle in rulebook.puzzles
        if puzzle not in current
        and (ends := [last for _, last in rulebook.runs(puzzle) if last < today])
    ]
    context = {
        "rules": rulebook.rules,
        "current": current,
        "has_house_puzzles": any(puzzle.is_house for puzzle in current),
        "coming": rulebook.coming_changes(),
        "dropped": dropped,
    }
    return render(request, "dailies/line_up.html", context)


@group_view(Role.ADMIN, activity=DAILIES)
def choose(request: GroupRequest) -> HttpResponse:
    rulebook = Rulebook(request.group)
    coming = rulebook.coming_changes()
    date = next((each.date for each in coming if str(each.date) == request.GET.get("since")), None)
    form = LineUpForm(posted(request), rulebook, date)
    if form.is_valid():
        with form.refusals():
            since = form.cleaned_data["since"]
            rules.set_line_up(
                request.group,
                form.slugs,
                since=since,
                version=form.cleaned_data["version"],
                confirmed=form.confirmed,
                by=request.actor,
            )
            starts = f" It starts on {day(since)}." if since > request.group.today() else ""
            return _saved(request, f"Line-up saved.{starts}")
    return _show(request, "dailies/choose.html", form, coming=coming, date=date)


@require_POST
@group_view(Role.ADMIN, activity=DAILIES)
def cancel(request: GroupRequest, date: dt.date) -> HttpResponse:
    form = CancelChangeForm(request.POST)
    if form.is_valid():
        with form.refusals():
            rules.cancel_change(
                request.group,
                date,
                version=form.cleaned_data["version"],
                confirmed=form.confirmed,
                by=request.actor,
            )
            return _saved(request, f"The change on {day(date)} is cancelled.")
    return _ask(request, form, f"Cancel the change on {day(date)}")


@group_view(Role.ADMIN, activity=DAILIES)
def add_own(request: GroupRequest) -> HttpResponse:
    form = OwnPuzzleForm(posted(request), Rulebook(request.group))
    if form.is_valid():
        with form.refusals():
            puzzle = rules.add_own_puzzle(
                request.group, **form.cleaned_data, confirmed=form.confirmed, by=request.actor
            )
            return _saved(request, f"Added {puzzle}.")
    return _show(request, "dailies/own_puzzle.html", form)


@require_POST
@group_view(Role.ADMIN, activity=DAILIES)
def add_pasted(request: GroupRequest, result_id: str) -> HttpResponse:
    group, result, form = request.group, find(request, result_id), Form(request.POST)
    with form.refusals():
        since = add_from(Rulebook(group), result)
        if since:
            rules.add_to_line_up(
                group, result.puzzle.slug, since=since, confirmed=form.confirmed, by=request.actor
            )
            messages.success(request, f"{result.puzzle} is in the line-up from {day(since)}.")
        if since and since != group.today():
            return redirect(group.url("puzzle_day", since))
        return redirect(group.url("puzzle_today"))
    return _ask(request, form, f"Add {result.puzzle} to the line-up")


@group_view(Role.ADMIN, activity=DAILIES)
def change(request: GroupRequest) -> HttpResponse:
    form = RulesForm(posted(request), Rulebook(request.group))
    if form.is_valid():
        with form.refusals():
            rules.change_rules(
                request.group,
                scale=form.cleaned_data["scale"],
                grace_hours=form.cleaned_data["grace_hours"],
                hint_costs=form.hint_costs,
                members_may_type=form.cleaned_data["members_may_type"],
                version=form.cleaned_data["version"],
                confirmed=form.confirmed,
                by=request.actor,
            )
            return _saved(request, "Rules saved.")
    return _show(request, "dailies/rules.html", form)


def _saved(request: GroupRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(request.group.url("line_up"))


def _ask(request: GroupRequest, form: Form, title: str) -> HttpResponse:
    """For a one-tap change that met a warning or a refusal."""
    coming = Rulebook(request.group).coming_changes()
    return _show(request, "dailies/confirm.html", form, title=title, coming=coming)


def _show(request: GroupRequest, template: str, form: Form, **context: object) -> HttpResponse:
    if form.conflict:
        form.replace("version", Rules.objects.get().version)
    return render(request, template, {"form": form, **context}, status=form.status)
