"""Keeps each activity's derived tables in step with its results."""

import datetime as dt
import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from django.conf import settings
from django.db import Error, connection, transaction
from django.utils import timezone
from django_scopes import scope

from groups.activities import RecalculationRun, TableChanges, every_activity
from groups.background import broker
from groups.background.jobs import log_failure
from groups.models import Group, Progress, Result
from groups.outages import Outage, outage_behind, skipped_in_an_outage
from groups.streams.nudges import PROGRESS, nudge
from groups.transactions import locked, snapshot

logger = logging.getLogger(__name__)

# How long a replay may go without a sign of life before the minute's jobs start another.
PATIENCE = dt.timedelta(seconds=30)
# Replays that may be overtaken by new writes before one is run under the lock.
UNLOCKED_TRIES = 2


def settle(group: Group, result: Result) -> None:
    progress = _progress(group, result.activity)
    if progress.stale_from is not None:
        mark_stale(group, result.activity)
        return
    for rewrite in _calculate(progress, RecalculationRun(group, timezone.now(), result)):
        rewrite.apply()
    progress.version += 1
    progress.save(update_fields=["version"])


def mark_stale(group: Group, activity: str, *, wait: bool = False) -> None:
    progress = _progress(group, activity)
    # While a replay is on its way, further edits need none of their own.
    if progress.stale_from is None:
        handed_over = wait or bool(settings.REDIS_URL)
        progress.due_at = timezone.now() + (PATIENCE if handed_over else dt.timedelta())
        if wait:
            transaction.on_commit(partial(attempt, group, activity))
        elif handed_over:
            transaction.on_commit(partial(queue, group, activity))
    progress.stale_from = dt.date.min
    progress.version += 1
    progress.save()


def catch_up(group: Group, activity: str) -> None:
    """Return once the activity's tables are up to date."""
    with scope(group=group):
        for _ in range(UNLOCKED_TRIES):
            if _replay_unlocked(group, activity):
                return
        with locked(group):
            progress = _progress(group, activity)
            if progress.stale_from is not None:
                run = RecalculationRun(group, timezone.now())
                _publish(progress, run, _calculate(progress, run))


def catch_up_all(group: Group) -> None:
    for activity in group.activities:
        catch_up(group, activity)


def attempt(group: Group, activity: str) -> None:
    """Catch up, or note why not. The results are safe either way, and the jobs will try again."""
    try:
        with _showing_life(group, activity):
            catch_up(group, activity)
        logger.info("group=%s task=recalculate activity=%s done", group.slug, activity)
    except Exception as error:
        log_failure(f"group={group.slug} task=recalculate activity={activity}", error)
        if (outage := outage_behind(error)) is Outage.BUSY:
            return
        with suppress(Error):  # the database may be the very thing that failed
            _note(group, activity, error=outage.name if outage else type(error).__name__)
            nudge(group, PROGRESS)


def differences(group: Group) -> Sequence[TableChanges]:
    """Whatever a replay from the start would change. Changes nothing."""
    with scope(group=group), snapshot():
        return [
            rewrite
            for progress in Progress.objects.filter(activity__in=group.activities)
            # As of the last replay: a season that ended a moment ago is not a fault.
            for rewrite in _calculate(progress, RecalculationRun(group, progress.calculated_at))
            if rewrite
        ]


@contextmanager
def _showing_life(group: Group, activity: str) -> Iterator[None]:
    """Keep the jobs from taking a long replay for dead, and giving it one worker after another."""
    finished = threading.Event()

    def renew() -> None:
        while not finished.wait(PATIENCE.total_seconds() / 4):
            with suppress(Error):
                _note(group, activity, due_at=timezone.now() + PATIENCE)
            connection.close()

    thread = threading.Thread(target=renew, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def _note(group: Group, activity: str, **facts: object) -> None:
    """On a replay that is still wanted. It takes no lock, and another may have published."""
    with scope(group=group):
        Progress.objects.filter(activity=activity, stale_from__isnull=False).update(**facts)


def _replay_unlocked(group: Group, activity: str) -> bool:
    """Compute without the lock, since SQLite has one writer for all groups. False if overtaken."""
    progress = _progress(group, activity)
    if progress.stale_from is None:
        return True
    group.refresh_from_db()
    unchanged = Progress.objects.filter(pk=progress.pk, version=progress.version)

    def report(percent: int) -> None:
        with skipped_in_an_outage():
            unchanged.update(percent=percent)
        nudge(group, PROGRESS)

    run = RecalculationRun(group, timezone.now(), report=report)
    try:
        rewrites = _calculate(progress, run)
    except Exception:
        if unchanged.exists():
            raise
        return False  # a write landed between two reads, which then made no sense together
    with locked(group):
        if not unchanged.exists():
            return False
        _publish(progress, run, rewrites)
    return True


def _calculate(progress: Progress, run: RecalculationRun) -> Sequence[TableChanges]:
    return every_activity()[progress.activity].recalculate(run)


def _publish(progress: Progress, run: RecalculationRun, rewrites: Sequence[TableChanges]) -> None:
    for rewrite in rewrites:
        rewrite.apply()
    progress.version += 1
    progress.stale_from = progress.due_at = None
    progress.percent, progress.error, progress.calculated_at = 0, "", run.now
    progress.save()


def _progress(group: Group, activity: str) -> Progress:
    return Progress.objects.get_or_create(group=group, activity=activity)[0]


def queue(group: Group, activity: str) -> None:
    if not broker.send("groups.tasks.recalculate", group, activity):
        with skipped_in_an_outage():
            _note(group, activity, due_at=timezone.now())
