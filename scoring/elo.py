"""Elo for games of backgammon between people, and the tiers read from it."""

from dataclasses import dataclass
from sys import float_info
from typing import NamedTuple

from scoring.backgammon import Result
from scoring.rounding import half_up

START = 1500.0
ESTABLISHED_GAMES = 20
K_ESTABLISHED = 16
K_PROVISIONAL = 32
LEAST_CHANCE = 0.018
MOST_CHANCE = 0.982
STAKES = {Result.SINGLE: 1.0, Result.GAMMON: 1.5, Result.BACKGAMMON: 2.0}


# Named tuples, because a replay makes three for every game and they are the cheapest to make.
class Rating(NamedTuple):
    value: float = START
    games: int = 0

    @property
    def provisional(self) -> bool:
        return self.games < ESTABLISHED_GAMES

    @property
    def k(self) -> int:
        return K_PROVISIONAL if self.provisional else K_ESTABLISHED


class Exchange(NamedTuple):
    """What one game did to two ratings. `winner` and `loser` are the ratings afterwards."""

    chance: float
    stakes: float
    winner_k: int
    loser_k: int
    gain: float
    loss: float  # a size, so positive
    winner: Rating
    loser: Rating


def chance(rating: float, opponent: float) -> float:
    """The chance of beating the opponent, kept short of certainty to allow for the dice."""
    odds = 10 ** min((opponent - rating) / 400, float_info.max_10_exp)
    return min(MOST_CHANCE, max(LEAST_CHANCE, 1 / (1 + odds)))


def rate_game(winner: Rating, loser: Rating, result: Result) -> Exchange:
    expected = chance(winner.value, loser.value)
    stakes = STAKES[result]
    winner_k, loser_k = winner.k, loser.k
    gain = winner_k * stakes * (1 - expected)
    loss = loser_k * stakes * (1 - expected)
    return Exchange(
        expected,
        stakes,
        winner_k,
        loser_k,
        gain,
        loss,
        Rating(winner.value + gain, winner.games + 1),
        Rating(loser.value - loss, loser.games + 1),
    )


@dataclass(frozen=True)
class Tier:
    """The shown ratings from `floor` up to but not including `ceiling`. None is no bound."""

    name: str
    floor: int | None
    ceiling: int | None


TIERS = (
    Tier("Beginner", None, 1000),
    Tier("Intermediate", 1000, 1300),
    Tier("Skilled", 1300, 1500),
    Tier("Advanced", 1500, 1700),
    Tier("Expert", 1700, 1900),
    Tier("Master", 1900, None),
)


def tier(rating: float) -> Tier:
    """Read from the rating as shown, so that 1499.5 is both 1500 and Advanced."""
    shown = half_up(rating)
    return next(each for each in TIERS if each.ceiling is None or shown < each.ceiling)


def next_tier(rating: float) -> tuple[Tier, int] | None:
    """The tier above and the shown rating still needed for it, or None for a Master."""
    ceiling = tier(rating).ceiling
    return None if ceiling is None else (tier(ceiling), ceiling - half_up(rating))
