"""Grows islands from one another until a board needs the right deductions."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from dailies.puzzles.bridges.deducing import Rule, hardest_rule
from dailies.puzzles.bridges.rules import Lane, lane_between, lanes_among, sea_under
from dailies.puzzles.grids import Cell, as_grid, neighbours
from dailies.puzzles.puzzle import Difficulty


@dataclass(frozen=True)
class Level:
    size: int
    islands: range
    hardest: frozenset[Rule]


LEVELS = {
    Difficulty.EASY: Level(7, range(8, 13), frozenset({Rule.COUNTING})),
    Difficulty.MEDIUM: Level(9, range(16, 21), frozenset({Rule.PAIR_CUT_OFF, Rule.GROUP_CUT_OFF})),
    Difficulty.HARD: Level(10, range(22, 29), frozenset({Rule.GROUP_CUT_OFF})),
}
LOOP_CHANCE = 0.35
DOUBLE_CHANCE = 0.4
BRIDGE_LENGTHS = (2, 2, 2, 3, 3, 4, 5)
TRIES_PER_ISLAND = 20


def make_board(rng: Random, difficulty: Difficulty) -> tuple[list[str], dict[Lane, int]]:
    """The grid and its solution."""
    level = LEVELS[difficulty]
    while True:
        layout = _Layout(rng, level.size)
        layout.grow(rng.choice(level.islands))
        if len(layout.islands) not in level.islands or not layout.reaches_every_side():
            continue
        layout.add_loops()
        numbers = layout.numbers()
        if hardest_rule(numbers) in level.hardest:
            marks = {island: str(number) for island, number in numbers.items()}
            return as_grid(marks, level.size), layout.bridges


class _Layout:
    def __init__(self, rng: Random, size: int) -> None:
        self.rng = rng
        self.size = size
        self.islands = [(rng.randrange(size), rng.randrange(size))]
        self.bridges: dict[Lane, int] = {}
        # The cells under an island or a bridge.
        self.taken = set(self.islands)

    def grow(self, wanted: int) -> None:
        for _ in range(wanted * TRIES_PER_ISLAND):
            row, column = start = self.rng.choice(self.islands)
            length = self.rng.choice(BRIDGE_LENGTHS) * self.rng.choice((-1, 1))
            island = self.rng.choice(((row + length, column), (row, column + length)))
            lane = lane_between(start, island)
            if self._has_room_for(island) and self.taken.isdisjoint(sea_under(lane)):
                self.islands.append(island)
                self._build(lane)
                if len(self.islands) == wanted:
                    return

    def add_loops(self) -> None:
        for lane in lanes_among(self.islands):
            if self.taken.isdisjoint(sea_under(lane)) and self.rng.random() < LOOP_CHANCE:
                self._build(lane)

    def reaches_every_side(self) -> bool:
        return all({0, self.size - 1} <= set(lines) for lines in zip(*self.islands, strict=True))

    def numbers(self) -> dict[Cell, int]:
        ends = Counter(self.bridges).elements()
        return dict(Counter(island for lane in ends for island in lane))

    def _has_room_for(self, island: Cell) -> bool:
        return (
            all(0 <= line < self.size for line in island)
            and island not in self.taken
            and not any(cell in self.islands for cell in neighbours(island, self.size))
        )

    def _build(self, lane: Lane) -> None:
        self.bridges[lane] = 2 if self.rng.random() < DOUBLE_CHANCE else 1
        self.taken |= sea_under(lane) | set(lane)
