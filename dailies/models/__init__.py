from dailies.models.derived import Day, Leader, Placing, PuzzleTotal, Spread, Streak, Total
from dailies.models.results import DailyResult
from dailies.models.rules import DAILIES, LineUpPeriod, Puzzle, Rules

__all__ = [
    "DAILIES",
    "DailyResult",
    "Day",
    "Leader",
    "LineUpPeriod",
    "Placing",
    "Puzzle",
    "PuzzleTotal",
    "Rules",
    "Spread",
    "Streak",
    "Total",
]
