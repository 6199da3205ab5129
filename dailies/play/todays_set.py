"""A day's house puzzles as tiles: how the reader stands in each, and who else has finished."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Count

from dailies.models import Placing
from dailies.play import queries
from dailies.play.models import Attempt
from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import Puzzle
from dailies.rulebook import Rulebook
from dailies.wording import figure_words, place_mark
from groups.models import Player
from groups.ui.wording import counted, listed

# Pieces that fit on a tile.
MOST_SHOWN = 4


@dataclass(frozen=True)
class Tile:
    puzzle: Puzzle
    attempt: Attempt | None
    placing: Placing | None
    # The first few of the others who have finished, and how many they are in all.
    finishers: list[Player]
    finished: int

    @property
    def is_done(self) -> bool:
        return bool(self.placing or (self.attempt and self.attempt.is_over))

    @property
    def state(self) -> str:
        if self.placing and self.placing.figure is not None:
            return figure_words(self.puzzle.measure, self.placing.figure)
        if self.placing:
            return "Not solved"
        if self.attempt:
            return "Played" if self.attempt.is_over else "In progress"
        return "Not started"

    @property
    def place(self) -> str:
        if not (self.placing and self.placing.place):
            return ""
        return place_mark(self.placing.place, is_joint=self.placing.tied != 1)

    @property
    def unnamed(self) -> int:
        return self.finished - len(self.finishers)

    @property
    def who_finished(self) -> str:
        others = [counted(self.unnamed, "other")] if self.unnamed else []
        return f"Finished by {listed([*self.finishers, *others])}"


def tiles(
    rulebook: Rulebook,
    date: dt.date,
    reader: Player | None,
    finishers: Mapping[int, list[Player]] | None = None,
) -> list[Tile]:
    """`finishers` has, by puzzle, those of the others who may be named. The rest are counted."""
    puzzles = [puzzle for puzzle in rulebook.line_up(date) if puzzle.slug in PLAYABLE]
    if not puzzles:
        return []
    placings = Placing.objects.filter(date=date, puzzle__in=puzzles)
    own = {each.puzzle_id: each for each in placings.filter(player=reader)} if reader else {}
    attempts = queries.dailies_of(reader, date) if reader else {}
    finished = dict(placings.values_list("puzzle").annotate(Count("pk")))
    return [
        Tile(
            PLAYABLE[puzzle.slug],
            attempts.get(puzzle.slug),
            own.get(puzzle.pk),
            (finishers or {}).get(puzzle.pk, [])[:MOST_SHOWN],
            finished.get(puzzle.pk, 0) - (puzzle.pk in own),
        )
        for puzzle in puzzles
    ]
