"""A private copy of one group in SQLite's temporary tables, and copying its changes back.

SQLite has one writer for the whole site. Temporary tables hide the real ones of the same name from
this connection alone, and writing to them takes no lock.
"""
# ruff: noqa: S608 - every name in these statements is a model's

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.db import connection, transaction

from groups.models import Group, GroupRow

# The copy has no accounts for its rows to point at. The real tables check what is copied back.
_FOREIGN_KEY = re.compile(r' REFERENCES "\w+" \("\w+"\) DEFERRABLE INITIALLY DEFERRED')


@contextmanager
def private_copy(group: Group) -> Iterator[None]:
    """A transaction whose queries go to a copy of the group. Roll it back, or `set_aside`."""
    with _deferred():
        schema = _run(
            "SELECT type, sql FROM main.sqlite_master WHERE type IN ('table', 'index') "
            "AND sql IS NOT NULL AND substr(name, 1, 7) != 'sqlite_' ORDER BY type DESC"
        )
        for kind, sql in schema:
            _run(_FOREIGN_KEY.sub("", sql).replace(f"{kind.upper()} ", f"{kind.upper()} temp.", 1))
        for model, key in {Group: "id", **dict.fromkeys(_copied_models(), "group_id")}.items():
            table, columns = model._meta.db_table, _columns(model)
            _run(
                f"INSERT INTO temp.{table} ({columns}) "
                f"SELECT {columns} FROM main.{table} WHERE {key} = {group.pk}"
            )
        yield


def set_aside(group: Group) -> "Changes":
    """End a private copy, keeping only how it differs from the real tables."""
    last_ids = {}
    for model in _copied_models():
        table, columns, pk = model._meta.db_table, _columns(model), model._meta.pk.column
        real = f"main.{table} WHERE group_id = {group.pk}"
        if not _run(f"SELECT 1 FROM temp.{table} UNION ALL SELECT 1 FROM {real} LIMIT 1"):
            continue
        _run(
            f"CREATE TABLE temp.saved_{table} AS SELECT {columns} FROM temp.{table} AS copy "
            f"WHERE ({columns}) IS NOT (SELECT {columns} FROM {real} AND {pk} = copy.{pk})"
        )
        _run(
            f"CREATE TABLE temp.deleted_{table} AS "
            f"SELECT {pk} FROM {real} AND {pk} NOT IN (SELECT {pk} FROM temp.{table})"
        )
        [[last_ids[model]]] = _run(f"SELECT coalesce(max({pk}), 0) FROM {real}")
    _drop_temporary_tables("name IN (SELECT name FROM main.sqlite_master)")
    return Changes(last_ids)


class Changes:
    """The rows that were saved and deleted in a private copy."""

    def __init__(self, last_ids: dict[Any, int]) -> None:
        # The group's highest id in each table. The copy numbered its new rows on from there.
        self._last_ids = last_ids

    def apply(self) -> None:
        """Make them in the real tables. Hold the lock, and know that the group has not changed."""
        taken = dict(_run("SELECT name, seq FROM main.sqlite_sequence"))
        for model in self._last_ids:
            table, columns, pk = model._meta.db_table, _columns(model), model._meta.pk.column
            values = ", ".join(self._real_value(field, taken) for field in _fields(model))
            if _run(f"SELECT 1 FROM deleted_{table} LIMIT 1"):
                _run(f"DELETE FROM {table} WHERE {pk} IN deleted_{table}")
            saved = f"FROM saved_{table} WHERE {pk}"
            # Old rows first, since a new one may take a name or a place that they give up.
            _run(
                f"UPDATE {table} SET ({columns}) = (SELECT {values} {saved} = {table}.{pk}) "
                f"WHERE {pk} IN (SELECT {pk} {saved} <= {self._last_ids[model]})"
            )
            _run(
                f"INSERT INTO {table} ({columns}) SELECT {values} {saved} > {self._last_ids[model]}"
            )

    def close(self) -> None:
        _drop_temporary_tables("name GLOB 'saved_*' OR name GLOB 'deleted_*'")

    def _real_value(self, field: Any, taken: dict[str, int]) -> str:
        """SQL for a column, with the ids of new rows moved past those that other groups have."""
        model: Any = field.related_model or (field.model if field.primary_key else None)
        if model not in self._last_ids:
            return f'"{field.column}"'
        last = self._last_ids[model]
        shift = taken.get(model._meta.db_table, last) - last
        return f'"{field.column}" + ("{field.column}" > {last}) * {shift}'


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


def _copied_models() -> list[Any]:
    return [
        model
        for model in apps.get_models()
        if issubclass(model, GroupRow) and getattr(model, "exported", True)
    ]


def _fields(model: Any) -> list[Any]:
    return [field for field in model._meta.concrete_fields if not field.generated]


def _columns(model: Any) -> str:
    return ", ".join(f'"{field.column}"' for field in _fields(model))


def _drop_temporary_tables(which: str) -> None:
    tables = "SELECT name FROM temp.sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    for [table] in _run(f"{tables} AND ({which})"):
        _run(f"DROP TABLE temp.{table}")


def _run(sql: str) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return list(cursor.fetchall())
