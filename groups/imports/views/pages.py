"""The import page, the page of one import, and undoing it."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django_htmx.http import HttpResponseClientRefresh

from groups.access.limits import limited
from groups.access.pages import GroupRequest, group_view
from groups.access.trials import not_in_a_trial
from groups.activities import activities_of
from groups.imports import drafts, queries
from groups.imports.forms import ConfirmForm, MoreFilesForm, UploadForm
from groups.imports.models import (
    GAME,
    PLAYER,
    Batch,
    Draft,
    named_model,
    summarise_added,
    summarise_filled,
)
from groups.imports.progress import progress_of
from groups.imports.undoing import undo_import
from groups.models import Role
from groups.standings.paging import paged
from groups.ui.forms import Form, posted


@group_view(Role.ADMIN)
@not_in_a_trial("Importing files")
@limited("import")
def upload(request: GroupRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.refusals():
            files, form_token = form.cleaned_data["uploads"], form.cleaned_data["token"]
            return redirect(
                drafts.begin(request.group, files, form_token=form_token, by=request.actor)
            )
    context = {
        "form": form,
        "activities": activities_of(request.group),
        "drafts": Draft.objects.prefetch_related("uploads").order_by("-pk"),
        "page": paged(request, queries.past_imports(), 20),
    }
    return render(request, "imports/upload.html", context)


@group_view(Role.ADMIN)
def template(request: GroupRequest, activity: str) -> HttpResponse:
    if activity not in request.group.activities:
        raise Http404
    response = render(request, f"imports/{activity}.csv", content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{activity}.csv"))
    return response


@group_view(Role.ADMIN)
def detail(request: GroupRequest, import_id: str) -> HttpResponse:
    """An import's page: its progress or preview while it is a draft, and then its summary."""
    if draft := Draft.objects.filter(public_id=import_id).first():
        return draft_page(request, draft, MoreFilesForm())
    batch = get_object_or_404(Batch, public_id=import_id)
    return render(
        request, "imports/done.html", {"batch": batch, "new_names": _new_name_counts(batch)}
    )


def draft_page(request: GroupRequest, draft: Draft, more_files: MoreFilesForm) -> HttpResponse:
    if draft.is_busy:
        context = {"draft": draft, "progress": progress_of(draft)}
        return render(request, "imports/progress.html", context)
    uploads = sorted(draft.uploads.order_by("pk"), key=lambda upload: not upload.problem)
    reports = [upload.report for upload in uploads if upload.report]
    return render(
        request,
        "imports/preview.html",
        {
            "draft": draft,
            "uploads": uploads,
            "problem_count": sum(bool(upload.problem) for upload in uploads),
            "adding": summarise_added(reports),
            "filling": summarise_filled(reports),
            "names": queries.name_counts(draft),
            "form": ConfirmForm(initial={"version": draft.version}),
            "more_files": more_files,
        },
    )


@group_view(Role.ADMIN)
def progress(request: GroupRequest, import_id: str) -> HttpResponse:
    """Polled by the progress bar."""
    draft = Draft.objects.filter(public_id=import_id).first()
    if draft is None or not draft.is_busy:
        return HttpResponseClientRefresh()
    return render(request, "imports/progress.html#bar", {"progress": progress_of(draft)})


@group_view(Role.ADMIN)
def undo(request: GroupRequest, import_id: str) -> HttpResponse:
    batch = get_object_or_404(Batch, public_id=import_id)
    if batch.undone_at:
        return redirect(batch)
    form = Form(posted(request))
    if form.is_valid():
        with form.refusals():
            undo_import(batch, by=request.actor, confirmed=form.confirmed)
            messages.success(request, "The import is undone.")
            return redirect(request.group.url("import"))
    return render(request, "imports/undo.html", {"batch": batch, "form": form})


def _new_name_counts(batch: Batch) -> dict[str, int]:
    return {
        kind: len(batch.made.get(named_model(kind)._meta.label_lower, []))
        for kind in (PLAYER, GAME)
    }
