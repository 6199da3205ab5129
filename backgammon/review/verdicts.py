"""What the computer thinks of one turn, and the words for how bad a mistake is."""

from dataclasses import dataclass, field
from enum import StrEnum

from backgammon.engine.plays import Move, Moves


class Mark(StrEnum):
    BLUNDER = "blunder"
    ERROR = "error"
    DOUBTFUL = "doubtful"


# The least equity that each gives up: GNU Backgammon 1.07's very bad, bad and doubtful.
THRESHOLDS = {Mark.BLUNDER: 0.12, Mark.ERROR: 0.06, Mark.DOUBTFUL: 0.03}
SYMBOLS = {Mark.BLUNDER: "??", Mark.ERROR: "?", Mark.DOUBTFUL: "?!"}


@dataclass
class Verdict:
    """Equities are for the side whose turn it is, with 1 for a single win at the cube's value.

    A cost is None where there was no decision to make, or none that can be judged.
    """

    turn: int
    wins: float | None = None  # that side's chance of winning the game, afterwards
    luck: float | None = None
    play_cost: float | None = None
    # The best play as each move's start and die, if it was not the one made, and its `wins`.
    best: list[tuple[int, int]] = field(default_factory=list)
    best_wins: float | None = None
    cube_cost: float | None = None
    # The doubler's equities after no double, a take and a drop, if there is a `cube_cost`.
    cube: list[float] = field(default_factory=list)
    unjudged: str = ""  # why a decision was not judged

    @property
    def costs(self) -> list[float]:
        return [cost for cost in (self.cube_cost, self.play_cost) if cost is not None]

    @property
    def mark(self) -> Mark | None:
        return mark_for(max(self.costs, default=0))

    @property
    def best_moves(self) -> Moves:
        return tuple(Move(start, die) for start, die in self.best)


def mark_for(cost: float) -> Mark | None:
    return next((mark for mark, least in THRESHOLDS.items() if cost >= least), None)
