from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.dailies import Scale, average, award, awards, is_provisional, rung, with_hints

seeded = settings(derandomize=True, deadline=None, max_examples=60)
days = st.lists(st.none() | st.integers(1, 30), max_size=45).map(lambda xs: dict(enumerate(xs)))


def points_by_figure(figures, scale=Scale.HALF_POINT):
    placed = awards(dict(enumerate(figures)), scale)
    return {figures[key]: each.points for key, each in placed.items()}


@pytest.mark.parametrize(
    ("place", "points"), [(1, 10), (2, 9.5), (10, 5.5), (19, 1), (20, 0.5), (21, 0.5), (900, 0.5)]
)
def test_the_ladder_falls_by_halves_to_a_half(place, points):
    assert award(place, 1, 1000, Scale.HALF_POINT).points == points


def test_two_tied_first_split_two_rungs_and_the_next_is_third():
    placed = awards({"Ann": 3, "Bo": 3, "Cy": 4}, Scale.HALF_POINT)
    assert [(a.place, a.tied, a.field, a.points) for a in placed.values()] == [
        (1, 2, 3, 9.75),
        (1, 2, 3, 9.75),
        (3, 1, 3, 9),
    ]
    assert placed["Ann"].rungs == {1: 10, 2: 9.5}


def test_two_tied_nineteenth_get_three_quarters_each():
    assert award(19, 2, 20, Scale.HALF_POINT).points == 0.75


def test_a_split_that_does_not_come_out_evenly_stays_exact():
    assert award(19, 3, 21, Scale.HALF_POINT).points == Fraction(2, 3)


def test_a_late_result_moves_everyone_below_it():
    at_six = [2, 3, 3, 3, 4, 4, 5, 6, None]
    assert points_by_figure(at_six) == {2: 10, 3: 9, 4: 7.75, 5: 7, 6: 6.5}
    assert points_by_figure([*at_six, 2]) == {2: 9.75, 3: 8.5, 4: 7.25, 5: 6.5, 6: 6}


def test_the_stretched_scale_runs_evenly_from_ten_to_a_half():
    points = points_by_figure([1, 2, 3, 4, 5, None], Scale.STRETCHED)
    assert points == {1: 10, 2: 7.625, 3: 5.25, 4: 2.875, 5: 0.5}


def test_a_lone_finisher_earns_ten_on_the_stretched_scale():
    assert points_by_figure([6, None], Scale.STRETCHED) == {6: 10}


def test_no_mistakes_is_a_finish():
    assert points_by_figure([0, 1]) == {0: 10, 1: 9.5}


def test_hints_add_to_the_figure_even_past_the_limit():
    assert with_hints(6, 2, 1) == 8
    assert with_hints(95, 2, 30) == 155


def test_the_average_counts_skipped_puzzles_as_nothing():
    assert average(Fraction(39, 2), 20) == Fraction(39, 40)
    assert average(Fraction(0), 0) == 0


def test_under_five_days_is_provisional():
    assert [is_provisional(played) for played in (4, 5)] == [True, False]


def test_a_place_outside_the_field_is_an_error():
    with pytest.raises(ValueError, match="do not fit"):
        award(3, 2, 3, Scale.HALF_POINT)


@seeded
@given(days, st.sampled_from(Scale))
def test_ties_neither_make_nor_lose_points(figures, scale):
    placed = awards(figures, scale).values()
    field = len(placed)
    assert sum(a.points for a in placed) == sum(rung(p + 1, field, scale) for p in range(field))
    assert all(a.points * a.tied == sum(a.rungs.values()) for a in placed)


@seeded
@given(days, st.sampled_from(Scale))
def test_a_place_is_one_more_than_the_number_who_did_better(figures, scale):
    finishes = [figure for figure in figures.values() if figure is not None]
    placed = awards(figures, scale)
    assert len(placed) == len(finishes)
    for key, each in placed.items():
        assert each.place == 1 + sum(other < figures[key] for other in finishes)
        assert 0.5 <= each.points <= 10
