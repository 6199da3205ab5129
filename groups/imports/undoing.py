"""Undoes an import: removes its results, and restores what it overwrote."""

import datetime as dt
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

from django.apps import apps
from django.db.models import F, QuerySet
from django.utils import timezone

from groups.access.actors import Actor
from groups.activities import activities_of, every_activity, result_kinds
from groups.errors import Confirmed, require_confirmed
from groups.imports.importing import Filler, RuleChanger, importer_of
from groups.imports.matching import forget_choices
from groups.imports.models import Batch, Source
from groups.imports.unused_names import remove_unused_names
from groups.models import Change, Flag, Result
from groups.replay.bulk import in_parts
from groups.ui.wording import listed
from groups.writes.writing import Write, writing


@dataclass
class Undo:
    """An undo in progress, as activities see it."""

    batch: Batch
    # What the person undoing it must agree to.
    warnings: list[str] = field(default_factory=list)

    def results(self, model: Any) -> Iterator[QuerySet[Any]]:
        """Those that the import added and that are still here, a query's worth at a time."""
        for ids in in_parts(_made(self.batch, model)):
            yield model.objects.filter(public_id__in=ids)


@runtime_checkable
class Archiver(Protocol):
    """An activity that keeps archives or log entries, which no recalculation takes back."""

    def undoing(self, write: Write, undo: "Undo") -> AbstractContextManager[None]:
        """An import's results are removed inside it. It then drops those that they caused."""


def undo_import(batch: Batch, *, by: Actor, confirmed: Confirmed = True) -> None:
    """Remove its results for good, not marking them as deleted: the files can bring them back."""
    with writing(batch.group, by) as write:
        write.own(batch)
        if batch.undone_at:
            return
        built_on = _built_on(batch)
        undo = Undo(batch, _lost_corrections(batch))
        undo.warnings += [
            f"The {whole.noun} {whole} has changed since, so it keeps what this import added."
            for whole in built_on
        ]
        batches = sorted([batch, *_undone_alongside(batch)], key=lambda each: -each.pk)
        with ExitStack() as watching:
            # Those that are switched off too, as their archives would otherwise outlive the undo.
            for activity in every_activity().values():
                if isinstance(activity, Archiver):
                    watching.enter_context(activity.undoing(write, undo))
            for activity in activities_of(write.group):
                if isinstance(importer := importer_of(activity), RuleChanger):
                    watching.enter_context(importer.changing_rules(write))
            _remove_results(undo, but_for=built_on)
            _put_back(batch, batches, but_for={whole.public_id for whole in built_on})
        for activity in every_activity().values():
            if isinstance(importer := importer_of(activity), Filler):
                importer.take_out(batch, [each for each in batches if each is not batch])
        batch.undone_at = timezone.now()
        undo.warnings += remove_unused_names(batch, batches)
        for each in batches:
            each.save()
        forget_choices(batch)
        write.log("import", "undone", subject=batch.public_id, after={"summary": str(batch)})
        write.all_stale()
        require_confirmed(undo.warnings, confirmed)


def _undone_alongside(batch: Batch) -> Iterator[Batch]:
    """Imports that were undone while this one stood, or one of those did.

    What they had to leave behind may have been needed by this one alone.
    """
    since: dt.datetime = batch.at
    for undone in Batch.objects.exclude(undone_at=None).order_by("-undone_at"):
        if undone.undone_at and undone.undone_at >= since:
            since = min(since, undone.at)
            yield undone


def _made(batch: Batch, model: Any) -> list[str]:
    return list(batch.made.get(model._meta.label_lower, []))


def _altered(batch: Batch, model: type[Result]) -> set[str]:
    """The public ids of the results that it added to, as to a match."""
    label = model._meta.label_lower
    return {each["lookup"]["public_id"] for each in batch.altered if each["model"] == label}


def _changed_since(batch: Batch, model: type[Result]) -> set[str]:
    """The public ids of the results changed by hand, or by a later import.

    An import alters nothing that was changed by hand before it, so no dates are compared.
    """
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


def _lost_corrections(batch: Batch) -> list[str]:
    """A warning about corrections to its results, which importing again would not bring back."""
    changed = []
    for model in result_kinds().values():
        made = _made(batch, model)
        if made and (count := len(_changed_since(batch, model).intersection(made))):
            changed.append(model.counted(count))
    return [f"Changes made since to {listed(changed)} will be lost."] if changed else []


def _remove_results(undo: Undo, *, but_for: Sequence[Result]) -> None:
    for model in result_kinds().values():
        staying = {f"{model.part_of}__in": but_for} if model.part_of else {}
        for made in undo.results(model):
            results = made.exclude(**staying)
            ids = results.values("public_id")
            # A later file may have been matched to these, and must be free to bring them itself.
            Source.objects.filter(result__in=ids).delete()
            Flag.objects.filter(subject__in=ids).delete()
            Change.objects.filter(subject__in=ids).delete()
            results.delete()
    undo.batch.sources.exclude(result__in=[whole.public_id for whole in but_for]).delete()


def _put_back(batch: Batch, batches: Sequence[Batch], *, but_for: set[str]) -> None:
    """Restore what `batches` overwrote, newest first. Each keeps what could not be restored yet."""
    for model in result_kinds().values():
        # Or a correction begun before the undo would pass for current.
        put_back = model.objects.filter(public_id__in=_altered(batch, model) - but_for)
        put_back.update(version=F("version") + 1)
    for each in batches:
        waiting: list[dict[str, Any]] = []
        for change in reversed(each.altered):
            # A result's old values go with the removal of its parts, so they have the one chance.
            if not issubclass(apps.get_model(change["model"]), Result):
                if not _restore(change, since=each.at):
                    waiting.insert(0, change)
            elif each is batch and change["lookup"]["public_id"] not in but_for:
                _restore(change, since=each.at)
        each.altered = waiting


def _restore(change: dict[str, Any], *, since: dt.datetime) -> bool:
    """Put one old value back. False if it has been changed or built on since, and so stays."""
    if change["unless"]:
        kind, needing = change["unless"]
        later = result_kinds()[kind].objects.filter(recorded_at__gte=since, deleted_at=None)
        if later.filter(**needing).exists():
            return False
    # Some stored batches name a result's version, which every put-back moves on.
    lookup = {name: value for name, value in change["lookup"].items() if name != "version"}
    rows = apps.get_model(change["model"]).objects.filter(**lookup)
    return bool(rows.delete()[0] if change["was"] is None else rows.update(**change["was"]))
