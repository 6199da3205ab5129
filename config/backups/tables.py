"""Any model's rows, to and from JSON values that are the same on both databases."""

import base64
import datetime as dt
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connections, models
from django.db.models.functions import Cast

from groups.replay.bulk import insert_raw

_MICROSECOND = dt.timedelta(microseconds=1)


class _Codec(NamedTuple):
    encode: Callable[[Any], Any]
    decode: Callable[[Any], Any]


# Django's own serialisers drop microseconds, and take a JSON null for a missing value.
_CODECS = {
    "BinaryField": _Codec(lambda value: base64.b64encode(value).decode(), base64.b64decode),
    "DateField": _Codec(dt.date.isoformat, dt.date.fromisoformat),
    "DateTimeField": _Codec(dt.datetime.isoformat, dt.datetime.fromisoformat),
    "DecimalField": _Codec(str, Decimal),
    "DurationField": _Codec(lambda value: value // _MICROSECOND, lambda n: n * _MICROSECOND),
    "TimeField": _Codec(dt.time.isoformat, dt.time.fromisoformat),
    "UUIDField": _Codec(str, UUID),
}


class Table:
    """Reads a model's rows for a backup, and loads them from one."""

    def __init__(self, model: type[models.Model]) -> None:
        self.model = model
        self.name = model._meta.db_table
        own = (field for field in model._meta.local_fields if field.concrete)
        # By name, since squashing migrations may declare the same columns in another order.
        self._fields = sorted(
            (field for field in own if not isinstance(field, models.GeneratedField)),
            key=lambda field: str(field.column),
        )
        self.columns = [str(field.column) for field in self._fields]
        self._coded = [
            (index, field, _CODECS[kind])
            for index, field in enumerate(self._fields)
            if (kind := _kind(field)) in _CODECS
        ]

    def rows(self) -> Iterator[list[Any]]:
        selected = [
            # As the text it is stored as, so that nothing in it is reinterpreted.
            Cast(field.name, models.TextField()) if _kind(field) == "JSONField" else field.attname
            for field in self._fields
        ]
        holds_files = any(_kind(field) == "BinaryField" for field in self._fields)
        stored = self.model._base_manager.order_by("pk").values_list(*selected)
        # A field of our own may hand back an object, such as a fraction, for what it stores.
        converted = [
            (index, field)
            for index, field in enumerate(self._fields)
            if hasattr(field, "from_db_value") and _kind(field) != "JSONField"
        ]
        for values in stored.iterator(chunk_size=1 if holds_files else 500):
            row = list(values)
            for index, field in converted:
                if row[index] is not None:
                    row[index] = field.get_prep_value(row[index])
            for index, _, codec in self._coded:
                if row[index] is not None:
                    row[index] = codec.encode(row[index])
            yield row

    def load(self, rows: Iterable[Sequence[Any]]) -> None:
        """Insert rows, bypassing the ORM, which would give `auto_now` fields today's date."""
        database = connections["default"]

        def decoded(values: Sequence[Any]) -> list[Any]:
            row = list(values)
            for index, field, codec in self._coded:
                if row[index] is not None:
                    value = codec.decode(row[index])
                    row[index] = field.get_db_prep_value(value, database, prepared=True)
            return row

        insert_raw(self.name, self.columns, map(decoded, rows))


def _kind(field: "models.Field[Any, Any]") -> str:
    if isinstance(field, models.ForeignKey):
        return _kind(field.target_field)
    return field.get_internal_type()
