import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.fibs import MatchRating, rate_match


def test_two_newcomers_move_thirty_in_a_match_to_nine():
    match = rate_match(MatchRating(), MatchRating(), 9)
    assert (match.winner, match.loser) == (MatchRating(1530, 9), MatchRating(1470, 9))


def test_an_upset_pays_more_and_each_player_has_their_own_k():
    match = rate_match(MatchRating(1400, 250), MatchRating(1800, 900), 25)
    assert match.chance == pytest.approx(1 / 11)
    assert (match.winner_k, match.loser_k) == (2.5, 1)
    assert (match.gain, match.loss) == pytest.approx((500 / 11, 200 / 11))


def test_a_money_session_is_not_a_match():
    with pytest.raises(ValueError, match="cannot be to 0"):
        rate_match(MatchRating(), MatchRating(), 0)


@settings(derandomize=True, deadline=None)
@given(st.floats(1000, 2200), st.floats(1000, 2200), st.integers(1, 25))
def test_old_hands_only_pass_rating_between_them(first, second, length):
    match = rate_match(MatchRating(first, 400), MatchRating(second, 5000), length)
    assert match.gain == match.loss > 0


def test_an_upset_too_unlikely_for_a_float_is_still_rated():
    exchange = rate_match(MatchRating(-2000), MatchRating(5000), 90_000)
    assert exchange.gain == 4 * 5 * 300
