"""Trail: draw one path through every cell, taking the numbers in order.

Progress is the cells walked so far, from the 1.
"""

from itertools import pairwise
from random import Random

from dailies.puzzles.grids import place, read_cell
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
from dailies.puzzles.trail.explaining import explain_step
from dailies.puzzles.trail.making import make_board
from dailies.puzzles.trail.rules import Field, cells_in


class Trail(Puzzle):
    slug = "trail"
    name = "Trail"
    label = "Trl"
    measure = Measure.SECONDS
    blurb = "Walk through every cell, taking the numbers in order."
    how_to_play = (
        "Drag from the 1 to draw a trail through every cell once. It cannot cross a wall or go"
        " diagonally.",
        "Take the numbers in order, and end on the highest.",
        "Drag back to rub out, or tap the trail to cut it back to there.",
    )
    keys = "Arrows walk on or back, and Backspace steps back. Shift and an arrow looks around."
    example = Example(
        clues={"size": 3, "numbers": [[0, 0], [1, 1], [2, 2]], "walls": [[[0, 0], [0, 1]]]},
        progress=[[0, 0], [1, 0], [2, 0], [2, 1], [1, 1], [0, 1]],
        caption="The trail has passed the 2. Three more steps fill the field and end on the 3.",
    )
    picture = (
        '<rect width="48" height="48" fill="#5d9c4c"/>'
        '<g fill="none" stroke-linecap="round" stroke-linejoin="round">'
        '<path d="M10 11v26h14V11h14v26" stroke="#f3dca6" stroke-width="8"/>'
        '<path d="M10 11v26h14V11h14v26" stroke="#9a6a35" stroke-width="1.4"'
        ' stroke-dasharray="2 3.2"/></g>'
        '<g stroke="#fffbf2" stroke-width="1.5"><circle cx="10" cy="11" r="6.5" fill="#1d4034"/>'
        '<circle cx="38" cy="37" r="6.5" fill="#b93c24"/></g>'
        '<g fill="#fffbf2" font-size="9" font-weight="600" text-anchor="middle">'
        '<text x="10" y="14.2">1</text><text x="38" y="40.2">2</text></g>'
    )

    def make(self, rng: Random, difficulty: Difficulty) -> Board:
        return make_board(rng, difficulty)

    def begin(self, board: Board) -> Json:
        return [list(board.clues["numbers"][0])]

    def play(self, board: Board, progress: Json, move: Json) -> Json:
        field = Field.from_clues(board.clues)
        if not isinstance(move, list) or not 1 <= len(move) <= field.size**2:
            raise TurnedDown(f"A trail is a list of 1 to {field.size**2} cells.")
        path = [read_cell(cell, field.size) for cell in move]
        if path[0] != field.numbers[0]:
            raise TurnedDown("The trail must start on the 1.")
        if len(set(path)) < len(path):
            raise TurnedDown("The trail cannot visit a cell twice.")
        for cell, other in pairwise(path):
            if other not in field.ways_from(cell):
                raise TurnedDown(f"There is no way from {place(cell)} to {place(other)}.")
        return [list(cell) for cell in path]

    def is_solved(self, board: Board, progress: Json) -> bool:
        return Field.from_clues(board.clues).is_finished_by(cells_in(progress))

    def hint(self, board: Board, progress: Json) -> Hint:
        path, solution = cells_in(progress), cells_in(board.solution)
        if path == solution:
            raise TurnedDown("The trail is already finished.")
        right = next((at for at, cell in enumerate(path) if cell != solution[at]), len(path))
        reason = explain_step(Field.from_clues(board.clues), path[:right], solution[right])
        mistake = f"The trail went wrong after {place(path[right - 1])}. "
        return Hint(
            text=mistake + reason.text if right < len(path) else reason.text,
            progress=[list(cell) for cell in solution[: right + 1]],
            lights={
                "cells": [list(cell) for cell in reason.cells],
                "links": [[list(cell) for cell in link] for link in reason.links],
            },
        )
