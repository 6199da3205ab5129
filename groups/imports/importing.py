"""What an activity's importer is given, and what it tells the person importing."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from groups import derived
from groups.imports.files import File
from groups.imports.models import Batch, Source
from groups.imports.options import Options
from groups.models import Result
from groups.services.players import Roster
from groups.wording import counted
from groups.writing import Write

Reading = TypeVar("Reading")


@dataclass
class Report:
    """What came of one file."""

    file: str
    kind: str = ""
    noun: str = "result"
    added: int = 0
    already: int = 0
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    new_players: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return (
            f"{counted(self.added, self.noun)} added, {self.already:,} already here, "
            f"{len(self.skipped):,} skipped"
        )


class Import:
    """One file on its way in, under the group's lock."""

    def __init__(self, write: Write, batch: Batch, report: Report) -> None:
        self.write, self.batch, self.report = write, batch, report
        self.roster = Roster(write)
        # Each source key that has been imported, with the public id of the result it made.
        self.known = dict(Source.objects.values_list("key", "result"))
        self._sources: list[tuple[str, str, str, int]] = []
        self._seen: Counter[str] = Counter()

    def key_for(self, *content: object) -> str:
        """A source key for a result with no id of its own. Its twin in one file gets another."""
        digest = hashlib.blake2b(json.dumps(content, default=str).encode(), digest_size=16)
        self._seen[digest.hexdigest()] += 1
        return f"content:{digest.hexdigest()}:{self._seen[digest.hexdigest()]}"

    def remember(self, result: Result, keys: Iterable[str]) -> None:
        for key in keys:
            if key not in self.known:
                self.known[key] = result.public_id
                self._sources.append((key, result.kind, result.public_id, self.batch.pk))

    def finish(self) -> None:
        derived.insert(self.write.group, Source, ["key", "kind", "result", "batch"], self._sources)
        self.report.new_players = [player.name for player in self.roster.added]


class Importer(Protocol[Reading]):
    def read(self, file: File, options: Options) -> Reading | None:
        """Make sense of a file, or return None if it is not this activity's. Needs no database."""

    def add(self, job: Import, reading: Reading) -> None:
        """Save what is new, fill in `job.report`, and mark the activity stale."""
