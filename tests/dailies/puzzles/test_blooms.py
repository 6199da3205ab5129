from random import Random

import pytest

from dailies.puzzles.blooms import Blooms
from dailies.puzzles.blooms.deducing import next_step, solving
from dailies.puzzles.blooms.garden import Garden
from dailies.puzzles.puzzle import Board, Difficulty, TurnedDown

BLOOMS = Blooms()
SMALL = Board({"grid": ["aabb", "cabb", "ccdd", "ccdd"]}, [1, 3, 0, 2])
SIZES = {Difficulty.EASY: 6, Difficulty.MEDIUM: 8, Difficulty.HARD: 9}


def solutions(grid):
    found = [[]]
    for row in grid:
        found = [
            [*above, column]
            for above in found
            for column, bed in enumerate(row)
            if column not in above
            and not (above and abs(column - above[-1]) == 1)
            and bed not in (grid[y][x] for y, x in enumerate(above))
        ]
    return found


def planted(columns, others="."):
    return [others * column + "*" + others * (len(columns) - column - 1) for column in columns]


def is_one_piece(bed):
    reached = [min(bed)]
    for y, x in reached:
        reached += {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)} & bed - set(reached)
    return len(reached) == len(bed)


@pytest.mark.parametrize(
    ("difficulty", "hard_steps"),
    [(Difficulty.EASY, [0]), (Difficulty.MEDIUM, [1, 2]), (Difficulty.HARD, range(2, 81))],
)
def test_a_board_has_one_solution_whole_beds_and_its_grade(difficulty, hard_steps):
    for seed in range(3 if difficulty == Difficulty.HARD else 12):
        board = BLOOMS.make(Random(seed), difficulty)
        grid, size = board.clues["grid"], SIZES[difficulty]
        assert solutions(grid) == [board.solution]
        # In reading order, so that the letters give nothing away.
        assert "".join(dict.fromkeys("".join(grid))) == "abcdefghi"[:size]
        for letter in "abcdefghi"[:size]:
            bed = {(y, x) for y in range(size) for x in range(size) if grid[y][x] == letter}
            assert len(bed) > 1
            assert is_one_piece(bed)
        assert sum(step.beds > 1 for step in solving(Garden(grid))) in hard_steps
    assert board == BLOOMS.make(Random(seed), difficulty)


def test_the_example_is_on_its_way_to_its_one_solution():
    [solution] = solutions(BLOOMS.example.clues["grid"])
    assert (
        "mistake"
        not in BLOOMS.hint(Board(BLOOMS.example.clues, solution), BLOOMS.example.progress).text
    )


@pytest.mark.parametrize(
    ("grid", "is_solved"),
    [
        (planted([1, 3, 0, 2]), True),
        (planted([1, 3, 0, 2], "x"), True),
        (planted([2, 0, 3, 1]), False),  # two in bed c
        (planted([0, 2, 1, 3]), False),  # two touch
        ([".*..", "...*", "*...", "...."], False),
        ([".*..", "...*", "*...", "*.*."], False),
    ],
)
def test_what_counts_as_solved(grid, is_solved):
    assert BLOOMS.is_solved(SMALL, grid) == is_solved


def test_a_board_with_two_solutions_cannot_be_deduced():
    assert solving(Garden(["aaaa", "bbbb", "cccc", "dddd"])) is None


@pytest.mark.parametrize(
    ("grid", "reason", "crosses"),
    [
        (
            ["aabb", "ccbb", "ccdd", "ccdd"],
            "This bed fits only in row 1, so nothing else in that row can flower.",
            {(0, 2), (0, 3)},
        ),
        (
            SMALL.clues["grid"],
            "A flower at any ringed cell would leave this bed no room for its own.",
            {(0, 2), (1, 0)},
        ),
    ],
)
def test_first_steps(grid, reason, crosses):
    step = next_step(Garden(grid), set(), set())
    assert (step.reason, step.crosses) == (reason, crosses)


def test_two_beds_take_two_rows():
    grid = ["aaacbbbd", "aaacbbbd", *["cccccddd"] * 2, *["eeeeffff"] * 2, *["gggghhhh"] * 2]
    step = next_step(Garden(grid), set(), set())
    assert step.reason == (
        "These 2 beds fit only in rows 1 and 2, so nothing else in those rows can flower."
    )
    assert step.crosses == {(0, 3), (1, 3), (0, 7), (1, 7)}


@pytest.mark.parametrize(
    ("row", "text", "mended"),
    [
        ("*...", "The flower at row 1, column 1 was a mistake.", "x..."),
        (".x..", "The cross at row 1, column 2 was a mistake: a flower grows there.", ".*.."),
    ],
)
def test_a_hint_mends_a_mistake_first(row, text, mended):
    hint = BLOOMS.hint(SMALL, [row, *["...."] * 3])
    assert (hint.text, hint.progress) == (text, [mended, *["...."] * 3])


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize("wrong", [0, 0.3])
def test_hints_reach_the_solution_from_any_state(difficulty, wrong):
    board = BLOOMS.make(Random(1), difficulty)
    for seed in range(3):
        rng = Random(seed)
        grid = [
            "".join(
                "."
                if rng.random() > seed / 3
                else rng.choice("*x" if rng.random() < wrong else right)
                for right in row
            )
            for row in planted(board.solution, "x")
        ]
        for _ in range(len(grid) ** 2):
            if not BLOOMS.is_solved(board, grid):
                grid = BLOOMS.play(board, grid, BLOOMS.hint(board, grid).progress)
        assert [row.replace("x", ".") for row in grid] == planted(board.solution)
        with pytest.raises(TurnedDown, match="Every flower is planted"):
            BLOOMS.hint(board, grid)


@pytest.mark.parametrize("move", [None, [1, 3, 0, 2], ["...."] * 500, ["...#"] * 4, ["*"] * 4])
def test_a_bad_grid_is_turned_down(move):
    with pytest.raises(TurnedDown, match="must have 4"):
        BLOOMS.play(SMALL, BLOOMS.begin(SMALL), move)
