"""Carries a contest forward in memory. `saving` then stores it."""

import datetime as dt

from backgammon.engine.actions import Abandon, Action, Play, Roll
from backgammon.engine.errors import Illegal
from backgammon.engine.game import Game
from backgammon.engine.plays import single_moves
from backgammon.engine.state import Ending, Phase, State
from backgammon.play import clocks
from backgammon.play.models import Contest
from backgammon.play.models.contests import new_seed
from backgammon.play.stored import event_of, state_as_json

MERGED = "Its two players were merged into one."


def act(contest: Contest, action: Action, now: dt.datetime) -> None:
    """Take an action, and by post any that follow from it. Raises `Illegal` if it may not be."""
    _act(contest, action, now)
    while not (contest.is_live or contest.level) and (forced := _no_choice(contest.state)):
        _act(contest, forced, now)


def start_next_game(contest: Contest, side: int, now: dt.datetime) -> None:
    """With its opening roll, since its dice's hash has been on show since the last game ended."""
    score, outcome = contest.state.score, contest.state.outcome
    if not (score and outcome):
        raise Illegal("Finish this game before starting the next.")
    score = score.after(outcome.winner, outcome.result, outcome.cube)
    _set_state(contest, State(score, contest.with_cube))
    contest.seed, contest.next_seed = contest.next_seed, new_seed()
    contest.throws, contest.events, contest.hints = 0, [], [0, 0]
    act(contest, Roll(side), now)


def quit_contest(contest: Contest, side: int, now: dt.datetime, *, timed_out: bool) -> None:
    """Leave, or run out of time. That loses the game in play, unless it is void, and any match."""
    if contest.is_against_oneself:
        return call_off(contest, MERGED, now)
    if counts := contest.game_counts:
        _act(contest, Abandon(side, timed_out), now)
    contest.ended_at, contest.quitter = now, side
    contest.quit_by = Ending.TIMED_OUT if timed_out else Ending.ABANDONED
    contest.winner = 1 - side if counts or contest.results else None
    return None


def call_off(contest: Contest, reason: str, now: dt.datetime) -> None:
    """End it with nobody at fault. Games that are over stand."""
    contest.ended_at, contest.called_off = now, reason


def _act(contest: Contest, action: Action, now: dt.datetime) -> None:
    before = contest.state
    game = Game(contest.seed, before, throws=contest.throws).after(action)
    after = game.state
    _set_state(contest, after)
    contest.throws = game.throws
    contest.events.append(event_of(before, action, after))
    if after.outcome:
        if max(contest.points) >= (contest.length or 0):
            contest.ended_at, contest.winner = now, after.outcome.winner
        # Whoever has just acted is here to start the next game.
        clocks.start_turn(contest, 0 if contest.level else action.side, now, is_interval=True)
    elif after.waiting_for is not None and after.waiting_for != before.waiting_for:
        clocks.start_turn(contest, after.waiting_for, now)


def _no_choice(state: State) -> Action | None:
    """A roll with no cube decision, or a turn with no legal play."""
    side = state.waiting_for
    if side is None:
        return None
    if state.phase is Phase.ROLL and state.why_not_double(side):
        return Roll(side)
    if state.phase is Phase.PLAY and not any(
        any(single_moves(state.position, die)) for die in state.dice
    ):
        return Play(side, ())
    return None


def _set_state(contest: Contest, state: State) -> None:
    contest.state, contest.stored_state = state, state_as_json(state)
