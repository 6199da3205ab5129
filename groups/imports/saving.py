"""Saves an import, holding SQLite's one lock only to copy in the finished rows."""

from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any, TypeVar

from django.db import connection, transaction

from groups.imports.private_copy import private_copy, set_aside
from groups.models import Group
from groups.outages import giving_space_back
from groups.transactions import locked, reserved

T = TypeVar("T")

# After these, an import that is overtaken again and again is made under the lock.
RESERVED_TRIES = 2


def save_import(
    group: Group, change: Callable[[], T], claim: Callable[[], object] = lambda: None
) -> T:
    """Make a change to the group, all or nothing.

    `change` may be called more than once, and sees only the group's own exported tables. `claim`
    is called in the transaction that saves it, and may raise to call it off.
    """
    if connection.vendor == "sqlite":
        with suppress(_Overtaken):
            return _from_private_copy(group, change, claim)
        # The group is in use, so now its own saves give way. One already waiting may still get in.
        with reserved(group):
            for _ in range(RESERVED_TRIES):
                with suppress(_Overtaken):
                    return _from_private_copy(group, change, claim)
    with locked(group):
        claim()
        return change()


class _Overtaken(Exception):
    """The group changed after it was copied."""


def _from_private_copy(group: Group, change: Callable[[], T], claim: Callable[[], object]) -> T:
    with private_copy(group):
        group.refresh_from_db()
        revision, waiting = group.revision, len(connection.run_on_commit)
        outcome = change()
        changes = set_aside(group)
        # What is to follow the commit must wait for the real one.
        callbacks: list[Any] = connection.run_on_commit[waiting:]
        del connection.run_on_commit[waiting:]
    with closing(changes), giving_space_back(), transaction.atomic(), locked(group):
        claim()
        if group.revision != revision + 1:
            raise _Overtaken
        changes.apply()
        for _, callback, robust in callbacks:
            transaction.on_commit(callback, robust=robust)
    return outcome
