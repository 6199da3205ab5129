"""Taking a whole import back out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.apps import apps
from django.db.models import ForeignObjectRel, JSONField, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from groups import moving
from groups.activities import result_kinds
from groups.actors import Actor
from groups.imports.models import GAME, PLAYER, Alias, Batch, Source, named_model
from groups.models import Change, Flag, Player, Result
from groups.wording import counted, listed
from groups.writing import writing

_IDS_A_QUERY = 5000


def undo_import(batch: Batch, *, by: Actor, confirmed: bool = True) -> None:
    """Its results are removed for good, not marked as deleted: the files can bring them back."""
    with writing(batch.group, by) as write:
        write.own(batch)
        if batch.undone_at:
            return
        warnings = _corrections(batch)
        for model in result_kinds().values():
            for results in _made_by(batch, model):
                _remove(results)
        batch.sources.all().delete()
        Alias.objects.filter(batch=batch).delete()
        _put_back(batch)
        batch.made = _withdraw(batch)
        batch.undone_at = timezone.now()
        batch.save()
        write.log("import", "undone", subject=batch.public_id, after={"summary": str(batch)})
        write.all_stale()
        for activity in write.group.activities:
            write.confirm(activity, None, confirmed=confirmed, also=warnings)


def _made_by(batch: Batch, model: Any) -> Iterator[QuerySet[Any]]:
    """The rows that it added and that are still here, a query's worth at a time."""
    ids = batch.made.get(model._meta.label_lower, [])
    for at in range(0, len(ids), _IDS_A_QUERY):
        yield model.objects.filter(public_id__in=ids[at : at + _IDS_A_QUERY])


def _corrections(batch: Batch) -> list[str]:
    """The one thing that importing the files again would not bring back."""
    changed = []
    for model in result_kinds().values():
        count = sum(rows.filter(version__gt=1).count() for rows in _made_by(batch, model))
        if count:
            meta = model._meta
            changed.append(counted(count, str(meta.verbose_name), str(meta.verbose_name_plural)))
    return [f"Changes made since to {listed(changed)} will be lost."] if changed else []


def _remove(results: QuerySet[Result]) -> None:
    ids = results.values("public_id")
    # A later file may have been matched to these, and must be free to bring them itself.
    Source.objects.filter(result__in=ids).delete()
    Flag.objects.filter(subject__in=ids).delete()
    Change.objects.filter(subject__in=ids).delete()
    results.delete()


def _put_back(batch: Batch) -> None:
    """A value that somebody has changed or built on since is theirs, and stays."""
    for change in reversed(batch.altered):
        if change["unless"]:
            kind, lookup = change["unless"]
            since = result_kinds()[kind].objects.filter(recorded_at__gte=batch.at, deleted_at=None)
            if since.filter(**lookup).exists():
                continue
        rows = apps.get_model(change["model"]).objects.filter(**change["lookup"])
        if change["was"] is None:
            rows.delete()
        else:
            rows.update(**change["was"])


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
