"""The pages that delete and restore a result, and the responses that result forms share."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from groups.access.pages import GroupRequest, group_view
from groups.activities import result_kinds
from groups.forms.results import PromptForm
from groups.models import Result, Role
from groups.services import flags
from groups.ui.forms import Form, posted
from groups.writes import results


def find_result(request: GroupRequest, kind: str, result_id: str) -> Result:
    model = result_kinds().get(kind)
    if model is None or model.activity not in request.group.activities:
        raise Http404
    request.activity = model.activity
    return get_object_or_404(model, public_id=result_id)


def saved(result: Result) -> HttpResponse:
    return redirect(result.get_absolute_url() + "?saved")


def corrected(request: GroupRequest, result: Result) -> HttpResponse:
    messages.success(request, "Correction saved.")
    _settle_ticked_flags(request, result)
    return redirect(result)


def _settle_ticked_flags(request: GroupRequest, result: Result) -> None:
    """The ticks are those of `{% flags_to_settle %}`."""
    if request.actor.is_admin and (ticked := request.POST.getlist("settles")):
        flags.settle_after_fixing(result, ticked, by=request.actor)


def not_saved(form: Form, result: Result) -> None:
    """Prepare a refused correction to be shown again, with the new version after a conflict."""
    if form.is_bound:
        result.refresh_from_db()  # a refused change may have been left on it
    if form.conflict:
        form.replace("version", result.version)


@group_view(Role.MEMBER)
def delete(request: GroupRequest, kind: str, result_id: str) -> HttpResponse:
    result = find_result(request, kind, result_id)
    request.actor.require_may_delete(result)
    form = PromptForm(posted(request), initial={"version": result.version})
    if form.is_valid():
        with form.refusals():
            results.delete_result(
                result, **form.cleaned_data, by=request.actor, confirmed=form.confirmed
            )
            messages.success(request, "Deleted. It stays in the change log, and can be restored.")
            _settle_ticked_flags(request, result)
            return redirect(result)
    return render(request, "groups/result_delete.html", {"result": result, "form": form})


@group_view(Role.ADMIN)
def restore(request: GroupRequest, kind: str, result_id: str) -> HttpResponse:
    result = find_result(request, kind, result_id)
    form = PromptForm(posted(request), initial={"version": result.version})
    if form.is_valid():
        with form.refusals():
            results.restore_result(
                result, **form.cleaned_data, by=request.actor, confirmed=form.confirmed
            )
            messages.success(request, "Restored.")
            return redirect(result)
    return render(request, "groups/result_restore.html", {"result": result, "form": form})
