"""The rating for whole backgammon matches, by the formula of the FIBS server."""

from dataclasses import dataclass
from math import sqrt
from sys import float_info

START = 1500.0


@dataclass(frozen=True, slots=True)
class MatchRating:
    value: float = START
    experience: int = 0  # the lengths of the player's rated matches, added up

    @property
    def k(self) -> float:
        """Five for a newcomer, falling to one at 400 points of experience."""
        return max(1.0, 5 - self.experience / 100)


@dataclass(frozen=True, slots=True)
class MatchExchange:
    """What one match did to two ratings. `winner` and `loser` are the ratings afterwards."""

    chance: float
    winner_k: float
    loser_k: float
    gain: float
    loss: float  # a size, so positive
    winner: MatchRating
    loser: MatchRating


def rate_match(winner: MatchRating, loser: MatchRating, length: int) -> MatchExchange:
    """A longer match favours the better player more, and moves both ratings further."""
    if length < 1:
        raise ValueError(f"a match cannot be to {length}")
    odds = 10 ** min((loser.value - winner.value) * sqrt(length) / 2000, float_info.max_10_exp)
    chance = 1 / (1 + odds)
    change = 4 * sqrt(length) * (1 - chance)
    gain, loss = winner.k * change, loser.k * change
    return MatchExchange(
        chance,
        winner.k,
        loser.k,
        gain,
        loss,
        MatchRating(winner.value + gain, winner.experience + length),
        MatchRating(loser.value - loss, loser.experience + length),
    )
