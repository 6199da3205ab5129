from backgammon.models.derived import MatchStanding, MatchStep, Rivalry, Standing, Step
from backgammon.models.results import BACKGAMMON, Game, Match, Unrated

__all__ = [
    "BACKGAMMON",
    "Game",
    "Match",
    "MatchStanding",
    "MatchStep",
    "Rivalry",
    "Standing",
    "Step",
    "Unrated",
]
