from itertools import combinations, pairwise
from random import Random

import pytest

from scoring.tiebreaks import Win, table


def placed(wins, size, withdrawn=()):
    lines = table(range(size), [Win(*each) for each in wins], withdrawn)
    return [(line.position, line.player, line.decider) for line in lines]


def test_the_result_between_those_level_comes_before_points_difference():
    wins = [(1, 0, (7, 6)), (0, 2, (7, 0)), (0, 3, (7, 0)), (1, 2, (7, 6)), (3, 1, (7, 0))]
    assert placed([*wins, (2, 3, (7, 6))], 4) == [
        (1, 1, "head-to-head"),
        (2, 0, "head-to-head"),
        (3, 2, "head-to-head"),
        (4, 3, "head-to-head"),
    ]


def test_three_who_beat_each_other_go_by_points_difference():
    assert placed([(0, 1, (7, 6)), (1, 2, (7, 0)), (2, 0, (7, 5))], 3) == [
        (1, 1, "difference"),
        (2, 0, "difference"),
        (3, 2, "difference"),
    ]


def test_those_level_on_everything_share_a_place():
    assert placed([(0, 1), (1, 2), (2, 0)], 3) == [(1, each, "nothing") for each in range(3)]


def test_somebody_who_has_withdrawn_comes_last_with_no_place():
    assert placed([(0, 1), (0, 2), (2, 1)], 3, {0}) == [
        (1, 2, "wins"),
        (2, 1, "wins"),
        (None, 0, "wins"),
    ]


@pytest.mark.parametrize("size", range(2, 65))
def test_any_table_adds_up_and_is_in_order(size):
    dice = Random(size)
    pairs = [dice.sample(pair, 2) for pair in combinations(range(size), 2) if dice.random() < 0.9]
    wins = [Win(*pair, (3, dice.randrange(3))) for pair in pairs]
    lines = table(range(size), wins)

    assert sum(line.won for line in lines) == sum(line.lost for line in lines) == len(wins)
    assert sum(line.difference for line in lines) == 0
    for line in lines:
        level = {each.player for each in lines if each.won == line.won}
        assert line.won_among_level == sum(
            w.winner == line.player and w.loser in level for w in wins
        )
        assert (line.decider == "wins") == (len(level) == 1)
    for number, pair in enumerate(pairwise(lines), 2):
        above, below = ((each.won, each.won_among_level, each.difference) for each in pair)
        assert above >= below
        assert pair[1].position == (pair[0].position if above == below else number)
    assert set(table(dice.sample(range(size), size), wins[::-1])) == set(lines)
