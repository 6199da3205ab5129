"""Grows networks until one needs the right deductions, and spins its tiles."""

from random import Random

from dailies.puzzles.grids import cells
from dailies.puzzles.pipes.deducing import Rule, hardest_rule
from dailies.puzzles.pipes.rules import (
    OPPOSITE,
    Side,
    Tiles,
    beside,
    grid_of,
    has_loop,
    positions,
)
from dailies.puzzles.puzzle import Board, Difficulty

# The size, and what the hardest rule needed may be.
LEVELS = {
    Difficulty.EASY: (5, {Rule.NEIGHBOUR}),
    Difficulty.MEDIUM: (7, {Rule.DEAD_ENDS, Rule.LOOP}),
    Difficulty.HARD: (9, {Rule.LOOP}),
}


def make_board(rng: Random, difficulty: Difficulty) -> Board:
    size, rules = LEVELS[difficulty]
    while True:
        network = _grow(rng, size)
        if all(network.values()) and hardest_rule(network) in rules:
            return Board({"grid": grid_of(_spin(rng, network), size)}, grid_of(network, size))


def _grow(rng: Random, size: int) -> Tiles:
    """A tree from the centre. It has no crosses, which need no turning, so may miss a cell."""
    tiles = dict.fromkeys(cells(size), 0)
    shoots = [((size // 2, size // 2), side) for side in Side]
    while shoots:
        cell, side = shoots.pop(rng.randrange(len(shoots)))
        reached = beside(cell, side)
        if tiles.get(reached) == 0 and tiles[cell].bit_count() < 3:
            tiles[cell] |= side
            tiles[reached] |= OPPOSITE[side]
            shoots += [(reached, onward) for onward in Side]
    return tiles


def _spin(rng: Random, network: Tiles) -> Tiles:
    """Leaves most tiles wrong, and no rule broken before the first move."""
    while True:
        spun = {cell: rng.choice(positions(tile)) for cell, tile in network.items()}
        wrong = sum(spun[cell] != tile for cell, tile in network.items())
        if wrong > len(network) / 2 and not has_loop(spun):
            return spun
