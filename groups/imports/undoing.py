"""Taking a whole import back out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import Any

from django.apps import apps
from django.db.models import F, ForeignObjectRel, JSONField, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from groups import moving
from groups.activities import activities_of, result_kinds
from groups.actors import Actor
from groups.bulk import in_parts
from groups.errors import Confirmed
from groups.imports.importing import RuleChanger
from groups.imports.models import GAME, PLAYER, Alias, Batch, Source, named_model
from groups.models import Change, Flag, Player, Result
from groups.wording import listed
from groups.writing import writing


def undo_import(batch: Batch, *, by: Actor, confirmed: Confirmed = True) -> None:
    """Its results are removed for good, not marked as deleted: the files can bring them back."""
    with writing(batch.group, by) as write:
        write.own(batch)
        if batch.undone_at:
            return
        built_on = _built_on(batch)
        warnings = _corrections(batch) + [
            f"The {whole.noun} {whole} has changed since, so it keeps what this import added."
            for whole in built_on
        ]
        for model in result_kinds().values():
            for results in _made_by(batch, model):
                staying = {f"{model.part_of}__in": built_on} if model.part_of else {}
                _remove(results.exclude(**staying))
        kept = {whole.public_id for whole in built_on}
        batch.sources.exclude(result__in=kept).delete()
        Alias.objects.filter(batch=batch).delete()
        with ExitStack() as watching:
            for activity in activities_of(write.group):
                if isinstance(importer := activity.importer(), RuleChanger):
                    watching.enter_context(importer.changing_rules(write))
            _put_back(batch, but_for=kept)
        batch.made = _withdraw(batch)
        batch.undone_at = timezone.now()
        batch.save()
        write.log("import", "undone", subject=batch.public_id, after={"summary": str(batch)})
        write.all_stale()
        write.confirm_all(confirmed=confirmed, also=warnings)


def _made(batch: Batch, model: Any) -> list[str]:
    return list(batch.made.get(model._meta.label_lower, []))


def _made_by(batch: Batch, model: Any) -> Iterator[QuerySet[Any]]:
    """The rows that it added and that are still here, a query's worth at a time."""
    for ids in in_parts(_made(batch, model)):
        yield model.objects.filter(public_id__in=ids)


def _altered(batch: Batch, model: type[Result]) -> set[str]:
    """The public ids of the results that it added to, as to a match."""
    label = model._meta.label_lower
    return {each["lookup"]["public_id"] for each in batch.altered if each["model"] == label}


def _changed_since(batch: Batch, model: type[Result]) -> set[str]:
    """By hand, or by a later import. An import alters nothing that was changed by hand before."""
    changed = set(Change.objects.filter(kind=model.kind).values_list("subject", flat=True))
    for later in Batch.objects.filter(pk__gt=batch.pk, undone_at=None).only("altered"):
        changed |= _altered(later, model)
    return changed


def _built_on(batch: Batch) -> list[Result]:
    """Earlier results that it added to, and that have been changed again since."""
    found: list[Result] = []
    for model in result_kinds().values():
        if earlier := _altered(batch, model) - set(_made(batch, model)):
            found += model.objects.filter(public_id__in=earlier & _changed_since(batch, model))
    return found


def _corrections(batch: Batch) -> list[str]:
    """The one thing that importing the files again would not bring back."""
    changed = []
    for model in result_kinds().values():
        made = _made(batch, model)
        if made and (count := len(_changed_since(batch, model).intersection(made))):
            changed.append(model.counted(count))
    return [f"Changes made since to {listed(changed)} will be lost."] if changed else []


def _remove(results: QuerySet[Result]) -> None:
    ids = results.values("public_id")
    # A later file may have been matched to these, and must be free to bring them itself.
    Source.objects.filter(result__in=ids).delete()
    Flag.objects.filter(subject__in=ids).delete()
    Change.objects.filter(subject__in=ids).delete()
    results.delete()


def _put_back(batch: Batch, *, but_for: set[str]) -> None:
    """A value that somebody has changed or built on since is theirs, and stays."""
    for change in reversed(batch.altered):
        # Some stored batches name a result's version, which every put-back moves on.
        lookup = {name: value for name, value in change["lookup"].items() if name != "version"}
        if lookup.get("public_id") in but_for:
            continue
        if change["unless"]:
            kind, needing = change["unless"]
            since = result_kinds()[kind].objects.filter(recorded_at__gte=batch.at, deleted_at=None)
            if since.filter(**needing).exists():
                continue
        rows = apps.get_model(change["model"]).objects.filter(**lookup)
        if change["was"] is None:
            rows.delete()
        else:
            rows.update(**change["was"])
    for model in result_kinds().values():
        # Or a correction begun before the undo would pass for current.
        put_back = model.objects.filter(public_id__in=_altered(batch, model) - but_for)
        put_back.update(version=F("version") + 1)


def _withdraw(batch: Batch) -> dict[str, list[str]]:
    """Delete the players and games that only it brought. Returns those that have to stay.

    An archive's earlier revisions are never rewritten, so a player they name is retired instead.
    """
    recorded = _ids_in_records()
    staying: dict[str, list[str]] = defaultdict(list)
    for model in map(named_model, (PLAYER, GAME)):
        for rows in _made_by(batch, model):
            unused = set(_unused(rows).values_list("public_id", flat=True))
            model.objects.filter(public_id__in=unused - recorded).delete()
            Player.objects.filter(public_id__in=unused).update(is_retired=True)
            staying[model._meta.label_lower] += sorted(unused & recorded)
    return staying


def _ids_in_records() -> set[str]:
    """Whatever looks like a public id in the log, or in the JSON of a table that is exported."""
    ids = set(Change.objects.values_list("subject", flat=True))
    tables: list[Any] = [table for table in moving.tables().values() if table is not Batch]
    for model in tables:
        for field in model._meta.concrete_fields:
            if isinstance(field, JSONField):
                texts = model.objects.values_list(Cast(field.name, TextField()), flat=True)
                for text in texts.iterator():
                    ids.update(re.findall(r'"(\w{12})"', text or ""))
    return ids


def _unused(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Those that no result, member or merge has come to depend on."""
    rows = rows.filter(merged_into=None)
    for relation in _real_references(rows.model):
        name = relation.field.name
        users = relation.related_model.objects.filter(**{f"{name}__isnull": False})
        rows = rows.exclude(pk__in=users.values(name))
    return rows


def _real_references(model: Any) -> Sequence[Any]:
    """Derived tables, which have no constraints, do not count."""
    return [
        relation
        for relation in model._meta.get_fields(include_hidden=True)
        if isinstance(relation, ForeignObjectRel)
        and getattr(relation.field, "db_constraint", False)
        and relation.related_model is not Alias
    ]
