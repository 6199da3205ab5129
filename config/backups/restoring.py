from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django_scopes import scopes_disabled

from config.backups import files, schema
from config.backups.saving import has_data
from config.backups.tables import Table
from groups.errors import Refused
from groups.models import Progress
from groups.replay import recalculation


def restore(path: Path, *, overwrite: bool = False) -> None:
    """Load a backup into the schema it was made with, then migrate: all in one transaction."""
    header, lines = files.read(path)
    try:
        migrations = {(str(app), str(name)) for app, name in header["migrations"]}
    except (KeyError, TypeError, ValueError):
        raise files.Damaged("it does not list its migrations") from None
    if unknown := schema.unknown(migrations):
        raise files.FromNewerRelease(f"it has the migration {unknown[0]}")
    try:
        # SQLite alters tables only with its checks off, and cannot turn them off in a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            if not overwrite and has_data():
                raise Refused(
                    "This site already has accounts or groups. "
                    "To replace them all with the backup, add --overwrite."
                )
            if schema.applied() != migrations:
                schema.rebuild(migrations)
            _replace_rows(schema.tables(), lines)
            schema.migrate_forward()
    except (DataError, IntegrityError) as error:
        raise Refused(
            f"Nothing was changed. The database turned the backup down: {error}"
        ) from None
    with scopes_disabled():
        behind = list(Progress.objects.filter(stale_from__isnull=False).select_related("group"))
    for progress in behind:
        recalculation.attempt(progress.group, progress.activity)


def _replace_rows(tables: dict[str, Table], lines: Iterator[Any]) -> None:
    operations = connection.ops
    operations.execute_sql_flush(operations.sql_flush(no_style(), [*tables], reset_sequences=True))
    waiting = dict(tables)
    table = None
    for are_headings, run in groupby(lines, lambda line: isinstance(line, dict)):
        if are_headings:
            for heading in run:
                table = waiting.pop(str(heading.get("table")), None)
                if table is None or heading.get("columns") != table.columns:
                    raise files.Damaged(f"{heading.get('table')} is not as its migrations made it")
        elif table is None:
            raise files.Damaged("it has rows that belong to no table")
        else:
            _load(table, run)
    if waiting:
        raise files.Damaged(f"{min(waiting)} is missing")
    connection.check_constraints()
    every_model = [table.model for table in tables.values()]
    with connection.cursor() as cursor:
        for statement in operations.sequence_reset_sql(no_style(), every_model):
            cursor.execute(statement)


def _load(table: Table, rows: Iterator[Any]) -> None:
    def checked(row: Any) -> Any:
        if len(row) != len(table.columns) or any(isinstance(cell, list | dict) for cell in row):
            raise ValueError(row)
        return row

    try:
        table.load(map(checked, rows))
    except (ArithmeticError, TypeError, ValueError):
        raise files.Damaged(f"a row of {table.name} cannot be read") from None
