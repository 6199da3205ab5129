import datetime as dt

import pytest

from dailies.catalogue import HOUSE, POPULAR, PUZZLES
from dailies.shares.formats import FORMATS


def test_the_house_limits_and_hint_costs():
    assert [(puzzle.measure, puzzle.most, puzzle.hint_cost) for puzzle in HOUSE] == [
        *[("guesses", 6, 1)] * 3,
        ("swaps", 15, 1),
        *[("seconds", None, 30)] * 6,
    ]


def test_every_puzzle_has_its_own_slug_and_a_label_that_fits_a_phone():
    labels = {puzzle.label for puzzle in PUZZLES.values()}
    assert len(labels) == len(HOUSE + POPULAR) == 22
    assert max(map(len, labels)) <= 4


def test_every_popular_puzzle_can_be_pasted():
    assert {form.puzzle for form in FORMATS} == set(POPULAR)


@pytest.mark.parametrize(
    ("slug", "number", "date"),
    [
        ("wordle", 1000, "2024-03-15"),
        ("nerdle", 14, "2022-02-02"),
        ("waffle", 11, "2022-02-01"),
        ("connections", 20, "2023-07-01"),
        ("strands", 912, "2026-09-01"),
        ("queens", 1000, "2027-01-25"),
        ("tango", 25, "2024-11-01"),
        ("zip", 15, "2025-04-01"),
        ("mini-sudoku", 21, "2025-09-01"),
        ("pinpoint", 873, "2026-09-20"),
        ("crossclimb", 163, "2024-10-10"),
    ],
)
def test_numbers_and_dates_go_together(slug, number, date):
    assert PUZZLES[slug].anchor.date_of(number) == dt.date.fromisoformat(date)
