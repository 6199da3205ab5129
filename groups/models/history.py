"""The change log, flags, merges, and the progress of recalculation."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from groups.models.accounts import User
from groups.models.people import Player
from groups.models.tenant import Addressed, GroupRow

_GONE = "A former member"


def _name(player: Player | None, user: User | None) -> str:
    return player.name if player else user.handle if user else ""


class Change(GroupRow):
    """An entry in the change log. It commits with the change it describes."""

    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    via = models.CharField(max_length=100, blank=True)
    activity = models.CharField(max_length=20, blank=True)
    kind = models.CharField(max_length=30)
    verb = models.CharField(max_length=30)
    subject = models.CharField(max_length=12, blank=True)
    # The member it was done to, for when there is no player to name them by.
    about = models.ForeignKey(User, models.SET_NULL, null=True, default=None, related_name="+")
    before = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    after = models.JSONField(null=True, encoder=DjangoJSONEncoder)

    class Meta:
        indexes = [
            models.Index(fields=["group", "id"]),
            models.Index(fields=["group", "subject", "id"]),
        ]

    @property
    def who(self) -> str:
        name = _name(self.player, self.user)
        return f"{name}, by {self.via}," if name and self.via else name or self.via or _GONE


class Progress(GroupRow):
    """How far one activity's derived tables have kept up with its results."""

    activity = models.CharField(max_length=20)
    # Goes up with every change and every publication, so a replay can tell it was overtaken.
    version = models.PositiveBigIntegerField(default=0)
    # Null while the tables are up to date. Every replay is whole, whatever the date.
    stale_from = models.DateField(null=True)
    # When the minute's jobs should step in, if the tables are still stale.
    due_at = models.DateTimeField(null=True, db_index=True)
    percent = models.PositiveSmallIntegerField(default=0)
    calculated_at = models.DateTimeField(default=timezone.now)
    error = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name_plural = "progress"
        constraints = [
            models.UniqueConstraint(fields=["group", "activity"], name="one_progress_an_activity")
        ]


class Flag(Addressed):
    """A member's report that a result is wrong."""

    kind = models.CharField(max_length=30)
    subject = models.CharField(max_length=12)
    note = models.CharField(max_length=500)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    raised_at = models.DateTimeField(default=timezone.now)
    settled_at = models.DateTimeField(null=True)
    answer = models.CharField(max_length=500, blank=True)

    @property
    def who(self) -> str:
        return _name(self.player, self.user) or _GONE


class Merge(Addressed):
    """A merge of two players or games, with what is needed to undo it."""

    kind = models.CharField(max_length=30)
    source = models.CharField(max_length=12)
    target = models.CharField(max_length=12)
    # For each column that was repointed, the public ids of the results it was repointed in.
    moved = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True)
