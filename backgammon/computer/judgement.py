"""What bgsage thinks of a position. Only this module calls it, and it may not be installed.

An equity is what the side on roll can expect, where 1 is a single win at the cube's present value.
In a match it is scaled from the chance of winning the match, so it allows for the score.
`plies` is how far to look ahead: 1 is the network's first impression, and 2 tries every reply.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

from backgammon.engine.dice import Dice
from backgammon.engine.plays import Moves, legal_plays
from backgammon.engine.position import BAR, Position
from backgammon.engine.state import State
from scoring.backgammon import MULTIPLIERS, Result

# As far as bgsage's table of match equities goes.
MOST_AWAY = 25


@dataclass(frozen=True, slots=True)
class JudgedPlay:
    moves: Moves
    equity: float
    wins: float  # the chance of winning this game


@dataclass(frozen=True, slots=True)
class JudgedCube:
    """The equities of the side on roll, before it rolls."""

    no_double: float
    taken: float
    dropped: float


def judge_plays(
    state: State, plies: int, *, made: Position | None = None, jacoby: bool = False
) -> list[JudgedPlay]:
    """Every legal play of the roll, best first.

    Only the likeliest get the full look ahead, and the one that leaves the position `made`.
    """
    plays = legal_plays(state.position, state.dice)
    moves = {tuple(board_of(after)): play for after, play in plays.items()}
    analysis = _analyser(plies).checker_play(
        board_of(state.position),
        *state.dice,
        **_conditions(state, jacoby),
        force_boards=made and [board_of(made)],
    )
    judged = [
        JudgedPlay(moves[tuple(play.board)], _equity_after(state, play), play.probs.win)
        for play in analysis.moves
        # bgsage also lets the last checker go off with one die where both can be played.
        if tuple(play.board) in moves
    ]
    return sorted(judged, key=lambda play: -play.equity)


def judge_cube(state: State, plies: int, *, jacoby: bool = False) -> JudgedCube:
    cube = _first_impression(state, jacoby) if plies == 1 else _cube_action(state, plies, jacoby)
    return JudgedCube(cube.equity_nd, cube.equity_dt, cube.equity_dp)


def worth_of_roll(state: State, dice: Dice, *, jacoby: bool = False) -> float:
    """The equity after the best play of these dice, at first impression."""
    analysis = _analyser(1).checker_play(
        board_of(state.position), *dice, **_conditions(state, jacoby)
    )
    return max(_equity_after(state, play) for play in analysis.moves)


def winning_chance(state: State, plies: int) -> float:
    """That of the side on roll, in this game, before it rolls."""
    if plies == 1:
        theirs = _analyser(1).post_move_analytics(board_of(state.position.flipped()))
        return 1 - float(theirs.probs.win)
    return float(_cube_action(state, plies).probs.win)


def equity(state: State, plies: int) -> float:
    """What playing on is worth, before or after the roll, if both sides play well."""
    if state.throw:
        return judge_plays(state, plies)[0].equity
    cube = _cube_action(state, plies)
    if not state.with_cube:
        return _cubeless(state, cube.probs.to_list())
    may_double = state.turn is not None and not state.why_not_double(state.turn)
    return float(cube.optimal_equity if may_double else cube.equity_nd)


def equity_of_losing(state: State, result: Result) -> float:
    multiplier = MULTIPLIERS[result]
    return _cubeless(state, [0, 0, 0, multiplier >= 2, multiplier >= 3])


def board_of(position: Position) -> list[int]:
    """bgsage's board: their bar, the points with their checkers negative, and my bar."""
    points = [position.mine[point] - position.opposing(point) for point in range(1, BAR)]
    return [position.theirs[BAR], *points, position.mine[BAR]]


@cache
def _analyser(plies: int) -> Any:
    from bgsage import BgBotAnalyzer

    return BgBotAnalyzer(eval_level=f"{plies}ply", parallel_threads=1)


def _equity_after(state: State, play: Any) -> float:
    return float(play.equity) if state.with_cube else _cubeless(state, play.probs.to_list())


def _cube_action(state: State, plies: int, jacoby: bool = False) -> Any:
    return _analyser(plies).cube_action(board_of(state.position), **_conditions(state, jacoby))


def _first_impression(state: State, jacoby: bool) -> Any:
    """As `cube_action` at 1 ply, which reads its networks from disk again at every call."""
    import bgbot_cpp
    from bgsage import invert_probs
    from bgsage.analyzer import resolve_owner

    board = board_of(state.position)
    theirs = _analyser(1).post_move_analytics(board_of(state.position.flipped()))
    chances = invert_probs(theirs.probs.to_list())
    efficiency = bgbot_cpp.cube_efficiency(
        chances, bgbot_cpp.is_race(board), *bgbot_cpp.pip_counts(board)
    )
    owner = resolve_owner(_cube(state)["cube_owner"])
    return bgbot_cpp.cube_decision_1ply(
        chances, state.cube.value, owner, efficiency, **_score(state), jacoby=jacoby
    )


def _cubeless(state: State, chances: list[float]) -> float:
    """From the chances of a win, a gammon and a backgammon, then of losing those last two."""
    import bgbot_cpp

    if not (score := _score(state)):
        return float(bgbot_cpp.cubeless_equity(chances))
    stakes = {**score, "cube_value": state.cube.value}
    return float(bgbot_cpp.mwc2eq(bgbot_cpp.cubeless_mwc(chances, **stakes), **stakes))


def _conditions(state: State, jacoby: bool) -> dict[str, int | str]:
    """The site has no Jacoby rule, but a game from a match file may."""
    return {**_cube(state), **_score(state), "jacoby": jacoby, "beaver": False}


def _cube(state: State) -> dict[str, int | str]:
    owner = state.cube.owner
    name = "centered" if owner is None else "player" if owner == state.turn else "opponent"
    return {"cube_value": state.cube.value, "cube_owner": name}


def _score(state: State) -> dict[str, int]:
    """Empty for a single game, and while a match's end is too far off to matter."""
    if state.score is None or state.turn is None:
        return {}
    away = [state.score.length - points for points in state.score.points]
    if min(away) > MOST_AWAY:
        return {}
    return {
        "away1": min(away[state.turn], MOST_AWAY),
        "away2": min(away[1 - state.turn], MOST_AWAY),
        "is_crawford": state.score.crawford,
    }
