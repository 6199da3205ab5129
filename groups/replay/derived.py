"""Derived tables are computed in memory, and only the rows that differ are written."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from django.db.models import QuerySet

from groups.models import Group, GroupRow
from groups.replay.bulk import Values, delete, insert, update

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Figures = TypeVar("Figures", bound="DataclassInstance")


@dataclass(frozen=True)
class Rewrite:
    """The changes that make a derived table right. False when it already is."""

    group: Group
    model: type[GroupRow]
    fields: Sequence[str]
    add: Sequence[Values]
    remove: Sequence[int] = ()
    # Rows to update rather than replace: each one's id, and its new values of `changed_fields`.
    change: Sequence[tuple[int, Values]] = ()
    changed_fields: Sequence[str] = ()

    @classmethod
    def of(
        cls, group: Group, stored: QuerySet[Any], fields: Sequence[str], wanted: Iterable[Values]
    ) -> "Rewrite":
        """Make the rows in `stored` exactly `wanted`: distinct, hashable tuples of `fields`."""
        add, remove = _differences(stored.values_list("pk", *fields), wanted)
        return cls(group, stored.model, fields, add, remove)

    @classmethod
    def updating(
        cls,
        group: Group,
        stored: QuerySet[Any],
        key: Sequence[str],
        figures: Sequence[str],
        wanted: dict[Values, Values],
    ) -> "Rewrite":
        """Like `of`, but a row whose `key` is stored already has its `figures` updated.

        `wanted` maps the one to the other, and is used up. A correction moves the ratings in most
        later rows, and updating unindexed columns is several times as fast as replacing the rows.
        """
        remove, change, split = [], [], 1 + len(key)
        for row in stored.values_list("pk", *key, *figures):
            pk, right = row[0], wanted.pop(row[1:split], None)
            if right is None:
                remove.append(pk)
            elif right != row[split:]:
                change.append((pk, right))
        add = [its_key + its_figures for its_key, its_figures in wanted.items()]
        return cls(group, stored.model, [*key, *figures], add, remove, change, figures)

    def __bool__(self) -> bool:
        return bool(self.add or self.remove or self.change)

    def __str__(self) -> str:
        name = self.model._meta.verbose_name_plural
        return f"{name}: {len(self.remove) + len(self.change)} wrong, {len(self.add)} missing"

    def apply(self) -> None:
        if self.remove:
            delete(self.model, self.remove)
        if self.change:
            update(self.model, self.changed_fields, self.change)
        if self.add:
            insert(self.group, self.model, self.fields, self.add)


class Totals(Generic[Figures]):
    """A derived table with a row of running totals for each key.

    `figures` is a dataclass of the other columns, whose defaults are a new row's. With `resume`
    the rows carry on from those in `stored`, and otherwise they replace them.
    """

    def __init__(
        self, stored: QuerySet[Any], key: Sequence[str], figures: type[Figures], *, resume: bool
    ) -> None:
        self._key, self._figures = key, [field.name for field in dataclasses.fields(figures)]
        self._stored = stored.values_list("pk", *key, *self._figures)
        # By a tuple of the key's values or, if it has only one, by that value.
        self.rows: defaultdict[Any, Figures] = defaultdict(figures)
        for _, *values in self._stored if resume else ():
            its_key = tuple(values[: len(key)]) if len(key) > 1 else values[0]
            self.rows[its_key] = figures(*values[len(key) :])

    def rewrite(self, group: Group, keep: Callable[[Figures], object] = bool) -> Rewrite:
        """A row that fails `keep` is left out of the table."""
        values = attrgetter(*self._figures)
        wanted = (_tuple(key) + _tuple(values(row)) for key, row in self.rows.items() if keep(row))
        add, remove = _differences(self._stored, wanted)
        return Rewrite(group, self._stored.model, [*self._key, *self._figures], add, remove)


def _differences(
    stored: Iterable[Values], wanted: Iterable[Values]
) -> tuple[list[Values], list[int]]:
    """The rows to add and the ids to remove. Each stored row starts with its id."""
    missing = dict.fromkeys(wanted, True)
    wrong = [row[0] for row in stored if not missing.pop(row[1:], False)]
    return [*missing], wrong


def _tuple(value: Any) -> Values:
    return value if isinstance(value, tuple) else (value,)
