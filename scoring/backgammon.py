"""The points a game of backgammon adds to its winner and takes from its loser."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from scoring.rounding import half_up


class Result(StrEnum):
    SINGLE = "single"
    GAMMON = "gammon"
    BACKGAMMON = "backgammon"


class Level(StrEnum):
    """How well the computer was set to play."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


MULTIPLIERS = {Result.SINGLE: 1, Result.GAMMON: 2, Result.BACKGAMMON: 3}
DIFFICULTIES = {
    Level.EASY: Fraction(1, 2),
    Level.MEDIUM: Fraction(1),
    Level.HARD: Fraction(3, 2),
    Level.EXPERT: Fraction(2),
}
CUBES = tuple(2**turns for turns in range(13))
UNUSED_HINTS_BONUS = Fraction(1, 10)
HINT_COST = Fraction(1, 10)
MOST_HINTS_COST = Fraction(1, 2)
LEAST_POINTS = 1


@dataclass(frozen=True, slots=True)
class Points:
    """One player's points from one game, with each step on the way."""

    multiplier: int
    cube: int
    difficulty: Fraction
    stake: Fraction
    adjustment: Fraction
    unrounded: Fraction  # the size of the win or loss, before rounding and the minimum
    change: int  # negative for the loser


def adjustment(hints: int | None) -> Fraction:
    """The share of the stake that a player's hints are worth. None means hints were off."""
    if hints is None:
        return Fraction(0)
    if hints < 0:
        raise ValueError(f"{hints} is not a number of hints")
    return -min(HINT_COST * hints, MOST_HINTS_COST) if hints else UNUSED_HINTS_BONUS


# A history repeats a few dozen combinations, and fractions are slow.
@lru_cache(maxsize=4096)
def points(
    result: Result, cube: int, *, won: bool, level: Level | None = None, hints: int | None = None
) -> Points:
    """`level` is None against a person. A bonus makes a win bigger and a loss smaller."""
    if cube not in CUBES:
        raise ValueError(f"{cube} is not on the cube")
    sign = 1 if won else -1
    multiplier = MULTIPLIERS[result]
    difficulty = DIFFICULTIES[level] if level else Fraction(1)
    stake = multiplier * cube * difficulty
    share = adjustment(hints)
    unrounded = stake * (1 + sign * share)
    change = sign * max(LEAST_POINTS, half_up(unrounded))
    return Points(multiplier, cube, difficulty, stake, share, unrounded, change)
