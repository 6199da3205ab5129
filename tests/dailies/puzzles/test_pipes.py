from random import Random

import pytest

from dailies.puzzles.pipes import Pipes
from dailies.puzzles.pipes.deducing import Deduction, Rule, hardest_rule
from dailies.puzzles.pipes.explaining import explain
from dailies.puzzles.pipes.rules import tiles_of
from dailies.puzzles.puzzle import Board, Difficulty, TurnedDown

PIPES = Pipes()
SMALL = Board(PIPES.example.clues, ["6e8", "17c", "291"])
SIZES = {Difficulty.EASY: 5, Difficulty.MEDIUM: 7, Difficulty.HARD: 9}
UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8


def turns_of(digit):
    bits = f"{int(digit, 16):04b}"
    return {int(bits[turn:] + bits[:turn], 2) for turn in range(4)}


def fillings(grid, placed=()):
    """Every way to turn the tiles that leaves no open end, as one flat tuple."""
    size = len(grid)
    if len(placed) == size**2:
        yield placed
        return
    row, column = divmod(len(placed), size)
    for tile in turns_of(grid[row][column]):
        if (
            bool(tile & UP) == bool(row and placed[-size] & DOWN)
            and bool(tile & LEFT) == bool(column and placed[-1] & RIGHT)
            and not (tile & DOWN and row == size - 1)
            and not (tile & RIGHT and column == size - 1)
        ):
            yield from fillings(grid, (*placed, tile))


def solutions(grid):
    size, found = len(grid), []
    for tiles in fillings(grid):
        wet = [0]
        for at in wet:
            steps = {UP: -size, RIGHT: 1, DOWN: size, LEFT: -1}
            wet += [at + by for arm, by in steps.items() if tiles[at] & arm and at + by not in wet]
        if len(wet) == size**2 and sum(map(int.bit_count, tiles)) == 2 * (size**2 - 1):
            digits = "".join(f"{tile:x}" for tile in tiles)
            found.append([digits[at : at + size] for at in range(0, size**2, size)])
    return found


def unlocked(grid):
    return {"grid": grid, "locks": []}


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_board_has_one_solution_and_starts_unsolved(difficulty):
    for seed in range(12):
        board = PIPES.make(Random(seed), difficulty)
        assert len(board.clues["grid"]) == SIZES[difficulty]
        assert solutions(board.clues["grid"]) == [board.solution]
        assert not PIPES.is_solved(board, PIPES.begin(board))
        assert PIPES.is_solved(board, PIPES.play(board, None, unlocked(board.solution)))
    assert board == PIPES.make(Random(seed), difficulty)


@pytest.mark.parametrize(
    ("difficulty", "rules"),
    [
        (Difficulty.EASY, {Rule.NEIGHBOUR}),
        (Difficulty.MEDIUM, {Rule.DEAD_ENDS, Rule.LOOP}),
        (Difficulty.HARD, {Rule.LOOP}),
    ],
)
def test_harder_boards_need_harder_rules(difficulty, rules):
    boards = [PIPES.make(Random(seed), difficulty) for seed in range(12)]
    assert {hardest_rule(tiles_of(board.clues["grid"])) for board in boards} <= rules


def test_the_example_is_one_turn_from_its_solution():
    assert solutions(SMALL.clues["grid"]) == [SMALL.solution]
    hint = PIPES.hint(SMALL, PIPES.play(SMALL, None, PIPES.example.progress))
    assert hint.progress == {"grid": SMALL.solution, "locks": [[0, 0], [1, 2]]}


@pytest.mark.parametrize(
    "grid",
    [["6c", "39"], ["28", "28"], ["6c", "12"], ["6c4", "395", "2a9"]],
    ids=["loop", "two networks", "open end", "loop and cut off"],
)
def test_only_one_network_is_solved(grid):
    assert not PIPES.is_solved(Board({"grid": grid}, None), unlocked(grid))


def test_locks_do_not_affect_finishing():
    assert PIPES.is_solved(SMALL, {"grid": SMALL.solution, "locks": [[2, 2]]})


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (None, "the grid and its locks"),
        ({"grid": SMALL.solution}, "the grid and its locks"),
        (unlocked("6e8"), "3 rows"),
        (unlocked(["6e8", "17c", 291]), "3 marks"),
        (unlocked(["6e8", "17c", "29z"]), "3 marks"),
        (unlocked(["5e8", "17c", "291"]), "row 1, column 1 may turn, but not change"),
        ({"grid": SMALL.solution, "locks": "none"}, "at most 9 cells"),
        ({"grid": SMALL.solution, "locks": [[0, 0]] * 10}, "at most 9 cells"),
        ({"grid": SMALL.solution, "locks": [[0, True]]}, "from 0 to 2"),
        ({"grid": SMALL.solution, "locks": [[0, 3]]}, "from 0 to 2"),
    ],
)
def test_a_malformed_move_is_turned_down(move, message):
    with pytest.raises(TurnedDown, match=message):
        PIPES.play(SMALL, PIPES.begin(SMALL), move)


def test_a_hint_sets_and_locks_a_tile_and_says_why():
    hint = PIPES.hint(SMALL, PIPES.begin(SMALL))
    assert hint.text == (
        "The corner in row 1, column 1 fits only this way: it cannot point off the board."
    )
    assert hint.progress == {"grid": ["6b1", "4e6", "8c1"], "locks": [[0, 0]]}
    assert hint.lights == [[0, 0]]


def test_a_wrong_lock_is_pointed_out_first():
    hint = PIPES.hint(SMALL, {"grid": SMALL.clues["grid"], "locks": [[1, 1], [2, 2]]})
    assert hint.text == "The T in row 2, column 2 was locked the wrong way. It is free again."
    assert hint.progress == {"grid": SMALL.clues["grid"], "locks": [[2, 2]]}


def test_the_harder_rules_are_explained():
    grids = [PIPES.make(Random(seed), Difficulty.HARD).clues["grid"] for seed in range(5)]
    said = " ".join(explain(step) for grid in grids for step in Deduction(tiles_of(grid)).steps())
    assert "would make a loop" in said
    assert "would be cut off with the dead end" in said


@pytest.mark.parametrize("difficulty", Difficulty)
def test_hints_lead_from_any_state_to_the_solution(difficulty):
    for seed in range(4):
        rng = Random(seed)
        board, size = PIPES.make(rng, difficulty), SIZES[difficulty]
        rows = [[rng.choice(sorted(turns_of(digit))) for digit in row] for row in board.solution]
        progress = {
            "grid": ["".join(f"{tile:x}" for tile in row) for row in rows],
            "locks": [list(divmod(at, size)) for at in range(size**2) if rng.random() < seed / 4],
        }
        for _ in range(2 * size**2):
            if not PIPES.is_solved(board, progress):
                progress = PIPES.play(board, progress, PIPES.hint(board, progress).progress)
        assert progress["grid"] == board.solution
        with pytest.raises(TurnedDown, match="already"):
            PIPES.hint(board, progress)
