"""The merge page, for players and for games."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from groups.access.pages import GroupRequest
from groups.errors import Refused
from groups.models import Alphabetical, Merge
from groups.services.merges import Merging
from groups.ui.forms import Form, posted


def merge_page(request: GroupRequest, merging: Merging[Any], source_id: str) -> HttpResponse:
    """`?into=` shows what the merge would do, and a POST does it."""
    current = merging.model.objects.filter(merged_into=None).order_by(Alphabetical("name_key"))
    source = get_object_or_404(merging.model, public_id=source_id)
    if source.merged_into:
        return redirect(source.merged_into)
    target = current.filter(public_id=request.GET.get("into", "")).first()
    form = Form(posted(request))
    context = {"kind": merging.kind, "source": source, "target": target, "form": form}
    if target is None:
        context["others"] = current.exclude(pk=source.pk)
    elif form.is_valid():
        with form.refusals():
            merging.merge(source, target, by=request.actor, confirmed=form.confirmed)
            messages.success(request, f"{source} is now part of {target}.")
            return redirect(target)
    if target is not None:
        source.refresh_from_db()
        target.refresh_from_db()
        context |= {
            "source_results": merging.appearances(source),
            "target_results": merging.appearances(target),
        }
        try:
            merging.check(source, target)
        except Refused as refusal:
            context["refusal"] = refusal
    return render(request, "groups/merge.html", context)


def unmerge_page(request: GroupRequest, merging: Merging[Any], source_id: str) -> HttpResponse:
    source = get_object_or_404(merging.model, public_id=source_id)
    merge = Merge.objects.filter(kind=merging.kind, source=source_id, undone_at=None).first()
    if merge is None:
        return redirect(source)
    form = Form(posted(request))
    if form.is_valid():
        with form.refusals():
            merging.undo(merge, by=request.actor, confirmed=form.confirmed)
            messages.success(request, f"{source} stands alone again.")
            return redirect(source)
    return render(request, "groups/unmerge.html", {"source": source, "form": form})
