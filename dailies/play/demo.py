"""Invented players who really play the demo's dailies, so that there are guesses to look at."""

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from random import Random

from dailies.catalogue import Measure, Mode
from dailies.play import boards
from dailies.play.models import Attempt
from dailies.play.moves import Action, Move, make_move
from dailies.puzzles.grids import cells
from dailies.puzzles.lattice import making as lattice
from dailies.puzzles.puzzle import Difficulty, Json, Puzzle
from groups.access.actors import Actor
from groups.errors import Refused
from groups.models import Group, Player, Role

# How many possible answers a guesser has in mind.
VOCABULARY = 200
FEWEST_SWAPS = lattice.BEST


class DemoDaily:
    def __init__(self, group: Group, puzzle: Puzzle, date: dt.date) -> None:
        self._group, self._puzzle, self._date = group, puzzle, date
        self._stored = boards.daily_board(group, puzzle, date)
        self._board, self._dice = self._stored.board, Random()  # noqa: S311

    def play(self, player: Player, figure: int | None, *, finishing_at: dt.datetime) -> None:
        """`figure` is the time to take, or about as many swaps. With none, they give up."""
        taken = dt.timedelta(seconds=(figure or 0) if self._puzzle.is_timed else 0)
        attempt = Attempt.objects.create(
            group=self._group,
            board=self._stored,
            player=player,
            slug=self._puzzle.slug,
            mode=Mode.DAILY,
            date=self._date,
            progress=self._puzzle.begin(self._board),
            started_at=finishing_at - taken,
        )
        by = Actor(Role.MEMBER, player=player)
        plays = self._plays(attempt, figure) if figure else iter(())
        while not attempt.is_over:
            play = next(plays, None)
            move = Move(attempt.version, Action.PLAY if play else Action.GIVE_UP, play)
            with suppress(Refused):
                make_move(attempt, move, now=finishing_at, by=by)

    def _plays(self, attempt: Attempt, figure: int) -> Iterator[Json]:
        if self._puzzle.is_timed:
            return iter([self._solved])
        if self._puzzle.measure == Measure.SWAPS:
            return self._swaps(attempt, wasted=figure - FEWEST_SWAPS)
        return self._guesses(attempt)

    @cached_property
    def _solved(self) -> Json:
        progress = self._puzzle.begin(self._board)
        while not self._puzzle.is_solved(self._board, progress):
            progress = self._puzzle.hint(self._board, progress).progress
        return progress

    def _swaps(self, attempt: Attempt, wasted: int) -> Iterator[Json]:
        """Some at random, and then the best."""
        while attempt.puzzle.spent(attempt.progress) < wasted:
            yield [list(cell) for cell in self._dice.sample(cells(len(self._board.solution)), 2)]
        while True:
            yield self._puzzle.hint(self._board, attempt.progress).lights

    def _guesses(self, attempt: Attempt) -> Iterator[Json]:
        """Each is an answer that would have given all the colours so far."""
        possible = [self._board.solution, *self._other_answers]
        while True:
            guess, before = self._dice.choice(possible), attempt.progress
            yield guess
            possible = [
                answer
                for answer in possible
                if self._puzzle.play(replace(self._board, solution=answer), before, guess)
                == attempt.progress
            ]

    @cached_property
    def _other_answers(self) -> list[Json]:
        return [
            self._puzzle.make(self._dice, Difficulty.MEDIUM).solution for _ in range(VOCABULARY)
        ]
