"""Storm's rules: clouds are rectangles of at least 2 by 2, which never touch."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from dailies.puzzles.grids import Cell, cells
from dailies.puzzles.grids import as_grid as as_grid
from dailies.puzzles.grids import read_marks as read_marks

SHADED, CLEAR, BLANK = "#", "o", "."

Marks = dict[Cell, str]


class Line(NamedTuple):
    """A row or a column, and how many of its cells are shaded."""

    name: str
    cells: list[Cell]
    shaded: int


def lines_of(rows: Sequence[int], columns: Sequence[int]) -> list[Line]:
    size = range(len(rows))
    return [
        *(Line(f"row {y + 1}", [(y, x) for x in size], rows[y]) for y in size),
        *(Line(f"column {x + 1}", [(y, x) for y in size], columns[x]) for x in size),
    ]


@cache
def windows(size: int) -> list[list[Cell]]:
    """Every 2 by 2 block of cells, each in reading order."""
    return [[(y, x), (y, x + 1), (y + 1, x), (y + 1, x + 1)] for y, x in cells(size - 1)]


def marks_on(marks: Marks, part: Sequence[Cell]) -> str:
    return "".join([marks[cell] for cell in part])


def is_good_line(line: str, shaded: int) -> bool:
    """It has its count, and no shaded cell stands alone."""
    return line.count(SHADED) == shaded and SHADED not in line.split(CLEAR)


def is_good_window(window: str) -> bool:
    """Three shaded cells are a dent in a cloud, and a diagonal pair is two clouds touching."""
    return window.count(SHADED) != 3 and window not in ("#oo#", "o##o")


def is_solution(lines: Sequence[Line], marks: Marks) -> bool:
    """A blank cell counts as clear."""
    sky = {cell: SHADED if mark == SHADED else CLEAR for cell, mark in marks.items()}
    return all(is_good_line(marks_on(sky, line.cells), line.shaded) for line in lines) and all(
        is_good_window(marks_on(sky, window)) for window in windows(len(lines[0].cells))
    )
