"""Places the results that count, within each puzzle and day."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Q

from dailies.models import DailyResult, Puzzle
from dailies.rulebook import Rulebook
from scoring.dailies import Scale, award, awards, with_hints

NOTHING = Fraction(0)


class _ResultRow(NamedTuple):
    """The columns of a `DailyResult` that placing reads. Model instances would be too slow."""

    pk: int
    date: dt.date
    puzzle: int
    player: int
    figure: int | None
    hints: int
    finished_at: dt.datetime | None
    mode: str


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
    """Places the results in `within`, which must have all or none of a puzzle's for a day."""
    # Deleted results are not fetched, since reading that column slows a whole replay.
    rows = DailyResult.objects.filter(within, deleted_at=None).values_list(*_ResultRow._fields)
    fields: defaultdict[tuple[dt.date, int], list[_ResultRow]] = defaultdict(list)
    # Sorted by id here: given ORDER BY id, a database may walk the whole table to avoid a sort.
    for result in map(_ResultRow._make, sorted(rows)):
        fields[result.date, result.puzzle].append(result)
    puzzles = {puzzle.pk: puzzle for puzzle in rulebook.puzzles}
    return [
        placed
        for (date, puzzle), results in fields.items()
        for placed in _place(rulebook, puzzles[puzzle], date, results)
    ]


def _place(
    rulebook: Rulebook, puzzle: Puzzle, date: dt.date, results: Iterable[_ResultRow]
) -> Iterator[PlacingRow]:
    """Places each player's first result that can count. `results` are in the order recorded."""
    rules = rulebook.puzzle_day(puzzle, date)
    firsts: dict[int, _ResultRow] = {}
    for result in results:
        if not rules.exclusions(result.finished_at, result.mode):
            firsts.setdefault(result.player, result)
    figures = {
        player: with_hints(result.figure, result.hints, puzzle.hint_cost)
        for player, result in firsts.items()
        if result.figure is not None
    }
    earned = awards(figures, rulebook.scale)
    for player, result in firsts.items():
        if won := earned.get(player):
            figure = figures[player]
            yield PlacingRow(
                result.pk, date, result.puzzle, player, figure, won.place, won.tied, won.field
            )
        else:
            yield PlacingRow(result.pk, date, result.puzzle, player, figure=None)
