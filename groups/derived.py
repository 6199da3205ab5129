"""Derived tables are computed in memory, and only the rows that differ are written."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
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
    # How many leading fields identify a row, if all the rest are plain numbers.
    key_size: int = 0
    # For such rows, the id of each in `remove`, by those fields.
    replaced: Mapping[Values, int] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        group: Group,
        stored: models.QuerySet[Any],
        fields: Sequence[str],
        wanted: Iterable[Values],
        key_size: int = 0,
    ) -> "Rewrite":
        """Make the rows in `stored` exactly `wanted`: distinct, hashable tuples of `fields`."""
        missing = dict.fromkeys(wanted, True)
        wrong = [
            row for row in stored.values_list("pk", *fields) if not missing.pop(row[1:], False)
        ]
        replaced = {row[1 : key_size + 1]: row[0] for row in wrong} if key_size else {}
        return cls(
            group, stored.model, fields, [*missing], [row[0] for row in wrong], key_size, replaced
        )

    def __bool__(self) -> bool:
        return bool(self.add or self.remove)

    def __str__(self) -> str:
        name = self.model._meta.verbose_name_plural
        return f"{name}: {len(self.remove)} wrong, {len(self.add)} missing"

    def apply(self) -> None:
        add, remove = self.add, self.remove
        if self.replaced and connection.vendor == "sqlite":
            add, remove = self._change_in_place()
        if remove:
            _delete(self.model, remove)
        if add:
            insert(self.group, self.model, self.fields, add)

    def _change_in_place(self) -> tuple[list[Values], list[int]]:
        """Three times as fast as a delete and an insert. Returns what is left for those to do."""
        size, changes, add = self.key_size, [], []
        for row in self.add:
            if pk := self.replaced.get(row[:size]):
                changes.append((*row[size:], pk))
            else:
                add.append(row)
        quote = connection.ops.quote_name
        columns = ", ".join(f"{quote(name)} = %s" for name in self.fields[size:])
        with connection.cursor() as cursor:
            sql = f"UPDATE {quote(self.model._meta.db_table)} SET {columns} WHERE id = %s"  # noqa: S608
            cursor.executemany(sql, changes)
        return add, list(set(self.remove) - {change[-1] for change in changes})


def insert(
    group: Group, model: type[GroupRow], names: Sequence[str], rows: Iterable[Values]
) -> None:
    """`bulk_create` from tuples, several times as fast. It fills in no defaults."""
    database = connections["default"]
    by_name = {each.name: each for each in model._meta.concrete_fields}
    fields = [by_name[name] for name in names]
    awkward = [
        (index, each)
        for index, each in enumerate(fields)
        if not each.is_relation and not isinstance(each, _PLAIN)
    ]

    def prepared(row: Values) -> list[Any]:
        values = [*row, group.pk]
        for index, each in awkward:
            values[index] = each.get_db_prep_save(values[index], database)
        return values

    quote = database.ops.quote_name
    columns = ", ".join(quote(str(each.column)) for each in [*fields, by_name["group"]])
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
