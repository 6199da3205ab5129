"""Removes the logged winners and unused puzzles that an undone import would leave behind."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from dailies.catalogue import PUZZLES
from dailies.models import DailyResult, LineUpPeriod, Puzzle
from groups.models import Change
from groups.writes.writing import Write

if TYPE_CHECKING:
    from groups.imports.undoing import Undo


@contextmanager
def undoing(write: Write, undo: "Undo") -> Iterator[None]:
    """Remove the import's results, and put the line-up back, inside this block."""
    played: set[tuple[dt.date, int]] = set()
    for made in undo.results(DailyResult):
        played.update(made.values_list("date", "puzzle"))
    yield
    _forget_winners({date for date, _ in played}, since=undo.batch.at)
    _forget_puzzles({puzzle for _, puzzle in played})


def _forget_winners(dates: set[dt.date], *, since: dt.datetime) -> None:
    """Delete the log entry of each day whose winner no longer has a result on it."""
    days = {str(date) for date in dates}
    for entry in Change.objects.filter(kind="day", verb="finalised", at__gte=since):
        if entry.after and entry.after["date"] in days:
            results = DailyResult.objects.filter(date=entry.after["date"])
            if set(entry.after["winners"]) - {*results.values_list("player__public_id", flat=True)}:
                entry.delete()


def _forget_puzzles(ids: set[int]) -> None:
    """Delete unused copies from the catalogue, which are made again whenever they are needed."""
    for puzzle in Puzzle.objects.filter(pk__in=ids, slug__in=PUZZLES):
        is_used = any(
            model.objects.filter(puzzle=puzzle).exists() for model in (LineUpPeriod, DailyResult)
        )
        if not is_used and puzzle.hint_cost == puzzle.spec.hint_cost:
            puzzle.delete()
