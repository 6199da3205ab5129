"""The download of daily results."""

from collections.abc import Iterator
from typing import Any

from dailies.catalogue import Outcome
from dailies.models import DailyResult, Rules
from dailies.rulebook import Rulebook
from groups.activities import SOURCE_COLUMN, Export

_NO_FINISH: dict[str, str] = {Outcome.FAILED: "failed", Outcome.GAVE_UP: "gave up"}


def _rows() -> Iterator[tuple[Any, ...]]:
    """In the order recorded within each date, so that the same result stands once imported."""
    rules = Rules.objects.select_related("group").first()
    if rules is None:
        return
    rulebook, zone = Rulebook(rules.group), rules.group.zone
    puzzles = {puzzle.pk: puzzle for puzzle in rulebook.puzzles}
    results = DailyResult.objects.filter(deleted_at=None).order_by("date", "pk")
    columns = (
        "date",
        "player__name",
        "puzzle",
        "outcome",
        "figure",
        "hints",
        "finished_at",
        "mode",
    )
    for row in results.values_list(*columns, "public_id", "source").iterator(chunk_size=2000):
        date, player, puzzle, outcome, figure, hints, finished_at, mode, public_id, source = row
        yield (
            date.isoformat(),
            player,
            puzzles[puzzle].slug,
            _NO_FINISH.get(outcome, figure),
            hints,
            finished_at and finished_at.astimezone(zone).isoformat(),
            mode,
            rulebook.is_in_line_up(puzzles[puzzle], date),
            public_id,
            source,
        )


RESULTS = Export(
    "dailies",
    (
        "date",
        "player",
        "puzzle",
        "result",
        "hints",
        "finished_at",
        "mode",
        "in_line_up",
        "id",
        SOURCE_COLUMN,
    ),
    _rows,
)
