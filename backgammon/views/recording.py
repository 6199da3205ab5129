"""The forms for games and matches. Sent with `preview`, a form is worked out but not saved."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from backgammon import queries
from backgammon.competitions.services.choices import place_new_match
from backgammon.competitions.views.finding import fixture_in_query
from backgammon.forms import games as game_forms
from backgammon.forms import matches as match_forms
from backgammon.forms.common import EntryForm
from backgammon.models import BACKGAMMON, Game, Match
from backgammon.services import games, matches
from groups.access.pages import GroupRequest, group_view
from groups.models import ResultSource, Role
from groups.ui.forms import posted
from groups.views.conflicts import warn_of_overwriting
from groups.views.results import corrected, not_saved, saved


@group_view(Role.MEMBER, activity=BACKGAMMON)
def record_game(request: GroupRequest) -> HttpResponse:
    initial = _dated_today(request)
    if again := request.GET.get("again"):
        last = game_forms.initial_values(
            get_object_or_404(Game, public_id=again), request.actor.player
        )
        initial |= {"player": last["player"], "opponent": last["opponent"]}
    form = game_forms.GameForm(posted(request), initial, request.actor)
    stakes = None
    if form.is_valid():
        with form.refusals():
            stakes = form.stakes()
            if not form.previewing:
                game = games.record_game(
                    request.group,
                    form.to_input(),
                    by=request.actor,
                    form_token=form.cleaned_data["token"],
                    confirmed=form.confirmed,
                    also=form.midnight_warnings(request.group.today()),
                )
                return saved(game)
    return _show(request, "record_game", form, stakes=stakes)


@group_view(Role.MEMBER, activity=BACKGAMMON)
def correct_game(request: GroupRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game, public_id=game_id)
    request.actor.require_may_correct(game.match or game)
    if game.match:
        return redirect(request.group.url("correct_backgammon_match", game.match.public_id))
    if game.deleted_at and request.method != "POST":
        return redirect(game)
    initial = game_forms.initial_values(game, request.actor.player)
    form = game_forms.GameForm(posted(request), initial, request.actor)
    if form.is_valid() and not form.previewing:
        with form.refusals():
            version = form.cleaned_data["version"] or 0
            games.correct_game(game, form.to_input(), version=version, by=request.actor)
            return corrected(request, game)
        warn_of_overwriting(
            form,
            game,
            lambda: games.correct_game(game, form.to_input(), version=None, by=request.actor),
        )
    return _show(request, "record_game", form, game)


@group_view(Role.MEMBER, activity=BACKGAMMON)
def record_match(request: GroupRequest) -> HttpResponse:
    initial, reader = _dated_today(request), request.actor.player
    if again := request.GET.get("again"):
        last = get_object_or_404(Match, public_id=again)
        initial |= match_forms.pairing_values(last.players, last.length, reader)
    elif fixture := fixture_in_query(request):
        initial |= match_forms.pairing_values(fixture.players, fixture.length, reader)
        initial["competition"] = fixture.competition.public_id
    form = match_forms.NewMatchForm(posted(request), initial, request.actor)
    if form.is_valid() and not form.previewing:
        with form.refusals():
            match = matches.record_match(
                request.group,
                form.to_input(),
                by=request.actor,
                form_token=form.cleaned_data["token"],
                confirmed=form.confirmed,
                also=form.midnight_warnings(request.group.today()),
                place=partial(place_new_match, answer=form.cleaned_data["competition"]),
            )
            return saved(match)
    unfinished = queries.latest_matches(request.actor.player).exclude(queries.finished())
    unfinished = unfinished.exclude(source=ResultSource.PLAYED)
    offered = unfinished[:3] if request.actor.player and not form.is_bound else []
    return _show(request, "record_match", form, unfinished=offered)


@group_view(Role.MEMBER, activity=BACKGAMMON)
def correct_match(request: GroupRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, public_id=match_id)
    request.actor.require_may_correct(match)
    if match.deleted_at and request.method != "POST":
        return redirect(match)
    form = match_forms.CorrectionForm(posted(request), match, request.actor)
    if form.is_valid() and not form.previewing:
        with form.refusals():
            matches.correct_match(
                match,
                form.to_input(),
                version=form.cleaned_data["version"] or 0,
                by=request.actor,
                confirmed=form.confirmed,
            )
            return corrected(request, match)
        warn_of_overwriting(
            form,
            match,
            lambda: matches.correct_match(match, form.to_input(), version=None, by=request.actor),
        )
    return _show(request, "record_match", form, match)


@group_view(Role.MEMBER, activity=BACKGAMMON)
def resume_match(request: GroupRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, public_id=match_id)
    if request.method != "POST" and not match.may_be_resumed_by(request.actor):
        return redirect(match)
    initial = {
        "version": match.version,
        **_dated_today(request),
        "start": match.resumes_from(),
        "earlier_games": len(match.game_list()),
        "names": (match.first.name, match.second.name),
    }
    form = match_forms.SittingForm(posted(request), initial=initial)
    if form.is_valid() and not form.previewing:
        with form.refusals():
            matches.resume_match(
                match,
                form.sitting(),
                version=form.cleaned_data["version"] or 0,
                by=request.actor,
                form_token=form.cleaned_data["token"],
                confirmed=form.confirmed,
                also=form.midnight_warnings(request.group.today()),
            )
            return saved(match)
    return _show(request, "resume_match", form, match)


def _dated_today(request: GroupRequest) -> dict[str, Any]:
    return dict.fromkeys(("date", "opened_on"), request.group.today())


def _show(
    request: GroupRequest,
    page: str,
    form: EntryForm,
    result: Game | Match | None = None,
    **context: Any,
) -> HttpResponse:
    if result:
        not_saved(form, result)
    context |= {"form": form, "result": result}
    if request.htmx and isinstance(form, match_forms.SittingForm) and form.previewing:
        page = "parts/running_score"
    return render(request, f"backgammon/{page}.html", context, status=form.status)
