from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.finishes import finish
from scoring.points import league_points, positions
from scoring.ranks import climb, rank_of
from scoring.rating import duel_gain, is_upset, rate, wins_to_gain


def changes(places, ratings=None, complexity=3, sides=None, winner_only=False):
    rated = rate(finish(places, sides, winner_only), ratings or [1000] * len(places), complexity)
    return rated and rated.changes


@pytest.mark.parametrize(
    ("places", "winner_only", "ordinary", "heavy"),
    [
        ((1, 2), False, (16, -16), (24, -20)),
        ((1, 2, 3), False, (16, 5, 0), (24, 8, 0)),
        ((1, 2, 3, 4), False, (16, 5, 0, -16), (24, 8, 0, -20)),
        ((1, 2, 3, 4, 5), False, (16, 5, 0, -7, -14), (24, 8, 0, -10, -20)),
        ((1, 1, 3, 4), False, (16, 16, 0, -16), (24, 24, 0, -20)),
        ((1, 2, 3, 4, 4), False, (16, 5, 0, -11, -11), (24, 8, 0, -16, -16)),
        ((1, 2, 2, 2), True, (16, -5, -5, -5), (24, -8, -8, -8)),
    ],
)
def test_the_worked_figures(places, winner_only, ordinary, heavy):
    assert changes(places, winner_only=winner_only) == ordinary
    assert changes(places, complexity=5, winner_only=winner_only) == heavy


def test_a_player_on_1088_is_one_win_short_of_tokenmaster():
    step = climb(1088)
    assert (step.rank.name, step.needed, step.next_rank.name) == ("Roller", 12, "Tokenmaster")
    assert step.progress == Fraction(88, 100)
    assert duel_gain(1088, 1000) == 12
    assert [wins_to_gain(needed, 1088, 1000) for needed in (12, 13)] == [1, 2]


def test_team_mates_take_the_teams_change_and_ratings_are_averaged_over_people():
    assert changes((1, 1, 2), [1200, 1000, 1100], sides=(0, 0, 1)) == (16, 16, -16)
    assert changes((1, 2, 2, 3), [1100, 1000, 1000, 1300], sides=(0, 1, 1, 2)) == (16, 5, 5, 0)


def test_an_exact_half_goes_up():
    assert changes((1, 2), complexity=1.125) == (9, -9)
    assert changes((1, 2), [1400, 1000], complexity=2.4375) == (3, -3)


def test_a_certain_win_still_moves_everyone_by_one():
    assert changes((1, 2, 3, 4, 5, 6), [3000, *[1000] * 5]) == (1, 1, 0, -1, -1, -1)


def test_nobody_moves_in_co_op_or_when_all_tie():
    assert changes((1, 1, 1)) is None
    assert changes((1, 1), sides=(0, 0)) is None


def regulars(count, plays):
    ratings = [1000] * count
    for number in range(plays):
        places = tuple((seat + number) % count + 1 for seat in range(count))
        ratings = [sum(pair) for pair in zip(ratings, changes(places, ratings), strict=True)]
    return sum(ratings) / count


def test_the_drift_that_the_help_page_admits_to():
    assert regulars(3, 100) < 1750 <= regulars(3, 115)
    assert regulars(4, 200) == pytest.approx(1280, abs=40)


@pytest.mark.parametrize(
    ("floor", "below", "name"),
    [
        (950, "Pawn", "Shuffler"),
        (1000, "Shuffler", "Roller"),
        (1100, "Roller", "Tokenmaster"),
        (1225, "Tokenmaster", "Tactician"),
        (1375, "Tactician", "Strategist"),
        (1550, "Strategist", "Kingmaker"),
        (1750, "Kingmaker", "Legend"),
    ],
)
def test_ranks(floor, below, name):
    assert (rank_of(floor - 1).name, rank_of(floor).name) == (below, name)
    assert climb(floor - 1).needed == 1


def test_the_ends_of_the_ladder():
    assert (climb(1900).next_rank, climb(1900).progress) == (None, 1)
    assert (climb(700).needed, climb(700).progress) == (250, 0)


def test_an_upset_needs_somebody_beaten_who_was_100_higher():
    assert is_upset(finish((1, 2)), [1000, 1100], 0)
    assert not is_upset(finish((1, 2)), [1000, 1099], 0)
    assert not is_upset(finish((1, 1, 3)), [1000, 1200, 1000], 0)


def test_league_points():
    assert league_points(finish((1, 2, 3, 4, 5)), 1) == [5, 4, 3, 2, 1]
    assert league_points(finish((1, 2, 3)), 1) == [3, 2, 1]
    assert league_points(finish((1, 2, 2, 4)), Decimal("0.5")) == [2, 1, 1, Decimal("0.5")]
    assert league_points(finish((1, 1, 2, 2, 2), (0, 0, 1, 1, 1)), 1) == [4, 4, 1, 1, 1]
    assert league_points(finish((1, 1, 1)), 2) == [2, 2, 2]
    assert finish((1, 1, 1)).won == (False, False, False)


def test_level_rows_share_a_position():
    assert positions(["b", "ccc", "aa", "dd"], len) == [(1, "ccc"), (2, "aa"), (2, "dd"), (4, "b")]


@st.composite
def tables(draw):
    """Seats of place, side and rating; a complexity; and whether it is winner-only."""
    scores = draw(
        st.lists(st.integers(0, 6), min_size=2, max_size=9).filter(lambda s: len(set(s)) > 1)
    )
    winner_only = draw(st.booleans())
    if winner_only:
        scores = [score == max(scores) for score in scores]
    seats = [
        (1 + sum(other > score for other in scores), side, draw(st.integers(400, 2400)))
        for side, score in enumerate(scores)
        for _ in range(draw(st.integers(1, 3)))
    ]
    return seats, draw(st.floats(1, 5)), winner_only


def rated_table(seats, complexity, winner_only):
    places, sides, ratings = zip(*seats, strict=True)
    return rate(finish(places, sides, winner_only), ratings, complexity)


@given(tables())
def test_no_loss_passes_the_cap_and_no_gain_the_winners(table):
    rated = rated_table(*table)
    assert 1 <= max(rated.changes) == rated.gain <= 48
    assert min(rated.changes) >= -min(rated.gain, 20)


@given(tables())
def test_ties_move_together_and_a_better_place_never_does_worse(table):
    moves = list(zip([seat[0] for seat in table[0]], rated_table(*table).changes, strict=True))
    assert all(x >= y for a, x in moves for b, y in moves if a <= b)


@given(tables(), st.randoms())
def test_the_order_of_entry_changes_nothing(table, shuffler):
    seats, *rest = table
    shuffled = shuffler.sample(seats, len(seats))
    assert dict(zip(shuffled, rated_table(shuffled, *rest).changes, strict=True)) == dict(
        zip(seats, rated_table(seats, *rest).changes, strict=True)
    )
