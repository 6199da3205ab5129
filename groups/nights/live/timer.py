"""A sheet's timer. It changes with taps, so it costs no query. `nights/timer.js` follows it."""

import datetime as dt
from dataclasses import dataclass, replace

# A sheet left alone for longer was forgotten, and none of that gap is playing time.
LONGEST_GAP = dt.timedelta(hours=5)
NO_TIME = dt.timedelta()


@dataclass(frozen=True)
class Timer:
    """`counted` is the time up to `since`. With no `since`, the timer is paused."""

    counted: dt.timedelta = NO_TIME
    since: dt.datetime | None = None
    # The long gaps that were left out.
    skipped: dt.timedelta = NO_TIME

    def after_tap(self, at: dt.datetime) -> "Timer":
        if self.since is None or at <= self.since:
            return self
        gap = at - self.since
        if gap > LONGEST_GAP:
            return Timer(self.counted, at, self.skipped + gap)
        return Timer(self.counted + gap, at, self.skipped)

    def paused(self, at: dt.datetime) -> "Timer":
        """A pause that waited for a signal takes back what other phones' taps have counted."""
        if self.since is None:
            return self
        timer, overrun = self.after_tap(at), self.since - at
        if NO_TIME < overrun <= min(timer.counted, LONGEST_GAP):
            timer = replace(timer, counted=timer.counted - overrun)
        return replace(timer, since=None)

    def resumed(self, at: dt.datetime) -> "Timer":
        return self.after_tap(at) if self.since else replace(self, since=at)

    @property
    def minutes(self) -> int:
        return _nearest(self.counted, dt.timedelta(minutes=1))

    @property
    def hours_skipped(self) -> int:
        return _nearest(self.skipped, dt.timedelta(hours=1))

    def as_json(self) -> dict[str, float | None]:
        """In milliseconds."""
        return {
            "counted": self.counted.total_seconds() * 1000,
            "since": self.since.timestamp() * 1000 if self.since else None,
            "longestGap": LONGEST_GAP.total_seconds() * 1000,
        }


def _nearest(time: dt.timedelta, unit: dt.timedelta) -> int:
    return (time + unit / 2) // unit
