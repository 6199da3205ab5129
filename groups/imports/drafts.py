"""Services for a draft: its files, answers and names, and confirming or cancelling it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from groups.access.actors import Actor
from groups.errors import Conflict, Refused
from groups.imports import jobs
from groups.imports.cells import size_as_csv
from groups.imports.files import MAX_BYTES, File
from groups.imports.models import (
    FILE_NAME_LENGTH,
    PLAYER,
    Content,
    Draft,
    Name,
    Upload,
    named_model,
)
from groups.imports.processing import KEPT_FOR, process_draft
from groups.models import Group
from groups.names import name_key, tidy
from groups.writes.writing import writing

MAX_DRAFTS = 10
MAX_FILES = 500
MAX_TOTAL_MEGABYTES = 100
# Up to this much, about a second's work, is done within the request.
SMALL_BYTES = 100_000


def begin(group: Group, files: Sequence[File], *, form_token: str, by: Actor) -> Draft:
    with writing(group, by):
        if draft := Draft.objects.filter(token=form_token).first():
            return draft
        if Draft.objects.count() >= MAX_DRAFTS:
            raise Refused(f"{MAX_DRAFTS} imports are unfinished. Finish or cancel one first.")
        draft = Draft.objects.create(group=group, user=by.user, token=form_token)
        _store(draft, files)
        _set_state(draft, Draft.State.CHECKING)
    _start(draft)
    return draft


def add_files(draft: Draft, files: Sequence[File], *, by: Actor) -> None:
    with _changing(draft, by):
        _store(draft, files)


def remove_file(upload: Upload, *, by: Actor) -> None:
    with _changing(upload.draft, by):
        upload.draft.uploads.filter(pk=upload.pk).delete()


def answer(upload: Upload, answers: dict[str, Any], *, for_all: bool, by: Actor) -> None:
    """Save a file's answers. With `for_all`, files that ask the same question share them.

    A check can be slow, so it waits until every file has had its answer.
    """
    uploads = upload.draft.uploads
    others = uploads.exclude(pk=upload.pk).exclude(asking="")
    alike = list(others.filter(asking=upload.asking)) if for_all else []
    with _changing(upload.draft, by, check=not upload.asking or others.count() == len(alike)):
        given = {each: each.answers | {each.asking: answers[each.asking]} for each in alike}
        for each, own in {**given, upload: answers}.items():
            uploads.filter(pk=each.pk).update(answers=own, asking="", problem="")


def choose(draft: Draft, choices: Mapping[Name, str], *, check: bool, by: Actor) -> None:
    """Say what each name is to go by: itself, another name, or none for a guest."""
    with _changing(draft, by, check=check):
        for name, goes_by in choices.items():
            rows = named_model(name.kind).objects
            row = rows.filter(name_key=name_key(goes_by)).first()
            if name_key(goes_by) == name_key(name.name):
                goes_by, row = name.name, None
            draft.names.filter(public_id=name.public_id).update(
                goes_by=row.name if row else goes_by,
                target=row.public_id if row else "",
                is_chosen=True,
            )


def make_guests(draft: Draft, *, fewer_than: int, by: Actor) -> int:
    """Make guests of new players with few results, unless another name was matched to them."""
    with _changing(draft, by):
        players = draft.names.filter(kind=PLAYER)
        wanted = players.exclude(goes_by=F("name")).values("goes_by")
        rare = players.filter(found="", goes_by=F("name"), results__lt=fewer_than)
        return rare.exclude(name__in=wanted).update(goes_by="", is_chosen=True)


def check_again(draft: Draft, *, by: Actor) -> None:
    with _changing(draft, by):
        pass


def confirm(draft: Draft, *, version: int, by: Actor) -> None:
    """Make the import that was previewed as `version`. A second tap does nothing."""
    with writing(draft.group, by):
        if not _refresh(draft) or draft.state == Draft.State.IMPORTING:
            return
        if draft.state != Draft.State.READY or draft.version != version:
            raise Conflict("This import has changed since that preview. Look it over again.")
        draft.user = by.user
        _set_state(draft, Draft.State.IMPORTING)
    _start(draft)


def cancel(draft: Draft, *, by: Actor) -> None:
    with writing(draft.group, by):
        Draft.objects.filter(pk=draft.pk).delete()


@contextmanager
def _changing(draft: Draft, by: Actor, *, check: bool = True) -> Iterator[None]:
    """Change a draft under the lock, then check it again, or delete it if it has no files."""
    with writing(draft.group, by):
        if not _refresh(draft) or draft.state == Draft.State.IMPORTING:
            raise Conflict("It is too late to change this import.")
        yield
        if not draft.uploads.exists():
            Draft.objects.filter(pk=draft.pk).delete()
            return
        draft.user = by.user
        _set_state(draft, Draft.State.CHECKING if check else Draft.State.WAITING)
    if check:
        _start(draft)


def _refresh(draft: Draft) -> bool:
    """Reload the draft. False if it has been imported or cancelled."""
    if exists := Draft.objects.filter(pk=draft.pk).exists():
        draft.refresh_from_db()
    return exists


def _store(draft: Draft, files: Sequence[File]) -> None:
    sizes = [*draft.uploads.values_list("size", flat=True), *(len(file.data) for file in files)]
    check_sizes(sizes)
    # A file that is too large by itself is left for the preview to name.
    unpacked = [*_unpacked_sizes(draft), *(file.unpacked_size for file in files)]
    check_sizes([size for size in unpacked if size <= MAX_BYTES])
    for file in files:
        upload = Upload.objects.create(
            group=draft.group,
            draft=draft,
            name=tidy(file.name)[-FILE_NAME_LENGTH:],
            size=len(file.data),
            is_packed=file.is_zip,
        )
        Content.objects.create(group=draft.group, upload=upload, data=file.data)


def check_sizes(sizes: Sequence[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_TOTAL_MEGABYTES * 1024 * 1024:
        raise Refused(
            f"One import takes up to {MAX_FILES} files and {MAX_TOTAL_MEGABYTES} MB in all, "
            "packed or unpacked.",
            field="uploads",
        )


def _set_state(draft: Draft, state: Draft.State) -> None:
    draft.state, draft.tries, draft.problem = state, 0, ""
    draft.version += 1
    draft.due_at = timezone.now()
    if not draft.is_busy:
        draft.due_at += KEPT_FOR
    elif settings.REDIS_URL or _is_small(draft):
        draft.due_at += jobs.RESTART_AFTER
    draft.save()


def _start(draft: Draft) -> None:
    """Process a small draft now, and queue a large one. With no broker, `serve` finds it due."""
    if _is_small(draft) and _size_of_workbooks(draft) <= SMALL_BYTES:
        process_draft(draft)
    elif settings.REDIS_URL:
        jobs.start(draft)


def _is_small(draft: Draft) -> bool:
    """Whether it is small once unpacked."""
    packed = sum(draft.uploads.values_list("size", flat=True))
    return packed <= SMALL_BYTES and sum(_unpacked_sizes(draft)) <= SMALL_BYTES


def _unpacked_sizes(draft: Draft) -> Iterator[int]:
    yield from draft.uploads.filter(is_packed=False).values_list("size", flat=True)
    yield from (file.unpacked_size for file in _zips(draft))


def _size_of_workbooks(draft: Draft) -> int:
    """It reads them, so it is only for a small draft, and outside the lock."""
    size = 0
    for file in _zips(draft):
        with suppress(Refused):  # as the preview will say
            size += size_as_csv(file) if file.is_workbook else 0
    return size


def _zips(draft: Draft) -> Iterator[File]:
    zips = Content.objects.filter(upload__draft=draft, upload__is_packed=True)
    return (File("", bytes(data)) for data in zips.values_list("data", flat=True))
