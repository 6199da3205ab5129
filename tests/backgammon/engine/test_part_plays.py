from random import Random

import pytest

from backgammon.engine.notation import written
from backgammon.engine.part_plays import next_moves, plain_bear_off, why_not
from backgammon.engine.plays import Move, after_play, legal_plays
from backgammon.engine.position import OPENING, Position


def moves(*pairs):
    return tuple(Move(*pair) for pair in pairs)


def every_order(steps, index=0):
    if not steps[index]:
        return [()]
    return [(move, *rest) for move, _, then in steps[index] for rest in every_order(steps, then)]


def turns(seed):
    dice, position = Random(seed), OPENING
    while not position.flipped().won:
        roll = dice.randint(1, 6), dice.randint(1, 6)
        yield position, roll
        position = dice.choice([*legal_plays(position, roll)]).flipped()


@pytest.mark.parametrize("seed", range(3))
def test_the_steps_lead_to_every_legal_play_and_to_nothing_else(seed):
    for position, roll in turns(seed):
        orders = every_order(next_moves(position, roll))
        sample = orders if len(orders) < 300 else Random(0).sample(orders, 300)
        reached = {after_play(position, roll, order) for order in sample}
        assert len(orders) >= 300 or reached == {*legal_plays(position, roll)}


def test_a_move_that_would_strand_the_other_die_is_not_offered():
    # With 18 and 2 blocked, the only 6 is 13/7, which 13/8 would give up.
    position = Position.of({24: 1, 13: 1}, {7: 2, 23: 2})
    [first, *_] = next_moves(position, (6, 5))
    assert [each.move for each in first] == [Move(13, 6), Move(24, 5)]
    assert "must play both" in why_not(position, (6, 5), (), 13, 8)


def test_the_last_checker_can_go_off_in_one_move():
    position = Position.of({2: 1}, {6: 15})
    assert {*every_order(next_moves(position, (6, 1)))} == {moves((2, 6)), moves((2, 1), (1, 6))}


def test_a_hit_is_marked():
    [first, *_] = next_moves(Position.of({13: 1}, {18: 1}), (6, 1))
    assert [(each.move.end, each.hits) for each in first] == [(7, True), (12, False)]


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        ({6: 2, 5: 2, 1: 2}, {6: 15}, "6/off 1/off"),
        ({7: 1, 6: 2}, {6: 15}, None),
        ({6: 2, 5: 2}, {24: 1, 6: 14}, None),
        ({6: 2, 5: 2}, {25: 1, 6: 14}, None),
        ({3: 2, 1: 1}, {20: 1, 6: 14}, "3/off 1/off"),
    ],
)
def test_a_bear_off_is_plain_once_nothing_can_be_hit(mine, theirs, expected):
    position = Position.of(mine, theirs)
    play = plain_bear_off(position, (6, 1))
    assert (play and written(position, play)) == expected


@pytest.mark.parametrize(
    ("position", "dice", "made", "start", "end", "words"),
    [
        (OPENING, (5, 2), (), 24, 19, "Point 19 is blocked"),
        (OPENING, (5, 5), (), 24, None, "Point 19 is blocked"),
        (OPENING, (5, 5), (), 24, 14, "Point 19 is blocked"),
        (OPENING, (5, 2), (), 24, 20, "That is 4 away, and you have 5 and 2 to play"),
        (OPENING, (5, 2), [(13, 5)], 13, 8, "That is 5 away, and you have 2 to play"),
        (OPENING, (5, 2), (), 13, 18, "only move forwards"),
        (OPENING, (5, 2), (), 12, 7, "no checker on point 12"),
        (OPENING, (6, 2), (), 6, 0, "until all your checkers are in your home board"),
        (OPENING, (5, 2), [(13, 5), (13, 2)], 8, 6, "played all your dice"),
        (Position.of({25: 1, 6: 5}, {6: 2}), (3, 1), (), 6, 3, "checker on the bar"),
        (Position.of({24: 1}, {12: 2}), (6, 5), (), 24, 19, "must be the higher: the 6"),
    ],
)
def test_a_refused_move_says_why(position, dice, made, start, end, words):
    assert words in why_not(position, dice, moves(*made), start, end)


@pytest.mark.parametrize(
    ("theirs", "made", "expected"),
    [
        ({}, [(24, 6), (18, 5)], "24/13"),
        ({7: 1}, [(24, 6), (18, 5)], "24/18*/13"),
        ({22: 1}, [(8, 3), (8, 3), (6, 3), (6, 3)], "8/5(2) 6/3*(2)"),
        ({}, [(25, 3), (6, 6)], "bar/22 6/off"),
        ({}, [], "no move"),
    ],
)
def test_plays_are_written_as_players_write_them(theirs, made, expected):
    position = Position.of({25: 1, 24: 2, 8: 3, 6: 5}, theirs)
    assert written(position, moves(*made)) == expected
