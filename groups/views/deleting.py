"""The page that deletes a player or a game."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from groups.access.pages import GroupRequest
from groups.services.deleting import delete_named, reasons_to_keep, with_merged
from groups.services.merges import Merging
from groups.ui.forms import Form, posted
from groups.writes.change_log import deleted_names


def delete_page(request: GroupRequest, merging: Merging[Any], public_id: str) -> HttpResponse:
    the_list = request.group.url(f"{merging.kind}s")
    row = merging.model.objects.filter(public_id=public_id).first()
    if row is None:
        if deleted_names(merging.kind, [public_id]):
            return redirect(the_list)  # after a second tap, or Back
        raise Http404
    form = Form(posted(request))
    if form.is_valid():
        with form.refusals():
            delete_named(row, merging, by=request.actor)
            messages.success(request, f"{row} is deleted.")
            return redirect(the_list)
    context = {
        "row": row,
        "kind": merging.kind,
        "form": form,
        "reasons": reasons_to_keep(row, merging),
        "merged": with_merged(row, merging)[1:],
    }
    return render(request, "groups/delete_named.html", context)
