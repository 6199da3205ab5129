"""Derived tables are computed in memory, and only the rows that differ are written."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import connection, connections, models

from groups.models import Group, GroupRow

Values = tuple[Any, ...]

# Fields whose Python values both database drivers take as they are.
_PLAIN = (models.IntegerField, models.BooleanField, models.CharField, models.FloatField)


@dataclass(frozen=True)
class Rewrite:
    """What it takes to make a derived table right. False when it already is."""

    group: Group
    model: type[GroupRow]
    fields: Sequence[str]
    add: Sequence[Values]
    remove: Sequence[int] = ()

    @classmethod
    def of(
        cls,
        group: Group,
        stored: models.QuerySet[Any],
        fields: Sequence[str],
        wanted: Iterable[Values],
    ) -> "Rewrite":
        """Make the rows in `stored` exactly `wanted`: distinct, hashable tuples of `fields`."""
        missing = dict.fromkeys(wanted, True)
        remove = [
            row[0] for row in stored.values_list("pk", *fields) if not missing.pop(row[1:], False)
        ]
        return cls(group, stored.model, fields, list(missing), remove)

    def __bool__(self) -> bool:
        return bool(self.add or self.remove)

    def __str__(self) -> str:
        name = self.model._meta.verbose_name_plural
        return f"{name}: {len(self.remove)} wrong, {len(self.add)} missing"

    def apply(self) -> None:
        if self.remove:
            _delete(self.model, self.remove)
        if self.add:
            insert(self.group, self.model, self.fields, self.add)


def insert(
    group: Group, model: type[GroupRow], names: Sequence[str], rows: Iterable[Values]
) -> None:
    """`bulk_create` from tuples, several times as fast. It fills in no defaults."""
    database = connections["default"]
    by_name = {field.name: field for field in model._meta.concrete_fields}
    fields = [by_name[name] for name in names]
    awkward = [
        (index, field)
        for index, field in enumerate(fields)
        if not field.is_relation and not isinstance(field, _PLAIN)
    ]

    def prepared(row: Values) -> list[Any]:
        values = [*row, group.pk]
        for index, field in awkward:
            values[index] = field.get_db_prep_save(values[index], database)
        return values

    quote = database.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in [*fields, by_name["group"]])
    target = f"{quote(model._meta.db_table)} ({columns})"
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            with database.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(prepared(row))
        else:
            marks = ", ".join(["%s"] * (len(fields) + 1))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", [*map(prepared, rows)])  # noqa: S608


def _delete(model: type[GroupRow], ids: Sequence[int]) -> None:
    """The ids travel as one parameter, since there may be more than a query has room for."""
    table = connection.ops.quote_name(model._meta.db_table)
    ids_sql, parameter = (
        ("= ANY(%s::bigint[])", "{" + ",".join(map(str, ids)) + "}")
        if connection.vendor == "postgresql"
        else ("IN (SELECT value FROM json_each(%s))", str(list(ids)))
    )
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE id {ids_sql}", [parameter])  # noqa: S608


class Totals:
    """A derived table of whole-number totals, which can carry on from what is stored."""

    def __init__(
        self,
        stored: models.QuerySet[Any],
        keys: Sequence[str],
        totals: Sequence[str],
        *,
        resume: bool,
    ) -> None:
        self._stored, self._fields = stored, [*keys, *totals]
        self.rows: defaultdict[Values, list[int]] = defaultdict(lambda: [0] * len(totals))
        if resume:
            for row in stored.values_list(*self._fields):
                self.rows[row[: len(keys)]] = list(row[len(keys) :])

    def rewrite(self, group: Group) -> Rewrite:
        wanted = ((*key, *totals) for key, totals in self.rows.items())
        return Rewrite.of(group, self._stored, self._fields, wanted)
