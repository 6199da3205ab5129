"""A lattice's cells, words and colours."""

from collections.abc import Iterable, Mapping

from dailies.puzzles.grids import Cell, cells
from dailies.puzzles.marks import GREY, mark

SIZE = 5
HOLE = "."
ACROSS = [[(row, column) for column in range(SIZE)] for row in (0, 2, 4)]
DOWN = [[(row, column) for row in range(SIZE)] for column in (0, 2, 4)]
LINES = ACROSS + DOWN
CELLS = [cell for cell in cells(SIZE) if any(cell in line for line in LINES)]

# What is in each cell: its letter, or its mark.
Tiles = Mapping[Cell, str]
Swap = tuple[Cell, Cell]


def from_rows(rows: list[str]) -> Tiles:
    return {(row, column): rows[row][column] for row, column in CELLS}


def to_rows(tiles: Tiles) -> list[str]:
    return ["".join(tiles.get((row, col), HOLE) for col in range(SIZE)) for row in range(SIZE)]


def word(tiles: Tiles, line: Iterable[Cell]) -> str:
    return "".join(tiles[cell] for cell in line)


def swapped(tiles: Tiles, first: Cell, second: Cell) -> Tiles:
    return {**tiles, first: tiles[second], second: tiles[first]}


def colours(tiles: Tiles, solution: Tiles) -> Tiles:
    """Each word is marked by itself. A crossing is yellow if either of its words makes it so."""
    marks = dict.fromkeys(CELLS, GREY)
    for line in LINES:
        for cell, each in zip(line, mark(word(tiles, line), word(solution, line)), strict=True):
            if each != GREY:
                marks[cell] = each
    return marks
