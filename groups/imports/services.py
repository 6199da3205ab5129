from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from groups.activities import Activity, every_activity
from groups.actors import Actor
from groups.errors import Refused
from groups.imports.files import File
from groups.imports.importing import Import, Report
from groups.imports.models import Batch
from groups.imports.options import Options
from groups.models import Group
from groups.wording import counted, listed
from groups.writing import writing


def import_files(
    group: Group, files: Sequence[File], options: Options, *, by: Actor, dry_run: bool = False
) -> list[Report]:
    """All or nothing. A dry run does the same work, and then rolls it back."""
    readings = [_read(group, file, options) for file in files]
    reports = [Report(file.name) for file in files]
    with writing(group, by) as write:
        batch = Batch.objects.create(group=group, user=by.user, files=[f.name for f in files])
        for (activity, reading), report in zip(readings, reports, strict=True):
            with _naming(report.file):
                job = Import(write, batch, report)
                activity.importer.add(job, reading)
                job.finish()
        if added := [counted(report.added, report.noun) for report in reports if report.added]:
            summary = f"{listed(added)} from {listed(batch.files)}"
            write.log("import", "made", subject=batch.public_id, after={"summary": summary})
        transaction.set_rollback(dry_run)
    return reports


def _read(group: Group, file: File, options: Options) -> tuple[Activity, Any]:
    with _naming(file.name):
        if not file.data.strip():
            raise Refused("The file is empty.")
        for activity in every_activity().values():
            reading = activity.importer.read(file, options)
            if reading is None:
                continue
            if activity.key not in group.activities:
                raise Refused(f"This is a file for {activity.name}, which is switched off.")
            return activity, reading
        raise Refused(
            "This is not a kind of file that can be imported. "
            "A sheet of plays needs columns headed date, game and player."
        )


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        refusal.args = (f"{name}: {refusal}",)
        raise
