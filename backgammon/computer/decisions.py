"""What the computer does next."""

from random import Random

from backgammon.computer.judgement import equity, equity_of_losing, judge_cube, judge_plays
from backgammon.computer.levels import SKILLS, Skill
from backgammon.engine.actions import (
    AcceptResignation,
    Action,
    Double,
    Drop,
    Play,
    PlayOn,
    Roll,
    Take,
)
from backgammon.engine.plays import Moves, legal_plays
from backgammon.engine.position import OFF
from backgammon.engine.state import Phase, State
from scoring.backgammon import Level, Result

# The networks give a sliver of a chance even to what cannot happen.
NEGLIGIBLE = 0.002


def decide(state: State, level: Level, rng: Random) -> Action:
    """The action of the side that the game is waiting for. `rng` makes its misjudgements."""
    side, skill = state.waiting_for, SKILLS[level]
    if side is None:
        raise ValueError("the game is waiting for neither side")
    if state.resignation:
        return AcceptResignation(side) if _is_enough(state, state.resignation) else PlayOn(side)
    if state.phase is Phase.PLAY:
        return Play(side, _choose_play(state, skill, rng))
    if state.phase is Phase.DOUBLED:
        return Take(side) if _takes(state, skill, rng) else Drop(side)
    if not state.why_not_double(side) and _doubles(state, skill, rng):
        return Double(side)
    return Roll(side)


def _choose_play(state: State, skill: Skill, rng: Random) -> Moves:
    plays = legal_plays(state.position, state.dice)
    for after, moves in plays.items():
        if after.won or len(plays) == 1:
            return moves
    judged = judge_plays(state, skill.plies)
    return max(judged, key=lambda play: rng.gauss(play.equity, skill.play_error)).moves


def _doubles(state: State, skill: Skill, rng: Random) -> bool:
    cube = judge_cube(state, skill.plies)
    return min(rng.gauss(cube.taken, skill.cube_error), cube.dropped) >= cube.no_double


def _takes(state: State, skill: Skill, rng: Random) -> bool:
    cube = judge_cube(state, skill.plies)
    return rng.gauss(cube.taken, skill.cube_error) <= cube.dropped


def _is_enough(state: State, offer: Result) -> bool:
    """Every level judges this as Expert does, so that none can be talked out of a gammon."""
    resigned = equity_of_losing(state, offer)
    worst = Result.SINGLE if state.position.mine[OFF] else Result.BACKGAMMON
    if resigned <= equity_of_losing(state, worst):
        return True
    return resigned <= equity(state, SKILLS[Level.EXPERT].plies) + NEGLIGIBLE
