"""A result as a form, a share text, a file or the API gives it."""

from dataclasses import dataclass

from dailies import shares
from dailies.catalogue import MOST_HINTS, Mode, Outcome
from dailies.models import DailyResult, Puzzle
from groups.errors import Refused


@dataclass(frozen=True)
class ResultInput:
    """The part of a result that can be corrected: all but its player, puzzle and date."""

    outcome: Outcome
    figure: int | None = None  # before any hint cost
    hints: int = 0
    mode: Mode = Mode.DAILY

    @classmethod
    def of(cls, result: DailyResult) -> "ResultInput":
        return cls(Outcome(result.outcome), result.figure, result.hints, Mode(result.mode))

    @classmethod
    def shared(cls, share: shares.Share) -> "ResultInput":
        """With no hints, since phones leave them out of a share."""
        return cls(share.outcome, share.figure, 0, Mode.CATCH_UP if share.archive else Mode.DAILY)

    def check(self, puzzle: Puzzle) -> None:
        if (self.outcome == Outcome.SOLVED) != (self.figure is not None):
            raise Refused("A solved puzzle needs a result, and no other has one.", field="result")
        if self.figure is not None and (fault := puzzle.spec.in_mode(self.mode).fault(self.figure)):
            raise Refused(fault, field="result")
        if not 0 <= self.hints <= MOST_HINTS:
            raise Refused(f"Hints must be from 0 to {MOST_HINTS}.", field="hints")
