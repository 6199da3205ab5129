"""Whether a daily result can count. The replay, explanations, previews and services all ask here.

Of a player's results that can count, the first recorded stands: see `dailies.placings`.
"""

import datetime as dt
from dataclasses import dataclass
from enum import Enum, auto

from dailies.catalogue import Mode
from scoring.days import Window


class Exclusion(Enum):
    """A reason why a result cannot count."""

    DELETED = auto()
    NOT_THE_DAILY = auto()
    NOT_IN_LINE_UP = auto()
    EARLY = auto()
    LATE = auto()


NOT_ON_TIME = frozenset({Exclusion.EARLY, Exclusion.LATE})


@dataclass(frozen=True, slots=True)
class PuzzleDay:
    """The rules for one puzzle on one date, which the replay works out once for all its results."""

    is_in_line_up: bool
    window: Window

    def exclusions(
        self,
        finished_at: dt.datetime | None,
        mode: str = Mode.DAILY,
        deleted_at: dt.datetime | None = None,
    ) -> set[Exclusion]:
        """Every reason why such a result cannot count. One with no finishing time is on time."""
        found = set()
        if deleted_at:
            found.add(Exclusion.DELETED)
        if mode != Mode.DAILY:
            found.add(Exclusion.NOT_THE_DAILY)
        if not self.is_in_line_up:
            found.add(Exclusion.NOT_IN_LINE_UP)
        if finished_at and finished_at not in self.window:
            found.add(Exclusion.EARLY if finished_at < self.window.opens else Exclusion.LATE)
        return found
