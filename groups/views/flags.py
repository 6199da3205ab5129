"""The pages for flagging results and settling flags."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from groups import queries
from groups.access.pages import GroupRequest, group_view
from groups.activities import result_kinds
from groups.forms.flags import AnswerForm, FlagForm
from groups.models import Flag, Role
from groups.services import flags
from groups.standings.paging import paged
from groups.ui.forms import posted
from groups.views.results import find_result


@group_view(Role.MEMBER)
def flag(request: GroupRequest, kind: str, result_id: str) -> HttpResponse:
    result = find_result(request, kind, result_id)
    form = FlagForm(posted(request))
    if form.is_valid():
        with form.refusals():
            flags.raise_flag(result, form.cleaned_data["note"], by=request.actor)
            messages.success(request, "Flagged. The admins will see it on the home page.")
            return redirect(result)
    return render(request, "groups/flag.html", {"result": result, "form": form})


@group_view(Role.ADMIN)
def index(request: GroupRequest) -> HttpResponse:
    page = paged(request, queries.open_flags(request.group), 25)
    context = {"page": page, "flags": queries.with_results(page)}
    return render(request, "groups/flags.html", context)


@group_view(Role.ADMIN)
def settle(request: GroupRequest, flag_id: str) -> HttpResponse:
    found = get_object_or_404(Flag, public_id=flag_id)
    form = AnswerForm(posted(request))
    if form.is_valid():
        flags.settle_flag(found, form.cleaned_data["answer"], by=request.actor)
        messages.success(request, "Settled.")
        return redirect(request.group.url("flags"))
    result = get_object_or_404(result_kinds()[found.kind], public_id=found.subject)
    return render(request, "groups/settle.html", {"flag": found, "result": result, "form": form})
