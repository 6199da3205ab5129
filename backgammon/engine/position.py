"""Where the checkers stand."""

from dataclasses import dataclass

from backgammon.engine.errors import Illegal
from scoring.backgammon import Result

# Each side numbers the points from its own home, so its point n is the other side's BAR - n.
OFF, BAR = 0, 25
HOME = 6  # the highest point of the home board
CHECKERS = 15

Checkers = tuple[int, ...]  # how many one side has at each place, from OFF to BAR


@dataclass(frozen=True, slots=True)
class Position:
    """The board as one side sees it. Each side's checkers are in its own numbering."""

    mine: Checkers
    theirs: Checkers

    @classmethod
    def of(cls, mine: dict[int, int], theirs: dict[int, int]) -> "Position":
        """From the number of checkers on each point and the bar. The rest are off."""
        return cls(_checkers(mine), _checkers(theirs))

    def flipped(self) -> "Position":
        """The same board, as the other side sees it."""
        return Position(self.theirs, self.mine)

    def opposing(self, point: int) -> int:
        """How many of their checkers are on my `point`."""
        return self.theirs[BAR - point] if OFF < point < BAR else 0

    def moved(self, start: int, end: int) -> "Position":
        """After one of my checkers moves, hitting any blot where it lands. Dice play no part."""
        if not OFF <= end < start <= BAR:
            raise Illegal("Checkers only move forwards, towards your home board.")
        if not self.mine[start]:
            place = "the bar" if start == BAR else f"point {start}"
            raise Illegal(f"You have no checker on {place}.")
        opposing = self.opposing(end)
        if opposing > 1:
            raise Illegal(f"Point {end} is blocked: your opponent has two or more checkers on it.")
        theirs = _shifted(self.theirs, BAR - end, BAR) if opposing else self.theirs
        return Position(_shifted(self.mine, start, end), theirs)

    @property
    def pips(self) -> int:
        """How far my checkers have left to go."""
        return sum(point * count for point, count in enumerate(self.mine))

    @property
    def won(self) -> bool:
        return self.mine[OFF] == CHECKERS

    @property
    def standing_win(self) -> Result:
        """What I win if the game stops here. Only bearing off makes it more than a single."""
        if self.theirs[OFF] or not self.mine[OFF]:
            return Result.SINGLE
        in_my_home_or_on_the_bar = any(self.theirs[BAR - HOME :])
        return Result.BACKGAMMON if in_my_home_or_on_the_bar else Result.GAMMON


def _checkers(on_board: dict[int, int]) -> Checkers:
    points = [on_board.get(point, 0) for point in range(1, BAR + 1)]
    return CHECKERS - sum(points), *points


def _shifted(checkers: Checkers, start: int, end: int) -> Checkers:
    counts = list(checkers)
    counts[start] -= 1
    counts[end] += 1
    return tuple(counts)


_SET_UP = {24: 2, 13: 5, 8: 3, 6: 5}
OPENING = Position.of(_SET_UP, _SET_UP)
