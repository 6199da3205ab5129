"""One whole group as JSON, to move it between sites. The format is in docs/exporting.md."""

import json
from collections.abc import Iterator
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models, transaction

from groups.access.actors import OPERATOR
from groups.activities import NAMED_FIELDS, ExportedTable, every_activity, result_kinds
from groups.errors import Refused
from groups.imports.models import Alias, Batch, ErasedName, Source
from groups.json_input import parse_json
from groups.models import Change, Flag, Group, Merge, Player
from groups.replay.recalculation import catch_up_all
from groups.services.groups import create_group, settings_of
from groups.writes import past_sources
from groups.writes.players import deal_pieces
from groups.writes.writing import writing

FORMAT = "tabletopper-group"
VERSION = 1

# An export may be of any size, but it names every value. Denser JSON takes gigabytes to parse.
_LEAST_BYTES_A_VALUE = 8
_FEW_VALUES = 1_000_000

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


def import_group(data: bytes, slug: str | None = None) -> Group:
    """Add an exported group, all or nothing. It brings no accounts, and links nobody."""
    export = _parse(data)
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


def _parse(data: bytes) -> dict[str, Any]:
    if sum(map(data.count, b",[{")) > max(_FEW_VALUES, len(data) // _LEAST_BYTES_A_VALUE):
        raise Refused(
            f"This is not a group's export: it has more than {_FEW_VALUES:,} values, "
            f"and under {_LEAST_BYTES_A_VALUE} bytes for each."
        )
    try:
        export = parse_json(data)
    except ValueError as error:
        raise Refused(f"This is not a group's export, or it was cut short: {error}") from None
    if not isinstance(export, dict) or export.get("format") != FORMAT:
        raise Refused("This is not a group's export. Results go in by `import_results`.")
    if export.get("version") != VERSION:
        raise Refused("This export is from a newer Tabletopper. Upgrade this site first.")
    return export


def _load(export: dict[str, Any], slug: str | None) -> Group:
    given = export["group"]
    unknown = {*export["tables"]} - tables().keys() | {*given["activities"]} - {*every_activity()}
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
        new_ids: dict[Any, dict[int, int]] = {}
        for label, table in tables().items():
            _load_table(group, table, export["tables"].get(label, []), new_ids)
        write.log("group", "moved in")
        for kind, model in result_kinds().items():
            past_sources.fill_in(apps, model._meta.label_lower, kind, group.pk)
        for label, table in tables().items():
            _work_out_missing(table, export["tables"].get(label, []))
        if not any("piece" in row for row in export["tables"].get("groups.player", [])):
            deal_pieces()
        for activity in every_activity().values():
            if activity.key in group.activities:
                activity.switch_on(group)
        write.all_stale()
    return group


def _load_table(
    group: Group,
    exported: ExportedTable,
    rows: list[dict[str, Any]],
    new_ids: dict[Any, dict[int, int]],
) -> None:
    """In the file's order, since seats and log entries go by the order they were made in."""
    table = exported.model
    fields = [field for field in table._meta.concrete_fields if field.name in exported.fields]
    to_itself = [field for field in fields if field.related_model is table]
    others = [field for field in fields if field not in to_itself]
    made = table.objects.bulk_create(
        (
            table(group=group, **{f.attname: _value(f, row, new_ids) for f in others})
            for row in rows
        ),
        batch_size=1000,
    )
    new_ids[table] = {row["id"]: each.pk for row, each in zip(rows, made, strict=True)}
    for row, each in zip(rows, made, strict=True):
        if links := {f.attname: _value(f, row, new_ids) for f in to_itself if row.get(f.name)}:
            table.objects.filter(pk=each.pk).update(**links)


def _work_out_missing(table: ExportedTable, rows: list[dict[str, Any]]) -> None:
    for name, work_out in table.if_missing.items():
        if not any(name in row for row in rows):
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
