"""Blooms: one flower in each row, column and bed. The progress is a grid of marks."""

from random import Random

from dailies.puzzles.blooms import making
from dailies.puzzles.blooms.deducing import Step, next_step
from dailies.puzzles.blooms.garden import Garden
from dailies.puzzles.grids import Cell, as_grid, place, read_grid, read_marks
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

FLOWER, CROSS, BLANK = "*", "x", "."


class Blooms(Puzzle):
    slug = "blooms"
    name = "Blooms"
    label = "Blm"
    measure = Measure.SECONDS
    blurb = "One flower in each row, column and bed."
    how_to_play = (
        "Plant one flower in each row, each column and each outlined bed.",
        "Flowers never touch, even at a corner. Dots show the cells that yours rule out.",
        "Tap once to cross a cell off, and again to plant a flower. Drag to cross off many.",
    )
    keys = (
        "Arrows move, and Space makes a cell a cross, a flower or blank. F plants, X crosses, and "
        "Backspace blanks. Shift and the arrows cross off many."
    )
    example = Example(
        clues={"grid": ["abbcc", "addcc", "dddec", "dddec", "eeeee"]},
        progress=["..*..", ".....", ".....", "...x.", "....."],
        caption="A flower rules out its row, column, bed and neighbours. A cross is your own note.",
    )
    picture = (
        '<rect width="48" height="48" fill="#bfe0a8"/>'
        '<path d="M32 0h16v32H32z" fill="#f8dc8c"/><path d="M0 32h16v16H0z" fill="#c9bdf0"/>'
        '<path d="M32 0v32h16M0 32h16v16" fill="none" stroke="#4a3626" stroke-width="2"/>'
        '<g fill="#fff" stroke="#b4396b" stroke-width="1.2"><circle cx="24" cy="15" r="6.5"/>'
        '<circle cx="32.6" cy="21.2" r="6.5"/><circle cx="29.3" cy="31.3" r="6.5"/>'
        '<circle cx="18.7" cy="31.3" r="6.5"/><circle cx="15.4" cy="21.2" r="6.5"/></g>'
        '<circle cx="24" cy="24" r="9" fill="#fff"/><circle cx="24" cy="24" r="5" fill="#f0a81f"/>'
    )

    def make(self, rng: Random, difficulty: Difficulty) -> Board:
        return making.make(rng, difficulty)

    def begin(self, board: Board) -> Json:
        return [BLANK * len(row) for row in board.clues["grid"]]

    def play(self, board: Board, progress: Json, move: Json) -> Json:
        return read_grid(move, len(board.clues["grid"]), FLOWER + CROSS + BLANK)

    def is_solved(self, board: Board, progress: Json) -> bool:
        return Garden(board.clues["grid"]).is_solution(_marked(progress, FLOWER))

    def hint(self, board: Board, progress: Json) -> Hint:
        garden, right = Garden(board.clues["grid"]), set(enumerate(board.solution))
        flowers, crosses = _marked(progress, FLOWER), _marked(progress, CROSS)
        step = _correction(flowers - right, crosses & right) or next_step(garden, flowers, crosses)
        if not step or garden.is_solution(flowers):
            raise TurnedDown("Every flower is planted.")
        marks = dict.fromkeys(flowers, FLOWER) | dict.fromkeys(crosses | step.crosses, CROSS)
        marks |= dict.fromkeys(step.flowers, FLOWER)
        lights = {
            "evidence": sorted(map(list, step.evidence)),
            "found": sorted(map(list, step.crosses | step.flowers)),
        }
        return Hint(step.reason, as_grid(marks, garden.size), lights)


def _marked(grid: list[str], mark: str) -> set[Cell]:
    return {cell for cell, each in read_marks(grid).items() if each == mark}


def _correction(wrong_flowers: set[Cell], wrong_crosses: set[Cell]) -> Step | None:
    if not (wrong := wrong_flowers or wrong_crosses):
        return None
    where, first = place(min(wrong)), frozenset([min(wrong)])
    if wrong_flowers:
        return Step(f"The flower at {where} was a mistake.", first, crosses=first)
    return Step(f"The cross at {where} was a mistake: a flower grows there.", first, flowers=first)
