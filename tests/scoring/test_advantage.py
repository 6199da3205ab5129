import math
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.advantage import EXACT_UP_TO, Verdict, advantage, by_luck, chance_of_winning


def record(wins, plays, chance):
    return [(chance, number < wins) for number in range(plays)]


@pytest.mark.parametrize(
    ("sides", "winning", "holding", "chance"),
    [(2, 1, 1, 0.5), (4, 1, 1, 0.25), (4, 2, 1, 0.5), (4, 2, 2, 5 / 6), (3, 3, 1, 1), (3, 1, 0, 0)],
)
def test_chance_follows_the_sides(sides, winning, holding, chance):
    assert chance_of_winning(sides=sides, winning=winning, holding=holding) == pytest.approx(chance)


@pytest.mark.parametrize(
    ("wins", "plays", "chance", "verdict"),
    [
        (9, 9, 0.2, Verdict.TOO_FEW),
        (8, 10, 0.5, Verdict.UNCLEAR),
        (9, 10, 0.5, Verdict.BETTER),
        (1, 10, 0.5, Verdict.WORSE),
        (6, 10, 0.25, Verdict.BETTER),
        (0, 10, 0.25, Verdict.UNCLEAR),
    ],
)
def test_verdicts(wins, plays, chance, verdict):
    assert advantage(record(wins, plays, chance)).verdict is verdict


def test_one_of_many_roles_must_do_better_to_stand_out():
    assert advantage(record(9, 10, 0.5), compared=5).verdict is Verdict.UNCLEAR


@given(st.lists(st.sampled_from([1 / 2, 1 / 3, 1 / 5]), min_size=1, max_size=7), st.data())
def test_luck_agrees_with_counting_every_outcome(chances, data):
    wins = data.draw(st.integers(0, len(chances)))
    outcomes = [
        (sum(won), math.prod(p if w else 1 - p for p, w in zip(chances, won, strict=True)))
        for won in product([0, 1], repeat=len(chances))
    ]
    tails = sum(p for n, p in outcomes if n <= wins), sum(p for n, p in outcomes if n >= wins)
    assert by_luck(chances, wins) == pytest.approx(min(1, 2 * min(tails)))


def test_the_normal_curve_takes_over_smoothly():
    exact, curved = (by_luck([0.25] * n, 91) for n in (EXACT_UP_TO, EXACT_UP_TO + 1))
    assert curved == pytest.approx(exact, abs=0.005)
