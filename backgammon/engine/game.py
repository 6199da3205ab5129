"""A game, which only a legal action changes."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import reduce

from backgammon.engine.actions import (
    Abandon,
    AcceptResignation,
    Action,
    Double,
    Drop,
    Play,
    PlayOn,
    Resign,
    Roll,
    Take,
)
from backgammon.engine.dice import next_throw, opening_throw
from backgammon.engine.errors import Illegal
from backgammon.engine.plays import after_play
from backgammon.engine.state import Cube, Ending, Outcome, Phase, State
from scoring.backgammon import MULTIPLIERS, Result
from scoring.matches import Score

_ALLOWED: dict[Phase, tuple[type[Action], ...]] = {
    Phase.OPENING: (Roll,),
    Phase.ROLL: (Roll, Double, Resign),
    Phase.PLAY: (Play, Resign),
    Phase.DOUBLED: (Take, Drop),
    Phase.RESIGNING: (AcceptResignation, PlayOn),
}
_DO_FIRST = {
    Phase.OPENING: "The game starts with the opening roll.",
    Phase.ROLL: "Roll the dice first.",
    Phase.PLAY: "You have already rolled. Play your dice.",
    Phase.DOUBLED: "You have been doubled. Take or drop first.",
    Phase.RESIGNING: "Your opponent has offered to resign. Accept, or play on.",
}


@dataclass(frozen=True, slots=True)
class Step:
    """An action, and the state in which it was taken."""

    before: State
    action: Action


@dataclass(frozen=True, slots=True)
class Game:
    """The seed is secret until the game is over, so players and the computer get only `state`."""

    seed: str = field(repr=False)
    state: State
    steps: tuple[Step, ...] = ()
    throws: int = 0  # the number of the latest

    @classmethod
    def replay(
        cls,
        seed: str,
        actions: Iterable[Action] = (),
        *,
        score: Score | None = None,
        with_cube: bool = True,
    ) -> "Game":
        """The game that these actions make. With none, it is a new game."""
        return reduce(cls.after, actions, cls(seed, State(score, with_cube)))

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(step.action for step in self.steps)

    def after(self, action: Action) -> "Game":
        """The game once `action` is taken. Raises `Illegal` if it may not be."""
        _check_in_turn(self.state, action)
        state = self._rolled() if isinstance(action, Roll) else _after(self.state, action)
        throws = state.throw.number if state.throw else self.throws
        return Game(self.seed, state, (*self.steps, Step(self.state, action)), throws)

    def _rolled(self) -> State:
        if self.state.phase is Phase.OPENING:
            throw = opening_throw(self.seed)
            return replace(self.state, turn=throw.dice.index(max(throw.dice)), throw=throw)
        return replace(self.state, throw=next_throw(self.seed, self.throws))


def _check_in_turn(state: State, action: Action) -> None:
    if action.side not in (0, 1):
        raise Illegal("Only the two players can act in a game.")
    if state.phase is Phase.OVER:
        raise Illegal("This game is over.")
    if isinstance(action, Abandon):
        return
    if isinstance(action, Take | Drop) and not state.doubled:
        raise Illegal("There is no double to answer.")
    if isinstance(action, AcceptResignation | PlayOn) and not state.resignation:
        raise Illegal("Nobody has offered to resign.")
    if state.waiting_for not in (None, action.side):
        raise Illegal("It is your opponent's turn.")
    if not isinstance(action, _ALLOWED[state.phase]):
        raise Illegal(_DO_FIRST[state.phase])


def _after(state: State, action: Action) -> State:
    """The state after an action that is in turn, and needs no dice thrown."""
    side, other = action.side, 1 - action.side
    match action:
        case Play():
            return _played(state, action)
        case Double():
            if reason := state.why_not_double(side):
                raise Illegal(reason)
            return replace(state, doubled=True)
        case Take():
            return replace(state, doubled=False, cube=Cube(2 * state.cube.value, side))
        case Drop():
            return _won(state, other, Result.SINGLE, Ending.DROPPED)
        case Resign(result=result):
            return _resigning(state, result)
        case AcceptResignation() if state.resignation:
            return _won(state, side, state.resignation, Ending.RESIGNED)
        case PlayOn():
            return replace(state, resignation=None, turned_down=state.resignation)
        case Abandon(timed_out=timed_out):
            ending = Ending.TIMED_OUT if timed_out else Ending.ABANDONED
            return _won(state, other, state.seen_by(other).standing_win, ending)
    raise AssertionError(action)


def _played(state: State, play: Play) -> State:
    position = after_play(state.position, state.dice, play.moves)
    if position.won:
        played = replace(state, position=position)
        return _won(played, play.side, position.standing_win, Ending.BORNE_OFF)
    return replace(
        state, turn=1 - play.side, position=position.flipped(), throw=None, turned_down=None
    )


def _resigning(state: State, result: Result) -> State:
    # Or a loser could hold up the game for ever by asking again.
    if state.turned_down and MULTIPLIERS[result] <= MULTIPLIERS[state.turned_down]:
        raise Illegal(
            f"Your opponent has turned down a {state.turned_down} this turn, "
            "so only a bigger loss can be offered."
        )
    return replace(state, resignation=result)


def _won(state: State, winner: int, result: Result, ending: Ending) -> State:
    outcome = Outcome(winner, result, state.cube.value, ending)
    return replace(state, throw=None, doubled=False, resignation=None, outcome=outcome)
