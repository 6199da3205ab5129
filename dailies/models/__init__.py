from dailies.models.derived import Day, Leader, Placing, PuzzleTotal, Spread, Streak, Total
from dailies.models.results import DailyResult
from dailies.models.rules import DAILIES, Puzzle, Rules, Spell

__all__ = [
    "DAILIES",
    "DailyResult",
    "Day",
    "Leader",
    "Placing",
    "Puzzle",
    "PuzzleTotal",
    "Rules",
    "Spell",
    "Spread",
    "Streak",
    "Total",
]
