"""One player's figures in one puzzle, across all five modes."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, F, Min, Q, QuerySet
from django.utils.safestring import SafeString

from dailies.catalogue import Mode
from dailies.models import DailyResult, Placing, Puzzle, Spread
from dailies.play.models import Attempt
from dailies.player_stats import spread_chart
from dailies.puzzles.puzzle import Difficulty
from dailies.rulebook import Rulebook
from dailies.wording import MODES
from groups.models import Player
from scoring.days import Streak, streaks


@dataclass(frozen=True)
class ModeFigures:
    """A row of the table of bests. `best` has any hint cost, and Just for fun has none."""

    name: str
    played: int
    solved: int
    best: int | None


@dataclass
class PuzzleStats:
    rulebook: Rulebook
    player: Player
    puzzle: Puzzle

    @cached_property
    def placings(self) -> list[Placing]:
        """Their dailies that count."""
        dates = self._results.filter(mode=Mode.DAILY).values("date")
        return list(Placing.objects.filter(date__in=dates, puzzle=self.puzzle, player=self.player))

    @property
    def solved(self) -> int:
        return sum(placing.place is not None for placing in self.placings)

    @property
    def best(self) -> int | None:
        return min((p.figure for p in self.placings if p.figure is not None), default=None)

    @property
    def streak(self) -> int:
        """Dailies solved on days in a row. A miss ends it, as does a day left unplayed."""
        if not self._streaks:
            return 0
        first, last = max(self._streaks)
        is_broken = last < max(self.rulebook.last_final_day(), *(p.date for p in self.placings))
        return 0 if is_broken else _days(first, last)

    @property
    def best_streak(self) -> int:
        return max((_days(first, last) for first, last in self._streaks), default=0)

    @property
    def spread(self) -> SafeString | None:
        rows = Spread.objects.filter(player=self.player, puzzle=self.puzzle)
        counts = dict(rows.values_list("band", "results"))
        return spread_chart(self.puzzle, counts) if counts else None

    @cached_property
    def record(self) -> Placing | None:
        """The group's best daily, and the first to reach it."""
        finishes = Placing.objects.filter(puzzle=self.puzzle, place=1).select_related("player")
        return finishes.order_by("figure", "date", "result_id").first()

    @cached_property
    def other_modes(self) -> list[ModeFigures]:
        rows = []
        for mode in (Mode.CATCH_UP, Mode.FOR_YOU, Mode.PRACTICE, Mode.JUST_FOR_FUN):
            if mode == Mode.PRACTICE:
                rows += [self.practice(difficulty) for difficulty in Difficulty]
            else:
                rows.append(self._figures(MODES[mode], mode, Q()))
        return [row for row in rows if row.played]

    def practice(self, difficulty: str, *, before: DailyResult | None = None) -> ModeFigures:
        attempts = Attempt.objects.filter(result__in=self._results, board__difficulty=difficulty)
        among = Q(pk__in=attempts.values("result")) & (Q(pk__lt=before.pk) if before else Q())
        return self._figures(f"Practice, {difficulty}", Mode.PRACTICE, among)

    def _figures(self, name: str, mode: Mode, among: Q) -> ModeFigures:
        found = self._results.filter(among, mode=mode).aggregate(
            played=Count("pk"),
            solved=Count("figure"),
            best=Min(F("figure") + F("hints") * self.puzzle.hint_cost),
        )
        best = None if mode == Mode.JUST_FOR_FUN else found["best"]
        return ModeFigures(name, found["played"], found["solved"], best)

    @property
    def _results(self) -> QuerySet[DailyResult]:
        return DailyResult.objects.filter(player=self.player, puzzle=self.puzzle, deleted_at=None)

    @cached_property
    def _streaks(self) -> list[Streak]:
        return list(streaks(placing.date for placing in self.placings if placing.place))


def _days(first: dt.date, last: dt.date) -> int:
    return (last - first).days + 1
