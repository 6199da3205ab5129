"""Starts a draft's background work, and restarts it if the worker or broker fails."""

import datetime as dt
from collections.abc import Iterator

from django.conf import settings
from django.utils import timezone
from django_scopes import scope, scopes_disabled

from groups.background import broker
from groups.imports.models import Draft
from groups.imports.processing import process_draft
from groups.imports.progress import progress_of

# How long queued work has to show signs of life before it is started again.
RESTART_AFTER = dt.timedelta(seconds=30)


def start(draft: Draft) -> None:
    if settings.REDIS_URL:
        broker.send("groups.imports.tasks.work", draft.group, draft.public_id)
    else:
        process_draft(draft)


def work(group_id: int, draft_id: str) -> None:
    """In a Celery worker, or in a process that the runner starts."""
    with scopes_disabled():
        draft = Draft.objects.filter(group=group_id, public_id=draft_id).first()
    if draft and not progress_of(draft):
        process_draft(draft)


def resume_imports(now: dt.datetime) -> None:
    """The job: start work that nobody is doing, and delete drafts that were abandoned."""
    for draft in claim_waiting(now):
        start(draft)


def claim_waiting(now: dt.datetime) -> Iterator[Draft]:
    """Each draft that nobody is working on, claimed as it is taken. Deletes the abandoned."""
    with scopes_disabled():
        overdue = list(
            Draft.objects.filter(due_at__lte=now).select_related("group").order_by("due_at")
        )
    for draft in overdue:
        with scope(group=draft.group):
            unclaimed = Draft.objects.filter(pk=draft.pk, due_at=draft.due_at)
            if not draft.is_busy:
                unclaimed.delete()
                continue
            is_claimed = not progress_of(draft) and unclaimed.update(
                due_at=timezone.now() + RESTART_AFTER
            )
        if is_claimed:
            yield draft
