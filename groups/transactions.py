"""The group's write lock, and consistent snapshots for reading."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import F
from django_scopes import scope

from groups.models import Group
from groups.streams.nudges import GROUP, nudge


@contextmanager
def locked(group: Group) -> Iterator[None]:
    """A transaction that holds the group's write lock, inside the group's scope.

    The increment is the lock. Without it PostgreSQL lets two back-dated results be replayed side
    by side, each blind to the other, and the ratings come out wrong with no error.
    """
    with scope(group=group), transaction.atomic():
        Group.objects.filter(pk=group.pk).update(revision=F("revision") + 1)
        group.refresh_from_db()
        nudge(group, GROUP)
        yield


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads that all see one moment, and so never half a recalculation. It blocks no writer."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        # Not `atomic`, which is set to take SQLite's one write lock as it begins.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.connection.rollback()
