"""Jobs are functions of `now` that find their own due work, so they are harmless twice."""

import datetime as dt
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from django_scopes import scope

from groups.models import Group
from groups.outages import outage_behind

logger = logging.getLogger(__name__)


Job = Callable[[dt.datetime], object]


def run(jobs: Iterable[Job], now: dt.datetime) -> None:
    """One job's failure stops no other."""
    for job in jobs:
        try:
            job(now)
        except Exception as error:
            log_failure(f"task={job.__module__}.{job.__name__}", error)


def for_each(groups: Iterable[Group], task: str, work: Callable[[Group], object]) -> None:
    """Do some work in each group's scope. One group's failure stops no other."""
    for group in groups:
        with working_in(group, task):
            work(group)


@contextmanager
def working_in(group: Group, task: str) -> Iterator[None]:
    """The group's scope, in which a failure is logged and goes no further."""
    try:
        with scope(group=group):
            yield
    except Exception as error:
        log_failure(f"group={group.slug} task={task}", error)


def log_failure(work: str, error: Exception) -> None:
    """An outage is no fault of the work's, which stays due and is tried again."""
    if outage := outage_behind(error):
        logger.warning("%s put off: %s", work, outage.cause)
    else:
        logger.error("%s failed", work, exc_info=error)
