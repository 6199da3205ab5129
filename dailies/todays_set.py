"""A day's house puzzles as tiles: how the reader stands in each, and who else has finished."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count

from dailies.catalogue import Mode
from dailies.day_board import DayBoard
from dailies.models import DailyResult, Placing
from dailies.play import queries
from dailies.play.models import Attempt
from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import Puzzle
from dailies.standings import Cell
from dailies.wording import figure_words
from groups.models import Player
from groups.ui.wording import counted, listed

# Pieces that fit on a tile.
MOST_SHOWN = 4


@dataclass(frozen=True)
class Tile:
    puzzle: Puzzle
    attempt: Attempt | None
    cell: Cell | None
    result: DailyResult | None
    # The first few of the others who have finished, and how many more there are.
    finishers: list[Player]
    unnamed: int

    @property
    def is_done(self) -> bool:
        return bool(self.cell or (self.attempt and self.attempt.is_over))

    @property
    def state(self) -> str:
        if self.result and self.result.figure is not None:
            return figure_words(self.puzzle.measure, self.result.figure)
        if self.result:
            return "Not solved"
        if not self.attempt:
            return "Not started"
        if not self.attempt.is_over:
            return "In progress"
        # A finished daily is off the Board if, say, its result was deleted. Its page says why.
        return "Not counted" if self.attempt.mode == Mode.DAILY else "Played"

    @property
    def hints(self) -> str:
        """Those that count against a result that has a place."""
        taken = self.result.hints if self.result and self.place else 0
        return counted(taken, "hint") if taken else ""

    @property
    def place(self) -> str:
        return self.cell.mark if self.cell and self.cell.place else ""

    @cached_property
    def who_finished(self) -> str:
        others = [counted(self.unnamed, "other")] if self.unnamed else []
        names = listed([*self.finishers, *others])
        return names and f"Finished by {names}"


def tiles(board: DayBoard) -> list[Tile]:
    """Only the players on this page of the Board are named. The rest are counted."""
    if not (puzzles := board.house_puzzles):
        return []
    reader, cells = board.request.actor.player, board.cells
    attempts = queries.dailies_of(reader, board.date) if reader else {}
    others = [row.player for _, row in board.table.rows if row.player != reader]
    placings = Placing.objects.filter(date=board.date)
    finished = dict(placings.values_list("puzzle").annotate(Count("pk")))
    found = []
    for puzzle in puzzles:
        cell, result = board.own_results.get(puzzle.pk, (None, None))
        named = [player for player in others if (player.pk, puzzle.pk) in cells][:MOST_SHOWN]
        unnamed = finished.get(puzzle.pk, 0) - len(named) - bool(cell)
        attempt = attempts.get(puzzle.slug)
        found.append(Tile(PLAYABLE[puzzle.slug], attempt, cell, result, named, unnamed))
    return found
