"""A game at one moment: all that both players can see, and nothing of the dice to come."""

from dataclasses import dataclass
from enum import StrEnum

from backgammon.engine.dice import Dice, Throw
from backgammon.engine.position import OFF, OPENING, Position
from scoring.backgammon import CUBES, MULTIPLIERS, Result
from scoring.matches import Score


class Phase(StrEnum):
    """What the game is waiting for."""

    OPENING = "opening"
    ROLL = "roll"  # or a double
    PLAY = "play"
    DOUBLED = "doubled"
    RESIGNING = "resigning"
    OVER = "over"


class Ending(StrEnum):
    BORNE_OFF = "borne-off"
    DROPPED = "dropped"
    RESIGNED = "resigned"
    ABANDONED = "abandoned"
    TIMED_OUT = "timed-out"


@dataclass(frozen=True, slots=True)
class Cube:
    value: int = 1
    owner: int | None = None  # None while it is in the middle


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int
    result: Result
    cube: int
    ending: Ending

    @property
    def points(self) -> int:
        return MULTIPLIERS[self.result] * self.cube


@dataclass(frozen=True, slots=True)
class State:
    score: Score | None = None  # before this game, if it is part of a match
    with_cube: bool = True
    turn: int | None = None  # the side on roll, even while the other is answering it
    position: Position = OPENING  # as the side on roll sees it
    throw: Throw | None = None  # while it waits to be played
    cube: Cube = Cube()
    doubled: bool = False  # a double is waiting for its answer
    resignation: Result | None = None  # on offer
    turned_down: Result | None = None  # the last resignation refused in this turn
    outcome: Outcome | None = None

    @property
    def phase(self) -> Phase:
        if self.outcome:
            return Phase.OVER
        if self.turn is None:
            return Phase.OPENING
        if self.resignation:
            return Phase.RESIGNING
        if self.doubled:
            return Phase.DOUBLED
        return Phase.PLAY if self.throw else Phase.ROLL

    @property
    def waiting_for(self) -> int | None:
        """The side that must act. None before the opening roll and after the end."""
        if self.turn is None or self.outcome:
            return None
        return 1 - self.turn if self.doubled or self.resignation else self.turn

    @property
    def dice(self) -> Dice:
        """The roll that waits to be played."""
        if self.throw is None:
            raise ValueError("the dice have not been rolled")
        return self.throw.dice

    @property
    def resignations(self) -> list[Result]:
        """The losses that the side on roll can still suffer, and has not had turned down."""
        least = MULTIPLIERS[self.turned_down] if self.turned_down else 0
        possible = [Result.SINGLE] if self.position.mine[OFF] else list(Result)
        return [result for result in possible if MULTIPLIERS[result] > least]

    def seen_by(self, side: int) -> Position:
        return self.position if side == self.turn else self.position.flipped()

    def why_not_double(self, side: int) -> str | None:
        """What keeps `side` from doubling when it is about to roll, if anything does."""
        if not self.with_cube:
            return "This game is played without the doubling cube."
        if self.score and self.score.crawford:
            return (
                "Nobody may double in the Crawford game, "
                "which follows when a player first comes within a point of the match."
            )
        if self.cube.owner not in (None, side):
            return "Your opponent owns the cube, so only they may double."
        if self.score and self.score.points[side] + self.cube.value >= self.score.length:
            return "Winning this game already wins you the match, so a double gains nothing."
        if self.cube.value == CUBES[-1]:
            return f"The cube goes no higher than {CUBES[-1]}."
        return None
