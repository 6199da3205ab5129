from collections import Counter
from random import Random

import pytest

from backgammon.computer.judgement import board_of
from backgammon.engine.errors import Illegal
from backgammon.engine.plays import Move, after_play, legal_plays
from backgammon.engine.position import BAR, OFF, OPENING, Position
from tests.backgammon.computer.marks import needs_bgsage


def position(mine, opposing=None):
    """Both sides in my numbering."""
    theirs = {BAR - point: count for point, count in (opposing or {12: 2}).items()}
    return Position.of(mine, theirs)


def plays(start, dice):
    found = legal_plays(start, dice).values()
    return {" ".join(f"{move.start}/{move.end}" for move in moves) for moves in found}


def play(start, dice, *moves):
    return after_play(start, dice, tuple(Move(*move) for move in moves))


EITHER_DIE = position({24: 1}, {13: 2})
ONE_ORDER = position({24: 1}, {18: 2})
CLOSED = dict.fromkeys(range(19, 25), 2)


@pytest.mark.parametrize(
    ("start", "dice", "expected"),
    [
        pytest.param(EITHER_DIE, (5, 6), {"24/18"}, id="the higher die"),
        pytest.param(position({24: 1}, {18: 2, 13: 2}), (6, 5), {"24/19"}, id="the lower if alone"),
        pytest.param(ONE_ORDER, (6, 5), {"24/19 19/13"}, id="legal in only one order"),
        pytest.param(position({BAR: 1, 8: 2}, CLOSED), (6, 1), {""}, id="a blocked entry"),
        pytest.param(position({BAR: 2, 8: 2}, {19: 2}), (6, 1), {"25/24"}, id="one of two enters"),
        pytest.param(
            position({BAR: 1, 8: 1}, {19: 2}),
            (6, 1),
            {"25/24 24/18", "25/24 8/2"},
            id="entering frees the other die",
        ),
        pytest.param(position({24: 1}, {12: 2}), (4, 4), {"24/20 20/16"}, id="half a double"),
        pytest.param(position({6: 1, 3: 1}, {1: 2, 2: 2}), (5, 4), {""}, id="a blocked bear-off"),
        pytest.param(
            position({6: 1, 2: 1}, {5: 1}),
            (6, 1),
            {"6/0 2/1", "6/5 5/0"},
            id="bearing off with contact",
        ),
        pytest.param(position({4: 1, 2: 2}), (6, 5), {"4/0 2/0"}, id="high dice take the highest"),
        pytest.param(position({5: 1}, {4: 1}), (5, 1), {"5/4 4/0"}, id="both dice to the last"),
        pytest.param(position({7: 1}), (6, 1), {"7/1 1/0"}, id="home and off in one turn"),
    ],
)
def test_awkward_rolls(start, dice, expected):
    assert plays(start, dice) == expected


def test_a_play_that_strands_the_other_die_is_not_one():
    start = position({14: 1, 3: 1}, {8: 2})
    assert plays(start, (6, 1)) == {"14/13 13/7"}
    with pytest.raises(Illegal, match="a way to play both dice"):
        play(start, (6, 1), (3, 1))


def test_a_hit_sends_the_blot_to_the_bar():
    after = play(position({8: 2}, {5: 1, 12: 2}), (3, 1), (8, 3), (5, 1))
    assert after == Position.of({8: 1, 4: 1}, {BAR: 1, 13: 2})


def test_either_order_of_a_play_is_accepted():
    assert play(OPENING, (3, 1), (8, 3), (6, 1)) == play(OPENING, (3, 1), (6, 1), (8, 3))


def test_the_last_checker_needs_only_one_die():
    assert play(position({2: 1}), (6, 1), (2, 6)).won


@pytest.mark.parametrize(
    ("start", "dice", "moves", "reason"),
    [
        (OPENING, (3, 1), [(13, 4)], "rolled 3 and 1, so you cannot move 4"),
        (OPENING, (3, 1), [(8, -3)], "cannot move -3"),
        (OPENING, (3, 1), [(8, 3), (8, 3)], "no 3 left"),
        (OPENING, (1, 1), [(6, 1)] * 5, "no 1 left"),
        (OPENING, (3, 1), [(9, 3)], "no checker on point 9"),
        (OPENING, (3, 1), [(BAR, 3)], "no checker on the bar"),
        (OPENING, (3, 1), [(26, 3)], "only move forwards"),
        (OPENING, (3, 1), [(OFF, 3)], "only move forwards"),
        (OPENING, (3, 1), [(13, 1)], "Point 12 is blocked"),
        (OPENING, (6, 1), [(6, 6)], "until all your checkers are in your home"),
        (OPENING, (3, 1), [(8, 3)], "must play both"),
        (OPENING, (3, 3), [(8, 3)] * 2, "You can play 4"),
        (position({BAR: 1, 8: 1}), (3, 1), [(8, 3), (BAR, 1)], "on the bar, which must come in"),
        (position({5: 1, 3: 1}), (6, 4), [(3, 6)], "a checker on a higher point"),
        (EITHER_DIE, (6, 5), [(24, 5)], "the higher: the 6"),
        (EITHER_DIE, (6, 5), [], "You can play the 6"),
        (ONE_ORDER, (6, 5), [(24, 6), (18, 5)], "Point 18 is blocked"),
    ],
)
def test_a_refused_play_says_why(start, dice, moves, reason):
    with pytest.raises(Illegal, match=reason):
        play(start, dice, *moves)


def scattered(rng):
    """Often bunched, since primes and bear-offs are where the rules are awkward."""
    mine_on = rng.sample(range(1, rng.choice([6, 6, 8, 13, BAR, BAR]) + 1), rng.randint(1, 5))
    free = [point for point in range(1, BAR + 1) if BAR - point not in mine_on]
    theirs_on = rng.sample(rng.choice([free, free[-9:], free[:9]]), rng.randint(3, 7))
    mine = Counter(rng.choices(mine_on, k=rng.randint(1, 15)))
    return Position.of(mine, Counter(rng.choices(theirs_on, k=rng.randint(8, 15))))


@needs_bgsage
def test_the_plays_are_those_of_bgsage():
    from bgsage import possible_moves

    rng = Random(19)
    lengths = Counter()
    for _ in range(10_000):
        start, dice = scattered(rng), (rng.randint(1, 6), rng.randint(1, 6))
        ours = legal_plays(start, dice)
        theirs = possible_moves(board_of(start), *dice)
        boards = [board_of(after) for after in ours]
        if start.mine[OFF] == 14 and all(after.won for after in ours):
            # bgsage also lets the last checker go off with one die where both can be played.
            assert all(board in theirs for board in boards), (start, dice)
        else:
            assert sorted(boards) == sorted(theirs), (start, dice)
        lengths[len(next(iter(ours.values())))] += 1
    assert all(lengths[moves] > 20 for moves in range(5))


def test_every_listed_play_is_accepted():
    rng = Random(20)
    for _ in range(200):
        start, dice = scattered(rng), (rng.randint(1, 6), rng.randint(1, 6))
        for after, moves in legal_plays(start, dice).items():
            assert after_play(start, dice, moves) == after
