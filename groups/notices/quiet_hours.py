"""The hours of each day in which somebody is told nothing."""

import datetime as dt
from dataclasses import dataclass

DAY = dt.timedelta(days=1)
# A warning needs this long to be of any use.
TIME_TO_ACT = dt.timedelta(hours=1)


@dataclass(frozen=True)
class QuietHours:
    start: dt.time | None
    end: dt.time | None
    zone: dt.tzinfo

    def covers(self, time: dt.time) -> bool:
        if self.start is None or self.end is None:
            return False
        if self.start <= self.end:
            return self.start <= time < self.end
        return time >= self.start or time < self.end

    def around(self, moment: dt.datetime) -> tuple[dt.datetime, dt.datetime] | None:
        """When the quiet that holds this moment starts and ends. None outside it."""
        local = moment.astimezone(self.zone)
        if self.start is None or self.end is None or not self.covers(local.time()):
            return None
        start = dt.datetime.combine(local - DAY * (local.time() < self.start), self.start)
        end = dt.datetime.combine(local + DAY * (local.time() >= self.end), self.end)
        # The fold keeps the end ahead in the hour that the clocks repeat.
        end = end.replace(tzinfo=self.zone, fold=local.fold)
        return start.replace(tzinfo=self.zone).astimezone(dt.UTC), end.astimezone(dt.UTC)

    def time_to_warn(self, usual: dt.datetime, deadline: dt.datetime) -> dt.datetime:
        """A warning that the quiet would hold until too late comes before it instead."""
        quiet = self.around(usual)
        return quiet[0] - TIME_TO_ACT if quiet and quiet[1] + TIME_TO_ACT > deadline else usual
