"""Recognises files and imports them, for the page and the command alike."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction

from groups.access.actors import Actor
from groups.activities import Activity, activities_of, every_activity
from groups.errors import Refused
from groups.imports.cells import hidden_tabs
from groups.imports.dry_run import dry_run_transaction
from groups.imports.files import File
from groups.imports.importing import (
    Claimer,
    ColumnMapper,
    FileImport,
    OnProgress,
    Report,
    importer_of,
)
from groups.imports.matching import Choices, Matcher
from groups.imports.messages import quote
from groups.imports.models import Batch, Source
from groups.imports.options import Options, Question
from groups.imports.saving import save_import
from groups.imports.tabs import split_by_activity
from groups.imports.wrong_files import fault_of
from groups.models import Group, new_public_id
from groups.ui.wording import listed
from groups.writes.writing import Write, writing


@dataclass(frozen=True)
class Part:
    """What one activity read from a file."""

    activity: Activity
    reading: Any


@dataclass(frozen=True)
class RecognisedFile:
    """A parsed file, in a part for each activity whose importer will save it."""

    name: str
    parts: Sequence[Part]  # several only for a workbook with tabs for different activities
    # What else the file could be asked to give, by the option that would ask for it.
    offers: Mapping[str, str]


def import_files(
    group: Group, files: Sequence[File], options: Options, *, by: Actor, dry_run: bool = False
) -> list[Report]:
    """Import all of the files or none. A dry run does the same work, and rolls it back."""
    recognised = []
    for file in files:
        with blame_file(file.name):
            recognised.append(recognise(group, file, options))
        file.forget()

    def add_all() -> list[Report]:
        with writing(group, by) as write:
            batch_import = BatchImport(write, {}, new_public_id())
            for each in recognised:
                with blame_file(each.name):
                    batch_import.add(each)
            batch_import.finish()
        batch_import.reports[-1].notes += _notes_on_earlier_choices(batch_import.matcher)
        return batch_import.reports

    if dry_run:
        with dry_run_transaction(group):
            return add_all()
    return save_import(group, add_all)


def recognise(group: Group, file: File, options: Options) -> RecognisedFile:
    if not file.data or file.data.isspace():
        raise Refused("The file is empty.")
    if file.is_other_spreadsheet:
        raise Refused("This kind of spreadsheet cannot be read. Save it as xlsx or CSV.")
    file = with_options(file, options)
    hidden = listed(map(quote, hidden_tabs(file)))
    offers = {"hidden_tabs": f"Hidden tabs were left out: {hidden}."} if hidden else {}
    parts = [_read(group, *each, offers) for each in split_by_activity(group, file, options)]
    return RecognisedFile(file.name, parts, offers)


def _read(group: Group, file: File, options: Options, offers: dict[str, str]) -> Part:
    """Find the activity whose file this is, and add to `offers` any other way to read it."""
    for activity in activities_of(group):
        importer: object = importer_of(activity)
        if isinstance(importer, Claimer) and (claimed := importer.claim(file, options)):
            return Part(activity, claimed)
    mapper = column_mapper(group)
    for activity in every_activity().values():
        reading = importer_of(activity).read(file, options)
        if reading is None:
            continue
        could_be_plays = mapper and not options.game and mapper.lacks_only_a_game(file)
        if activity.key not in group.activities:
            if could_be_plays:
                raise Question("The file names no game. Say which game this was.", field="game")
            raise Refused(f"This is a file for {activity.name}, which is switched off.")
        if could_be_plays:
            offers["game"] = f"The file names no game, so it was read as {activity.name.lower()}."
        return Part(activity, reading)
    raise _unrecognised(file, mapper, offers.get("hidden_tabs", ""))


def _unrecognised(file: File, mapper: ColumnMapper | None, left_out: str) -> Refused:
    """Why no importer recognised a file, or a question that would let one."""
    if fault := fault_of(file):
        return Refused(fault)
    try:
        if mapper:
            mapper.ask_for_columns(file)
    except Question as question:
        return Question(f"{question} {left_out}".strip(), field=question.field)
    if left_out:
        return Question(f"No results were found. {left_out}", field="hidden_tabs")
    return Refused(
        "This is not a kind of file that can be imported. "
        "A sheet of plays needs columns headed date, game and player."
    )


def with_options(file: File, options: Options) -> File:
    """The file as the readers are to see it. The same one if it can be, as it caches its cells."""
    if file.with_hidden_tabs == options.hidden_tabs:
        return file
    return replace(file, with_hidden_tabs=options.hidden_tabs)


def column_mapper(group: Group) -> ColumnMapper | None:
    importers: list[object] = [importer_of(activity) for activity in activities_of(group)]
    return next((each for each in importers if isinstance(each, ColumnMapper)), None)


class BatchImport:
    """Adds files as one batch, and keeps what is needed to undo it."""

    def __init__(self, write: Write, choices: Choices, public_id: str) -> None:
        self.write, self.matcher = write, Matcher(choices)
        self.batch = Batch.objects.create(
            group=write.group, public_id=public_id, user=write.by.user
        )
        self.reports: list[Report] = []
        self._known = _known_keys()

    def add(self, file: RecognisedFile, on_progress: OnProgress = lambda share: None) -> Report:
        """Add one file. If it is refused it adds nothing, so a preview can go on to the next."""
        names_seen = len(self.matcher.seen)
        try:
            with transaction.atomic():
                report, *others = [self._add(file, part, on_progress) for part in file.parts]
        except Refused:
            self._known = _known_keys()
            raise
        for other in others:
            report.include(other)
        report.notes += self.matcher.notes_on_renames(after=names_seen)
        self.reports.append(report)
        return report

    def _add(self, file: RecognisedFile, part: Part, on_progress: OnProgress) -> Report:
        report = Report(file.name, offers=dict(file.offers))
        file_import = FileImport(
            self.write, self.batch, report, self.matcher, self._known, on_progress
        )
        importer_of(part.activity).add(file_import, part.reading)
        file_import.finish()
        return report

    def finish(self) -> None:
        batch = self.batch
        self.matcher.remember(batch)
        named = {seen.row for seen in self.matcher.seen.values() if seen.row}
        self.matcher.new_rows.add_to(batch, named)
        # Counts only: the reasons and notes may name people or quote a chat.
        batch.files = [
            {
                "name": report.file,
                "kind": report.kind,
                "noun": report.noun,
                "added": report.added,
                "already": report.already,
                "skipped": len(report.skipped),
                **({"filled": report.filled} if report.filled else {}),
            }
            for report in self.reports
        ]
        batch.save()
        if batch.made or batch.altered or batch.filled:
            parts = (batch.added, batch.filled_in and f"the details of {batch.filled_in}")
            summary = f"{listed(filter(None, parts)) or 'games and their figures'} from {batch}"
            self.write.log("import", "made", subject=batch.public_id, after={"summary": summary})


def _known_keys() -> dict[str, str]:
    return dict(Source.objects.values_list("key", "result"))


def _notes_on_earlier_choices(matcher: Matcher) -> list[str]:
    matches = [
        f"{seen.name} is {seen.goes_by or 'a guest'}"
        for seen in matcher.seen.values()
        if seen.goes_by != seen.name and not seen.is_former
    ]
    return [f"As chosen in an earlier import, {listed(matches)}."] if matches else []


@contextmanager
def blame_file(name: str) -> Iterator[None]:
    """Prefix any refusal with the file's name."""
    try:
        yield
    except Refused as refusal:
        refusal.args = (f"{name}: {refusal}",)
        raise
