"""Writes of many rows at once, from tuples. They are several times as fast as the ORM's."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import connection, connections, models

from groups.models import Group, GroupRow

T = TypeVar("T")
Values = tuple[Any, ...]

_IDS_A_QUERY = 5000
# Fields whose Python values both database drivers take as they are.
_PLAIN = (models.IntegerField, models.BooleanField, models.CharField, models.FloatField)


def in_parts(ids: Sequence[T]) -> Iterator[Sequence[T]]:
    """Split ids into slices whose rows can be held in memory at once."""
    return (ids[at : at + _IDS_A_QUERY] for at in range(0, len(ids), _IDS_A_QUERY))


def insert(
    group: Group, model: type[GroupRow], names: Sequence[str], rows: Iterable[Values]
) -> None:
    """Insert rows of the named fields. Unlike `bulk_create`, it fills in no defaults."""
    database = connections["default"]
    by_name = {each.name: each for each in model._meta.concrete_fields}
    fields = [by_name[name] for name in names]
    to_convert = [
        (index, each)
        for index, each in enumerate(fields)
        if not each.is_relation and not isinstance(each, _PLAIN)
    ]

    def prepared(row: Values) -> list[Any]:
        values = [*row, group.pk]
        for index, each in to_convert:
            values[index] = each.get_db_prep_save(values[index], database)
        return values

    columns = [str(each.column) for each in [*fields, by_name["group"]]]
    insert_raw(model._meta.db_table, columns, map(prepared, rows))


def insert_raw(table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Stream rows into a table, by COPY on PostgreSQL. Values must be ready for the driver."""
    quote = connection.ops.quote_name
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with connection.wrap_database_errors, connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            # The driver's own, since Django's keeps every row until it has sent the last.
            marks = ", ".join("?" * len(columns))
            connection.connection.executemany(f"INSERT INTO {target} VALUES ({marks})", rows)  # noqa: S608


def update(
    model: type[GroupRow], names: Sequence[str], changes: Sequence[tuple[int, Values]]
) -> None:
    """Update numeric fields. Each change is a row's id, and a number for each name."""
    rows = [(*values, pk) for pk, values in changes]
    quote = connection.ops.quote_name
    by_name = {each.name: each for each in model._meta.concrete_fields}
    table = quote(model._meta.db_table)
    columns = [quote(str(by_name[name].column)) for name in names]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            kinds = (by_name[name].db_type(connection) for name in [*names, "id"])
            arrays = ", ".join(f"%s::{kind}[]" for kind in kinds)
            setting = ", ".join(f"{column} = new.{column}" for column in columns)
            cursor.execute(
                f"UPDATE {table} SET {setting} "  # noqa: S608
                f"FROM unnest({arrays}) AS new({', '.join(columns)}, id) WHERE {table}.id = new.id",
                [*map(_array, zip(*rows, strict=True))],
            )
        else:
            setting = ", ".join(f"{column} = %s" for column in columns)
            cursor.executemany(f"UPDATE {table} SET {setting} WHERE id = %s", rows)  # noqa: S608


def delete(model: type[GroupRow], ids: Sequence[int]) -> None:
    """Delete rows by id. The ids are one parameter, as there may be more than a query takes."""
    table = connection.ops.quote_name(model._meta.db_table)
    ids_sql, parameter = (
        ("= ANY(%s::bigint[])", _array(ids))
        if connection.vendor == "postgresql"
        else ("IN (SELECT value FROM json_each(%s))", str(list(ids)))
    )
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE id {ids_sql}", [parameter])  # noqa: S608


def delete_all(group: Group, model: type[GroupRow]) -> None:
    """Delete a group's rows of one table. Nothing cascades, so empty those that point at it too."""
    table = connection.ops.quote_name(model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE group_id = %s", [group.pk])  # noqa: S608


def _array(numbers: Sequence[float]) -> str:
    """A PostgreSQL array literal. The driver takes ten times as long over a list."""
    return "{" + json.dumps(numbers, separators=(",", ":"))[1:-1] + "}"
