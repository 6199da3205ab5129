"""Blooms' rules: one flower in each row, column and bed, and none touching."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from dailies.puzzles.grids import Cell, cells


class Plot(NamedTuple):
    """A row, a column or a bed: the cells that hold exactly one flower."""

    kind: str
    # Counted from 1.
    number: int
    cells: frozenset[Cell]


class Garden:
    """A board's plots, from its grid of beds' letters."""

    def __init__(self, grid: Sequence[str]) -> None:
        self.size = len(grid)
        self.cells = cells(self.size)
        self.rows = _plots("row", {cell: cell[0] for cell in self.cells})
        self.columns = _plots("column", {cell: cell[1] for cell in self.cells})
        self.beds = _plots("bed", {(y, x): ord(grid[y][x]) for y, x in self.cells})
        self.plots = [*self.beds, *self.rows, *self.columns]
        # The other cells that a flower on each cell rules out.
        self.shadows = {cell: self._shadow(cell) for cell in self.cells}

    def is_solution(self, flowers: set[Cell]) -> bool:
        return len(flowers) == self.size and not self.ruled_out_by(flowers) & flowers

    def ruled_out_by(self, flowers: Collection[Cell]) -> set[Cell]:
        return {cell for flower in flowers for cell in self.shadows[flower]}

    def _shadow(self, flower: Cell) -> set[Cell]:
        bed = next(bed for bed in self.beds if flower in bed.cells)
        shadow = {cell for cell in self.cells if cell in bed.cells or is_clash(cell, flower)}
        return shadow - {flower}


def is_clash(one: Cell, other: Cell) -> bool:
    """Whether two cells share a row or a column, or touch at a corner."""
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    return down == 0 or across == 0 or down == across == 1


def _plots(kind: str, keys: dict[Cell, int]) -> list[Plot]:
    return [
        Plot(kind, number, frozenset(cell for cell in keys if keys[cell] == key))
        for number, key in enumerate(sorted({*keys.values()}), 1)
    ]
