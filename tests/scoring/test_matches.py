from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.backgammon import Result
from scoring.matches import Score, running_score


def test_the_crawford_game_follows_the_first_arrival_at_match_point():
    games = [(0, Result.GAMMON, 2), (1, Result.GAMMON, 1), (1, Result.SINGLE, 2)]
    scores = running_score(Score(5), [*games, (1, Result.GAMMON, 1)])
    assert [(score.points, score.crawford, score.winner) for score in scores] == [
        ((0, 0), False, None),
        ((4, 0), True, None),
        ((4, 2), False, None),
        ((4, 4), False, None),
        ((4, 6), False, 1),
    ]


def test_a_one_point_match_has_no_crawford_game():
    scores = running_score(Score(1), [(0, Result.SINGLE, 1)])
    assert [(score.crawford, score.finished) for score in scores] == [(False, False), (False, True)]


def test_a_game_after_the_finish_changes_nothing():
    assert Score(3, (3, 1)).after(1, Result.BACKGAMMON, 8) == Score(3, (3, 1))


@settings(derandomize=True, deadline=None)
@given(
    st.integers(1, 11),
    st.lists(st.tuples(st.integers(0, 1), st.sampled_from(Result), st.sampled_from([1, 2]))),
)
def test_a_match_has_at_most_one_crawford_game_and_one_winner(length, games):
    scores = running_score(Score(length), games)
    assert sum(score.crawford for score in scores) <= 1
    assert min(scores[-1].points) < length
