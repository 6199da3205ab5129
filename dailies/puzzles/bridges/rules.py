"""Islands, the lanes between them, and the bridges built so far."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations, pairwise

from dailies.puzzles.grids import Cell, read_marks

# Two islands that face each other over open sea, the upper or left one first.
Lane = tuple[Cell, Cell]
MOST_IN_A_LANE = 2


def islands_of(grid: list[str]) -> dict[Cell, int]:
    return {cell: int(mark) for cell, mark in read_marks(grid).items() if mark != "."}


def lane_between(one: Cell, other: Cell) -> Lane:
    return min(one, other), max(one, other)


def far_end(lane: Lane, island: Cell) -> Cell:
    return lane[1] if lane[0] == island else lane[0]


def lanes_among(islands: list[Cell]) -> list[Lane]:
    by_row, by_column = sorted(islands), sorted(islands, key=lambda cell: cell[::-1])
    across = [(one, other) for one, other in pairwise(by_row) if one[0] == other[0]]
    down = [(one, other) for one, other in pairwise(by_column) if one[1] == other[1]]
    return sorted(across + down)


def sea_under(lane: Lane) -> set[Cell]:
    (top, left), (bottom, right) = lane
    if top == bottom:
        return {(top, column) for column in range(left + 1, right)}
    return {(row, left) for row in range(top + 1, bottom)}


class Chart:
    """A board in play."""

    def __init__(self, islands: dict[Cell, int], bridges: Mapping[Lane, int] | None = None) -> None:
        self.islands = islands
        self.bridges: Counter[Lane] = Counter()
        # How many more bridges each island needs.
        self.needs = dict(islands)
        sea = {lane: sea_under(lane) for lane in lanes_among(list(islands))}
        self.lanes = {island: [lane for lane in sea if island in lane] for island in islands}
        self._crossings: dict[Lane, list[Lane]] = {lane: [] for lane in sea}
        for one, other in combinations(sea, 2):
            if not sea[one].isdisjoint(sea[other]):
                self._crossings[one].append(other)
                self._crossings[other].append(one)
        for lane, count in (bridges or {}).items():
            self.build(lane, count)

    def build(self, lane: Lane, count: int) -> None:
        self.bridges[lane] += count
        for island in lane:
            self.needs[island] -= count

    def is_crossed(self, lane: Lane) -> bool:
        return any(self.bridges[other] for other in self._crossings[lane])

    def group_of(self, island: Cell) -> set[Cell]:
        """The islands that can be reached from this one, itself included."""
        group, waiting = {island}, [island]
        while waiting:
            for lane in self.lanes[waiting.pop()]:
                if self.bridges[lane]:
                    waiting += set(lane) - group
                    group.update(lane)
        return group

    def is_solved(self) -> bool:
        return (
            not any(self.needs.values())
            and not any(self.is_crossed(lane) for lane in +self.bridges)
            and self.group_of(min(self.islands)) == set(self.islands)
        )
