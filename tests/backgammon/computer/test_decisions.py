from dataclasses import astuple
from random import Random

import pytest

from backgammon.computer import judgement
from backgammon.computer.decisions import decide
from backgammon.computer.judgement import judge_cube, judge_plays
from backgammon.engine.actions import AcceptResignation, Double, Drop, PlayOn, Resign, Roll, Take
from backgammon.engine.plays import Move
from backgammon.engine.state import Cube
from scoring.backgammon import Level, Result
from scoring.matches import Score
from tests.backgammon.computer.marks import needs_bgsage
from tests.backgammon.engine.games import on_roll

pytestmark = needs_bgsage

SINGLE, GAMMON, BACKGAMMON = Result
# The side on roll has one roll to bear off. Of the 36, this many do it.
WINS_14, WINS_23, WINS_34 = ({4: 1, 3: 1}, {1: 1}), ({4: 1, 2: 1}, {1: 1}), ({3: 1, 1: 1}, {1: 1})
GAMMONED = {12: 15}, {1: 4}


def expert(game):
    return decide(game.state, Level.EXPERT, Random(0))


@pytest.mark.parametrize("rules", [{}, {"with_cube": False}, {"score": Score(40, (0, 30))}])
def test_expert_makes_the_five_point_with_an_opening_31(rules):
    assert set(expert(on_roll(dice=(3, 1), **rules)).moves) == {Move(8, 3), Move(6, 1)}


def test_weaker_levels_give_up_more_and_seldom_choose_the_worst():
    state, rng = on_roll(dice=(4, 3)).state, Random(0)
    judged = judge_plays(state, 1)
    costs = {play.moves: judged[0].equity - play.equity for play in judged}
    easy, medium, hard = (
        sum(costs[decide(state, level, rng).moves] for _ in range(40)) / 40
        for level in (Level.EASY, Level.MEDIUM, Level.HARD)
    )
    assert sum(costs.values()) / len(costs) > easy > medium > hard > 0


def test_easy_never_misses_the_winning_play():
    game, rng = on_roll({6: 1, 1: 1}, {1: 15}, (6, 1)), Random(0)
    for _ in range(10):
        assert game.after(decide(game.state, Level.EASY, rng)).state.outcome


@pytest.mark.parametrize("side", [0, 1])
def test_the_cube_on_the_last_roll(side):
    assert expert(on_roll(*WINS_14, turn=side)) == Roll(side)
    assert expert(on_roll(*WINS_23, turn=side, cube=Cube(2, side))) == Double(side)
    assert expert(on_roll(*WINS_23, turn=side, cube=Cube(2, 1 - side))) == Roll(side)
    assert expert(on_roll(*WINS_23, turn=side, doubled=True)) == Take(1 - side)
    assert expert(on_roll(*WINS_34, turn=side, doubled=True)) == Drop(1 - side)


def test_a_sure_gammon_is_too_good_to_double():
    assert expert(on_roll(*reversed(GAMMONED))) == Roll(0)


@pytest.mark.parametrize(("side", "points"), [(0, (1, 4)), (1, (4, 1))])
def test_the_trailer_doubles_at_once_after_the_crawford_game(side, points):
    assert expert(on_roll(turn=side)) == Roll(side)
    assert expert(on_roll(turn=side, score=Score(5, points))) == Double(side)
    assert expert(on_roll(turn=side, score=Score(5, points, crawford=True))) == Roll(side)


@pytest.mark.parametrize("rules", [{}, {"score": Score(7, (2, 4)), "cube": Cube(2, 0)}])
def test_the_first_impression_of_a_cube_is_the_library_s_own(rules):
    state = on_roll({8: 5, 6: 5, 4: 5}, {24: 2, 13: 8, 6: 5}, **rules).state
    cube = judgement._cube_action(state, 1)
    expected = cube.equity_nd, cube.equity_dt, cube.equity_dp
    assert astuple(judge_cube(state, 1)) == pytest.approx(expected, abs=1e-4)


def test_a_match_longer_than_the_table_is_judged_as_single_games():
    assert judge_cube(on_roll(score=Score(60)).state, 1) == judge_cube(on_roll().state, 1)


@pytest.mark.parametrize(
    ("game", "offer", "answer"),
    [
        (on_roll(), SINGLE, AcceptResignation),
        (on_roll(*GAMMONED), SINGLE, PlayOn),
        (on_roll(*GAMMONED, (2, 1)), SINGLE, PlayOn),
        (on_roll(*GAMMONED, with_cube=False), SINGLE, PlayOn),
        (on_roll(*GAMMONED, score=Score(5)), SINGLE, PlayOn),
        (on_roll(*GAMMONED), GAMMON, AcceptResignation),
        (on_roll(*GAMMONED, score=Score(5, (0, 4))), SINGLE, AcceptResignation),
        (on_roll({12: 14}, {1: 4}), SINGLE, AcceptResignation),
        (on_roll({5: 1}, {21: 1, 6: 5}, (5, 1)), SINGLE, AcceptResignation),
        (on_roll({23: 15}, {1: 2}), GAMMON, PlayOn),
        (on_roll({23: 15}, {1: 2}), BACKGAMMON, AcceptResignation),
    ],
)
def test_even_easy_accepts_only_a_resignation_that_it_could_not_better(game, offer, answer):
    assert decide(game.after(Resign(0, offer)).state, Level.EASY, Random(0)) == answer(1)
