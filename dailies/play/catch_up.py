"""The calendar from which a past daily is chosen."""

import calendar
import datetime as dt
from dataclasses import dataclass

from dailies.models import Placing, Puzzle
from dailies.play import queries
from dailies.play.models import Attempt
from dailies.rulebook import EARLIEST, Rulebook
from groups.models import Player
from scoring.days import DAY, Span


@dataclass(frozen=True)
class CalendarDay:
    date: dt.date
    # "finished", "in progress" or "not played"; empty for a day with no board.
    state: str


@dataclass
class Month:
    rulebook: Rulebook
    player: Player | None
    puzzle: Puzzle
    date: dt.date

    def __post_init__(self) -> None:
        self.today = self.rulebook.group.today()
        self.first, self.last = Span.MONTH.around(min(self.date, self.today))

    @property
    def earlier(self) -> dt.date | None:
        began = min((first for first, _ in self.rulebook.runs(self.puzzle)), default=self.today)
        return self.first - DAY if max(began, EARLIEST) < self.first else None

    @property
    def later(self) -> dt.date | None:
        return self.last + DAY if self.last < self.today else None

    @property
    def weeks(self) -> list[list[CalendarDay | None]]:
        """From Monday, with None for the days of other months."""
        states = self._states()

        def shown(date: dt.date) -> CalendarDay | None:
            if date.month != self.first.month:
                return None
            has_board = date <= self.today and self.rulebook.is_in_line_up(self.puzzle, date)
            return CalendarDay(date, states.get(date, "not played") if has_board else "")

        weeks = calendar.Calendar().monthdatescalendar(self.first.year, self.first.month)
        return [[shown(date) for date in week] for week in weeks]

    def _states(self) -> dict[dt.date, str]:
        if self.player is None:
            return {}
        month = (self.first, self.last)
        begun = Attempt.objects.filter(
            queries.ON_A_DAILY_BOARD, slug=self.puzzle.slug, date__range=month
        )
        attempts = queries.attempts_of(self.player, begun)
        placed = Placing.objects.filter(date__range=month, puzzle=self.puzzle, player=self.player)
        finished = [*(a.date for a in attempts if a.is_over), *(p.date for p in placed)]
        return {a.date: "in progress" for a in attempts} | dict.fromkeys(finished, "finished")
