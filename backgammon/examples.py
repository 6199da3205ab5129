"""The help page's figures. The engines work them out, so the page cannot drift from the rules."""

import datetime as dt
from typing import Any

from backgammon.inputs import GameInput, Side
from backgammon.scorecards import MatchCard, Scorecard
from scoring import backgammon as rules
from scoring import elo, fibs
from scoring.backgammon import Level, Result, points

_GAMES = (
    (1500, 1500, Result.SINGLE),
    (750, 1850, Result.SINGLE),
    (1850, 750, Result.SINGLE),
    (750, 800, Result.GAMMON),
)

HINT_PERCENTAGES = {
    "bonus": rules.UNUSED_HINTS_BONUS * 100,
    "cost": rules.HINT_COST * 100,
    "most": rules.MOST_HINTS_COST * 100,
}


def established(rating: float) -> elo.Rating:
    return elo.Rating(rating, elo.ESTABLISHED_GAMES)


def help_figures() -> dict[str, Any]:
    hinted = GameInput(
        dt.date.min, Side("You", hints=2), Side(level=Level.EXPERT), Result.GAMMON, 4
    )
    return {
        "results": list(Result),
        "points_table": [
            (
                level,
                rules.DIFFICULTIES[level],
                [points(r, 1, won=True, level=level) for r in Result],
            )
            for level in Level
        ],
        "hints": HINT_PERCENTAGES,
        "hinted": Scorecard(hinted),
        "elo": elo,
        "stakes": [elo.STAKES[result] for result in Result],
        "limits": (elo.LEAST_CHANCE * 100, elo.MOST_CHANCE * 100),
        "elo_table": [
            (one, other, result, elo.rate_game(established(one), established(other), result).gain)
            for one, other, result in _GAMES
        ],
        "match": MatchCard.of(
            ("You", "Your opponent"), fibs.MatchRating(1500, 400), fibs.MatchRating(1650, 120), 7
        ),
    }
