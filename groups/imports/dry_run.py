"""Runs a change to a group and rolls it back, to see what it would do."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.db import connection, transaction

from groups.models import Group, GroupRow


@contextmanager
def dry_run_transaction(group: Group) -> Iterator[None]:
    """A transaction that is rolled back, and that holds up no other group.

    SQLite has one writer for the whole site, so there the group is copied to temporary tables.
    They hide the real ones from this connection, and writing to them takes no lock.
    """
    is_sqlite = connection.vendor == "sqlite"
    with _deferred() if is_sqlite else transaction.atomic():
        if is_sqlite:
            _copy_to_temporary_tables(group)
        yield
        transaction.set_rollback(True)


@contextmanager
def _deferred() -> Iterator[None]:
    """Like `atomic`, which is otherwise set to take the write lock as it begins."""
    sqlite: Any = connection
    sqlite.ensure_connection()
    usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic():
            yield
    finally:
        sqlite.transaction_mode = usual


def _copy_to_temporary_tables(group: Group) -> None:
    """Hide every table behind a temporary one, and copy the group's rows into those."""
    keys: dict[Any, str] = {Group: "id"}
    for model in apps.get_models():
        if issubclass(model, GroupRow) and getattr(model, "exported", True):
            keys[model] = "group_id"
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT type, sql FROM main.sqlite_master WHERE type IN ('table', 'index') "
            "AND sql IS NOT NULL AND substr(name, 1, 7) != 'sqlite_' ORDER BY type DESC"
        )
        for kind, sql in cursor.fetchall():
            cursor.execute(sql.replace(f"{kind.upper()} ", f"{kind.upper()} temp.", 1))
        for model, key in keys.items():
            table, fields = model._meta.db_table, model._meta.concrete_fields
            columns = ", ".join(f'"{field.column}"' for field in fields if not field.generated)
            rows = f'SELECT {columns} FROM main."{table}" WHERE {key} = %s'  # noqa: S608
            cursor.execute(f'INSERT INTO temp."{table}" ({columns}) {rows}', [group.pk])
