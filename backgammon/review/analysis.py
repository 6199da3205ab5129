"""Judges each turn of a game, counting decisions and luck as GNU Backgammon does."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, combinations_with_replacement
from statistics import fmean

from backgammon.computer import judgement
from backgammon.engine.plays import legal_plays
from backgammon.engine.state import State
from backgammon.review.turns import Kind, Turn
from backgammon.review.verdicts import Verdict

PLIES = 2
# Not doubling counts as a decision only where doubling is within this of the best action.
CLOSE = 0.16
_FACES = range(1, 7)
_PLACES = 3


def judge(turns: Sequence[Turn], *, jacoby: bool = False) -> list[Verdict]:
    return [_judge(turn, jacoby) for turn in turns]


def _judge(turn: Turn, jacoby: bool) -> Verdict:
    verdict = Verdict(turn.number)
    if turn.before.position.won or turn.before.position.flipped().won:
        verdict.unjudged = "The game was already over."
        return verdict
    _judge_cube(verdict, turn, jacoby)
    if turn.before.throw:
        verdict.luck = round(_luck(turn, jacoby), _PLACES)
    if turn.kind is Kind.PLAY:
        _judge_play(verdict, turn, jacoby)
    elif turn.kind is not Kind.UNPLAYED:
        chance = judgement.winning_chance(turn.before, PLIES)
        verdict.wins = round(chance if turn.side == turn.before.turn else 1 - chance, _PLACES)
    return verdict


def _judge_play(verdict: Verdict, turn: Turn, jacoby: bool) -> None:
    made, plays = turn.after.position, legal_plays(turn.before.position, turn.before.dice)
    if made not in plays:
        verdict.unjudged = "This is not a legal play of the whole roll, so it is not judged."
    if made.won:
        verdict.wins = 1
    if made not in plays or len(plays) == 1:
        replying = replace(turn.after, turn=1 - turn.side, position=made.flipped())
        verdict.wins = verdict.wins or round(1 - judgement.winning_chance(replying, 1), _PLACES)
        return
    judged = judgement.judge_plays(turn.before, PLIES, made=made, jacoby=jacoby)
    best, played = judged[0], next(play for play in judged if play.moves == plays[made])
    verdict.wins = verdict.wins or round(played.wins, _PLACES)
    verdict.play_cost = round(best.equity - played.equity, _PLACES)
    if verdict.play_cost:
        verdict.best = [(move.start, move.die) for move in best.moves]
        verdict.best_wins = round(best.wins, _PLACES)


def _judge_cube(verdict: Verdict, turn: Turn, jacoby: bool) -> None:
    state = replace(turn.before, throw=None, doubled=False)
    if turn.number == 1 or state.turn is None or state.why_not_double(state.turn):
        if not turn.before.throw:
            verdict.unjudged = "The cube could not be turned here, or to no purpose."
        return
    if turn.kind is Kind.BEAVER or (turn.before.doubled and turn.side == state.turn):
        verdict.unjudged = "Beavers are not judged."
        return
    cube = judgement.judge_cube(state, PLIES, jacoby=jacoby)
    doubled = min(cube.taken, cube.dropped)
    best = max(cube.no_double, doubled)
    if turn.before.throw and best - doubled >= CLOSE:
        return
    cost = {
        Kind.DOUBLE: best - doubled,
        Kind.TAKE: cube.taken - doubled,
        Kind.DROP: cube.dropped - doubled,
    }.get(turn.kind, best - cube.no_double)
    verdict.cube_cost = round(cost, _PLACES)
    verdict.cube = [round(each, _PLACES) for each in (cube.no_double, cube.taken, cube.dropped)]


def _luck(turn: Turn, jacoby: bool) -> float:
    """How much better the roll was than the average one."""

    def worths(state: State, rolls: Sequence[tuple[int, int]]) -> dict[tuple[int, int], float]:
        return {dice: judgement.worth_of_roll(state, dice, jacoby=jacoby) for dice in rolls}

    state, rolled = turn.before, (min(turn.before.dice), max(turn.before.dice))
    if turn.number == 1 and rolled[0] != rolled[1]:
        # The opening roll is never a double, and might as well have been the other side's.
        rolls = list(combinations(_FACES, 2))
        mine, theirs = worths(state, rolls), worths(replace(state, turn=1 - turn.side), rolls)
        return mine[rolled] - (fmean(mine.values()) - fmean(theirs.values())) / 2
    worth = worths(state, list(combinations_with_replacement(_FACES, 2)))
    return worth[rolled] - fmean(worth.values(), [1 + (low != high) for low, high in worth])
