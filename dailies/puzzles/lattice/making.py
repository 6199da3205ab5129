"""Making a fair lattice: exactly ten swaps from its solution, and with no other solution."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from random import Random

from dailies.puzzles import words
from dailies.puzzles.grids import Cell
from dailies.puzzles.lattice.routes import shortest_route
from dailies.puzzles.lattice.rules import ACROSS, CELLS, LINES, Tiles, colours, word
from dailies.puzzles.marks import GREEN, GREY, mark

BEST = 10
ALWAYS_GREEN = {(0, 0), (0, 4), (2, 2), (4, 0), (4, 4)}
# Some fillings repeat so many letters that hardly any scramble is fair.
SCRAMBLES_A_FILLING = 20


def make(rng: Random, greens: int) -> tuple[Tiles, Tiles]:
    """The starting tiles, and the solution."""
    while True:
        solution = _fill(rng)
        for _ in range(SCRAMBLES_A_FILLING):
            tiles = _scramble(rng, solution, greens)
            if (
                sum(tiles[cell] == solution[cell] for cell in CELLS) == greens
                and len(shortest_route(tiles, solution)) == BEST
                and all(each == solution for each in fillings(tiles, colours(tiles, solution)))
            ):
                return tiles, solution


def fillings(tiles: Tiles, marks: Tiles) -> Iterator[Tiles]:
    """Every arrangement of the tiles into allowed words that would give them these marks."""
    options = sorted(
        ((line, _fitting(line, tiles, marks)) for line in LINES), key=lambda each: len(each[1])
    )
    supply = Counter(tiles.values())

    def extend(filled: Tiles, done: int) -> Iterator[Tiles]:
        if done == len(options):
            yield filled
            return
        line, fitting = options[done]
        for option in fitting:
            placed = dict(zip(line, option, strict=True))
            if all(filled.get(cell, letter) == letter for cell, letter in placed.items()):
                more = {**filled, **placed}
                if Counter(more.values()) <= supply:
                    yield from extend(more, done + 1)

    return (filling for filling in extend({}, 0) if colours(tiles, filling) == marks)


def _fitting(line: list[Cell], tiles: Tiles, marks: Tiles) -> list[str]:
    """The words that suit a line's greens and greys. A yellow may be owed to the crossing word."""
    loose = word(tiles, (cell for cell in CELLS if marks[cell] != GREEN))
    pattern = re.compile(
        "".join(tiles[cell] if marks[cell] == GREEN else f"[{loose}]" for cell in line)
    )
    shown = word(tiles, line)
    greys = [position for position, cell in enumerate(line) if marks[cell] == GREY]
    return [
        option
        for option in filter(pattern.fullmatch, words.allowed())
        if all(mark(shown, option)[position] == GREY for position in greys)
    ]


def _fill(rng: Random) -> Tiles:
    while True:
        across = rng.sample(words.answers(), len(ACROSS))
        crossings = ["".join(each[column] for each in across) for column in (0, 2, 4)]
        if all(letters in _by_crossings() for letters in crossings):
            six = across + [rng.choice(_by_crossings()[letters]) for letters in crossings]
            if len({*six}) == len(six):
                return {
                    cell: letter
                    for line, each in zip(LINES, six, strict=True)
                    for cell, letter in zip(line, each, strict=True)
                }


@cache
def _by_crossings() -> dict[str, list[str]]:
    """The answers, by their first, third and fifth letters."""
    found = defaultdict(list)
    for answer in words.answers():
        found[answer[::2]].append(answer)
    return dict(found)


def _scramble(rng: Random, solution: Tiles, greens: int) -> Tiles:
    """Passes tiles round rings of cells. A ring takes one swap fewer to undo than it has cells."""
    moved = rng.sample([cell for cell in CELLS if cell not in ALWAYS_GREEN], len(CELLS) - greens)
    rings = [[moved.pop(), moved.pop()] for _ in range(len(moved) - BEST)]
    for cell in moved:
        rng.choice(rings).append(cell)
    tiles = dict(solution)
    for ring in rings:
        for position, cell in enumerate(ring):
            tiles[cell] = solution[ring[position - 1]]
    return tiles
