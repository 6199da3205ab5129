from functools import cache
from random import Random

import pytest

from dailies.puzzles.puzzle import Board, Difficulty, TurnedDown
from dailies.puzzles.trail import Trail
from dailies.puzzles.trail.deducing import sketch_of
from dailies.puzzles.trail.rules import Field

TRAIL = Trail()
SMALL = Board(TRAIL.example.clues, [*TRAIL.example.progress, [0, 2], [1, 2], [2, 2]])
SIZES = {Difficulty.EASY: (5, 10), Difficulty.MEDIUM: (6, 12), Difficulty.HARD: (7, 16)}


@cache
def made(seed, difficulty):
    return TRAIL.make(Random(seed), difficulty)


def ways_in(clues):
    field = [(y, x) for y in range(clues["size"]) for x in range(clues["size"])]
    walls = [{*map(tuple, wall)} for wall in clues["walls"]]
    return {
        (y, x): {
            (v, u)
            for v, u in field
            if abs(v - y) + abs(u - x) == 1 and {(y, x), (v, u)} not in walls
        }
        for y, x in field
    }


def solutions(clues):
    """Walks every path, turning back only when it has left a dead end behind."""
    ways, numbers = ways_in(clues), [*map(tuple, clues["numbers"])]

    def walk(path, free, due):
        if path[-1] == numbers[-1]:
            yield from [] if free else [[*map(list, path)]]
            return
        for step in ways[path[-1]] & free:
            passed = ways[path[-1]] & free - {step, numbers[-1]}
            if step not in numbers[due + 1 :] and all(len(ways[at] & free) > 1 for at in passed):
                yield from walk([*path, step], free - {step}, due + (step == numbers[due]))

    return list(walk(numbers[:1], set(ways) - {numbers[0]}, 1))


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_board_has_one_solution_and_few_numbers(difficulty):
    size, most = SIZES[difficulty]
    for seed in range(4):
        board = made(seed, difficulty)
        assert board.clues["size"] == size
        assert len(board.clues["numbers"]) <= most
        assert solutions(board.clues) == [board.solution]
        assert TRAIL.is_solved(board, board.solution)


def test_the_same_seed_gives_the_same_board():
    assert TRAIL.make(Random(0), Difficulty.MEDIUM) == made(0, Difficulty.MEDIUM)


@pytest.mark.parametrize(
    ("difficulty", "reaches"),
    [(Difficulty.EASY, {0}), (Difficulty.MEDIUM, {1, 2}), (Difficulty.HARD, {3})],
)
def test_harder_boards_need_a_longer_look_ahead(difficulty, reaches):
    for seed in range(4):
        field = Field.from_clues(made(seed, difficulty).clues)
        assert next(n for n in range(6) if sketch_of(field, n).is_finished()) in reaches


def test_a_board_with_two_solutions_is_not_deducible():
    clues = {**SMALL.clues, "walls": []}
    assert len(solutions(clues)) == 2
    assert not sketch_of(Field.from_clues(clues), 9).is_finished()


def test_the_example_is_on_the_way_to_its_solution():
    assert solutions(SMALL.clues) == [SMALL.solution]


@pytest.mark.parametrize(
    "numbers",
    [[[0, 0], [0, 2], [1, 1], [2, 2]], [[0, 0], [1, 1], [1, 2]]],
    ids=["out of order", "past the highest"],
)
def test_a_full_trail_must_take_the_numbers_in_order_and_end_on_the_highest(numbers):
    board = Board({**SMALL.clues, "numbers": numbers}, None)
    assert not TRAIL.is_solved(board, TRAIL.play(board, None, SMALL.solution))


def test_a_trail_must_cover_every_cell():
    assert not TRAIL.is_solved(SMALL, [[0, 0], [1, 0], [1, 1], [1, 2], [2, 2]])


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("trail", "1 to 9 cells"),
        ([], "1 to 9 cells"),
        ([[0, 0]] * 10, "1 to 9 cells"),
        ([[0, 0], [True, 0]], "from 0 to 2"),
        ([[0, 0], [-1, 0]], "from 0 to 2"),
        ([[1, 1]], "start on the 1"),
        ([[0, 0], [1, 0], [0, 0]], "twice"),
        ([[0, 0], [1, 1]], "no way from row 1, column 1 to row 2, column 2"),
        ([[0, 0], [0, 1]], "no way from row 1, column 1 to row 1, column 2"),
    ],
)
def test_a_malformed_move_is_turned_down(move, message):
    with pytest.raises(TurnedDown, match=message):
        TRAIL.play(SMALL, TRAIL.begin(SMALL), move)


def test_a_hint_adds_a_step_and_says_why():
    hint = TRAIL.hint(SMALL, TRAIL.begin(SMALL))
    assert hint.text == "Go down: it is the only way on from row 1, column 1."
    assert hint.progress == [[0, 0], [1, 0]]


def test_a_hint_cuts_back_to_the_first_mistake():
    hint = TRAIL.hint(SMALL, [[0, 0], [1, 0], [1, 1], [0, 1]])
    assert hint.text == (
        "The trail went wrong after row 2, column 1."
        " Go down: otherwise row 3, column 1 would be left as a dead end."
    )
    assert hint.progress == [[0, 0], [1, 0], [2, 0]]
    assert hint.lights == {"cells": [[2, 0]], "links": []}


@pytest.mark.parametrize("difficulty", Difficulty)
def test_hints_lead_from_any_state_to_the_solution_and_dot_only_true_links(difficulty):
    for seed in range(4):
        rng, board = Random(seed), made(seed, difficulty)
        ways, solution = ways_in(board.clues), board.solution
        path = [*map(tuple, solution[: 1 + 3 * seed])]
        while onward := sorted(ways[path[-1]] - set(path)):
            path.append(rng.choice(onward))
        progress = [*map(list, path)]
        for _ in solution:
            if not TRAIL.is_solved(board, progress):
                hint = TRAIL.hint(board, progress)
                progress = TRAIL.play(board, progress, hint.progress)
                for one, other in hint.lights["links"]:
                    assert abs(solution.index(one) - solution.index(other)) == 1
        assert progress == solution
        with pytest.raises(TurnedDown, match="already"):
            TRAIL.hint(board, progress)
