"""Runs a change to a group and rolls it back, to see what it would do."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from groups.imports.private_copy import private_copy
from groups.models import Group


@contextmanager
def dry_run_transaction(group: Group) -> Iterator[None]:
    """A transaction that is rolled back, and that holds up no other group."""
    with private_copy(group) if connection.vendor == "sqlite" else transaction.atomic():
        yield
        transaction.set_rollback(True)
