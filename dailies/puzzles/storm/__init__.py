"""Storm: shade clouds to match the counts. The progress is the grid, given cells and all."""

from random import Random

from dailies.puzzles.grids import Cell, place, read_grid
from dailies.puzzles.puzzle import (
    Board,
    Difficulty,
    Example,
    Hint,
    Json,
    Measure,
    Puzzle,
    TurnedDown,
)
from dailies.puzzles.storm import making
from dailies.puzzles.storm.deducing import SIMPLE, Step, arrangements, deduce, full_lines
from dailies.puzzles.storm.rules import (
    BLANK,
    CLEAR,
    SHADED,
    Line,
    Marks,
    as_grid,
    is_solution,
    lines_of,
    read_marks,
)


class Storm(Puzzle):
    slug = "storm"
    name = "Storm"
    label = "Strm"
    measure = Measure.SECONDS
    blurb = "Find the clouds from the counts."
    how_to_play = (
        "Shade clouds so that each row and column has as many shaded cells as its number.",
        "A cloud is a rectangle, at least 2 by 2. Clouds never touch, even at a corner.",
        "Drag to shade a rectangle. Tap a cell to make it shaded, clear or blank, and drag from "
        "a clear one to mark more. Lightning and suns are given.",
    )
    keys = (
        "Arrows move, and Space makes a cell shaded, clear or blank. Shift and the arrows draw "
        "a rectangle. X marks a cell clear, and Backspace blanks it."
    )
    example = Example(
        clues={
            "rows": [2, 4, 2, 2, 2],
            "columns": [4, 4, 0, 2, 2],
            "grid": ["....#", ".....", "...o.", ".....", "....."],
        },
        progress=["ooo##", "##o##", "##ooo", "##o..", "..o.."],
        caption="Columns 1 and 2 each need one more, so the cloud on the left reaches the bottom.",
    )
    picture = (
        '<rect width="48" height="48" fill="#8cc4ea"/>'
        '<circle cx="37" cy="11" r="6.5" fill="#ffd45c"/>'
        '<path d="M13 31a7.5 7.5 0 0 1-1-14.9 10 10 0 0 1 19.2-1.6A8.3 8.3 0 1 1 33 31z" '
        'fill="#46557a"/>'
        '<path d="M25 21l-7 12h5l-2 11 10-15h-5.5l3-8z" fill="#ffd45c"/>'
        '<path d="M13 35l-2 6M36 35l-2 6" stroke="#fff" stroke-width="2" stroke-linecap="round"/>'
    )

    def make(self, rng: Random, difficulty: Difficulty) -> Board:
        return making.make(rng, difficulty)

    def begin(self, board: Board) -> Json:
        return list(board.clues["grid"])

    def play(self, board: Board, progress: Json, move: Json) -> Json:
        grid = read_grid(move, len(board.clues["grid"]), SHADED + CLEAR + BLANK)
        for (row, column), given in read_marks(board.clues["grid"]).items():
            if given not in (BLANK, grid[row][column]):
                raise TurnedDown(f"The cell at {place((row, column))} is given, so it stays.")
        return grid

    def is_solved(self, board: Board, progress: Json) -> bool:
        return is_solution(_lines(board), read_marks(progress))

    def hint(self, board: Board, progress: Json) -> Hint:
        if self.is_solved(board, progress):
            raise TurnedDown("Every cloud is found.")
        lines, marks, sky = _lines(board), read_marks(progress), read_marks(board.solution)
        if wrong := [cell for cell in marks if marks[cell] not in (BLANK, sky[cell])]:
            step = _correction(wrong[0], sky)
        else:
            # Nobody should pay to be told that a line with its count is finished.
            marks = deduce(lines, marks, [full_lines])
            step = _next_step(lines, marks)
        lights = {"evidence": [*map(list, step.evidence)], "found": [*map(list, step.found)]}
        return Hint(step.reason, as_grid(marks | step.found, len(progress)), lights)


def _lines(board: Board) -> list[Line]:
    return lines_of(board.clues["rows"], board.clues["columns"])


def _correction(cell: Cell, sky: Marks) -> Step:
    right = "part of a cloud" if sky[cell] == SHADED else "clear"
    return Step({cell: sky[cell]}, [cell], f"There was a mistake at {place(cell)}: it is {right}.")


def _next_step(lines: list[Line], marks: Marks) -> Step:
    """A simple step if one shades anything, and otherwise whichever is the most help."""
    steps = [step for deduction in SIMPLE for step in deduction(lines, marks)]
    if not any(SHADED in step.found.values() for step in steps):
        steps += arrangements(lines, marks)
    return max(steps, key=lambda step: ([*step.found.values()].count(SHADED), len(step.found)))
