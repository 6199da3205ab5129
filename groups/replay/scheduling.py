"""When a replay that is waiting gets started."""

import datetime as dt

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django_scopes import scope, scopes_disabled

from groups.models import Change, Group, Progress
from groups.replay import recalculation

# Two changes within this long are a burst. A replay waits for one to end, but only so long.
BURST = dt.timedelta(seconds=2)
LONGEST_WAIT = dt.timedelta(seconds=10)


def in_a_burst(group: Group, now: dt.datetime) -> bool:
    """Whether a replay begun now would probably be overtaken. A lone edit waits for nothing."""
    with scope(group=group):
        last_but_one = Change.objects.order_by("-id").values_list("at", flat=True)[1:2]
        return any(now - at < BURST for at in last_but_one)


def resume_overdue(now: dt.datetime) -> None:
    """The job: start each replay that was never queued, or whose worker died."""
    for progress in _overdue(now):
        _start(progress, now)


def resume_when_quiet(now: dt.datetime) -> None:
    """The same, for a runner that calls it so often that it can let a burst of edits finish."""
    for progress in _overdue(now):
        can_wait = progress.due_at and now - progress.due_at < LONGEST_WAIT
        if not (can_wait and in_a_burst(progress.group, now)):
            _start(progress, now)


def _overdue(now: dt.datetime) -> QuerySet[Progress]:
    """Longest waiting first, so that no group has a second turn before the rest have had one."""
    with scopes_disabled():
        return Progress.objects.filter(due_at__lte=now).select_related("group").order_by("due_at")


def _start(progress: Progress, now: dt.datetime) -> None:
    # The update is a claim: of two jobs that found the same replay, one starts it.
    if _overdue(now).filter(pk=progress.pk).update(due_at=timezone.now() + recalculation.PATIENCE):
        start = recalculation.queue if settings.REDIS_URL else recalculation.attempt
        start(progress.group, progress.activity)
