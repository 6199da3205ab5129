"""The ground that a trail crosses."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from dailies.puzzles.grids import Cell, neighbours
from dailies.puzzles.puzzle import Json

# Two cells that share a side, the upper or left one first.
Link = tuple[Cell, Cell]


def link_between(one: Cell, other: Cell) -> Link:
    return (one, other) if one < other else (other, one)


def links_along(path: list[Cell]) -> list[Link]:
    return [link_between(*pair) for pair in pairwise(path)]


def cells_in(listed: Json) -> list[Cell]:
    return [(row, column) for row, column in listed]


@dataclass(frozen=True)
class Field:
    size: int
    # The cells that are numbered, from 1.
    numbers: list[Cell]
    walls: set[Link]

    @classmethod
    def from_clues(cls, clues: Json) -> Self:
        walls = {link_between(*cells_in(wall)) for wall in clues["walls"]}
        return cls(clues["size"], cells_in(clues["numbers"]), walls)

    def clues(self) -> Json:
        return {
            "size": self.size,
            "numbers": [list(cell) for cell in self.numbers],
            "walls": [[list(cell) for cell in wall] for wall in sorted(self.walls)],
        }

    def ways_from(self, cell: Cell) -> list[Cell]:
        around = neighbours(cell, self.size)
        return [other for other in around if link_between(cell, other) not in self.walls]

    def is_finished_by(self, path: list[Cell]) -> bool:
        return (
            len(path) == len(set(path)) == self.size**2
            and all(other in self.ways_from(cell) for cell, other in pairwise(path))
            and [cell for cell in path if cell in self.numbers] == self.numbers
            and (path[0], path[-1]) == (self.numbers[0], self.numbers[-1])
        )
