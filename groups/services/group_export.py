"""One whole group as JSON, to move it between sites. The format is in docs/exporting.md."""

import io
import json
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from zoneinfo import ZoneInfo

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models, transaction

from groups.access.actors import OPERATOR
from groups.activities import NAMED_FIELDS, ExportedTable, every_activity, result_kinds
from groups.errors import Refused
from groups.imports.models import Alias, Batch, ErasedName, Source
from groups.models import Change, Flag, Group, Merge, Player
from groups.replay.recalculation import catch_up_all
from groups.services.export_file import FORMAT, VERSION, Export
from groups.services.groups import create_group, settings_of
from groups.writes import past_sources
from groups.writes.players import deal_pieces
from groups.writes.writing import writing

_ROWS_AT_ONCE = 1000

Field = models.Field[Any, Any]


def tables() -> dict[str, ExportedTable]:
    """Every exported table by label, each after the tables that it points at."""
    listed = [
        ExportedTable(Player, *NAMED_FIELDS, "is_retired", "colour", "piece"),
        *(table for activity in every_activity().values() for table in activity.exported_tables),
        ExportedTable(
            Batch,
            "public_id",
            "files",
            "made",
            "still_used",
            "altered",
            "filled",
            "replaced_aliases",
            "at",
            "undone_at",
        ),
        ExportedTable(Source, "key", "kind", "result", "batch"),
        ExportedTable(Alias, "kind", "key", "player", "game", "batch"),
        ExportedTable(ErasedName, "player", "digest", "at"),
        ExportedTable(Merge, "public_id", "kind", "source", "target", "moved", "at", "undone_at"),
        ExportedTable(
            Flag,
            "public_id",
            "kind",
            "subject",
            "note",
            "player",
            "raised_at",
            "settled_at",
            "answer",
        ),
        ExportedTable(
            Change, "at", "player", "via", "activity", "kind", "verb", "subject", "before", "after"
        ),
    ]
    return {table.model._meta.label_lower: table for table in listed}


def export_group(group: Group) -> Iterator[str]:
    """Yield the JSON in parts, a row to a line. Call it in the group's scope and a snapshot."""
    head = {
        "format": FORMAT,
        "version": VERSION,
        "group": {"slug": group.slug, **settings_of(group)},
    }
    yield _json(head).removesuffix("}") + ', "tables": {'
    for number, (label, table) in enumerate(tables().items()):
        yield f'{"," if number else ""}\n"{label}": ['
        rows = table.rows(group).order_by("pk").values("id", *table.fields)
        for count, row in enumerate(rows.iterator()):
            yield f"{',' if count else ''}\n{_json(row)}"
        yield "]"
    yield "}}\n"


def import_group(data: bytes | IO[bytes], slug: str | None = None) -> Group:
    """Add an exported group, all or nothing. It brings no accounts, and links nobody."""
    file = io.BytesIO(data) if isinstance(data, bytes | bytearray) else data
    with TemporaryDirectory() as folder:
        export = Export(file, tables(), Path(folder))
        try:
            with transaction.atomic():
                group = _load(export, slug)
                catch_up_all(group)
        except (ValidationError, DataError, IntegrityError, *_MALFORMED) as error:
            cause = " ".join(error.messages) if isinstance(error, ValidationError) else repr(error)
            raise Refused(f"The export is damaged, and nothing was imported: {cause}") from error
    return group


# What JSON of the wrong shape leads to.
_MALFORMED = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


def _load(export: Export, slug: str | None) -> Group:
    given = export.group
    unknown = export.unknown_tables | ({*given["activities"]} - {*every_activity()})
    if unknown:
        raise Refused(
            f"This export holds what this site does not know: {', '.join(sorted(unknown))}."
        )
    group = create_group(
        slug or given["slug"],
        given["name"],
        activities=given["activities"],
        is_public=given["is_public"],
    )
    with writing(group, OPERATOR) as write:
        group.time_zone = ZoneInfo(given["time_zone"]).key
        group.save()
        for table in reversed(tables().values()):
            table.model.objects.all().delete()  # the defaults that a new group starts with
        new_ids: dict[Any, dict[int, int]] = {model: {} for model in _pointed_at()}
        for label, table in tables().items():
            _load_table(group, table, export.rows(label), new_ids)
        write.log("group", "moved in")
        for kind, model in result_kinds().items():
            past_sources.fill_in(apps, model._meta.label_lower, kind, group.pk)
        for label, table in tables().items():
            _work_out_missing(table, export, label)
        if not any("piece" in row for row in export.rows("groups.player")):
            deal_pieces()
        for activity in every_activity().values():
            if activity.key in group.activities:
                activity.switch_on(group)
        write.all_stale()
    return group


def _pointed_at() -> set[Any]:
    """The models whose ids must be remembered. The longest tables are not among them."""
    return {field.related_model for table in tables().values() for field in _fields(table)}


def _fields(table: ExportedTable) -> list[Field]:
    return [field for field in table.model._meta.concrete_fields if field.name in table.fields]


def _load_table(
    group: Group,
    exported: ExportedTable,
    rows: Iterator[dict[str, Any]],
    new_ids: dict[Any, dict[int, int]],
) -> None:
    """In the file's order, since seats and log entries go by the order they were made in."""
    table = exported.model
    fields = _fields(exported)
    to_itself = [field for field in fields if field.related_model is table]
    others = [field for field in fields if field not in to_itself]
    links = []  # made last, since a row may point at one below it
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        made = table.objects.bulk_create(
            table(group=group, **{f.attname: _value(f, row, new_ids) for f in others})
            for row in some
        )
        for row, each in zip(some, made, strict=True):
            if table in new_ids:
                new_ids[table][row["id"]] = each.pk
            links += [(each.pk, f, row[f.name]) for f in to_itself if row.get(f.name)]
    for pk, field, target in links:
        table.objects.filter(pk=pk).update(**{field.attname: new_ids[table][target]})


def _work_out_missing(table: ExportedTable, export: Export, label: str) -> None:
    for name, work_out in table.if_missing.items():
        if not any(name in row for row in export.rows(label)):
            table.model.objects.update(**{name: work_out()})


def _value(field: Field, row: dict[str, Any], new_ids: dict[Any, dict[int, int]]) -> Any:
    # A field added since the export was made takes its default.
    value = row[field.name] if field.name in row or not field.has_default() else field.get_default()
    if value is None:
        return None
    if field.is_relation:
        return new_ids[field.related_model][value]
    value = field.to_python(value)
    field.run_validators(value)
    if field.choices and (value or not field.blank):
        field.validate(value, None)
    # Zero passes with any exponent, which PostgreSQL may not be able to hold.
    return Decimal(0) if isinstance(value, Decimal) and value.is_zero() else value


def _json(value: Any) -> str:
    """Decimals and times go as text, whole. Django's own encoder would drop the microseconds."""
    return json.dumps(value, ensure_ascii=False, default=str)
