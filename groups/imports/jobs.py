"""Starts a draft's background work, and restarts it if the worker or broker fails."""

import datetime as dt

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


def resume_imports(now: dt.datetime) -> None:
    """Start overdue work that no worker is doing, and delete abandoned drafts."""
    with scopes_disabled():
        overdue = list(Draft.objects.filter(due_at__lte=now).select_related("group"))
    for draft in overdue:
        with scope(group=draft.group):
            unclaimed = Draft.objects.filter(pk=draft.pk, due_at=draft.due_at)
            if not draft.is_busy:
                unclaimed.delete()
            elif not progress_of(draft) and unclaimed.update(due_at=timezone.now() + RESTART_AFTER):
                start(draft)
