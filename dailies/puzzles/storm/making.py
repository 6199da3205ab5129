"""Makes a Storm board: scatters clouds, then gives just enough cells to deduce them."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from dailies.puzzles.grids import Cell, cells
from dailies.puzzles.puzzle import Board, Difficulty
from dailies.puzzles.storm.deducing import ALL, SIMPLE, Deduction, deduce, hard_steps
from dailies.puzzles.storm.rules import BLANK, CLEAR, SHADED, Line, Marks, as_grid, lines_of


class Grade(NamedTuple):
    size: int
    most_given: int
    fewest_clouds: int
    deductions: Sequence[Deduction]
    fewest_hard_steps: int


GRADES = {
    Difficulty.EASY: Grade(6, 4, 3, SIMPLE, 0),
    Difficulty.MEDIUM: Grade(8, 6, 4, ALL, 3),
    Difficulty.HARD: Grade(10, 10, 6, ALL, 8),
}
LEAST_COVER, MOST_COVER = 0.35, 0.55
# More would part the board into a few trivial ones.
MOST_EMPTY_LINES = 1
# A cloud's height and width are each drawn from these.
SIDES = (2, 2, 2, 3, 3, 4, 5)


def make(rng: Random, difficulty: Difficulty) -> Board:
    grade = GRADES[difficulty]
    while True:
        sky = _sky(rng, grade)
        solution = as_grid(sky, grade.size)
        rows = [row.count(SHADED) for row in solution]
        columns = [column.count(SHADED) for column in zip(*solution, strict=True)]
        if [*rows, *columns].count(0) > MOST_EMPTY_LINES:
            continue
        lines = lines_of(rows, columns)
        given = _given(rng, lines, sky, grade.deductions)
        if (
            sum(mark != BLANK for mark in given.values()) <= grade.most_given
            and hard_steps(lines, given) >= grade.fewest_hard_steps
        ):
            grid = as_grid(given, grade.size)
            return Board({"rows": rows, "columns": columns, "grid": grid}, solution)


def _sky(rng: Random, grade: Grade) -> Marks:
    size = grade.size
    while True:
        shaded: set[Cell] = set()
        clouds = 0
        for top, left in rng.sample(cells(size - 1), (size - 1) ** 2):
            bottom, right = top + rng.choice(SIDES), left + rng.choice(SIDES)
            around = _block(top - 1, left - 1, bottom + 1, right + 1)
            if max(bottom, right) <= size and not shaded & around:
                shaded |= _block(top, left, bottom, right)
                clouds += 1
        if clouds >= grade.fewest_clouds and LEAST_COVER <= len(shaded) / size**2 <= MOST_COVER:
            return {cell: SHADED if cell in shaded else CLEAR for cell in cells(size)}


def _block(top: int, left: int, bottom: int, right: int) -> set[Cell]:
    return {(row, column) for row in range(top, bottom) for column in range(left, right)}


def _given(rng: Random, lines: list[Line], sky: Marks, deductions: Sequence[Deduction]) -> Marks:
    given = dict.fromkeys(sky, BLANK)
    known = deduce(lines, given, deductions)
    while blanks := [cell for cell in sky if known[cell] == BLANK]:
        cell = rng.choice(blanks)
        given[cell] = known[cell] = sky[cell]
        known = deduce(lines, known, deductions)
    for cell in [cell for cell in sky if given[cell] != BLANK]:
        if deduce(lines, given | {cell: BLANK}, deductions) == sky:
            given[cell] = BLANK
    return given
