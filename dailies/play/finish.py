"""What a player is told when an attempt is over."""

from dataclasses import dataclass
from functools import cached_property

from django.conf import settings

from dailies.catalogue import Mode, Outcome
from dailies.explanations import Explanation, explain_result, place_in_words
from dailies.models import DailyResult, Placing
from dailies.play import for_you, queries
from dailies.play.models import Attempt
from dailies.play.stats import PuzzleStats
from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import Puzzle
from dailies.rulebook import Rulebook
from dailies.standings import scale_on
from dailies.wording import MODES, figure_words, points_in_words
from groups.ui.wording import counted, day, isolated
from scoring.dailies import awards, with_hints


def title(mode: str, difficulty: str, date: object = None) -> str:
    """Daily, 3 May 2026, or Practice, hard."""
    return f"{MODES[mode]}, {date or difficulty}"


def title_of(attempt: Attempt) -> str:
    board = attempt.board
    return title(attempt.mode, board.difficulty, board.date and day(board.date))


@dataclass
class Finish:
    rulebook: Rulebook
    attempt: Attempt
    result: DailyResult

    @cached_property
    def explanation(self) -> Explanation:
        return explain_result(self.rulebook, self.result)

    @cached_property
    def stats(self) -> PuzzleStats:
        return PuzzleStats(self.rulebook, self.result.player, self.result.puzzle)

    @property
    def is_solved(self) -> bool:
        return self.result.outcome == Outcome.SOLVED

    @property
    def is_final(self) -> bool:
        return self.result.date <= self.rulebook.last_final_day()

    @property
    def headline(self) -> str:
        if self.result.outcome == Outcome.FAILED:
            return f"Out of {self.attempt.puzzle.measure}"
        if self.result.figure is None:
            return "Given up"
        if self.attempt.is_timed and self.attempt.mode == Mode.JUST_FOR_FUN:
            return "Solved"
        return f"Solved in {self._words(self.result.figure)}"

    @property
    def answer(self) -> str:
        return "" if self.is_solved else self.attempt.puzzle.answer(self.attempt.board.board)

    @property
    def why_not(self) -> str:
        """Why a daily earns nothing, unless it is only that it was not solved."""
        is_plain = not (self.is_solved or self.explanation.standing or self.result.deleted_at)
        return "" if is_plain or self.attempt.mode != Mode.DAILY else self.explanation.why_not

    @property
    def hint_cost(self) -> str:
        result, figure = self.result, self._figure
        if figure is None or figure == result.figure or self.attempt.mode == Mode.JUST_FOR_FUN:
            return ""
        return f"With {counted(result.hints, 'hint')}, it counts as {self._words(figure)}."

    @property
    def comparison(self) -> str:
        """Where a catch-up would have come, or how a practice board compares with their best."""
        if self._figure is None:
            return ""
        if self.attempt.mode == Mode.CATCH_UP:
            return self._would_have_come(self._figure)
        if self.attempt.mode != Mode.PRACTICE:
            return ""
        difficulty = self.attempt.board.difficulty
        best = self.stats.practice(difficulty, before=self.result).best
        if best is None:
            return f"That is your first at {difficulty}, and so the one to beat."
        if self._figure < best:
            return f"A new best at {difficulty}. The old one was {self._words(best)}."
        return f"Your best at {difficulty} is {self._words(best)}."

    @cached_property
    def next_daily(self) -> Puzzle | None:
        """The next in today's set that they have not finished, going round from this one."""
        today = self.rulebook.group.today()
        puzzles = [puzzle for puzzle in self.rulebook.line_up(today) if puzzle.is_house]
        here = puzzles.index(self.result.puzzle) if self.result.puzzle in puzzles else 0
        left = queries.left_to_play(self.result.player, today, puzzles[here:] + puzzles[:here])
        return next((PLAYABLE[puzzle.slug] for puzzle in left), None)

    @cached_property
    def next_pick(self) -> Puzzle | None:
        picks = for_you.picks(self.rulebook, self.result.player)
        return next((p.puzzle for p in picks if not (p.attempt and p.attempt.is_over)), None)

    @property
    def share_text(self) -> str:
        attempt, group = self.attempt, self.rulebook.group
        hints = f", with {counted(self.result.hints, 'hint')}" if self.result.hints else ""
        lines = [
            f"{attempt.puzzle.name} at {isolated(group)}",
            title_of(attempt),
            f"{self.headline}{hints}",
            *attempt.puzzle.share(attempt.board.board, attempt.progress),
            f"{settings.SITE_URL}{group.url('puzzle_today')}",
        ]
        return "\n".join(lines)

    def _would_have_come(self, figure: int) -> str:
        result = self.result
        others = Placing.objects.filter(date=result.date, puzzle=result.puzzle)
        figures = dict(others.values_list("player", "figure")) | {result.player_id: figure}
        won = awards(figures, scale_on(self.rulebook, result.date))[result.player_id]
        if won.field == 1:
            return "Nobody else solved it on the day, so you would have come 1st."
        place, points = place_in_words(won).lower(), points_in_words(won.points)
        return f"On the day you would have come {place}, for {points}."

    @property
    def _figure(self) -> int | None:
        """With any hint cost."""
        figure, cost = self.result.figure, self.result.puzzle.hint_cost
        return None if figure is None else with_hints(figure, self.result.hints, cost)

    def _words(self, figure: int) -> str:
        return figure_words(self.attempt.puzzle.measure, figure)
