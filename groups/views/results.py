"""Deleting and restoring, for every kind of result."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from groups.access import GroupRequest, group_view
from groups.activities import result_kinds
from groups.forms import Form, posted
from groups.models import Result, Role
from groups.services import results


def find_result(request: GroupRequest, kind: str, result_id: str) -> Result:
    model = result_kinds().get(kind)
    if model is None or model.activity not in request.group.activities:
        raise Http404
    request.activity = model.activity
    return get_object_or_404(model, public_id=result_id)


@group_view(Role.MEMBER)
def delete(request: GroupRequest, kind: str, result_id: str) -> HttpResponse:
    result = find_result(request, kind, result_id)
    request.actor.require_may_fix(result)
    form = Form(posted(request))
    if form.is_valid():
        with form.refusals():
            results.delete_result(result, by=request.actor, confirmed=form.confirmed)
            messages.success(request, "Deleted. It stays in the change log, and can be restored.")
            return redirect(result)
    return render(request, "groups/result_delete.html", {"result": result, "form": form})


@group_view(Role.ADMIN)
def restore(request: GroupRequest, kind: str, result_id: str) -> HttpResponse:
    result = find_result(request, kind, result_id)
    form = Form(posted(request))
    if form.is_valid():
        with form.refusals():
            results.restore_result(result, by=request.actor, confirmed=form.confirmed)
            messages.success(request, "Restored.")
            return redirect(result)
    return render(request, "groups/result_restore.html", {"result": result, "form": form})
