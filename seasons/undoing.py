"""Removes the archive revisions that an import caused, when that import is undone."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TYPE_CHECKING

from django.utils import timezone

from groups.models import Change, Merge
from groups.nights.models import Game, Play
from groups.nights.queries import plays
from groups.replay import bulk
from groups.ui.wording import counted
from groups.writes.writing import Write
from scoring.seasons import Schedule, Span
from seasons.archives import latest_revisions
from seasons.calendar import Calendar
from seasons.consequences import title_changes
from seasons.models import Revision

if TYPE_CHECKING:
    from groups.imports.undoing import Undo


@contextmanager
def undoing(write: Write, undo: "Undo") -> Iterator[None]:
    """Remove the import's plays inside this block. The revisions that it caused then go too.

    A revision stays if the season's ending, or a change to other plays, brought it about. One that
    a later import wrote counts this one's plays, so it goes, and the next replay writes it afresh.
    """
    calendar = Calendar(write.group, timezone.now())
    dates, corrected_at = _dates_and_corrections(undo)
    yield
    history = _ChangesSinceImport(calendar, undo.batch.at, corrected_at)
    spans = {calendar.season_of(date) for date in dates}
    to_delete = [revision for span in spans for revision in history.caused_by_imports(span)]
    emptied = {
        span.start
        for span in spans
        if span.start in calendar.archived
        and not plays().filter(date__range=(span.start, span.end)).exists()
        and not Revision.objects.filter(start=span.start).exclude(pk__in=to_delete).exists()
    }
    others = latest_revisions().exclude(start__in=emptied).defer("table").order_by("start")
    undo.warnings += title_changes(calendar, list(others))
    if emptied:
        seasons = counted(len(emptied), "archived season")
        undo.warnings.append(f"{seasons} will go, having no other plays.")
    if count := Revision.objects.filter(pk__in=to_delete).exclude(start__in=emptied).count():
        undo.warnings.append(f"The archive will lose {counted(count, 'revision')} that it caused.")
    if to_delete:
        bulk.delete(Revision, to_delete)


def _dates_and_corrections(undo: "Undo") -> tuple[set[dt.date], list[dt.datetime]]:
    """Every date whose points the import has touched, and when its plays have been changed."""
    dates: set[dt.date] = set()
    moments = []
    for made in undo.results(Play):
        dates.update(made.values_list("date", flat=True))
        for entry in Change.objects.filter(kind=Play.kind, subject__in=made.values("public_id")):
            dates.update(_dates_in(entry))
            moments.append(entry.at)
    refigured = [
        change["lookup"]["public_id"]
        for change in undo.batch.altered
        if change["model"] == Game._meta.label_lower and "points_per_player" in change["lookup"]
    ]
    dates.update(Play.objects.filter(game__public_id__in=refigured).values_list("date", flat=True))
    return dates, moments


def _dates_in(entry: Change) -> list[dt.date]:
    return [dt.date.fromisoformat(side["date"]) for side in (entry.before, entry.after) if side]


class _ChangesSinceImport:
    """What has happened since an import, once its plays and their log entries have gone."""

    def __init__(
        self, calendar: Calendar, since: dt.datetime, corrected_at: list[dt.datetime]
    ) -> None:
        self.calendar, self.since = calendar, since
        kinds = (Play.kind, "game", "season", "import")
        self.entries = list(Change.objects.filter(at__gt=since, kind__in=kinds))
        self.merges = list(Merge.objects.all())
        self.imports = [since, *corrected_at, *(e.at for e in self.entries if e.kind == "import")]

    def caused_by_imports(self, span: Span) -> Iterator[int]:
        """The ids of a season's revisions since the import that nothing else accounts for."""
        revisions = Revision.objects.filter(start=span.start, made_at__gt=self.since)
        causes, previous = list(self._other_causes(span)), self.since
        for pk, made_at in revisions.order_by("number").values_list("pk", "made_at"):
            # Whatever came before the last revision, or the last import, had been replayed by then.
            after = max(previous, *(at for at in self.imports if at <= made_at))
            if not any(after < at <= made_at for at in causes):
                yield pk
            previous = made_at

    def _other_causes(self, span: Span) -> Iterator[dt.datetime]:
        """The moments of whatever would have revised the season had there been no import."""
        remaining = Play.objects.filter(date__range=(span.start, span.end or dt.date.max))
        game_of = dict(remaining.values_list("public_id", "game__public_id"))
        endings = [entry.at for entry in self.entries if _ends(entry, span)]
        if span.schedule is not Schedule.MANUAL and (
            due := span.archive_at(self.calendar.group.zone)
        ):
            endings.append(due)
        yield from (at for at in endings if remaining.filter(recorded_at__lt=at).exists())
        for entry in self.entries:
            if entry.kind == Play.kind and any(map(span.holds, _dates_in(entry))):
                yield entry.at
            if _changes_points(entry) and entry.subject in game_of.values():
                yield entry.at
        for merge in self.merges:
            if not game_of.keys().isdisjoint(chain(*merge.moved.values())):
                yield from filter(None, (merge.at, merge.undone_at))


def _ends(entry: Change, span: Span) -> bool:
    if entry.kind != "season" or not entry.after:
        return False
    return entry.verb == "rescheduled" or entry.after.get("end") == str(span.end)


def _changes_points(entry: Change) -> bool:
    if entry.kind != "game" or entry.verb != "changed" or not (entry.before and entry.after):
        return False
    return bool(entry.before["points_per_player"] != entry.after["points_per_player"])
