"""Whether a role, or going first, wins more often than chance would have it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import NormalDist

FEWEST_PLAYS = 10
# A gap counts if luck alone would give one as wide less often than this.
SIGNIFICANCE = 0.05
# The exact sum takes time with the square of the plays. Beyond this the normal curve is as good.
EXACT_UP_TO = 300


class Verdict(StrEnum):
    TOO_FEW = "too few"
    UNCLEAR = "unclear"
    BETTER = "better"
    WORSE = "worse"


@dataclass(frozen=True)
class Advantage:
    plays: int
    wins: int
    # The wins that chance would give.
    expected: float
    verdict: Verdict


def chance_of_winning(*, sides: int, winning: int, holding: int) -> float:
    """The chance that one of `holding` sides is among the winners, were those drawn by lot."""
    return 1 - math.comb(sides - holding, winning) / math.comb(sides, winning)


def advantage(plays: Sequence[tuple[float, bool]], *, compared: int = 1) -> Advantage:
    """Judge plays given as (chance, won), where each chance is between 0 and 1.

    Of many roles one will look lucky, so the bar is raised by the number being `compared`.
    """
    chances, wins = [chance for chance, _ in plays], sum(won for _, won in plays)
    expected = math.fsum(chances)
    if len(plays) < FEWEST_PLAYS:
        verdict = Verdict.TOO_FEW
    elif by_luck(chances, wins) * compared >= SIGNIFICANCE:
        verdict = Verdict.UNCLEAR
    else:
        verdict = Verdict.BETTER if wins > expected else Verdict.WORSE
    return Advantage(len(plays), wins, expected, verdict)


def by_luck(chances: Sequence[float], wins: int) -> float:
    """How often luck strays this far, either way: twice the smaller tail of the number of wins."""
    if len(chances) > EXACT_UP_TO:
        curve = NormalDist(sum(chances), math.sqrt(sum(p * (1 - p) for p in chances)))
        at_most, at_least = curve.cdf(wins + 0.5), 1 - curve.cdf(wins - 0.5)
    else:
        odds = [1.0]  # of each number of wins so far
        for p in chances:
            odds = [a * (1 - p) + b * p for a, b in zip([*odds, 0], [0, *odds], strict=True)]
        at_most, at_least = sum(odds[: wins + 1]), sum(odds[wins:])
    return min(1.0, 2 * min(at_most, at_least))
