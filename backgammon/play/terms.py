"""What two sides agree on before they play."""

import datetime as dt
from dataclasses import dataclass

from django.db import models

from backgammon.computer.availability import why_no_computer
from backgammon.inputs import LONGEST_PLAYED_HERE
from groups.errors import Refused

# On a live clock each turn starts with the delay, and then draws on the reserve.
DELAY = dt.timedelta(seconds=12)
RESERVE_A_POINT = dt.timedelta(minutes=2)
# The delay before each game's opening roll, in which to read how the last one ended.
INTERVAL = dt.timedelta(minutes=1)


class Clock(models.TextChoices):
    LIVE = "live", "Live"
    ONE_DAY = "1-day", "1 day a turn"
    THREE_DAYS = "3-days", "3 days a turn"
    SEVEN_DAYS = "7-days", "7 days a turn"
    NONE = "none", "No clock"


DAYS_A_TURN = {Clock.ONE_DAY: 1, Clock.THREE_DAYS: 3, Clock.SEVEN_DAYS: 7, Clock.NONE: 14}
AFTER_ADJOURNING = Clock.THREE_DAYS


@dataclass(frozen=True)
class Terms:
    length: int | None = None  # None for a single game
    with_cube: bool = True
    with_hints: bool = False
    clock: Clock = Clock.NONE

    def check(self) -> None:
        if self.length is not None and not 1 <= self.length <= LONGEST_PLAYED_HERE:
            raise Refused(
                f"A match here is to between 1 and {LONGEST_PLAYED_HERE}.", field="length"
            )
        if self.with_hints and (reason := why_no_computer()):
            raise Refused(f"Hints come from the computer. {reason}", field="with_hints")

    @property
    def title(self) -> str:
        return f"Match to {self.length}" if self.length else "Single game"

    @property
    def reserve(self) -> dt.timedelta:
        """Each side's, for a whole match on a live clock."""
        return RESERVE_A_POINT * (self.length or 1)


class WithTerms(models.Model):
    """The columns that hold `Terms`."""

    length = models.PositiveSmallIntegerField(null=True)
    with_cube = models.BooleanField()
    with_hints = models.BooleanField()
    clock = models.CharField(max_length=10, choices=Clock)

    class Meta:
        abstract = True

    @property
    def terms(self) -> Terms:
        return Terms(self.length, self.with_cube, self.with_hints, Clock(self.clock))

    @property
    def is_live(self) -> bool:
        return self.clock == Clock.LIVE
