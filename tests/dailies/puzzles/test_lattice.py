from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import product
from random import Random

import pytest

from dailies.puzzles import words
from dailies.puzzles.lattice import Lattice, making, rules
from dailies.puzzles.marks import mark
from dailies.puzzles.puzzle import Board, Difficulty, TurnedDown

PUZZLE = Lattice()
SOLUTION = ["crude", "a.n.a", "recur", "a.l.t", "teeth"]
BOARD = Board({"grid": ["cerue", "d.u.r", "elcea", "a.t.r", "tanth"]}, SOLUTION)
CELLS = [*product(range(5), repeat=2)]


def lines(grid):
    return [*grid[::2], *("".join(row[column] for row in grid) for column in (0, 2, 4))]


def marks_of(grid, solution):
    marks = [mark(*pair) for pair in zip(lines(grid), lines(solution), strict=True)]

    def best(row, column):
        across = "" if row % 2 else marks[row // 2][column]
        down = "" if column % 2 else marks[3 + column // 2][row]
        return max(across + down, default=".")

    return ["".join(best(row, column) for column in range(5)) for row in range(5)]


def fewest_swaps(grid, solution):
    """The wrong tiles, less the most rings into which they can be parted."""

    @cache
    def most_rings(pairs):
        def rings(start, at, rest):
            if at == start:
                return 1 + most_rings(rest)
            return max(
                rings(start, wanted, rest[:index] + rest[index + 1 :])
                for index, (held, wanted) in enumerate(rest)
                if held == at
            )

        return rings(*pairs[0], pairs[1:]) if pairs else 0

    pairs = zip("".join(grid), "".join(solution), strict=True)
    wrong = tuple(sorted(pair for pair in pairs if pair[0] != pair[1]))
    return len(wrong) - most_rings(wrong)


def solutions(grid, marks):
    """Fills the lines in turn from every allowed word that has the same greens."""
    supply = Counter("".join(grid))
    places = [[(row, column) for column in range(5)] for row in (0, 2, 4)]
    places += [[cell[::-1] for cell in line] for line in places]
    partial = [{}]
    for index in (0, 3, 5, 2, 1, 4):
        options = words.allowed()
        for at, (row, column) in enumerate(places[index]):
            is_green = marks[row][column] == "g"
            options = [each for each in options if (each[at] == grid[row][column]) == is_green]
        placings = [dict(zip(places[index], each, strict=True)) for each in options]
        partial = [
            filled | placed
            for placed in placings
            if Counter(placed.values()) <= supply
            for filled in partial
            if filled | placed == placed | filled and Counter((filled | placed).values()) <= supply
        ]
    grids = [
        ["".join(each.get((r, c), ".") for c in range(5)) for r in range(5)] for each in partial
    ]
    return [each for each in grids if marks_of(grid, each) == marks]


def assert_fair(board, greens):
    grid, marks = board.clues["grid"], PUZZLE.begin(board)["marks"]

    assert len({*lines(board.solution)} & {*words.answers()}) == 6
    assert marks == marks_of(grid, board.solution)
    assert "".join(marks).count("g") in greens
    assert marks[0][0] + marks[0][4] + marks[2][2] + marks[4][0] + marks[4][4] == "ggggg"
    assert fewest_swaps(grid, board.solution) == 10
    assert solutions(grid, marks) == [board.solution]


@pytest.mark.parametrize(
    ("difficulty", "greens"), [*zip(Difficulty, ({8, 9}, {6, 7}, {5}), strict=True)]
)
@pytest.mark.parametrize("seed", range(1, 5))
def test_boards_are_fair(difficulty, greens, seed):
    board = PUZZLE.make(Random(seed), difficulty)

    assert_fair(board, greens)
    assert PUZZLE.make(Random(seed), difficulty) == board


def test_a_rival_filling_is_found():
    tiles = rules.from_rows(["ashow", "r.e.p", "shuia", "e.l.a", "aerld"])
    meant = ["arrow", "l.e.i", "pause", "h.s.l", "ahead"]

    found = making.fillings(tiles, rules.colours(tiles, rules.from_rows(meant)))

    assert sorted(map(rules.to_rows, found)) == [
        ["arrow", "l.e.i", "pauls", "h.s.e", "ahead"],
        meant,
    ]


def test_a_swap_moves_two_tiles_and_colours_them_again():
    start = PUZZLE.begin(BOARD)
    progress = PUZZLE.play(BOARD, start, [[0, 1], [0, 2]])

    assert start["marks"] == ["g-yyg", "-.y.y", "y-g-y", "g.-.-", "g-ygg"]
    assert progress == {
        "grid": ["creue", "d.u.r", "elcea", "a.t.r", "tanth"],
        "marks": ["ggyyg", "-.y.y", "y-g-y", "g.-.-", "g-ygg"],
        "swaps": [[[0, 1], [0, 2]]],
    }
    assert PUZZLE.spent(progress) == 1


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        *((move, "needs two tiles") for move in (None, "ab", [[0, 1]], [[0, 1]] * 3)),
        *(([[0, 1], cell], "needs two tiles") for cell in ([0, 1], [1, 1])),
        *(([[0, 1], cell], "row and a column") for cell in ([0, 5], [True, 0], [-1, 0], None)),
        ([[0, 1], [0, 0]], "Green tiles stay"),
        ([[0, 1], [2, 0]], "same letter"),
    ],
)
def test_a_bad_swap_is_turned_down(move, reason):
    with pytest.raises(TurnedDown, match=reason):
        PUZZLE.play(BOARD, PUZZLE.begin(BOARD), move)


@pytest.mark.parametrize("seed", range(12))
def test_hints_follow_a_shortest_route_from_anywhere(seed):
    rng = Random(seed)
    board = PUZZLE.make(rng, Difficulty.MEDIUM)
    progress = PUZZLE.begin(board)
    while PUZZLE.spent(progress) < seed:
        with suppress(TurnedDown):
            progress = PUZZLE.play(board, progress, [[*cell] for cell in rng.sample(CELLS, 2)])

    for _ in range(fewest_swaps(progress["grid"], board.solution)):
        assert not PUZZLE.is_solved(board, progress)
        hint = PUZZLE.hint(board, progress)
        assert hint.progress == progress
        progress = PUZZLE.play(board, progress, hint.lights)

    assert PUZZLE.is_solved(board, progress)


def test_a_hint_and_the_answer_are_put_in_words():
    assert PUZZLE.hint(BOARD, PUZZLE.begin(BOARD)).text == (
        "Swap the R in row 2, column 5 with the A in row 3, column 5. Both turn green."
    )
    assert PUZZLE.answer(BOARD) == (
        "The words were CRUDE, RECUR, TEETH across, and CARAT, UNCLE, EARTH down."
    )
