"""Works out which cells a trail links, without starting from either end."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from dailies.puzzles.grids import Cell, cells
from dailies.puzzles.trail.rules import Field, Link, link_between

# No board needs a player to follow more forced links than this, whichever they follow first.
FURTHEST = 5


class Rule(Enum):
    """Why two cells cannot be linked."""

    FULL = auto()
    LOOP = auto()
    ORDER = auto()
    LOOKING_AHEAD = auto()


@dataclass(frozen=True)
class Ban:
    rule: Rule
    # The cell that is full, or that would be stranded.
    cell: Cell | None = None
    # The two numbers that would meet.
    numbers: tuple[int, int] | None = None


class Stranded(Exception):
    """A cell has too few ways left for the links that it needs."""

    def __init__(self, cell: Cell) -> None:
        self.cell = cell


class Sketch:
    """The links known so far. They make pieces of trail, and a lone cell is a piece too."""

    def __init__(self, field: Field) -> None:
        everywhere = cells(field.size)
        self.ends = (field.numbers[0], field.numbers[-1])
        # Each link, and the cell that had no choice but to take it.
        self.links: dict[Link, Cell] = {}
        self.bans: dict[Link, Ban] = {}
        # For each cell, the links that it still needs, and the neighbours that might give them.
        self.needs = {cell: 1 if cell in self.ends else 2 for cell in everywhere}
        self.ways = {cell: frozenset(field.ways_from(cell)) for cell in everywhere}
        # For each end of a piece, its other end, and the first number on the way there.
        self._far_end = {cell: cell for cell in everywhere}
        self._nearest = {cell: number for number, cell in enumerate(field.numbers, 1)}
        # The cells that have lost a way since they were last looked at.
        self._changed = set(everywhere)
        for cell in field.numbers:
            self._ban_bad_ways(cell)

    def is_finished(self) -> bool:
        return not any(self.needs.values())

    def undecided(self) -> list[Link]:
        return [(cell, other) for cell, ways in self.ways.items() for other in ways if cell < other]

    def draw(self, cell: Cell, other: Cell) -> None:
        """Links two cells, and bans whatever that rules out."""
        if other not in self.ways[cell]:
            raise Stranded(cell)
        self.links[link_between(cell, other)] = cell
        self._close(cell, other)
        one_end, other_end = self._far_end[cell], self._far_end[other]
        self._far_end[one_end], self._far_end[other_end] = other_end, one_end
        for end, across in ((one_end, other), (other_end, cell)):
            if across in self._nearest:
                self._nearest.setdefault(end, self._nearest[across])
        for joined in (cell, other):
            self.needs[joined] -= 1
            if not self.needs[joined]:
                for way in self.ways[joined]:
                    self._ban(joined, way, Ban(Rule.FULL, joined))
        self._ban_bad_ways(one_end)
        self._ban_bad_ways(other_end)

    def deduce(self, reach: int, order: Callable[[Link], int] | None = None) -> Iterator[None]:
        """Goes as far as it can, pausing after each advance.

        It looks ahead by at most `reach` forced links, and tries links in the `order` given.
        """
        yield from self._follow()
        is_stuck = not reach
        while not is_stuck:
            is_stuck = True
            for cell, other in sorted(self.undecided(), key=order):
                if other in self.ways[cell] and (ban := self._try(cell, other, reach)):
                    self._ban(cell, other, ban)
                    is_stuck = False
                    yield from self._follow()

    def _follow(self) -> Iterator[None]:
        while forced := self._forced():
            self._draw_all(forced.values())
            yield

    def _forced(self) -> dict[Link, tuple[Cell, Cell]]:
        """The links of the cells that have just as many ways left as they need."""
        changed, self._changed = sorted(self._changed), set()
        forced = {}
        for cell in changed:
            spare = len(self.ways[cell]) - self.needs[cell]
            if spare < 0:
                raise Stranded(cell)
            if not spare:
                for way in sorted(self.ways[cell]):
                    forced[link_between(cell, way)] = (cell, way)
        return forced

    def _draw_all(self, pairs: Iterable[tuple[Cell, Cell]]) -> None:
        for cell, other in pairs:
            self.draw(cell, other)

    def _try(self, cell: Cell, other: Cell, reach: int) -> Ban | None:
        """Draws a link on a copy. Every link that it forces counts, whether it matters or not."""
        trial = self._branch()
        try:
            trial.draw(cell, other)
            while (forced := trial._forced()) and len(trial.links) + len(forced) <= 1 + reach:
                trial._draw_all(forced.values())
        except Stranded as stranded:
            if reach > FURTHEST or self._fails_in_any_order((cell, other), set(), FURTHEST):
                return Ban(Rule.LOOKING_AHEAD, stranded.cell)
        return None

    def _fails_in_any_order(self, link: Link, waiting: set[Link], reach: int) -> bool:
        trial = self._branch()
        try:
            trial.draw(*link)
            waiting = (waiting - {link}) | trial._forced().keys()
        except Stranded:
            return True
        if not waiting or not reach:
            return False
        return all(trial._fails_in_any_order(each, waiting, reach - 1) for each in waiting)

    def _branch(self) -> Self:
        branch = copy(self)
        branch.links, branch.bans, branch._changed = {}, {}, set()
        branch.needs, branch.ways = self.needs.copy(), self.ways.copy()
        branch._far_end, branch._nearest = self._far_end.copy(), self._nearest.copy()
        return branch

    def _ban_bad_ways(self, end: Cell) -> None:
        here = self._nearest.get(end)
        for way in self.ways[end]:
            there = self._nearest.get(way)
            if way == self._far_end[end]:
                self._ban(end, way, Ban(Rule.LOOP))
            elif here and there and abs(here - there) != 1:
                self._ban(end, way, Ban(Rule.ORDER, numbers=(here, there)))

    def _ban(self, cell: Cell, other: Cell, ban: Ban) -> None:
        self.bans[link_between(cell, other)] = ban
        self._close(cell, other)

    def _close(self, cell: Cell, other: Cell) -> None:
        self.ways[cell] -= {other}
        self.ways[other] -= {cell}
        self._changed.update((cell, other))


def sketch_of(field: Field, reach: int) -> Sketch:
    """All that can be deduced."""
    sketch = Sketch(field)
    for _ in sketch.deduce(reach):
        pass
    return sketch
