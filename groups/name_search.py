"""Finds players and games by a name typed with or without its accents.

Only `name_key` is stored and unique, so that Rene and René can be two people.
"""

from collections import defaultdict
from functools import cached_property
from typing import Generic, TypeVar

from django.db.models import QuerySet

from groups.errors import Refused
from groups.models import Named
from groups.names import name_key, search_key, unaccented

N = TypeVar("N", bound=Named)


def search(rows: QuerySet[N], text: str) -> QuerySet[N]:
    """Those whose names contain `text`, whatever the case and accents."""
    if not (wanted := search_key(text)):
        return rows
    keys = rows.values_list("pk", "name_key")
    return rows.filter(pk__in=[pk for pk, key in keys if wanted in unaccented(key)])


class NameIndex(Generic[N]):
    """The names of a group's players or games, as they were when first asked about."""

    def __init__(self, model: type[N]) -> None:
        self.model = model

    def spelt(self, name: str) -> N | None:
        """The row with exactly this name, accents included, or the one it was merged into."""
        row = self.model.objects.filter(name_key=name_key(name)).first()
        return row.current if row else None

    def alike(self, name: str) -> list[N]:
        """The rows whose names match this one when accents are ignored."""
        ids = self._ids.get(search_key(name), [])
        rows = self.model.objects.filter(pk__in=ids).order_by("name_key")
        return list(dict.fromkeys(row.current for row in rows))

    def find(self, name: str, *, field: str | None = None) -> N | None:
        """The row that a typed name means. An exact spelling wins, and ambiguity is refused."""
        return self.spelt(name) or only_one(name, self.alike(name), field=field)

    @cached_property
    def _ids(self) -> dict[str, list[int]]:
        ids = defaultdict(list)
        for pk, key in self.model.objects.values_list("pk", "name_key"):
            ids[unaccented(key)].append(pk)
        return ids


def only_one(name: str, alike: list[N], *, field: str | None) -> N | None:
    """The only match, or None. Refuses a name that matches several."""
    if len(alike) > 1:
        either = " or ".join(row.name for row in alike)
        raise Refused(f"“{name}” could be {either}. Type it with its accents.", field=field)
    return alike[0] if alike else None
