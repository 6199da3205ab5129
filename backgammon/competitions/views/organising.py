"""The forms that set a competition up, change it, and settle its fixtures."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from backgammon.competitions import forms
from backgammon.competitions.models import Competition
from backgammon.competitions.services import choices, setting_up
from backgammon.competitions.views.finding import find
from backgammon.models import BACKGAMMON, Match
from groups.access.pages import GroupRequest, group_view
from groups.models import Player, Role
from groups.ui.forms import Form, posted
from groups.ui.refusals import saying_why_not
from groups.views.results import saved


@group_view(Role.ADMIN, activity=BACKGAMMON)
def new(request: GroupRequest) -> HttpResponse:
    form = forms.NewCompetitionForm(posted(request))
    if form.is_valid():
        with form.refusals():
            competition = setting_up.create(
                request.group,
                form.plan(),
                form.names(),
                by=request.actor,
                sign_up=form.is_for_sign_up,
                form_token=form.cleaned_data["token"],
                confirmed=form.confirmed,
            )
            return redirect(competition)
    return render(request, "backgammon/competitions/plan.html", {"form": form}, status=form.status)


@group_view(Role.ADMIN, activity=BACKGAMMON)
def change(request: GroupRequest, competition_id: str) -> HttpResponse:
    competition = find(request, competition_id)
    # A form that was opened before the draw is sent back as it came, with the reason.
    if competition.drawn_at and "format" not in request.POST:
        return _change_rounds(request, competition)
    return _change_plan(request, competition)


def _change_plan(request: GroupRequest, competition: Competition) -> HttpResponse:
    form = forms.PlanForm(posted(request), initial=forms.PlanForm.values_of(competition))
    if form.is_valid():
        with form.refusals():
            setting_up.change_plan(
                competition,
                form.plan(),
                version=form.cleaned_data["version"] or 0,
                by=request.actor,
                confirmed=form.confirmed,
            )
            return redirect(competition)
    return _show_unchanged(request, "plan", form, competition)


def _change_rounds(request: GroupRequest, competition: Competition) -> HttpResponse:
    form = forms.RoundsForm(posted(request), competition)
    if form.is_valid():
        with form.refusals():
            setting_up.change_rounds(
                competition,
                form.cleaned_data["name"],
                form.rounds(),
                version=form.cleaned_data["version"],
                by=request.actor,
                confirmed=form.confirmed,
            )
            return redirect(competition)
    return _show_unchanged(request, "rounds", form, competition)


def _show_unchanged(
    request: GroupRequest, page: str, form: Form, competition: Competition
) -> HttpResponse:
    stored = find(request, competition.public_id)  # a refused change may have been left on it
    if form.conflict:
        form.replace("version", stored.version)
    context = {"competition": stored, "form": form}
    return render(request, f"backgammon/competitions/{page}.html", context, status=form.status)


@group_view(Role.ADMIN, activity=BACKGAMMON)
@require_POST
def start(request: GroupRequest, competition_id: str) -> HttpResponse:
    competition = find(request, competition_id)
    with saying_why_not(request):
        setting_up.start(competition, by=request.actor)
    return redirect(competition)


@group_view(Role.ADMIN, activity=BACKGAMMON)
def delete(request: GroupRequest, competition_id: str, *, deleting: bool) -> HttpResponse:
    """Or restore."""
    competition, form = find(request, competition_id), Form(posted(request))
    if form.is_valid():
        with form.refusals():
            setting_up.set_deleted(
                competition, deleted=deleting, by=request.actor, confirmed=form.confirmed
            )
            return redirect(competition)
    context = {"competition": competition, "form": form, "deleting": deleting}
    return render(request, "backgammon/competitions/delete.html", context)


@group_view(Role.ADMIN, activity=BACKGAMMON)
@require_POST
def walkover(request: GroupRequest, competition_id: str) -> HttpResponse:
    competition, form = find(request, competition_id), forms.WalkoverForm(request.POST)
    if form.is_valid():
        ids, token = form.cleaned_data["players"].split(), form.cleaned_data["token"]
        winner, loser = (get_object_or_404(Player, public_id=each) for each in ids)
        with form.refusals():
            return saved(
                choices.give_walkover(
                    competition, winner, loser, by=request.actor, form_token=token
                )
            )
    messages.error(request, " ".join(map(str, form.non_field_errors())) or "Say who wins.")
    return redirect(competition)


@group_view(Role.MEMBER, activity=BACKGAMMON)
def choose(request: GroupRequest, match_id: str) -> HttpResponse:
    match, actor = get_object_or_404(Match, public_id=match_id), request.actor
    if request.method != "POST" and not choices.may_choose(match, actor):
        return redirect(match)
    offered = choices.options(match, actor)
    form = forms.ChoiceForm(posted(request), offered, choices.answer_for(match))
    if form.is_valid():
        with form.refusals():
            answer = form.cleaned_data["competition"]
            choices.choose(match, answer, by=actor, confirmed=form.confirmed)
            return redirect(match)
    return render(request, "backgammon/competitions/choose.html", {"match": match, "form": form})
