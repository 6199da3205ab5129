"""Places and points for one puzzle on one day, and the all-time average."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

TOP = Fraction(10)
STEP = Fraction(1, 2)
FLOOR = Fraction(1, 2)
# On the half-point ladder, the highest place that pays only the floor.
FLOOR_PLACE = 1 + (TOP - FLOOR) // STEP
ESTABLISHED_DAYS = 5

Key = TypeVar("Key")


class Scale(StrEnum):
    HALF_POINT = "half-point"
    STRETCHED = "stretched"


@dataclass(frozen=True, slots=True)
class Award:
    """What a finish earned, and the figures it came from."""

    place: int
    tied: int  # everyone on this place, so 1 for a place held alone
    field: int  # finishers only: a fail takes no place
    scale: Scale
    points: Fraction

    @property
    def rungs(self) -> dict[int, Fraction]:
        """The places this result's players fill, and what each of those pays."""
        filled = range(self.place, self.place + self.tied)
        return {place: rung(place, self.field, self.scale) for place in filled}


def rung(place: int, field: int, scale: Scale) -> Fraction:
    """Ten for first, then down by halves, or by even steps that end on a half for last."""
    step = (TOP - FLOOR) / (field - 1) if scale == Scale.STRETCHED and field > 1 else STEP
    return max(FLOOR, TOP - step * (place - 1))


@lru_cache(maxsize=2**16)
def award(place: int, tied: int, field: int, scale: Scale) -> Award:
    """Tied results take up one place each, and share those places' points evenly."""
    if place < 1 or tied < 1 or place + tied - 1 > field:
        raise ValueError(f"{tied} on place {place} do not fit a field of {field}")
    filled = range(place, place + tied)
    if scale == Scale.STRETCHED:
        # Evenly spaced rungs average to the midpoint of the first and the last.
        points = rung(place, field, scale)
        points = (points + rung(filled[-1], field, scale)) / 2 if tied > 1 else points
    elif place >= FLOOR_PLACE:
        points = FLOOR
    else:
        above_floor = filled[: FLOOR_PLACE - place]
        points = FLOOR + Fraction(sum(rung(p, field, scale) - FLOOR for p in above_floor), tied)
    return Award(place, tied, field, Scale(scale), points)


def with_hints(figure: int, hints: int, hint_cost: int) -> int:
    """The figure plus its hints' cost. It may pass the puzzle's limit and is still a finish."""
    return figure + hints * hint_cost


def awards(figures: Mapping[Key, int | None], scale: Scale) -> dict[Key, Award]:
    """Place one puzzle's results for one day, lowest first. None is no finish, and is left out."""
    counts = Counter(figure for figure in figures.values() if figure is not None)
    field = counts.total()
    by_figure = {}
    place = 1
    for figure, tied in sorted(counts.items()):
        by_figure[figure] = award(place, tied, field, scale)
        place += tied
    return {key: by_figure[figure] for key, figure in figures.items() if figure is not None}


def average(points: Fraction, puzzles: int) -> Fraction:
    """Points for each puzzle in the line-up on the days played, skipped ones included."""
    return Fraction(points, puzzles) if puzzles else Fraction(0)


def is_provisional(days: int) -> bool:
    return days < ESTABLISHED_DAYS
