"""Works out which way each tile lies, by the easiest rule that gets anywhere."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations

from dailies.puzzles.grids import Cell
from dailies.puzzles.pipes.rules import (
    OPPOSITE,
    Networks,
    Side,
    Tiles,
    beside,
    is_dead_end,
    positions,
)


class Rule(IntEnum):
    """From the easiest."""

    EDGE = 1
    NEIGHBOUR = 2
    DEAD_ENDS = 3
    LOOP = 4


@dataclass(frozen=True)
class Fact:
    """Whether a tile has an arm on one side, and how that is known."""

    side: Side
    has_arm: bool
    rule: Rule


@dataclass(frozen=True)
class Step:
    """A tile that can lie only one way, and the facts known about it."""

    cell: Cell
    tile: int
    facts: tuple[Fact, ...]

    def reasons(self) -> tuple[Fact, ...]:
        """The fewest facts that settle the tile."""
        return next(
            some
            for count in range(len(self.facts) + 1)
            for some in combinations(self.facts, count)
            if len(_fitting(self.tile, some)) == 1
        )


def _fitting(tile: int, facts: Iterable[Fact]) -> list[int]:
    ways = positions(tile)
    for fact in facts:
        ways = [way for way in ways if bool(way & fact.side) == fact.has_arm]
    return ways


class Deduction:
    """Takes the `locked` tiles to be right."""

    def __init__(self, tiles: Tiles, locked: Iterable[Cell] = ()) -> None:
        self.tiles = tiles
        self.unsettled = set(tiles) - set(locked)
        self.hardest = Rule.EDGE
        self._facts: dict[Cell, dict[Side, Fact]] = {cell: {} for cell in tiles}
        self._networks = Networks(tiles)
        # The tiles with a fact that has not been followed up.
        self._waiting: set[Cell] = set()
        for cell, side in self._unknown():
            if beside(cell, side) not in tiles:
                self._learn(cell, Fact(side, False, Rule.EDGE))
        for cell in locked:
            self._tell_neighbours(cell, [tiles[cell]])

    def steps(self) -> Iterator[Step]:
        while self.unsettled and (self._waiting or self._part_dead_ends() or self._part_loops()):
            waiting, self._waiting = self._waiting, set()
            for cell in sorted(waiting & self.unsettled):
                facts = tuple(self._facts[cell].values())
                ways = _fitting(self.tiles[cell], facts)
                self._tell_neighbours(cell, ways)
                if len(ways) == 1:
                    self.unsettled.remove(cell)
                    yield Step(cell, ways[0], facts)

    def _unknown(self) -> list[tuple[Cell, Side]]:
        return [
            (cell, side)
            for cell, known in self._facts.items()
            for side in Side
            if side not in known
        ]

    def _learn(self, cell: Cell, fact: Fact) -> None:
        self._facts[cell][fact.side] = fact
        self._waiting.add(cell)
        self.hardest = max(self.hardest, fact.rule)

    def _tell_neighbours(self, cell: Cell, ways: list[int]) -> None:
        """Passes on whatever is true of a tile in all the ways that it can still lie."""
        for side in Side:
            answers = {bool(way & side) for way in ways}
            if len(answers) == 1 and side not in self._facts[cell]:
                has_arm, neighbour = answers.pop(), beside(cell, side)
                self._facts[cell][side] = Fact(side, has_arm, Rule.NEIGHBOUR)
                self._learn(neighbour, Fact(OPPOSITE[side], has_arm, Rule.NEIGHBOUR))
                if has_arm:
                    self._networks.join(cell, neighbour)

    def _part_dead_ends(self) -> bool:
        for cell, side in self._unknown():
            if is_dead_end(self.tiles[cell]) and is_dead_end(self.tiles[beside(cell, side)]):
                self._learn(cell, Fact(side, False, Rule.DEAD_ENDS))
        return bool(self._waiting)

    def _part_loops(self) -> bool:
        for cell, side in self._unknown():
            if self._networks.are_joined(cell, beside(cell, side)):
                self._learn(cell, Fact(side, False, Rule.LOOP))
        return bool(self._waiting)


def hardest_rule(tiles: Tiles) -> Rule | None:
    """The hardest rule that the board needs, or None if the rules do not solve it."""
    deduction = Deduction(tiles)
    return deduction.hardest if len(list(deduction.steps())) == len(tiles) else None
