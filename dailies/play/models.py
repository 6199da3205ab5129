import datetime as dt

from django.db import models
from django.utils import timezone

from dailies.catalogue import Mode
from dailies.models import DailyResult
from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import Board, Puzzle
from groups.models import GroupRow, Player, User
from groups.models.tenant import Addressed

PAUSABLE = (Mode.PRACTICE, Mode.FOR_YOU)


class StoredBoard(models.Model):
    """A board in the database, so that no change to a generator alters it."""

    slug = models.CharField(max_length=40)
    difficulty = models.CharField(max_length=10)
    clues = models.JSONField()
    solution = models.JSONField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.slug}, {self.difficulty}"


class StockBoard(StoredBoard):
    """Made ahead of time for whichever group next needs one."""

    class Meta:
        indexes = [models.Index(fields=["slug", "difficulty"])]


class GroupBoard(GroupRow, StoredBoard):
    """With a date, a daily that the whole group plays. With none, it serves one attempt."""

    date = models.DateField(null=True)
    card = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "slug", "date"], name="one_board_a_day")
        ]

    @property
    def board(self) -> Board:
        return Board(self.clues, self.solution, self.card)


class Attempt(Addressed):
    """One player's game on a board. It is not a result, but its last move saves one."""

    board = models.ForeignKey(GroupBoard, models.CASCADE, related_name="+", db_index=False)
    # Merging leaves this alone, so the attempt is `player.current`'s.
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    # So that claiming another player gives nobody a second go.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    slug = models.CharField(max_length=40)
    mode = models.CharField(max_length=12)
    # The daily's date or, in the other modes, the day on which it was started.
    date = models.DateField()

    progress = models.JSONField()
    hints = models.PositiveSmallIntegerField(default=0)
    # The text and lights of the last hint, until the next move.
    hint = models.JSONField(null=True)
    version = models.PositiveIntegerField(default=1)
    # A digest of the move that made this version, by which a repeat is known.
    last_move = models.CharField(max_length=64, blank=True)

    # Resuming moves this later by the length of the pause.
    started_at = models.DateTimeField(default=timezone.now)
    moved_at = models.DateTimeField(default=timezone.now)
    paused_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=10, blank=True)
    result = models.OneToOneField(DailyResult, models.SET_NULL, null=True, related_name="+")

    class Meta(Addressed.Meta):
        constraints = [
            *Addressed.Meta.constraints,
            models.UniqueConstraint(fields=["board", "player"], name="one_attempt_a_board"),
            models.UniqueConstraint(
                fields=["group", "player", "date", "slug"],
                condition=models.Q(mode=Mode.FOR_YOU.value),
                name="one_attempt_a_pick",
            ),
        ]
        indexes = [
            models.Index(fields=["group", "date", "slug"]),
            models.Index(fields=["group", "player", "slug"]),
        ]

    def get_absolute_url(self) -> str:
        return self.group.url("attempt", self.public_id)

    @property
    def puzzle(self) -> Puzzle:
        return PLAYABLE[self.slug]

    @property
    def topic(self) -> str:
        return f"attempt.{self.public_id}"

    @property
    def is_over(self) -> bool:
        return self.finished_at is not None

    @property
    def most(self) -> int | None:
        """The guesses or swaps allowed."""
        return None if self.mode == Mode.JUST_FOR_FUN else self.puzzle.most

    @property
    def is_timed(self) -> bool:
        return self.puzzle.is_timed

    def time_taken(self, now: dt.datetime) -> dt.timedelta:
        return (self.paused_at or self.finished_at or now) - self.started_at
