"""The group's write lock, and consistent snapshots for reading."""

import errno
import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.db.models import F
from django_scopes import scope

from groups.models import Group
from groups.outages import check_room, giving_space_back
from groups.streams.nudges import GROUP, nudge


@contextmanager
def locked(group: Group) -> Iterator[None]:
    """A transaction that holds the group's write lock, inside the group's scope.

    The increment is the lock. Without it PostgreSQL lets two back-dated results be replayed side
    by side, each blind to the other, and the ratings come out wrong with no error.
    """
    if not connection.in_atomic_block:
        _check_not_reserved(group)
    with scope(group=group), giving_space_back(), transaction.atomic():
        Group.objects.filter(pk=group.pk).update(revision=F("revision") + 1)
        group.refresh_from_db()
        nudge(group, GROUP)
        yield
        check_room()


@contextmanager
def reserved(group: Group) -> Iterator[None]:
    """Turn one group's saves away as busy, without taking SQLite's lock on every group.

    It stops `locked` from beginning a transaction, so its holder saves by beginning one first.
    It is a lock on a file, and so ends with its process.
    """
    with _reservation(group).open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def forget_reservations(group: Group) -> None:
    """For a group that is being deleted."""
    _reservation(group).unlink(missing_ok=True)


def _check_not_reserved(group: Group) -> None:
    try:
        with _reservation(group).open() as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except FileNotFoundError:
        pass
    except BlockingIOError:
        raise OperationalError("the group is being imported to") from OSError(errno.EBUSY, "")


def _reservation(group: Group) -> Path:
    return settings.DATA_DIR / f"group-{group.pk}.lock"


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads that all see one moment, and so never half a recalculation. It blocks no writer."""
    if connection.in_atomic_block or _is_in_sqlite_transaction():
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


def _is_in_sqlite_transaction() -> bool:
    return bool(getattr(connection.connection, "in_transaction", False))
