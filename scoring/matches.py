"""The running score of a backgammon match to so many points."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from scoring.backgammon import MULTIPLIERS, Result


@dataclass(frozen=True, slots=True)
class Score:
    """A match between games. The sides are 0 and 1, and points may pass the length."""

    length: int
    points: tuple[int, int] = (0, 0)
    crawford: bool = False  # the next game is the Crawford game, in which nobody may double

    @property
    def finished(self) -> bool:
        return max(self.points) >= self.length

    @property
    def winner(self) -> int | None:
        return self.points.index(max(self.points)) if self.finished else None

    @property
    def capped(self) -> tuple[int, int]:
        """The points as most clubs write them, with the winner on the match's length."""
        return min(self.points[0], self.length), min(self.points[1], self.length)

    def after(self, side: int, result: Result, cube: int) -> "Score":
        """The score once `side` has won a game. Nothing changes a finished match."""
        if self.finished:
            return self
        won = MULTIPLIERS[result] * cube
        first, second = self.points
        points = (first, second + won) if side else (first + won, second)
        # There is one Crawford game: straight after either side first comes within a point.
        crawford = max(self.points) < self.length - 1 == max(points)
        return Score(self.length, points, crawford)


def running_score(
    start: Score,
    games: Iterable[tuple[int, Result, int]],
    noted: Mapping[int, tuple[int, int]] | None = None,
) -> list[Score]:
    """The score before each game of (winning side, result, cube), and then after the last.

    `noted` gives the score wherever play went unlisted, by the number of listed games before it.
    """

    def as_noted(score: Score, played: int) -> Score:
        points = (noted or {}).get(played, score.points)
        return score if points == score.points else Score(score.length, points)

    scores = [as_noted(start, 0)]
    for played, game in enumerate(games, 1):
        scores.append(as_noted(scores[-1].after(*game), played))
    return scores
