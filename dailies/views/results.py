"""The pages that show, enter and correct one result."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from dailies.explanations import explain_result
from dailies.forms.results import CorrectForm, EnterForm, date_in
from dailies.models import DAILIES, DailyResult
from dailies.rulebook import Rulebook
from dailies.services import results
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.models import Role
from groups.ui.forms import posted
from groups.views.conflicts import warn_of_overwriting
from groups.views.results import corrected, not_saved, saved
from groups.writes.results import already_saved


def find(request: GroupRequest, result_id: str) -> DailyResult:
    result = get_object_or_404(
        DailyResult.objects.select_related("player", "puzzle"), public_id=result_id
    )
    result.group = request.group
    return result


@group_view(PUBLIC, activity=DAILIES)
def show(request: GroupRequest, result_id: str) -> HttpResponse:
    result, rulebook = find(request, result_id), Rulebook(request.group)
    explanation = explain_result(rulebook, result)
    context = {
        "result": result,
        "explanation": explanation,
        "may_fix_standing": explanation.standing and request.actor.may_fix(explanation.standing),
        "is_final": result.date <= rulebook.last_final_day(),
    }
    return render(request, "dailies/result.html", context)


@group_view(Role.MEMBER, activity=DAILIES)
def enter(request: GroupRequest) -> HttpResponse:
    group = request.group
    initial = {name: request.GET[name] for name in ("puzzle", "player") if name in request.GET}
    form = EnterForm(
        posted(request),
        actor=request.actor,
        rulebook=Rulebook(group),
        initial={**initial, "date": date_in(request.GET.get("date")) or group.today()},
    )
    if "check" in request.POST:
        return _checked(request, "dailies/enter.html", form)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        data = form.cleaned_data
        if form.is_past_midnight and not already_saved(DailyResult, data["token"]):
            context["days"] = (form.today, data["date"])
        else:
            with form.refusals():
                result = results.record_result(
                    group,
                    form.whose(),
                    data["puzzle"],
                    data["date"],
                    form.to_input(form.puzzles[data["puzzle"]]),
                    on_the_day=form.vouched,
                    form_token=data["token"],
                    by=request.actor,
                )
                return saved(result)
    return render(request, "dailies/enter.html", context, status=form.status)


@group_view(Role.MEMBER, activity=DAILIES)
def correct(request: GroupRequest, result_id: str) -> HttpResponse:
    result, actor = find(request, result_id), request.actor
    actor.require_may_fix(result)
    if result.deleted_at and request.method != "POST":
        return redirect(result)
    is_late = not Rulebook(request.group).is_on_time(result)
    form = CorrectForm(posted(request), result, may_vouch=actor.is_admin and is_late)
    if "check" in request.POST:
        return _checked(request, "dailies/correct.html", form, result=result)
    if form.is_valid():
        with form.refusals():
            results.correct_result(
                result,
                form.to_input(result.puzzle),
                on_the_day=form.vouched,
                version=form.cleaned_data["version"],
                by=actor,
            )
            return corrected(request, result)
        warn_of_overwriting(
            form,
            result,
            lambda: results.correct_result(
                result,
                form.to_input(result.puzzle),
                on_the_day=form.vouched,
                version=None,
                by=actor,
            ),
        )
        not_saved(form, result)
    context = {"form": form, "result": result}
    return render(request, "dailies/correct.html", context, status=form.status)


def _checked(
    request: GroupRequest, template: str, form: EnterForm | CorrectForm, **context: object
) -> HttpResponse:
    """Says what the form would save, and saves nothing. htmx asks for this as it is filled in."""
    context |= {"form": form, "preview": form.preview(Rulebook(request.group))}
    return render(request, "dailies/preview.html#words" if request.htmx else template, context)
