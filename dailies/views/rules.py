from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from dailies.forms.rules import LineUpForm, OwnPuzzleForm, RulesForm
from dailies.league import League
from dailies.models import DAILIES, Rules
from dailies.services import rules
from dailies.views.results import find
from dailies.working import add_from
from groups.access import PUBLIC, GroupRequest, group_view
from groups.forms import Form, posted
from groups.models import Role
from groups.wording import day


@group_view(PUBLIC, activity=DAILIES)
def line_up(request: GroupRequest) -> HttpResponse:
    league = League(request.group)
    current = league.line_up(request.group.today())
    others = [
        (puzzle, league.spells[puzzle.pk][-1])
        for puzzle in league.puzzles
        if league.spells[puzzle.pk] and puzzle not in current
    ]
    context = {"rules": league.rules, "current": current, "others": others}
    return render(request, "dailies/line_up.html", context)


@group_view(Role.ADMIN, activity=DAILIES)
def choose(request: GroupRequest) -> HttpResponse:
    form = LineUpForm(posted(request), League(request.group))
    if form.is_valid():
        with form.refusals():
            since, version = form.cleaned_data["since"], form.cleaned_data["version"]
            rules.set_line_up(
                request.group, form.slugs, since=since, version=version, by=request.actor
            )
            return _saved(request, "Line-up saved.")
    return _show(request, "dailies/choose.html", form)


@group_view(Role.ADMIN, activity=DAILIES)
def add_own(request: GroupRequest) -> HttpResponse:
    form = OwnPuzzleForm(posted(request), League(request.group))
    if form.is_valid():
        with form.refusals():
            puzzle = rules.add_own_puzzle(request.group, **form.cleaned_data, by=request.actor)
            return _saved(request, f"Added {puzzle}.")
    return _show(request, "dailies/own_puzzle.html", form)


@require_POST
@group_view(Role.ADMIN, activity=DAILIES)
def add_pasted(request: GroupRequest, result_id: str) -> HttpResponse:
    result = find(request, result_id)
    if since := add_from(League(request.group), result):
        rules.add_to_line_up(request.group, result.puzzle.slug, since=since, by=request.actor)
        messages.success(request, f"{result.puzzle} is in the line-up from {day(since)}.")
    return redirect(request.group.url("puzzle_today"))


@group_view(Role.ADMIN, activity=DAILIES)
def change(request: GroupRequest) -> HttpResponse:
    form = RulesForm(posted(request), League(request.group))
    if form.is_valid():
        with form.refusals():
            rules.change_rules(
                request.group,
                scale=form.cleaned_data["scale"],
                grace_hours=form.cleaned_data["grace_hours"],
                hint_costs=form.hint_costs,
                version=form.cleaned_data["version"],
                by=request.actor,
            )
            return _saved(request, "Rules saved.")
    return _show(request, "dailies/rules.html", form)


def _saved(request: GroupRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(request.group.url("line_up"))


def _show(request: GroupRequest, template: str, form: Form) -> HttpResponse:
    if form.conflict:
        form.replace("version", Rules.objects.get().version)
    return render(request, template, {"form": form}, status=form.status)
