"""Deletes the players and games that an undone import added, unless something needs them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from django.db.models import ForeignObjectRel, QuerySet

from groups.activities import holds, result_kinds
from groups.imports.models import GAME, PLAYER, Alias, Batch, ErasedName, named_model
from groups.models import Change, Merge, Player
from groups.ui.wording import counted

# Maps a public id to those of the rows that need it to stay. OTHER_NEED stands for any other need.
Needs = dict[str, set[str]]
OTHER_NEED = ""


def remove_unused_names(batch: Batch, batches: Sequence[Batch]) -> list[str]:
    """Delete what `batches` brought, if nothing needs it now. Returns warnings about the rest.

    `batch` is the one being undone. Each batch is left, unsaved, with those of its own that stay.
    A player that only an archive or the log names is retired, since those are never rewritten.
    """
    retired_before = {pk for each in batches if each is not batch for pk in _ids(each.made)}
    brought = {each: _ids(each.made) | _ids(each.still_used) for each in batches}
    for each in batches:
        each.made, each.still_used = {}, {}
    named_by, warnings = _named_in_history(), []
    for kind in (PLAYER, GAME):
        model = named_model(kind)
        here = set(model.objects.values_list("public_id", flat=True)) & set().union(
            *brought.values()
        )
        unused = _not_needed(here & _unused(model), _needed_by_merges(model))
        going = _not_needed(unused, named_by, _needed_by_merges(model))
        _delete(model, going)
        named = unused - going
        for each, ids in brought.items():
            for listing, staying in ((each.made, named), (each.still_used, here - unused)):
                if own := sorted(ids & staying):
                    listing[model._meta.label_lower] = own
        if model is Player and (retiring := sorted(named - retired_before)):
            Player.objects.filter(public_id__in=retiring).update(is_retired=True)
            warnings.append(
                f"{counted(len(retiring), 'player')} will be retired and not deleted, "
                "being named in an archive or the change log."
            )
    return warnings


def _ids(by_label: dict[str, list[str]]) -> set[str]:
    return set(chain(*by_label.values()))


def _not_needed(ids: set[str], *needs: Needs) -> set[str]:
    """The most of `ids` that can go together, leaving nothing that needs any of them."""
    while needed := {pk for pk in ids for each in needs if each.get(pk, set()) - ids}:
        ids = ids - needed
    return ids


def _unused(model: Any) -> set[str]:
    """Those that no result, member or score sheet points at."""
    rows: QuerySet[Any] = model.objects.all()
    for relation in model._meta.get_fields(include_hidden=True):
        if _is_a_use(relation):
            name = relation.field.name
            users = relation.related_model.objects.filter(**{f"{name}__isnull": False})
            rows = rows.exclude(pk__in=users.values(name))
    return set(rows.values_list("public_id", flat=True))


def _is_a_use(relation: Any) -> bool:
    """Whether a relation keeps a row in use. Derived tables, aliases and merged rows do not."""
    return (
        isinstance(relation, ForeignObjectRel)
        and getattr(relation.field, "db_constraint", False)
        and relation.related_model not in (Alias, ErasedName, relation.model)
    )


def _needed_by_merges(model: Any) -> Needs:
    """A merge needs its target, and its source while it has results to give back."""
    needs: Needs = defaultdict(set)
    for merge in Merge.objects.filter(kind=model._meta.model_name, undone_at=None):
        needs[merge.target].add(merge.source)
        moved = _ids(merge.moved)
        if any(
            each.objects.filter(public_id__in=moved).exists() for each in result_kinds().values()
        ):
            needs[merge.source].add(OTHER_NEED)
    return needs


def _named_in_history() -> Needs:
    """What archives and the change log name. An entry about a player or game goes with it."""
    needs: Needs = defaultdict(set, {public_id: {OTHER_NEED} for public_id in holds()})
    entries = Change.objects.values_list("kind", "subject", "before", "after")
    for kind, subject, before, after in entries.iterator():
        for text in (subject, *_strings([before, after])):
            needs[text].add(subject if kind in (PLAYER, GAME) else OTHER_NEED)
    return needs


def _strings(values: Iterable[Any]) -> Iterator[str]:
    """Every string in some JSON values, however deep."""
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, list | dict):
            yield from _strings(value.values() if isinstance(value, dict) else value)


def _delete(model: Any, ids: set[str]) -> None:
    Change.objects.filter(subject__in=ids).delete()
    Merge.objects.filter(source__in=ids).delete()
    model.objects.filter(public_id__in=ids).delete()
