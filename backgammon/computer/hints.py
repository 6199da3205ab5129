"""Advice on a decision, as Expert would make it."""

from dataclasses import dataclass

from backgammon.computer.judgement import JudgedPlay, judge_cube, judge_plays, winning_chance
from backgammon.computer.levels import SKILLS
from backgammon.engine.notation import written
from backgammon.engine.state import Phase, State
from scoring.backgammon import Level

PLAYS_SHOWN = 3
_PLIES = SKILLS[Level.EXPERT].plies


@dataclass(frozen=True, slots=True)
class Advice:
    text: str
    plays: tuple[JudgedPlay, ...] = ()


def advise(state: State) -> Advice:
    """For the side that must play its roll, think of doubling, or answer a double."""
    if state.phase is Phase.PLAY:
        plays = tuple(judge_plays(state, _PLIES)[:PLAYS_SHOWN])
        return Advice(f"The best play is {written(state.position, plays[0].moves)}.", plays)
    cube, wins = judge_cube(state, _PLIES), winning_chance(state, _PLIES)
    is_a_take = cube.taken <= cube.dropped
    if state.phase is Phase.DOUBLED:
        action, wins = "Take." if is_a_take else "Drop.", 1 - wins
    elif min(cube.taken, cube.dropped) >= cube.no_double:
        action = f"Double. Your opponent should {'take' if is_a_take else 'drop'}."
    elif cube.no_double > cube.dropped:
        action = "Do not double. You are too good: play on for a gammon."
    else:
        action = "Do not double."
    return Advice(f"{action} You win {wins:.0%} of games from here.")
