"""Lays a random trail, and gives it just enough numbers and walls to be deduced."""

from dataclasses import dataclass, replace
from random import Random

from dailies.puzzles.grids import Cell, cells, neighbours
from dailies.puzzles.puzzle import Board, Difficulty
from dailies.puzzles.trail.deducing import sketch_of
from dailies.puzzles.trail.rules import Field, links_along


@dataclass(frozen=True)
class Level:
    size: int
    most_numbers: int
    # How many forced links a solver may have to look ahead at best, and how many are not enough.
    reach: int
    too_short: int | None


LEVELS = {
    Difficulty.EASY: Level(5, 10, reach=0, too_short=None),
    Difficulty.MEDIUM: Level(6, 12, reach=2, too_short=0),
    Difficulty.HARD: Level(7, 16, reach=3, too_short=2),
}
BITES_PER_CELL = 20


def make_board(rng: Random, difficulty: Difficulty) -> Board:
    level = LEVELS[difficulty]
    while True:
        path = _random_path(rng, level.size)
        field = _drop_needless(rng, _add_clues(rng, path, level), level.reach)
        if level.too_short is None or not sketch_of(field, level.too_short).is_finished():
            return Board(field.clues(), [list(cell) for cell in path])


def _random_path(rng: Random, size: int) -> list[Cell]:
    """Backbiting: link one end of a snake to a neighbour, and cut the loop that this makes."""
    path = sorted(cells(size), key=lambda cell: (cell[0], -cell[1] if cell[0] % 2 else cell[1]))
    for _ in range(BITES_PER_CELL * len(path)):
        if rng.random() < 0.5:
            path.reverse()
        bitten = path.index(rng.choice(list(neighbours(path[0], size))))
        path[:bitten] = reversed(path[:bitten])
    return path


def _add_clues(rng: Random, path: list[Cell], level: Level) -> Field:
    """As many numbers as are allowed, and then walls wherever deduction sticks."""
    last = len(path) - 1
    numbered = [0, *sorted(rng.sample(range(1, last), level.most_numbers - 2)), last]
    field = Field(level.size, [path[step] for step in numbered], set())
    walked = set(links_along(path))
    while undecided := sketch_of(field, level.reach).undecided():
        wall = rng.choice(sorted(set(undecided) - walked))
        field = replace(field, walls=field.walls | {wall})
    return field


def _drop_needless(rng: Random, field: Field, reach: int) -> Field:
    for wall in rng.sample(sorted(field.walls), len(field.walls)):
        barer = replace(field, walls=field.walls - {wall})
        if sketch_of(barer, reach).is_finished():
            field = barer
    for cell in rng.sample(field.numbers[1:-1], len(field.numbers) - 2):
        barer = replace(field, numbers=[each for each in field.numbers if each != cell])
        if sketch_of(barer, reach).is_finished():
            field = barer
    return field
