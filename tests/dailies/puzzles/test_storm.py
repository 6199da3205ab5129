from itertools import product
from random import Random

import pytest

from dailies.puzzles.puzzle import Board, Difficulty, TurnedDown
from dailies.puzzles.storm import Storm
from dailies.puzzles.storm.deducing import arrangements, corners, hard_steps, narrow_gaps
from dailies.puzzles.storm.rules import lines_of, read_marks

STORM = Storm()
SMALL = Board(STORM.example.clues, ["ooo##", "##o##", "##ooo", "##ooo", "##ooo"])
SIZE_AND_GIVEN = {Difficulty.EASY: (6, 4), Difficulty.MEDIUM: (8, 6), Difficulty.HARD: (10, 10)}


def runs(row):
    """Each run of shaded cells, as its set of columns."""
    found, start = [], 0
    for part in row.split("o"):
        if part:
            found.append(set(range(start, start + len(part))))
        start += len(part) + 1
    return found


def may_follow(rows, row):
    """A run carries on a cloud or keeps clear of it, and no cloud ends one row deep."""
    two_above, above = map(runs, ["", "", *rows][-2:])
    return all(
        run == other or min(run) > max(other) + 1 or min(other) > max(run) + 1
        for run in runs(row)
        for other in above
    ) and all(run in two_above or run in runs(row) for run in above)


def solutions(clues):
    size = len(clues["grid"])
    lines = ["".join(line) for line in product("#o", repeat=size)]
    options = [
        [
            line
            for line in lines
            if line.count("#") == count
            and all(mark in (".", cell) for mark, cell in zip(given, line, strict=True))
            and all(len(run) > 1 for run in runs(line))
        ]
        for count, given in zip(clues["rows"], clues["grid"], strict=True)
    ]

    def below(rows, needed):
        if not all(0 <= count <= size - len(rows) for count in needed):
            return []
        if len(rows) == size:
            return [rows] if may_follow(rows, "") else []
        return [
            solution
            for row in options[len(rows)]
            if may_follow(rows, row)
            for solution in below([*rows, row], [n - (row[x] == "#") for x, n in enumerate(needed)])
        ]

    return below([], clues["columns"])


def counted(grid):
    """A board whose counts the grid meets."""
    rows = [row.count("#") for row in grid]
    columns = [column.count("#") for column in zip(*grid, strict=True)]
    return Board({"rows": rows, "columns": columns, "grid": ["." * len(grid)] * len(grid)}, grid)


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_board_has_one_solution_and_few_given_cells(difficulty):
    size, most_given = SIZE_AND_GIVEN[difficulty]
    for seed in range(3 if difficulty == Difficulty.HARD else 12):
        board = STORM.make(Random(seed), difficulty)
        assert len(board.solution) == size
        assert solutions(board.clues) == [board.solution]
        assert size**2 - "".join(board.clues["grid"]).count(".") <= most_given
        assert 0.35 <= "".join(board.solution).count("#") / size**2 <= 0.55
        assert not STORM.is_solved(board, STORM.begin(board))
    assert board == STORM.make(Random(seed), difficulty)


@pytest.mark.parametrize(
    ("difficulty", "steps"),
    [(Difficulty.EASY, [0]), (Difficulty.MEDIUM, range(3, 64)), (Difficulty.HARD, range(8, 100))],
)
def test_harder_boards_need_more_lines_to_be_weighed(difficulty, steps):
    for seed in range(4):
        clues = STORM.make(Random(seed), difficulty).clues
        lines = lines_of(clues["rows"], clues["columns"])
        assert hard_steps(lines, read_marks(clues["grid"])) in steps


def test_the_example_has_one_solution():
    assert solutions(SMALL.clues) == [SMALL.solution]
    assert STORM.play(SMALL, None, STORM.example.progress) == STORM.example.progress


@pytest.mark.parametrize(
    ("grid", "is_solved"),
    [
        (["##oo", "##oo", "oooo", "oooo"], True),
        (["###.", "###o", "....", "o..."], True),
        (["##oo", "##oo", "oo##", "oo##"], False),
        (["###o", "###o", "##oo", "##oo"], False),
        (["###o", "oooo", "oooo", "oooo"], False),
        (["ooo#", "ooo#", "oooo", "oooo"], False),
    ],
)
def test_clouds_are_rectangles_that_never_touch(grid, is_solved):
    assert STORM.is_solved(counted(grid), grid) == is_solved


def test_good_clouds_must_also_meet_the_counts():
    assert not STORM.is_solved(SMALL, ["ooo##", "##o##", "##ooo", "##ooo", "ooooo"])


@pytest.mark.parametrize(
    ("deduction", "top", "found"),
    [
        (corners, ["#....", ".#..."], {(0, 1): "#", (1, 0): "#"}),
        (corners, ["#o...", "....."], {(1, 1): "o"}),
        (narrow_gaps, [".o...", "....."], {(0, 0): "o"}),
        (narrow_gaps, ["....#", "....."], {(0, 3): "#"}),
        (arrangements, [".#...", "....."], {(0, 2): "#", (0, 4): "o"}),
    ],
)
def test_deductions(deduction, top, found):
    lines = lines_of([3, 3, 0, 0, 0], [2, 2, 2, 0, 0])
    assert next(deduction(lines, read_marks([*top, *["....."] * 3]))).found == found


def test_a_hint_gives_its_reason_and_does_the_bookkeeping():
    hint = STORM.hint(SMALL, STORM.begin(SMALL))
    assert hint.text == "Row 2 needs 4 shaded, and only 4 can be."
    assert hint.progress[1] == "##o##"
    assert hint.lights["found"] == [[1, 0], [1, 1], [1, 3], [1, 4]]


def test_a_hint_mends_a_mistake_first():
    hint = STORM.hint(SMALL, ["#...#", *SMALL.clues["grid"][1:]])
    assert hint.text == "There was a mistake at row 1, column 1: it is clear."
    assert hint.progress[0] == "o...#"


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize("wrong", [0, 0.2])
def test_hints_reach_the_solution_from_any_state(difficulty, wrong):
    for seed in range(4):
        rng = Random(seed)
        board = STORM.make(rng, difficulty)
        grid = [
            "".join(
                given
                if given != "." or rng.random() > seed / 4
                else rng.choice("#o" if rng.random() < wrong else right)
                for given, right in zip(*rows, strict=True)
            )
            for rows in zip(board.clues["grid"], board.solution, strict=True)
        ]
        for _ in range(len(grid) ** 2):
            if not STORM.is_solved(board, grid):
                grid = STORM.play(board, grid, STORM.hint(board, grid).progress)
        assert [row.replace(".", "o") for row in grid] == board.solution
        with pytest.raises(TurnedDown, match="Every cloud is found"):
            STORM.hint(board, grid)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (None, "must have 5 rows"),
        (["....#"] * 500, "must have 5 rows"),
        ([True] * 5, "Each row must have 5 marks"),
        (["...x#"] * 5, "Each row must have 5 marks"),
        (["....."] * 5, "row 1, column 5 is given"),
    ],
)
def test_a_bad_grid_is_turned_down(move, message):
    with pytest.raises(TurnedDown, match=message):
        STORM.play(SMALL, STORM.begin(SMALL), move)
