"""Sends what is due, on a thread for each service, so that one that hangs holds up nothing else."""

import datetime as dt
import threading

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone
from django_scopes import scopes_disabled

from groups.background.jobs import log_failure, working_in
from groups.notices.logged_news import queue_logged_news
from groups.notices.models import Notice
from groups.notices.sending import attend_to

# A notice whose sender died is due again after this long, which no living one takes.
CLAIMED_FOR = dt.timedelta(minutes=5)

_threads: dict[str, threading.Thread] = {}


def start_sending(now: dt.datetime) -> None:
    """A job, called every few seconds. It returns at once, and leaves the threads to finish."""
    queue_logged_news()
    for lane in lanes_due(now):
        if not (lane in _threads and _threads[lane].is_alive()):
            _threads[lane] = threading.Thread(target=_run, args=[lane], name="notices", daemon=True)
            _threads[lane].start()


def lanes_due(now: dt.datetime) -> list[str]:
    return list(_due(now).values_list("lane", flat=True).distinct())


def clear_lane(lane: str) -> None:
    while notice := _due(timezone.now()).filter(lane=lane).order_by("due_at", "pk").first():
        # The update is a claim: of two workers that found the same notice, one sends it.
        unclaimed = _due(notice.due_at).filter(pk=notice.pk)
        if unclaimed.update(due_at=timezone.now() + CLAIMED_FOR):
            with working_in(notice.group, "notice"):
                attend_to(notice, timezone.now())


def _run(lane: str) -> None:
    try:
        clear_lane(lane)
    except Exception as error:
        log_failure("task=notices", error)
    finally:
        connection.close()


def _due(now: dt.datetime) -> QuerySet[Notice]:
    with scopes_disabled():
        return Notice.objects.filter(due_at__lte=now)
