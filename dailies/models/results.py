from typing import Any

from django.db import models
from django.utils import timezone

from dailies.catalogue import LONGEST_GRID, Mode, Outcome
from dailies.models.rules import DAILIES, Puzzle, Rules
from dailies.wording import result_words
from groups.models import Membership, Player, Result, User
from groups.ui.wording import day
from scoring.days import window


class DailyResult(Result):
    """One attempt at a puzzle. Whether it counts is not stored: see `dailies.counting`.

    A player may have several for a puzzle and date. Of those that count, the lowest `id` stands.
    """

    activity = DAILIES
    kind = "daily"
    affects_later_results = False  # no day depends on another, and a result never moves

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="+", db_index=False)
    outcome = models.CharField(max_length=10, default=Outcome.SOLVED.value)
    # Before any hint cost, and null unless solved.
    figure = models.PositiveIntegerField(null=True)
    hints = models.PositiveSmallIntegerField(default=0)
    mode = models.CharField(max_length=12, default=Mode.DAILY.value)
    # Null when all that is known is that it was finished on its date.
    finished_at = models.DateTimeField(null=True)
    # The rows of emoji from its share text, if it came with any.
    grid = models.CharField(max_length=LONGEST_GRID, blank=True, default="")

    class Meta(Result.Meta):
        verbose_name = "result"
        indexes = [
            models.Index(fields=["group", "date", "puzzle"]),
            models.Index(fields=["group", "player", "date"]),
        ]

    def __str__(self) -> str:
        return f"{self.player}'s {self.puzzle} for {day(self.date)}"

    def get_absolute_url(self) -> str:
        return self.group.url("daily", self.public_id)

    @property
    def words(self) -> str:
        return result_words(self.puzzle.measure, self.outcome, self.figure, self.hints)

    def summary(self) -> str:
        return f"{self}: {self.words}"

    def snapshot(self) -> dict[str, Any]:
        return {
            "player": self.player.public_id,
            "puzzle": self.puzzle.slug,
            "date": self.date.isoformat(),
            "outcome": self.outcome,
            "figure": self.figure,
            "hints": self.hints,
            "mode": self.mode,
            "finished_at": self.finished_at.isoformat() if self.finished_at else None,
        }

    def is_open_to(self, user: User) -> bool:
        """Its player may fix it until its puzzle closes, or just after sending it in late."""
        if not Membership.objects.filter(user=user, player=self.player_id).exists():
            return False
        grace = Rules.objects.get().grace
        closes = window(self.date, self.group.zone, grace, self.puzzle.turnover).closes
        is_late = self.finished_at is not None and self.finished_at >= closes
        return timezone.now() < closes or (is_late and super().is_open_to(user))
