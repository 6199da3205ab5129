"""The eight ranks. A rank is a name for a stretch of rating, and changes nothing else."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Rank:
    name: str
    floor: int | None


RANKS = (
    Rank("Pawn", None),
    Rank("Shuffler", 950),
    Rank("Roller", 1000),
    Rank("Tokenmaster", 1100),
    Rank("Tactician", 1225),
    Rank("Strategist", 1375),
    Rank("Kingmaker", 1550),
    Rank("Legend", 1750),
)
# Pawn has no floor, so progress through it is measured over its last hundred points.
PAWN_DEPTH = 100


@dataclass(frozen=True)
class Climb:
    rank: Rank
    next_rank: Rank | None
    needed: int | None
    progress: Fraction


def rank_of(rating: int) -> Rank:
    return next(rank for rank in reversed(RANKS) if rank.floor is None or rating >= rank.floor)


def climb(rating: int) -> Climb:
    rank = rank_of(rating)
    for above in RANKS:
        if above.floor is not None and above.floor > rating:
            floor = above.floor - PAWN_DEPTH if rank.floor is None else rank.floor
            progress = Fraction(max(rating - floor, 0), above.floor - floor)
            return Climb(rank, above, above.floor - rating, progress)
    return Climb(rank, None, None, Fraction(1))
