from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.backgammon import CUBES, Level, Result, adjustment, points


@pytest.mark.parametrize(
    ("level", "row"),
    [
        (Level.EASY, [1, 1, 2]),
        (Level.MEDIUM, [1, 2, 3]),
        (None, [1, 2, 3]),
        (Level.HARD, [2, 3, 5]),
        (Level.EXPERT, [2, 4, 6]),
    ],
)
def test_the_table_of_points(level, row):
    assert [points(result, 1, won=True, level=level).change for result in Result] == row
    assert [-points(result, 1, won=False, level=level).change for result in Result] == row


@pytest.mark.parametrize(
    ("level", "hints", "win", "loss"),
    [
        (None, None, 8, -8),
        (Level.EXPERT, None, 16, -16),
        (Level.EXPERT, 0, 18, -14),
        (Level.EXPERT, 2, 13, -19),
        (Level.EXPERT, 9, 8, -24),
    ],
)
def test_a_gammon_on_a_four_cube(level, hints, win, loss):
    assert points(Result.GAMMON, 4, won=True, level=level, hints=hints).change == win
    assert points(Result.GAMMON, 4, won=False, level=level, hints=hints).change == loss


def test_rounding_happens_once_at_the_end():
    won = points(Result.BACKGAMMON, 1, won=True, level=Level.HARD, hints=1)
    assert (won.stake, won.adjustment) == (Fraction(9, 2), Fraction(-1, 10))
    assert (won.unrounded, won.change) == (Fraction(81, 20), 4)


def test_every_game_is_worth_a_point():
    assert points(Result.SINGLE, 1, won=True, level=Level.EASY, hints=5).change == 1
    assert points(Result.SINGLE, 1, won=False, level=Level.EASY, hints=0).change == -1


@pytest.mark.parametrize("cube", [0, 3, 8192])
def test_a_value_that_is_not_on_the_cube_is_an_error(cube):
    with pytest.raises(ValueError, match="not on the cube"):
        points(Result.SINGLE, cube, won=True)


def test_negative_hints_are_an_error():
    with pytest.raises(ValueError, match="hints"):
        adjustment(-1)


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(Result),
    st.sampled_from(CUBES),
    st.none() | st.sampled_from(Level),
    st.booleans(),
)
def test_another_hint_never_helps_and_never_turns_a_win_into_a_loss(result, cube, level, won):
    changes = [
        points(result, cube, won=won, level=level, hints=hints).change
        for hints in (0, None, 1, 2, 5, 50)
    ]
    assert changes == sorted(changes, reverse=True)
    assert all(change >= 1 if won else change <= -1 for change in changes)
