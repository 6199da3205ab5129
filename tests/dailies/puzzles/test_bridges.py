from collections import Counter
from itertools import combinations
from random import Random

import pytest

from dailies.puzzles.bridges import Bridges
from dailies.puzzles.bridges.deducing import Rule, hardest_rule
from dailies.puzzles.bridges.rules import islands_of
from dailies.puzzles.puzzle import Board, Difficulty, TurnedDown

BRIDGES = Bridges()
SIZES = {
    Difficulty.EASY: (7, range(8, 13)),
    Difficulty.MEDIUM: (9, range(16, 21)),
    Difficulty.HARD: (10, range(22, 29)),
}


def numbers_in(grid):
    marks = {(y, x): mark for y, row in enumerate(grid) for x, mark in enumerate(row)}
    return {cell: int(mark) for cell, mark in marks.items() if mark != "."}


def spans(grid):
    """Each pair of islands in sight of each other, and the cells between them."""
    islands, found = numbers_in(grid), []
    for one, other in combinations(islands, 2):
        box = {(y, x) for y in range(one[0], other[0] + 1) for x in range(one[1], other[1] + 1)}
        between = box - {one, other}
        if (one[0] == other[0] or one[1] == other[1]) and not between & set(islands):
            found.append((one, other, between))
    return found


def fillings(pairs, needs, covered):
    """Every way to give each island its number without crossings."""
    if any(need for cell, need in needs.items() if not any(cell in pair for pair in pairs)):
        return
    if not pairs:
        yield []
        return
    (one, other, between), *rest = pairs
    yield from fillings(rest, needs, covered)
    if not between & covered:
        for count in range(1, min(2, needs[one], needs[other]) + 1):
            left = needs | {one: needs[one] - count, other: needs[other] - count}
            for filling in fillings(rest, left, covered | between):
                yield [[list(one), list(other), count], *filling]


def solutions(grid):
    islands, found = numbers_in(grid), []
    for filling in fillings(spans(grid), islands, set()):
        reached = [list(min(islands))]
        for island in reached:
            for *ends, _ in filling:
                reached += [end for end in ends if island in ends and end not in reached]
        if len(reached) == len(islands):
            found.append(filling)
    return found


def board_of(*grid):
    [solution] = solutions(grid)
    return Board({"grid": list(grid)}, solution)


SMALL = board_of("3.1", "...", "2..")


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_board_has_one_solution_and_its_islands_stand_apart(difficulty):
    size, counts = SIZES[difficulty]
    for seed in range(6):
        board = BRIDGES.make(Random(seed), difficulty)
        grid = board.clues["grid"]
        assert [len(row) for row in grid] == [size] * size
        assert len(numbers_in(grid)) in counts
        assert all(between for *_, between in spans(grid))
        assert solutions(grid) == [board.solution]
        assert BRIDGES.is_solved(board, board.solution)
    assert board == BRIDGES.make(Random(seed), difficulty)


@pytest.mark.parametrize(
    ("difficulty", "rules"),
    [
        (Difficulty.EASY, {Rule.COUNTING}),
        (Difficulty.MEDIUM, {Rule.PAIR_CUT_OFF, Rule.GROUP_CUT_OFF}),
        (Difficulty.HARD, {Rule.GROUP_CUT_OFF}),
    ],
)
def test_harder_boards_need_harder_rules(difficulty, rules):
    boards = [BRIDGES.make(Random(seed), difficulty) for seed in range(4)]
    assert {hardest_rule(islands_of(board.clues["grid"])) for board in boards} <= rules


def test_a_board_with_two_solutions_is_not_deducible():
    grid = ["3.3", "...", "3.3"]
    assert len(solutions(grid)) == 2
    assert hardest_rule(islands_of(grid)) is None


def test_the_example_is_on_the_way_to_its_solution():
    board = board_of(*BRIDGES.example.clues["grid"])
    assert all(bridge in board.solution for bridge in BRIDGES.example.progress)


def test_islands_that_have_their_numbers_must_also_connect():
    board = board_of("2.2", "...", "2.2")
    assert BRIDGES.is_solved(board, board.solution)
    assert not BRIDGES.is_solved(board, [[[0, 0], [0, 2], 2], [[2, 0], [2, 2], 2]])


def test_bridges_that_cross_are_no_solution():
    board = Board({"grid": ["2.2..", ".....", "2...1", ".....", "..1.."]}, None)
    pairs = [[[0, 0], [0, 2]], [[0, 0], [2, 0]], [[0, 2], [4, 2]], [[2, 0], [2, 4]]]
    assert not BRIDGES.is_solved(board, [[*pair, 1] for pair in pairs])


def test_bridges_may_be_sent_in_any_order_and_from_either_end():
    move = [[[2, 0], [0, 0], 2], [[0, 2], [0, 0], 1]]
    assert BRIDGES.play(SMALL, [], move) == SMALL.solution


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ({}, "at most 2 pairs"),
        ([[[0, 0], [0, 2], 1]] * 3, "at most 2 pairs"),
        (["abc"], "two islands, and then"),
        ([[[0, 0], [0, 2]]], "two islands, and then"),
        ([[[0, 0], [0, 3], 1]], "from 0 to 2"),
        ([[[0, 0], None, 1]], "from 0 to 2"),
        ([[[0, 2], [2, 0], 1]], "not neighbouring islands"),
        ([[[0, 0], [0, 0], 1]], "not neighbouring islands"),
        ([[[0, 0], [0, 2], 1], [[0, 2], [0, 0], 1]], "listed twice"),
        *(([[[0, 0], [0, 2], count]], "one bridge or by two") for count in (0, 3, True, 1.0, [])),
    ],
)
def test_a_malformed_move_is_turned_down(move, message):
    with pytest.raises(TurnedDown, match=message):
        BRIDGES.play(SMALL, [], move)


def test_a_hint_builds_a_bridge_and_says_why():
    hint = BRIDGES.hint(SMALL, [[[0, 0], [2, 0], 2]])
    assert hint.text == (
        "The 3 in row 1, column 1 needs 1 more bridge, and only the 1 to its right has room"
        " for any."
    )
    assert hint.progress == SMALL.solution
    assert hint.lights == [[0, 0], [0, 2]]


def test_a_hint_explains_a_cut_off():
    assert BRIDGES.hint(board_of("2.2", "...", "2.2"), []).text == (
        "The 2 in row 1, column 1 needs 2 bridges. Sending both to the 2 below would cut 2 islands"
        " off, so at least 1 must go to the 2 to its right."
    )


def test_a_mistake_is_pointed_out_first():
    hint = BRIDGES.hint(SMALL, [[[0, 0], [0, 2], 2]])
    assert hint.text.startswith("Two bridges are too many between the 3 in row 1, column 1 and")
    assert hint.progress == [[[0, 0], [0, 2], 1]]


@pytest.mark.parametrize("difficulty", Difficulty)
def test_hints_lead_from_any_state_to_the_solution(difficulty):
    for seed in range(3):
        rng = Random(seed)
        board = BRIDGES.make(rng, difficulty)
        pairs = spans(board.clues["grid"])
        built = Counter(rng.sample([pair[:2] for pair in pairs] * 2, seed * len(pairs) // 2))
        progress = [[list(one), list(other), count] for (one, other), count in built.items()]
        for _ in range(3 * len(pairs)):
            if not BRIDGES.is_solved(board, progress):
                progress = BRIDGES.play(board, progress, BRIDGES.hint(board, progress).progress)
        assert progress == board.solution
        with pytest.raises(TurnedDown, match="already"):
            BRIDGES.hint(board, progress)
