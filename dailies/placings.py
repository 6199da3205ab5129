"""Which results count, and where each is placed."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Q

from dailies.catalogue import Mode
from dailies.models import DailyResult, Puzzle
from dailies.rulebook import Rulebook
from scoring.dailies import Scale, award, awards, with_hints

NOTHING = Fraction(0)

# A result's id, player, figure, hints and finishing time.
_Go = tuple[int, int, int | None, int, dt.datetime | None]


class PlacingRow(NamedTuple):
    """A row of `Placing`."""

    result: int
    date: dt.date
    puzzle: int
    player: int
    figure: int | None
    place: int | None = None
    tied: int | None = None
    field: int | None = None

    def points(self, scale: Scale) -> Fraction:
        return award(self.place, self.tied, self.field, scale).points if self.place else NOTHING


def place_results(rulebook: Rulebook, within: Q) -> list[PlacingRow]:
    """`within` must take in all of a puzzle's results for a day, or none of them."""
    results = DailyResult.objects.filter(within, deleted_at=None, mode=Mode.DAILY)
    goes: defaultdict[tuple[dt.date, int], list[_Go]] = defaultdict(list)
    # Sorted here: given ORDER BY id, a database may walk the whole table to save itself a sort.
    for row in sorted(
        results.values_list("pk", "player", "figure", "hints", "finished_at", "date", "puzzle")
    ):
        goes[row[5:]].append(row[:5])
    puzzles = {puzzle.pk: puzzle for puzzle in rulebook.puzzles}
    return [
        placed
        for (date, puzzle), field in goes.items()
        if rulebook.is_in_line_up(puzzles[puzzle], date)
        for placed in _place(rulebook, puzzles[puzzle], date, field)
    ]


def _place(
    rulebook: Rulebook, puzzle: Puzzle, date: dt.date, goes: list[_Go]
) -> Iterator[PlacingRow]:
    window = rulebook.window(puzzle, date)
    standing: dict[int, int] = {}
    figures: dict[int, int | None] = {}
    for result, player, figure, hints, finished_at in goes:
        if player not in standing and (finished_at is None or finished_at in window):
            standing[player] = result
            figures[player] = (
                None if figure is None else with_hints(figure, hints, puzzle.hint_cost)
            )
    earned = awards(figures, rulebook.scale)
    for player, result in standing.items():
        finish = (won.place, won.tied, won.field) if (won := earned.get(player)) else ()
        yield PlacingRow(result, date, puzzle.pk, player, figures[player], *finish)
