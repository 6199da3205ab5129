"""A draft's background work: checking its files by a dry run, and importing them."""

import datetime as dt
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.utils import timezone
from django_scopes import scope

from groups.access.actors import Actor
from groups.errors import Conflict, Refused
from groups.imports import draft_names
from groups.imports.dry_run import dry_run_transaction
from groups.imports.files import File
from groups.imports.importing import ColumnMapper, Report, importer_of
from groups.imports.limits import TooLarge
from groups.imports.models import Content, Draft, Name, Upload
from groups.imports.options import Options, Question
from groups.imports.progress import ProgressReporter
from groups.imports.saving import save_import
from groups.imports.services import (
    BatchImport,
    RecognisedFile,
    blame_file,
    column_mapper,
    recognise,
    with_options,
)
from groups.imports.tabs import part_to_map
from groups.models import Membership, Role
from groups.names import tidy
from groups.outages import Outage, outage_behind
from groups.transactions import locked
from groups.writes.writing import writing

logger = logging.getLogger(__name__)

# How long a draft is kept after anybody last touched it.
KEPT_FOR = dt.timedelta(days=1)
# A file that kills its worker must not go on killing them.
MAX_TRIES = 3
MAX_LINES = 200
MAX_COLUMNS = 500

# Where the progress bar stands once the files are read, and once they are added.
_READ, _ADDED = 0.3, 0.95


def process_draft(draft: Draft) -> None:
    """Check or import the draft, as its state asks. It is safe to run twice, even at once."""
    with scope(group=draft.group), ProgressReporter(draft) as reporter:
        try:
            if not draft.is_busy or not _unchanged(draft).update(tries=F("tries") + 1):
                return
            if draft.tries >= MAX_TRIES:
                raise Refused("The work was cut short several times. Try with smaller files.")
            processor = _Processor(draft, reporter)
            if draft.state == Draft.State.CHECKING:
                processor.check()
            else:
                processor.import_files()
        except Refused as refusal:
            _hand_back(draft, problem=f"{refusal} Nothing was imported.")
        except PermissionDenied:
            _hand_back(
                draft, problem="Whoever began this is no longer an admin. Nothing was imported."
            )
        except Exception as error:
            if outage := outage_behind(error):
                logger.warning("group=%s task=import stopped: %s", draft.group.slug, outage.cause)
            if outage is Outage.BUSY:
                return  # the jobs will start it again
            problem = f"{outage or 'The site hit a fault.'} Nothing was imported."
            if _hand_back(draft, problem=problem) and not outage:
                logger.exception("group=%s task=import failed", draft.group.slug)


def _unchanged(draft: Draft) -> QuerySet[Draft]:
    return Draft.objects.filter(pk=draft.pk, version=draft.version)


def _hand_back(draft: Draft, state: str = Draft.State.WAITING, **values: Any) -> bool:
    """Hand the draft back to its admin. False if it has changed or gone meanwhile."""
    due_at = timezone.now() + KEPT_FOR
    return bool(
        _unchanged(draft).update(state=state, version=F("version") + 1, due_at=due_at, **values)
    )


class _Processor:
    """One attempt to check or import a draft, in the name of whoever changed it last."""

    def __init__(self, draft: Draft, reporter: ProgressReporter) -> None:
        self.draft, self.group, self.reporter = draft, draft.group, reporter
        membership = Membership.objects.filter(user=draft.user).first()
        self.by = Actor.of(membership) if membership else Actor()
        self.by.require(Role.ADMIN)
        self.uploads = list(draft.uploads.order_by("pk"))
        self.choices = draft_names.choices_of(draft)

    def check(self) -> None:
        """Do a dry run, going on past a bad file so that all are reported at once."""
        files = {}
        for upload, start, end in self._progress_ranges(0, _READ):
            upload.report, upload.problem, upload.asking = None, "", ""
            with _noting_refusal(upload):
                files[upload] = self._read(upload, start, end)
        with dry_run_transaction(self.group), writing(self.group, self.by) as write:
            batch_import = BatchImport(write, self.choices, self.draft.public_id)
            for upload, start, end in self._progress_ranges(_READ, _ADDED):
                if upload in files:
                    on_progress = self.reporter.step(f"Checking {upload.name}", start, end)
                    with _noting_refusal(upload):
                        upload.report = _shortened(batch_import.add(files[upload], on_progress))
            self.reporter.step("Matching names", _ADDED, 1)
            is_complete = not any(upload.problem for upload in self.uploads)
            parts = (part for file in files.values() for part in file.parts)
            activities = dict.fromkeys(part.activity for part in parts if is_complete)
            warnings = [line for each in activities for line in each.consequences(self.group, None)]
        names = draft_names.list_names(self.draft, batch_import.matcher, is_complete=is_complete)
        with locked(self.group):
            state = Draft.State.READY if is_complete else Draft.State.WAITING
            if _hand_back(self.draft, state, warnings=warnings):
                Upload.objects.bulk_update(self.uploads, ["report", "problem", "asking", "columns"])
                self.draft.names.all().delete()
                Name.objects.bulk_create(names, batch_size=500)

    def import_files(self) -> None:
        """Import the files and delete the draft in one transaction, so that it happens once."""
        files = {}
        for upload, start, end in self._progress_ranges(0, _READ):
            with blame_file(upload.name):
                files[upload] = self._read(upload, start, end)
        save_import(self.group, partial(self._add_all, files), claim=self._delete_draft)

    def _add_all(self, files: dict[Upload, RecognisedFile]) -> None:
        with writing(self.group, self.by) as write:
            batch_import = BatchImport(write, self.choices, self.draft.public_id)
            for upload, start, end in self._progress_ranges(_READ, _ADDED):
                on_progress = self.reporter.step(f"Importing {upload.name}", start, end)
                with blame_file(upload.name):
                    batch_import.add(files[upload], on_progress)
            self.reporter.step("Finishing", _ADDED, 1)
            batch_import.finish()

    def _delete_draft(self) -> None:
        if not _unchanged(self.draft).delete()[0]:
            raise Conflict("This import has been made or cancelled meanwhile.")

    def _read(self, upload: Upload, start: float, end: float) -> RecognisedFile:
        self.reporter.step(f"Reading {upload.name}", start, end)
        data, options = bytes(Content.objects.get(upload=upload).data), options_of(upload)
        file = with_options(File(upload.name, data), options)
        upload.columns = []
        try:
            recognised = recognise(self.group, file, options)
        except TooLarge:
            raise
        except Refused:
            if mapper := column_mapper(self.group):
                upload.columns = mapper.columns(part_to_map(self.group, file))[:MAX_COLUMNS]
            raise
        if isinstance(importer := importer_of(recognised.parts[0].activity), ColumnMapper):
            upload.columns = importer.columns(part_to_map(self.group, file))[:MAX_COLUMNS]
        return recognised

    def _progress_ranges(self, start: float, end: float) -> Iterator[tuple[Upload, float, float]]:
        """Each upload, with its part of the progress bar between `start` and `end`."""
        per_byte = (end - start) / (sum(upload.size for upload in self.uploads) or 1)
        for upload in self.uploads:
            yield upload, start, (start := start + upload.size * per_byte)


def options_of(upload: Upload) -> Options:
    answers = upload.answers
    return Options(
        date=dt.date.fromisoformat(answers["date"]) if answers.get("date") else None,
        date_order=answers.get("date_order") or None,
        game=answers.get("game", ""),
        columns={int(number): role for number, role in answers.get("columns", {}).items()},
        figures=answers.get("figures") or None,
        hidden_tabs=answers.get("hidden_tabs", False),
    )


@contextmanager
def _noting_refusal(upload: Upload) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        upload.problem = tidy(str(refusal))
        upload.asking = (refusal.field or "") if isinstance(refusal, Question) else ""


def _shortened(report: Report) -> dict[str, Any]:
    return asdict(report) | {
        "skipped": len(report.skipped),
        "reasons": [tidy(line) for line in report.skipped[:MAX_LINES]],
        "notes": [tidy(line) for line in report.notes[:MAX_LINES]],
        "unlisted": sum(len(lines[MAX_LINES:]) for lines in (report.skipped, report.notes)),
    }
