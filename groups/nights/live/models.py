"""Score sheets. None of this is a result: a finished sheet saves an ordinary play."""

from django.db import models

from groups.models import Addressed, Flag, GroupRow, Player, User
from groups.names import PLAYER_NAME_LENGTH
from groups.nights.models import SCORINGS, Game, Play
from scoring.plays import Scoring

SHEET_SCORINGS = {value: label for value, label in SCORINGS.items() if Scoring(value).by_score}
KEY_LENGTH = 64
MAX_ROUNDS = 200


class Sheet(Addressed):
    class Status(models.TextChoices):
        OPEN = "open"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    scoring = models.CharField(max_length=12, choices=SHEET_SCORINGS)
    # With none, it is scored round by round.
    categories = models.JSONField(default=list)
    # The evening it began.
    date = models.DateField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    play = models.ForeignKey(Play, models.SET_NULL, null=True, related_name="+", db_index=False)
    # Goes up with every change, so that a phone can ask whether it has missed any.
    version = models.PositiveIntegerField(default=0)
    token = models.CharField(max_length=40)

    class Meta(Addressed.Meta):
        constraints = [
            *Addressed.Meta.constraints,
            models.UniqueConstraint(fields=["group", "token"], name="one_sheet_a_token"),
        ]
        indexes = [models.Index(fields=["group", "status"])]

    def get_absolute_url(self) -> str:
        return self.group.url("sheet", self.public_id)

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def last_line(self) -> int:
        """A line is a round or a category. They are numbered from 1."""
        return len(self.categories) or MAX_ROUNDS

    def line_name(self, line: int) -> str:
        return str(self.categories[line - 1]) if self.categories else f"Round {line}"


class Chair(GroupRow):
    """One person at the table. With no player, a guest."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="chairs", db_index=False)
    # From 0, in the order they were entered.
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_index=False)
    guest_name = models.CharField(max_length=PLAYER_NAME_LENGTH, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "sheet", "seat"], name="one_chair_a_seat")
        ]


class Tap(GroupRow):
    """A change, an undo or a redo. All are kept, so that one sent again is recognised."""

    class Kind(models.TextChoices):
        SCORE = "score"
        UNDO = "undo"
        REDO = "redo"

    class Status(models.TextChoices):
        COUNTED = "counted"
        # It arrived after the sheet had ended, and waits for somebody to apply or discard it.
        LATE = "late"
        DISCARDED = "discarded"

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="+", db_index=False)
    # Made up by the phone.
    key = models.CharField(max_length=KEY_LENGTH)
    kind = models.CharField(max_length=5, choices=Kind)
    made_by = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    sent_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.COUNTED)
    # Asks the admins to apply a late tap.
    flag = models.ForeignKey(Flag, models.SET_NULL, null=True, related_name="+")
    # For an undo or a redo, the key of its change.
    target = models.CharField(max_length=KEY_LENGTH, blank=True, default="")

    # The rest is for a score alone.
    seat = models.PositiveSmallIntegerField(default=0)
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
    """What a game remembers from its sheets."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    categories = models.JSONField()
    # False if its last sheet went by rounds. The categories are kept even so.
    in_use = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "game"], name="one_layout_a_game")]
