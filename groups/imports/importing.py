"""The interface between an import and each activity's importer."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, Protocol, TypeVar, runtime_checkable

from django.utils.module_loading import import_string

from groups.activities import Activity
from groups.imports.downloads import OWN_DOWNLOAD
from groups.imports.files import File
from groups.imports.matching import MatchedPlayerFinder, Matcher
from groups.imports.models import Batch, Source
from groups.imports.options import Options
from groups.models import GroupRow, Result
from groups.replay import bulk
from groups.ui.wording import counted
from groups.writes.writing import Write

Reading = TypeVar("Reading")
T = TypeVar("T")

# Takes the share of some work that is done, from 0 to 1.
OnProgress = Callable[[float], object]

FIRST_RESULTS = 5  # how many a preview shows


@dataclass
class Report:
    """What importing one file added, skipped and noted."""

    file: str
    kind: str = ""
    noun: str = "result"
    added: int = 0
    already: int = 0
    # Of those already here, how many had blank details filled in.
    filled: int = 0
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    new_players: list[str] = field(default_factory=list)
    # The first few that were added, in words, as they were saved.
    first_results: list[str] = field(default_factory=list)
    # Notes on what an option would change, by the option's name.
    offers: dict[str, str] = field(default_factory=dict)

    def include(self, other: "Report") -> None:
        """Add what came of another activity's tabs in the same workbook."""
        self.kind, self.noun = f"{self.kind}; {other.kind}", "result"
        self.added += other.added
        self.already += other.already
        self.filled += other.filled
        self.skipped += other.skipped
        self.notes += other.notes
        self.new_players += other.new_players
        self.first_results += other.first_results

    def __str__(self) -> str:
        return (
            f"{counted(self.added, self.noun)} added, {self.already:,} already here, "
            f"{len(self.skipped):,} skipped"
        )


class FileImport:
    """What an importer uses to save one file's results, inside the import's transaction."""

    def __init__(
        self,
        write: Write,
        batch: Batch,
        report: Report,
        matcher: Matcher,
        known: dict[str, str],
        on_progress: OnProgress,
    ) -> None:
        self.write, self.batch, self.report, self.matcher = write, batch, report, matcher
        self.player_finder = MatchedPlayerFinder(write, matcher)
        # Each source key that has been imported, with the public id of the result it made.
        self.known = known
        self._on_progress, self._done = on_progress, 0.0
        self._sources: list[tuple[str, str, str, int]] = []
        self._seen: Counter[str] = Counter()
        self._first: list[Result] = []

    def key_for(self, *content: object) -> str:
        """A source key for a result with no id. Identical results in a file get one each."""
        digest = hashlib.blake2b(json.dumps(content, default=str).encode(), digest_size=16)
        self._seen[digest.hexdigest()] += 1
        return f"content:{digest.hexdigest()}:{self._seen[digest.hexdigest()]}"

    def remember(self, result: Result, keys: Iterable[str]) -> None:
        self.link(result.kind, result.public_id, keys)

    def link(self, kind: str, public_id: str, keys: Iterable[str]) -> None:
        """Remember keys for a result that is here already, so that correcting it loses no match."""
        for key in keys:
            if key not in self.known:
                self.known[key] = public_id
                self._sources.append((key, kind, public_id, self.batch.pk))

    def recognise_download(self, results: Mapping[str, str]) -> None:
        """Count rows of the group's own download as imported. Maps each key to a public id."""
        self.known.update(results)
        if results:
            self.report.notes.append(OWN_DOWNLOAD)

    def with_progress(self, items: Sequence[T], *, up_to: float) -> Iterator[T]:
        """The items, moving the progress bar on to that share of the file as they are taken."""
        start, self._done = self._done, up_to
        for number, item in enumerate(items):
            self._on_progress(start + (up_to - start) * number / len(items))
            yield item

    def save(self, model: Any, rows: Sequence[Any], *, up_to: float) -> None:
        for at in self.with_progress(range(0, len(rows), 1000), up_to=up_to):
            model.objects.bulk_create(rows[at : at + 1000])
        if issubclass(model, Result):
            self._first += rows[:FIRST_RESULTS]

    def note_altered(
        self,
        row: GroupRow,
        before: Mapping[str, Any],
        *,
        unless: tuple[type[Result], dict[str, str]] | None = None,
        **lookup: str,
    ) -> None:
        """Note a changed row's old values, for an undo to put back. None means it is a new row.

        `lookup` must find the row on any site, so it cannot be a primary key. `unless` is a lookup
        for results that, if recorded since, have come to depend on the change.
        """
        self.batch.altered += [
            {
                "model": row._meta.label_lower,
                "lookup": {**lookup, name: str(getattr(row, name))},
                "was": None if value is None else {name: str(value)},
                "unless": unless and [unless[0].kind, unless[1]],
            }
            for name, value in before.items()
            if value != getattr(row, name)
        ]

    def finish(self) -> None:
        bulk.insert(self.write.group, Source, ["key", "kind", "result", "batch"], self._sources)
        self.report.new_players = [player.name for player in self.player_finder.added]
        self.report.first_results = [_as_saved(row) for row in self._first[:FIRST_RESULTS]]


def _as_saved(result: Result) -> str:
    """The result in words, read back from the database so that a preview shows what is there."""
    model: Any = type(result)
    saved: Result = model.objects.get(pk=result.pk)
    return saved.in_full()


class Importer(Protocol[Reading]):
    """Reads one activity's files, and saves their results."""

    def read(self, file: File, options: Options) -> Reading | None:
        """Parse a file, or return None if it is not this activity's.

        It must not use the database. Leave that to `add`, which may be given a reading twice.
        """

    def add(self, file_import: FileImport, reading: Reading) -> None:
        """Save what is new, fill in `file_import.report`, and mark the activity stale."""


@runtime_checkable
class Claimer(Protocol):
    """An importer that gets a first look at each file, before another can mistake it."""

    def claim(self, file: File, options: Options) -> Any:
        """What `read` gives, if the file is plainly this activity's. It may read the database."""


@runtime_checkable
class TabClaimer(Protocol):
    """An importer whose tabs may share a workbook with another activity's."""

    def own_tabs(self, file: File) -> list[str]:
        """The names of the tabs that are plainly this activity's. It may read the database."""


@runtime_checkable
class GameClaimer(Protocol):
    """An importer whose results may stand among the rows of a spreadsheet of plays."""

    def claim_game(self, name: str, scores: Sequence[Decimal]) -> Literal["surely", "maybe", "no"]:
        """Whether a game with this name and these scores is a daily puzzle."""


def importer_of(activity: Activity) -> Importer[Any]:
    importer: Importer[Any] = import_string(activity.importer)()
    return importer


@runtime_checkable
class RuleChanger(Protocol):
    """An importer that may change its activity's rules, which an undo then changes back."""

    def changing_rules(self, write: Write) -> AbstractContextManager[object]:
        """Logs whatever is done to the rules inside it."""


@runtime_checkable
class Filler(Protocol):
    """An importer that fills in blanks on what is here, and notes them in `Batch.filled`."""

    def take_out(self, batch: Batch, undone: Sequence[Batch]) -> None:
        """Undo that, once the batch's results have gone. It may have needed what `undone` left."""


@runtime_checkable
class ColumnMapper(Protocol):
    """An importer that can be told what a spreadsheet's columns hold, through `Options.columns`."""

    # What a column can hold, each with its label.
    roles: Sequence[tuple[str, str]]

    def columns(self, file: File) -> list[dict[str, Any]]:
        """For a table, each column's `number`, `header`, `samples` and guessed `role`."""

    def has_own_tab(self, file: File) -> bool:
        """Whether any tab's headers show it to be this activity's."""

    def lacks_only_a_game(self, file: File) -> bool:
        """Whether this spreadsheet is left to another activity only because it names no game."""

    def ask_for_columns(self, file: File) -> None:
        """Raise `Question` if this file, which no importer recognised, is a table."""
