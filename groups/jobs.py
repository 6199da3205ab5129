"""Jobs are functions of `now` that find their own due work, so they are harmless twice."""

import datetime as dt
import logging
from collections.abc import Callable, Iterable

from django.conf import settings
from django.utils.module_loading import import_string
from django_scopes import scope

from groups.models import Group

logger = logging.getLogger(__name__)


def run_jobs(now: dt.datetime, paths: Iterable[str] | None = None) -> None:
    for path in paths or settings.JOBS:
        try:
            import_string(path)(now)
        except Exception:
            logger.exception("task=%s failed", path)


def for_each(groups: Iterable[Group], task: str, work: Callable[[Group], object]) -> None:
    """Do some work in each group's scope. One group's failure stops no other."""
    for group in groups:
        try:
            with scope(group=group):
                work(group)
        except Exception:
            logger.exception("group=%s task=%s failed", group.slug, task)
