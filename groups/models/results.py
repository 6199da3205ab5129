"""The abstract base of every kind of result."""

import datetime as dt
from typing import Any, ClassVar

from django.db import models
from django.utils import timezone

from groups.errors import Refused
from groups.models.accounts import User
from groups.models.tenant import Addressed
from groups.ui.wording import counted

FIRST_YEAR = 1900
TIME_TO_FIX = dt.timedelta(minutes=10)


class ResultSource(models.TextChoices):
    """How a result reached the site. The keys that imports match on are `imports.Source`."""

    PLAYED = "played", "Played on this site"
    TYPED = "typed", "Typed in"
    PASTED = "pasted", "Pasted from share text"
    IMPORTED = "imported", "Imported from a file"
    API = "api", "Sent through the API"


class Result(Addressed):
    """A play, a daily result, or a backgammon game or match. All tables are derived from these.

    Deleting, restoring, flagging and logging are written once, against this class.
    """

    activity: ClassVar[str]
    # Names the kind in addresses and the change log. People read the model's verbose name.
    kind: ClassVar[str]
    # Names a foreign key to a result that this one may be part of, as a game is of a match.
    part_of: ClassVar[str] = ""
    # Whether a change to one can alter what later ones earn, so that all must be replayed.
    affects_later_results: ClassVar[bool] = True

    date = models.DateField()
    # An edit names the version it started from, so that it cannot overwrite a later one.
    version = models.PositiveIntegerField(default=1)
    # From the form or API call that made it, so that a double tap saves once.
    token = models.CharField(max_length=100, blank=True)
    # Set once, when it is made. Blank for an old result whose source could not be worked out.
    source = models.CharField(max_length=10, choices=ResultSource, blank=True, default="")
    recorded_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    recorded_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)

    class Meta(Addressed.Meta):
        abstract = True
        constraints = [
            *Addressed.Meta.constraints,
            models.UniqueConstraint(
                fields=["group", "token"],
                condition=models.Q(token__gt=""),
                name="%(app_label)s_%(class)s_token",
            ),
        ]

    def get_absolute_url(self) -> str:
        raise NotImplementedError

    def summary(self) -> str:
        """Which game it was, when, and who won."""
        raise NotImplementedError

    def in_full(self) -> str:
        """The summary, with everybody's result if that leaves any out."""
        return self.summary()

    def snapshot(self) -> dict[str, Any]:
        """Its facts as JSON for the change log, with players by public id."""
        raise NotImplementedError

    def check_alone(self) -> None:
        """Refuse a result that is part of another, since it changes only with its whole."""
        if self.part_of and getattr(self, self.part_of):
            whole = self.part_of
            raise Refused(f"This {self.noun} is part of a {whole}. Go to the {whole} instead.")

    @property
    def was_played(self) -> bool:
        """Whether the site refereed it, so that nobody may edit it."""
        return self.source == ResultSource.PLAYED

    def is_open_to(self, user: User) -> bool:
        """Whether a member who is not an admin may still fix it."""
        age = timezone.now() - self.recorded_at
        return self.recorded_by_id == user.pk and age <= TIME_TO_FIX

    def is_partly_open_to(self, user: User) -> bool:
        """Whether they may correct a part that they added to it, though not delete it."""
        return False

    @classmethod
    def counted(cls, count: int) -> str:
        return counted(count, str(cls._meta.verbose_name), str(cls._meta.verbose_name_plural))

    @property
    def noun(self) -> str:
        return str(self._meta.verbose_name)
