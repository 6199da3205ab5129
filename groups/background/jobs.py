"""Jobs are functions of `now` that find their own due work, so they are harmless twice."""

import datetime as dt
import logging
from collections.abc import Callable, Iterable

from django_scopes import scope

from groups.models import Group

logger = logging.getLogger(__name__)


Job = Callable[[dt.datetime], object]


def run(jobs: Iterable[Job], now: dt.datetime) -> None:
    """One job's failure stops no other."""
    for job in jobs:
        try:
            job(now)
        except Exception:
            logger.exception("task=%s.%s failed", job.__module__, job.__name__)


def for_each(groups: Iterable[Group], task: str, work: Callable[[Group], object]) -> None:
    """Do some work in each group's scope. One group's failure stops no other."""
    for group in groups:
        try:
            with scope(group=group):
                work(group)
        except Exception:
            logger.exception("group=%s task=%s failed", group.slug, task)
