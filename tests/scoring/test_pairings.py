from collections import Counter
from itertools import combinations

import pytest

from scoring.pairings import bracket, drawn_order, knockout_rounds, round_robin, round_robin_rounds

every_size = pytest.mark.parametrize("size", range(2, 65))


def meetings(pairings):
    return Counter(tuple(sorted(each[1:])) for each in pairings)


@every_size
def test_a_round_robin_has_everybody_meet_once_and_play_at_most_once_a_round(size):
    pairings, rounds = round_robin(size), round_robin_rounds(size)
    appearances = Counter((each.round, seed) for each in pairings for seed in each[1:])

    assert meetings(pairings) == Counter(combinations(range(size), 2))
    assert set(appearances.values()) == {1}
    assert Counter(each.round for each in pairings) == dict.fromkeys(
        range(1, rounds + 1), size // 2
    )
    assert rounds == (size if size % 2 else size - 1)  # so with an odd number each sits out once
    assert (rounds, 0, 1) in pairings


@every_size
def test_twice_round_repeats_the_rounds_with_the_sides_swapped(size):
    once, rounds = round_robin(size), round_robin_rounds(size)
    again = [(number + rounds, second, first) for number, first, second in once]

    assert round_robin(size, twice=True) == once + again
    assert round_robin_rounds(size, twice=True) == 2 * rounds


@every_size
def test_late_entrants_meet_everybody_and_move_nobody(size):
    one_late, two_late = (round_robin(size, late=late) for late in (1, 2))

    assert meetings(two_late) == Counter(combinations(range(size + 2), 2))
    assert set(round_robin(size)) < set(one_late) < set(two_late)
    assert max(each.round for each in two_late) == round_robin_rounds(size)
    busiest = max(Counter((each.round, seed) for each in one_late for seed in each[1:]).values())
    assert busiest == (1 if size % 2 else 2)  # an odd number's newcomer takes the rests


@every_size
def test_a_bracket_gives_byes_to_the_best_and_keeps_the_best_apart(size):
    pairs = bracket(size)
    places = 2 ** knockout_rounds(size)

    assert size <= places == 2 * len(pairs) < 2 * size
    assert sorted(seed for pair in pairs for seed in pair if seed is not None) == [*range(size)]
    assert sorted(seed for seed, other in pairs if other is None) == [*range(places - size)]
    left = [seed for seed, _ in pairs]
    while len(left) > 1:  # as the better seed always wins
        assert sorted(left) == [*range(len(left))]
        pairs = list(zip(left[::2], left[1::2], strict=True))
        assert {sum(pair) for pair in pairs} == {len(left) - 1}
        left = [min(pair) for pair in pairs]


def test_a_draw_depends_on_its_key_alone_and_favours_nobody():
    assert drawn_order("key", "abcd") == drawn_order("key", "dcba")
    firsts = Counter(drawn_order(str(key), "abcd")[0] for key in range(2000))
    assert all(430 < firsts[each] < 570 for each in "abcd")
