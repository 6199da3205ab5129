"""What a player can do in a game. The sides are 0 and 1."""

from dataclasses import dataclass

from backgammon.engine.plays import Moves
from scoring.backgammon import Result


@dataclass(frozen=True, slots=True)
class Roll:
    """Either side may make the opening roll, which throws a die for each."""

    side: int


@dataclass(frozen=True, slots=True)
class Play:
    """A whole turn's moves, in order. With none, it passes a roll that cannot be played."""

    side: int
    moves: Moves


@dataclass(frozen=True, slots=True)
class Double:
    side: int


@dataclass(frozen=True, slots=True)
class Take:
    side: int


@dataclass(frozen=True, slots=True)
class Drop:
    side: int


@dataclass(frozen=True, slots=True)
class Resign:
    """An offer to lose by `result`, made on one's own turn."""

    side: int
    result: Result


@dataclass(frozen=True, slots=True)
class AcceptResignation:
    side: int


@dataclass(frozen=True, slots=True)
class PlayOn:
    """Turns down a resignation."""

    side: int


@dataclass(frozen=True, slots=True)
class Abandon:
    """Leaves the game, at any moment. Running out of time also loses the match."""

    side: int
    timed_out: bool = False


Action = Roll | Play | Double | Take | Drop | Resign | AcceptResignation | PlayOn | Abandon
