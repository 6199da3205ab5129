"""Makes a Blooms board: plants the flowers, grows beds round them, then spoils every rival."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from dailies.puzzles.blooms.deducing import solving
from dailies.puzzles.blooms.garden import Garden, is_clash
from dailies.puzzles.grids import Cell, as_grid, neighbours
from dailies.puzzles.puzzle import Board, Difficulty

# Each cell's bed, which goes by the row of its flower.
Beds = dict[Cell, int]


class Grade(NamedTuple):
    size: int
    # How many steps take two or three beds at once.
    hard_steps: range


GRADES = {
    Difficulty.EASY: Grade(6, range(1)),
    Difficulty.MEDIUM: Grade(8, range(1, 3)),
    Difficulty.HARD: Grade(9, range(2, 99)),
}
MOST_REPAIRS = 60


def make(rng: Random, difficulty: Difficulty) -> Board:
    size, hard_steps = GRADES[difficulty]
    while True:
        columns = _plant(rng, size)
        beds = _grow(rng, columns)
        if not _repair(rng, beds, columns) or _has_a_lone_cell(beds):
            continue
        grid = _lettered(beds, size)
        steps = solving(Garden(grid))
        if steps and sum(step.beds > 1 for step in steps) in hard_steps:
            return Board({"grid": grid}, columns)


def _plant(rng: Random, size: int) -> list[int]:
    """Each row's column."""
    while True:
        columns = rng.sample(range(size), size)
        if all(abs(above - below) > 1 for above, below in pairwise(columns)):
            return columns


def _grow(rng: Random, columns: list[int]) -> Beds:
    """Beds grow at different rates, since small ones give the player somewhere to start."""
    size = len(columns)
    rates = [rng.choice((1, 1, 3, 6)) for _ in columns]
    beds = {(row, column): row for row, column in enumerate(columns)}
    for flower, bed in list(beds.items()):
        if free := [cell for cell in neighbours(flower, size) if cell not in beds]:
            beds[rng.choice(free)] = bed
    edges = [(beside, beds[cell]) for cell in beds for beside in neighbours(cell, size)]
    while edges := [edge for edge in edges if edge[0] not in beds]:
        [(cell, bed)] = rng.choices(edges, [rates[bed] for _, bed in edges])
        beds[cell] = bed
        edges += [(beside, bed) for beside in neighbours(cell, size)]
    return beds


def _repair(rng: Random, beds: Beds, columns: list[int]) -> bool:
    """Moves cells between beds until only these flowers fit, and says whether that worked."""
    size, flowers = len(columns), set(enumerate(columns))
    for _ in range(MOST_REPAIRS):
        room = [[cell for cell in beds if beds[cell] == bed] for bed in range(size)]
        rival = next((each for each in _plantings(room) if each != flowers), None)
        if not rival:
            return True
        moves = [
            (cell, beds[beside])
            for cell in sorted(rival - flowers)
            for beside in neighbours(cell, size)
            if beds[beside] != beds[cell]
        ]
        rng.shuffle(moves)
        move = next((move for move in moves if _can_spare(beds, move[0], size)), None)
        if not move:
            return False
        beds.update([move])
    return False


def _plantings(room: list[list[Cell]]) -> Iterator[set[Cell]]:
    """Every way to plant beds that have room in these cells."""
    if not room:
        yield set()
        return
    tightest, *others = sorted(room, key=len)
    for flower in tightest:
        left = [[cell for cell in bed if not is_clash(cell, flower)] for bed in others]
        for rest in _plantings(left):
            yield {flower, *rest}


def _can_spare(beds: Beds, cell: Cell, size: int) -> bool:
    """Whether its bed would still be one piece, of two cells or more."""
    rest = {other for other in beds if beds[other] == beds[cell]} - {cell}
    if len(rest) < 2:
        return False
    waiting = [rest.pop()]
    while waiting:
        joined = rest.intersection(neighbours(waiting.pop(), size))
        rest -= joined
        waiting += joined
    return not rest


def _has_a_lone_cell(beds: Beds) -> bool:
    return 1 in Counter(beds.values()).values()


def _lettered(beds: Beds, size: int) -> list[str]:
    """In reading order, or the letters would give the flowers' rows away."""
    order = [*dict.fromkeys(beds[cell] for cell in sorted(beds))]
    return as_grid({cell: ascii_lowercase[order.index(bed)] for cell, bed in beds.items()}, size)
