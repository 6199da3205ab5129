"""Derived tables are computed in memory, and only the rows that differ are written."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import models

from groups.bulk import Values, delete, insert, update
from groups.models import Group, GroupRow


@dataclass(frozen=True)
class Rewrite:
    """What it takes to make a derived table right. False when it already is."""

    group: Group
    model: type[GroupRow]
    fields: Sequence[str]
    add: Sequence[Values]
    remove: Sequence[int] = ()
    # Rows to change in place: the new values of the last few fields, and then the id.
    change: Sequence[Values] = ()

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
        rows = stored.values_list("pk", *fields)
        wrong = [row[0] for row in rows if not missing.pop(row[1:], False)]
        return cls(group, stored.model, fields, [*missing], wrong)

    @classmethod
    def in_place(
        cls,
        group: Group,
        stored: models.QuerySet[Any],
        keys: Sequence[str],
        figures: Sequence[str],
        wanted: dict[Values, Values],
    ) -> "Rewrite":
        """The same, for a long table of plain numbers. It uses up `wanted`.

        A row that keeps its keys is updated, which leaves the indexes alone.
        """
        size, remove, change = len(keys), [], []
        for row in stored.values_list(*keys, *figures, "pk"):
            right = wanted.pop(row[:size], None)
            if right is None:
                remove.append(row[-1])
            elif right != row[size:-1]:
                change.append((*right, row[-1]))
        add = [key + right for key, right in wanted.items()]
        return cls(group, stored.model, [*keys, *figures], add, remove, change)

    def __bool__(self) -> bool:
        return bool(self.add or self.remove or self.change)

    def __str__(self) -> str:
        name = self.model._meta.verbose_name_plural
        return f"{name}: {len(self.remove) + len(self.change)} wrong, {len(self.add)} missing"

    def apply(self) -> None:
        if self.remove:
            delete(self.model, self.remove)
        if self.change:
            update(self.model, self.fields[1 - len(self.change[0]) :], self.change)
        if self.add:
            insert(self.group, self.model, self.fields, self.add)


def as_written(model: type[GroupRow], result: str) -> models.QuerySet[Any]:
    """All of a table that is indexed by `result`.

    The filter steers SQLite to that index. By any other it reads at random, and half as fast.
    """
    return model.objects.filter(**{f"{result}__gt": 0})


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

    def add(self, amounts: Mapping[Any, Sequence[int]], *key: Any) -> None:
        """`amounts` is by the last part of the rows' key, and `key` is the rest of it."""
        for last, more in amounts.items():
            row = self.rows[(*key, last)]
            row[:] = map(sum, zip(row, more, strict=True))

    def rewrite(self, group: Group) -> Rewrite:
        wanted = ((*key, *totals) for key, totals in self.rows.items())
        return Rewrite.of(group, self._stored, self._fields, wanted)
