"""The game-night rating."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from itertools import compress
from types import MappingProxyType
from typing import NamedTuple

from scoring.finishes import Finish, finish
from scoring.rounding import half_up

START = 1000
STAKE = 32
MAX_LOSS = 20
DEFAULT_COMPLEXITY = 3


class Rule(StrEnum):
    """Which rule gave a place its change."""

    FIRST = "first"
    SECOND = "second"
    THIRD = "third"
    POOL = "pool"
    DUEL = "duel"
    DIVIDED = "divided"


@dataclass(frozen=True)
class Share:
    """One place's change, and how it was reached: `part / parts` of `whole`, before any cap."""

    rule: Rule
    change: int
    whole: int
    part: int = 1
    parts: int = 1
    capped: bool = False

    @property
    def uncapped(self) -> Fraction:
        return Fraction(self.whole * self.part, self.parts)


class Rated(NamedTuple):
    """What a play did to the ratings, and why."""

    changes: tuple[int, ...]
    winners: float
    others: float
    chance: float
    weight: float
    gain: int
    cap: int
    shares: Mapping[int, Share]

    @property
    def unrounded_gain(self) -> float:
        return STAKE * self.weight * (1 - self.chance)


def rate(
    finish: Finish, ratings: Sequence[int], complexity: float = DEFAULT_COMPLEXITY
) -> Rated | None:
    """The rating changes of a play. None in co-op, and when everybody ties."""
    if not finish.decisive:
        return None
    count, total = finish.won.count(True), sum(compress(ratings, finish.won))
    winners, others = total / count, (sum(ratings) - total) / (len(ratings) - count)
    chance = 1 / (1 + 10 ** ((others - winners) / 400))
    weight = (complexity + 1) / 4
    # The nudge sends an exact half up even when floating point has left it a hair short.
    gain = _whole(STAKE * weight * (1 - chance) + 1e-11)
    changes, shares = _share_out(finish, gain)
    return Rated(changes, winners, others, chance, weight, gain, min(gain, MAX_LOSS), shares)


def _whole(amount: float | Fraction) -> int:
    """Every gain and loss is a whole number, and at least 1."""
    return half_up(amount) or 1


@lru_cache(maxsize=16384)
def _share_out(finish: Finish, gain: int) -> tuple[tuple[int, ...], Mapping[int, Share]]:
    shares = _shares(finish.side_places, finish.winner_only, gain)
    return tuple(shares[place].change for place in finish.places), shares


@lru_cache(maxsize=4096)
def _shares(places: tuple[int, ...], winner_only: bool, gain: int) -> Mapping[int, Share]:
    cap = min(gain, MAX_LOSS)
    shares = {1: Share(Rule.FIRST, gain, gain)}
    if len(places) == 2:
        shares[places[1]] = Share(Rule.DUEL, -cap, gain, capped=gain > cap)
    elif winner_only:
        winning = places.count(1)
        losing = len(places) - winning
        loss = Fraction(gain * winning, losing)
        shares[places[-1]] = Share(
            Rule.DIVIDED, -_whole(min(loss, Fraction(cap))), gain, winning, losing, loss > cap
        )
    else:
        shares[2] = Share(Rule.SECOND, _whole(Fraction(gain, 3)), gain, 1, 3)
        shares[3] = Share(Rule.THIRD, 0, 0)
        pool = sum(shares[place].change for place in places if place <= 3)
        shares |= _losses([place for place in places if place > 3], pool, cap)
    return MappingProxyType(shares)


def _losses(places: list[int], pool: int, cap: int) -> dict[int, Share]:
    """Fourth holds one share of the pool, fifth two, and so on, scaled so none passes the cap."""
    if not places:
        return {}
    parts, largest = sum(place - 3 for place in places), places[-1] - 3
    capped = Fraction(pool * largest, parts) > cap
    each = Fraction(cap, largest) if capped else Fraction(pool, parts)
    return {
        place: Share(Rule.POOL, -_whole(each * (place - 3)), pool, place - 3, parts, capped)
        for place in places
    }


def is_upset(finish: Finish, ratings: Sequence[int], seat: int) -> bool:
    """A win with someone placed below who went in rated 100 or more higher."""
    return finish.won[seat] and max(compress(ratings, finish.lost)) >= ratings[seat] + 100


def duel_gain(rating: int, opponent: int) -> int:
    """What beating one opponent is worth, at a game of ordinary weight."""
    rated = rate(finish((1, 2)), (rating, opponent))
    return rated.gain if rated else 0


def wins_to_gain(needed: int, rating: int, opponent: int) -> int:
    """How many wins in a row over one opponent gain `needed`, as the two ratings draw apart."""
    wins, goal = 0, rating + needed
    while rating < goal:
        gain = duel_gain(rating, opponent)
        wins, rating, opponent = wins + 1, rating + gain, opponent - min(gain, MAX_LOSS)
    return wins
