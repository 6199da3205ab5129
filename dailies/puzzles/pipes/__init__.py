"""Pipes: turn the tiles until they make one network.

Progress is `{"grid": rows, "locks": cells}`, with the rows in the board's own hex digits.
"""

from random import Random

from dailies.puzzles.grids import Cell, place, read_cell, read_grid
from dailies.puzzles.pipes.deducing import Deduction
from dailies.puzzles.pipes.explaining import cells_concerned, explain, name
from dailies.puzzles.pipes.making import make_board
from dailies.puzzles.pipes.rules import Tiles, grid_of, is_one_network, positions, tiles_of
from dailies.puzzles.puzzle import (
    Board,
    Difficulty,
    Example,
    Hint,
    Json,
    Measure,
    Puzzle,
    TurnedDown,
)


class Pipes(Puzzle):
    slug = "pipes"
    name = "Pipes"
    label = "Pipe"
    measure = Measure.SECONDS
    blurb = "Turn the tiles until water reaches them all."
    how_to_play = (
        "Tap a tile to turn it. Water runs from the centre through every pipe that is joined.",
        "Join all the tiles into one network, with no loops and no open ends.",
        "Hold a tile to lock it when you are sure of it, and hold again to unlock it.",
    )
    keys = "Arrows move, Space turns a tile, Shift+Space turns it back, and L locks it."
    example = Example(
        clues={"grid": ["3b1", "4e6", "8c1"]},
        progress={"grid": ["6e8", "176", "291"], "locks": [[0, 0]]},
        caption="Two tiles are dry. One turn of the corner on the right brings them water.",
    )
    picture = (
        '<rect width="48" height="48" fill="#17485c"/>'
        '<g fill="none" stroke-linejoin="round">'
        '<path d="M0 13h16a8 8 0 0 1 8 8v27M24 35h24M37 35V14" stroke="#f0e6d0" stroke-width="9"/>'
        '<circle cx="37" cy="13" r="7.5" fill="#f0e6d0"/>'
        '<path d="M0 13h16a8 8 0 0 1 8 8v27M24 35h24M37 35V14" stroke="#2ba6e0" stroke-width="5"/>'
        '<circle cx="37" cy="13" r="5.5" fill="#2ba6e0"/>'
        '<path d="M9 8v10M19 26h10M32 26h10" stroke="#e6ab33" stroke-width="3"'
        ' stroke-linecap="round"/></g>'
        '<circle cx="35.2" cy="11.2" r="1.5" fill="#fff"/>'
    )

    def make(self, rng: Random, difficulty: Difficulty) -> Board:
        return make_board(rng, difficulty)

    def begin(self, board: Board) -> Json:
        return {"grid": list(board.clues["grid"]), "locks": []}

    def play(self, board: Board, progress: Json, move: Json) -> Json:
        if not isinstance(move, dict) or move.keys() != {"grid", "locks"}:
            raise TurnedDown("A move is the grid and its locks.")
        size = len(board.clues["grid"])
        tiles = tiles_of(read_grid(move["grid"], size, "123456789abcdef"))
        for cell, given in tiles_of(board.clues["grid"]).items():
            if tiles[cell] not in positions(given):
                raise TurnedDown(f"The tile in {place(cell)} may turn, but not change its shape.")
        if not isinstance(move["locks"], list) or len(move["locks"]) > len(tiles):
            raise TurnedDown(f"The locks are a list of at most {len(tiles)} cells.")
        return _progress(tiles, {read_cell(cell, size) for cell in move["locks"]}, size)

    def is_solved(self, board: Board, progress: Json) -> bool:
        return is_one_network(tiles_of(progress["grid"]))

    def hint(self, board: Board, progress: Json) -> Hint:
        size = len(board.solution)
        tiles, solution = tiles_of(progress["grid"]), tiles_of(board.solution)
        locks = {(row, column) for row, column in progress["locks"]}
        # A tile that is not locked may be one that the player has yet to turn, so is no mistake.
        for cell in sorted(locks):
            if tiles[cell] != solution[cell]:
                text = f"The {name(cell, tiles[cell])} was locked the wrong way. It is free again."
                return Hint(text, _progress(tiles, locks - {cell}, size), [list(cell)])
        for step in Deduction(tiles, locks).steps():
            if tiles[step.cell] != step.tile:
                after = _progress(tiles | {step.cell: step.tile}, locks | {step.cell}, size)
                return Hint(explain(step), after, [list(cell) for cell in cells_concerned(step)])
        raise TurnedDown("Every tile is already the right way round.")


def _progress(tiles: Tiles, locks: set[Cell], size: int) -> Json:
    return {"grid": grid_of(tiles, size), "locks": [list(cell) for cell in sorted(locks)]}
