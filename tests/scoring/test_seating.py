from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.seating import choose_tables, seat_by_rating, seat_by_votes

boxes = st.lists(st.tuples(st.integers(1, 7), st.integers(1, 7)).map(sorted), max_size=6)
table_sizes = st.lists(st.integers(2, 5), min_size=2, max_size=4)


def every_split(people, boxes):
    """By brute force: the fewest tables first, and then the best boxes."""
    return [
        chosen
        for count in range(2, len(boxes) + 1)
        for chosen in combinations([n for n, box in enumerate(boxes) if box[1] >= 2], count)
        if sum(max(boxes[n][0], 2) for n in chosen) <= people <= sum(boxes[n][1] for n in chosen)
    ]


@given(st.integers(0, 20), boxes, st.booleans())
def test_the_split_is_the_best_there_is(people, boxes, keep_first):
    splits = every_split(people, boxes)
    if keep_first:
        splits.sort(key=lambda chosen: 0 not in chosen)
    assert tuple(choose_tables(people, boxes, keep_first=keep_first)) == (splits or [()])[0]


@given(st.integers(4, 14), boxes)
def test_everybody_has_a_seat_and_the_tables_are_as_even_as_the_boxes_allow(people, boxes):
    sizes = choose_tables(people, boxes)
    assert sum(sizes.values()) == (people if every_split(people, boxes) else 0)
    assert all(max(boxes[n][0], 2) <= size <= boxes[n][1] for n, size in sizes.items())
    for big, small in product(sizes, repeat=2):
        if sizes[big] > sizes[small] + 1:
            assert sizes[big] == boxes[big][0] or sizes[small] == boxes[small][1]


def test_a_favourite_is_kept_even_at_the_cost_of_a_table():
    assert choose_tables(9, [(2, 2), (2, 5), (2, 4)]) == {1: 5, 2: 4}
    assert choose_tables(9, [(2, 2), (2, 5), (2, 4)], keep_first=True) == {0: 2, 1: 4, 2: 3}


def swaps(tables):
    for one, other in combinations(tables, 2):
        for a, b in product(one, other):
            yield [[{a: b, b: a}.get(person, person) for person in table] for table in tables]


def assert_all_are_seated(tables, sizes):
    assert [len(table) for table in tables] == sizes
    assert sorted(person for table in tables for person in table) == list(range(sum(sizes)))


@given(table_sizes, st.data())
def test_no_swap_brings_the_ratings_closer(sizes, data):
    ratings = [data.draw(st.integers(800, 1800)) for _ in range(sum(sizes))]
    overall = Fraction(sum(ratings), len(ratings))

    def spread(tables):
        return sum((Fraction(sum(ratings[p] for p in t), len(t)) - overall) ** 2 for t in tables)

    tables = seat_by_rating(ratings, sizes)
    assert_all_are_seated(tables, sizes)
    assert spread(tables) <= min(map(spread, swaps(tables)))


@given(table_sizes, st.data())
def test_no_swap_grants_more_wishes(sizes, data):
    wanted = [data.draw(st.sets(st.integers(0, len(sizes) - 1))) for _ in range(sum(sizes))]

    def granted(tables):
        return sum(n in wanted[person] for n, table in enumerate(tables) for person in table)

    tables = seat_by_votes(wanted, sizes)
    assert_all_are_seated(tables, sizes)
    assert granted(tables) >= max(map(granted, swaps(tables)))


def test_the_strongest_sits_with_the_weakest():
    assert seat_by_rating([1300, 1200, 1000, 900], [2, 2]) == [[0, 3], [1, 2]]


def test_tables_must_seat_just_those_coming():
    with pytest.raises(ValueError, match="seat 4, but there are 3"):
        seat_by_rating([1000] * 3, [2, 2])
