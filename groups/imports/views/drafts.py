"""Views that change a draft: its files, its answers and its names."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from groups.access.limits import limited
from groups.access.pages import GroupRequest, group_view
from groups.errors import Conflict
from groups.imports import drafts
from groups.imports.forms import AnswersForm, ConfirmForm, GuestsForm, MoreFilesForm, NamesForm
from groups.imports.models import PLAYER, Batch, Draft, named_model
from groups.imports.services import column_mapper
from groups.imports.views.pages import draft_page
from groups.models import Role
from groups.names import search_key
from groups.standings.paging import paged
from groups.ui.forms import posted
from groups.ui.wording import counted

NAMES_A_PAGE = 40


def draft_view(view: Callable[..., HttpResponse]) -> Callable[..., Any]:
    """Hands the view its draft. A tap that comes too late leads to the import as it now is."""

    @group_view(Role.ADMIN)
    @wraps(view)
    def found(request: GroupRequest, import_id: str, **kwargs: Any) -> HttpResponse:
        draft = Draft.objects.filter(public_id=import_id).first()
        if draft is None:
            return redirect(get_object_or_404(Batch, public_id=import_id))
        try:
            return view(request, draft, **kwargs)
        except Conflict as conflict:
            messages.error(request, str(conflict))
            return redirect(draft)

    return found


@draft_view
@require_POST
@limited("import")
def add_files(request: GroupRequest, draft: Draft) -> HttpResponse:
    form = MoreFilesForm(request.POST, request.FILES)
    if form.is_valid():
        with form.refusals():
            drafts.add_files(draft, form.cleaned_data["uploads"], by=request.actor)
            return redirect(draft)
    return draft_page(request, draft, form)


@draft_view
@require_POST
def remove_file(request: GroupRequest, draft: Draft, upload_id: str) -> HttpResponse:
    if upload := draft.uploads.filter(public_id=upload_id).first():
        drafts.remove_file(upload, by=request.actor)
    return redirect(draft if draft.uploads.exists() else request.group.url("import"))


@draft_view
def questions(request: GroupRequest, draft: Draft, upload_id: str) -> HttpResponse:
    upload = get_object_or_404(draft.uploads, public_id=upload_id)
    mapper = column_mapper(request.group)
    form = AnswersForm(posted(request), upload, mapper.roles if mapper else ())
    if form.is_valid():
        for_all = form.cleaned_data.get("for_all", False)
        drafts.answer(upload, form.answers(), for_all=for_all, by=request.actor)
        if following := draft.uploads.exclude(asking="").order_by("pk").first():
            return redirect(
                request.group.url("import_questions", draft.public_id, following.public_id)
            )
        return redirect(draft)
    context = {"draft": draft, "upload": upload, "form": form}
    return render(request, "imports/questions.html", context)


@draft_view
def names(request: GroupRequest, draft: Draft, kind: str) -> HttpResponse:
    every = draft.names.filter(kind=kind).order_by("position")
    wanted = search_key(request.GET.get("q", ""))
    page = paged(request, [each for each in every if wanted in search_key(each.name)], NAMES_A_PAGE)
    # A check may have reordered the list since the page was drawn.
    shown = every.filter(public_id__in=list(request.POST)) if request.method == "POST" else page
    has_guests = "nights" in request.group.activities
    form = NamesForm(posted(request), list(shown), guest="Guest" if has_guests else "Leave out")
    if form.is_valid():
        turning = request.POST.get("page", "")
        drafts.choose(draft, form.choices, check=not turning, by=request.actor)
        query = request.GET.copy()
        query["page"] = turning
        return redirect(f"{request.path}?{query.urlencode()}" if turning else draft)
    known = named_model(kind).objects.filter(merged_into=None).values_list("name", flat=True)
    context = {
        "draft": draft,
        "kind": kind,
        "page": page,
        "form": form,
        "has_guests": has_guests,
        "guests": GuestsForm() if kind == PLAYER else None,
        "known": sorted({*known, *every.filter(found="").values_list("name", flat=True)}),
    }
    return render(request, "imports/names.html", context)


@draft_view
@require_POST
def guests(request: GroupRequest, draft: Draft) -> HttpResponse:
    form = GuestsForm(request.POST)
    if not form.is_valid():
        messages.error(request, "Give a whole number of results, 2 or more.")
        return redirect(request.group.url("import_players", draft.public_id))
    count = drafts.make_guests(draft, **form.cleaned_data, by=request.actor)
    messages.success(request, f"{counted(count, 'name')} will not be added as players.")
    return redirect(draft)


@draft_view
@require_POST
def check(request: GroupRequest, draft: Draft) -> HttpResponse:
    drafts.check_again(draft, by=request.actor)
    return redirect(draft)


@draft_view
@require_POST
def confirm(request: GroupRequest, draft: Draft) -> HttpResponse:
    form = ConfirmForm(request.POST)
    if form.is_valid():
        drafts.confirm(draft, **form.cleaned_data, by=request.actor)
    return redirect(draft)


@group_view(Role.ADMIN)
@require_POST
def cancel(request: GroupRequest, import_id: str) -> HttpResponse:
    if draft := Draft.objects.filter(public_id=import_id).first():
        drafts.cancel(draft, by=request.actor)
    if batch := Batch.objects.filter(public_id=import_id).first():
        messages.error(request, "It was too late to cancel, but you can undo it.")
        return redirect(batch)
    messages.success(request, "Nothing was imported, and the files are deleted.")
    return redirect(request.group.url("import"))
