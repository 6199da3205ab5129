"""Derived tables are computed in memory, and only the rows that differ are written."""

import operator
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, compress, groupby, repeat
from typing import Any

from django.db import models

from groups.bulk import Values, delete, insert, update
from groups.models import Group, GroupRow

# How many columns of ratings end a row that is rewritten in place.
_RATINGS = 2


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
        fields: Sequence[str],
        wanted: Mapping[int, Iterable[Sequence[float]]],
    ) -> "Rewrite":
        """The same, for a long table that holds a numbered series of rows for each player.

        `wanted` has each player's columns: the row's number, the id of its play or game, any other
        figures, and then its ratings. A player's nth row is updated, not replaced.
        """
        held = defaultdict[int, list[Values]](list)
        for row in stored.values_list(*fields, "pk", "player"):
            held[row[-1]].append(row)
        add, surplus, change = list[Values](), list[Values](), list[Values]()
        for player, columns in wanted.items():
            right, rows = [*map(tuple, columns)], sorted(held.pop(player, ()))
            kept = min(len(right[0]), len(rows))
            add += zip(repeat(player), *(column[kept:] for column in right))
            surplus += rows[kept:]
            if kept:
                *was, ids, _ = zip(*rows[:kept], strict=True)
                change += _changes(was, [column[:kept] for column in right], ids)
        remove = [pk for *_, pk, _ in chain(surplus, *held.values())]
        add.sort(key=operator.itemgetter(2))  # by play or game, as `as_written` reads them
        return cls(group, stored.model, ["player", *fields], add, remove, change)

    def __bool__(self) -> bool:
        return bool(self.add or self.remove or self.change)

    def __str__(self) -> str:
        name = self.model._meta.verbose_name_plural
        return f"{name}: {len(self.remove) + len(self.change)} wrong, {len(self.add)} missing"

    def apply(self) -> None:
        if self.remove:
            delete(self.model, self.remove)
        for size, rows in groupby(sorted(self.change, key=len), len):
            update(self.model, self.fields[1 - size :], list(rows))
        if self.add:
            insert(self.group, self.model, self.fields, self.add)


def _changes(was: list[Values], right: list[Values], ids: Values) -> Iterator[Values]:
    """From columns to the rows that differ.

    Most players' ratings alone have moved. Naming no other column in the update halves its time.
    """
    if was[:-_RATINGS] == right[:-_RATINGS]:
        was, right = was[-_RATINGS:], right[-_RATINGS:]
    differs = map(operator.ne, zip(*was, strict=True), zip(*right, strict=True))
    return compress(zip(*right, ids, strict=True), differs)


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
