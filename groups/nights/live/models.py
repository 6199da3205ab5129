"""Score sheets. None of this is a result: a finished sheet saves an ordinary play."""

from django.db import models

from groups.models import Addressed, Flag, GroupRow, Player, User
from groups.names import PLAYER_NAME_LENGTH
from groups.nights.live.timer import NO_TIME, Timer
from groups.nights.models import SCORINGS, TEAM_LENGTH, Game, Play
from scoring.plays import Scoring

SHEET_SCORINGS = {
    **{value: label for value, label in SCORINGS.items() if Scoring(value).by_score},
    # Whether it was won or lost is asked at the finish.
    Scoring.CO_OP_WON.value: "Co-op",
}
KEY_LENGTH = 64
MAX_ROUNDS = 200


class Sheet(Addressed):
    """A live score sheet. Its scores are the sum of its `Tap`s."""

    class Status(models.TextChoices):
        OPEN = "open"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    scoring = models.CharField(max_length=12, choices=SHEET_SCORINGS)
    # With no categories, it is scored round by round.
    categories = models.JSONField(default=list)
    # The evening it began.
    date = models.DateField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    play = models.ForeignKey(Play, models.SET_NULL, null=True, related_name="+", db_index=False)
    # Goes up with every change, so that a phone can ask whether it has missed any.
    version = models.PositiveIntegerField(default=0)
    token = models.CharField(max_length=40)
    # Team-mates have a row each, added up. If not, a team has one row.
    summed = models.BooleanField(default=False)
    # The seat of whoever went first.
    starter = models.PositiveSmallIntegerField(null=True)
    # The parts of `timer`.
    time_counted = models.DurationField(default=NO_TIME)
    timed_since = models.DateTimeField(null=True)
    time_skipped = models.DurationField(default=NO_TIME)

    class Meta(Addressed.Meta):
        constraints = [
            *Addressed.Meta.constraints,
            models.UniqueConstraint(fields=["group", "token"], name="one_sheet_a_token"),
        ]
        indexes = [models.Index(fields=["group", "status"])]

    def get_absolute_url(self) -> str:
        return self.group.url("sheet", self.public_id)

    @property
    def topic(self) -> str:
        """What its open pages listen for."""
        return f"sheet.{self.public_id}"

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_co_op(self) -> bool:
        return Scoring(self.scoring).co_op

    @property
    def timer(self) -> Timer:
        return Timer(self.time_counted, self.timed_since, self.time_skipped)

    @timer.setter
    def timer(self, timer: Timer) -> None:
        self.time_counted, self.time_skipped = timer.counted, timer.skipped
        self.timed_since = timer.since

    @property
    def last_line(self) -> int:
        """A line is a round or a category. They are numbered from 1."""
        return len(self.categories) or MAX_ROUNDS

    def line_name(self, line: int) -> str:
        return str(self.categories[line - 1]) if self.categories else f"Round {line}"


class Chair(GroupRow):
    """A player's seat on a sheet. With no player, it is a guest's."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        # Still in the play: last, unless their side plays on.
        LEFT = "left"
        # Not in the play. The chair stays, since taps name seats by number.
        REMOVED = "removed"

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="chairs", db_index=False)
    # From 0, in the order they were entered.
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_index=False)
    guest_name = models.CharField(max_length=PLAYER_NAME_LENGTH, blank=True)
    team = models.CharField(max_length=TEAM_LENGTH, blank=True, default="")
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    is_latecomer = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "sheet", "seat"], name="one_chair_a_seat")
        ]

    @property
    def is_playing(self) -> bool:
        return self.status == self.Status.PLAYING

    @property
    def is_in_play(self) -> bool:
        return self.status != self.Status.REMOVED


class Tap(GroupRow):
    """A press on a sheet. All are kept, so that one sent again is recognised."""

    class Kind(models.TextChoices):
        SCORE = "score"
        UNDO = "undo"
        REDO = "redo"
        PAUSE = "pause"
        RESUME = "resume"
        STARTER = "starter"
        NO_STARTER = "no-starter"

    class Status(models.TextChoices):
        COUNTED = "counted"
        # It arrived after the sheet had ended, and waits for somebody to apply or discard it.
        LATE = "late"
        DISCARDED = "discarded"

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="+", db_index=False)
    # Generated by the phone, so that a tap sent twice counts once.
    key = models.CharField(max_length=KEY_LENGTH)
    kind = models.CharField(max_length=10, choices=Kind)
    made_by = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    sent_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.COUNTED)
    # Asks the admins to apply a late tap.
    flag = models.ForeignKey(Flag, models.SET_NULL, null=True, related_name="+")
    # For an undo or a redo, the key of its change.
    target = models.CharField(max_length=KEY_LENGTH, blank=True, default="")

    # For a score or a starter.
    seat = models.PositiveSmallIntegerField(default=0)

    # The rest is for a score alone.
    line = models.PositiveSmallIntegerField(default=0)
    amount = models.DecimalField(max_digits=13, decimal_places=4, default=0)
    # The sheet's version when this was undone, which puts the redos in order.
    undone_at = models.PositiveIntegerField(null=True)
    # Undone, and then put beyond redoing by a new change.
    is_cleared = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "sheet", "key"], name="one_tap_a_key")
        ]


class Layout(GroupRow):
    """The scoring categories that a game last used, which its next sheet starts with."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    categories = models.JSONField()
    # False if its last sheet went by rounds. The categories are kept even so.
    in_use = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "game"], name="one_layout_a_game")]
