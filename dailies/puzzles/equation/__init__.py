"""Equation: find the hidden sum in six guesses."""

from collections import Counter
from random import Random

from dailies.puzzles.equation import answers, sums
from dailies.puzzles.guessing import ORDINALS, TypedPuzzle, worked
from dailies.puzzles.marks import GREEN
from dailies.puzzles.puzzle import Board, Difficulty, Example, Json, TurnedDown, least_seen

LENGTHS = {Difficulty.EASY: 6, Difficulty.MEDIUM: 8, Difficulty.HARD: 10}
SIGNS = {
    "+": "a plus sign",
    "-": "a minus sign",
    "*": "a times sign",
    "/": "a division sign",
    "=": "the equals sign",
}


class Equation(TypedPuzzle):
    slug = "equation"
    name = "Equation"
    label = "Eqn"
    blurb = "Find the sum in six guesses"
    how_to_play = (
        "Each guess must be true and fill the row, with only a whole number after the =. "
        "Multiply and divide first.",
        "Green with a tick is in the right place. Yellow with a ring belongs elsewhere. Grey is "
        "not in the answer, or not that many times.",
        "Another order wins too: 8×7=56 for 7×8=56.",
    )
    keys = "Type digits and + - * / =. Backspace rubs out, and Enter guesses."
    example = Example(
        clues={"length": 6},
        progress=worked("7*8=56", "9+7=16", "7*8=56"),
        caption="In the first guess, = and 6 are right, and the 7 belongs elsewhere.",
    )
    picture = (
        '<rect width="48" height="48" fill="#4a2b57"/>'
        '<rect x="5" y="5" width="18" height="18" rx="3.5" fill="#eab543"/>'
        '<rect x="25" y="5" width="18" height="18" rx="3.5" fill="#f3e7cb"/>'
        '<rect x="5" y="25" width="18" height="18" rx="3.5" fill="#f3e7cb"/>'
        '<rect x="25" y="25" width="18" height="18" rx="3.5" fill="#2f9160"/>'
        '<g fill="none" stroke-width="2.2" stroke-linecap="round">'
        '<path d="M14 9.5v9M9.5 14h9M29.5 14h9M10.7 30.7l6.6 6.6m0-6.6l-6.6 6.6" stroke="#2a2019"/>'
        '<path d="M29.5 31.7h9m-9 4.6h9" stroke="#fff"/></g>'
    )

    def deal(self, rng: Random, difficulty: Difficulty, seen: Counter[str]) -> Board:
        length = LENGTHS[difficulty]
        if length in answers.LISTED_LENGTHS:
            equation = least_seen(rng, answers.listed(length), seen)
        else:
            equation = answers.draw(rng, length, seen)
        return Board({"length": length}, equation, card=equation)

    def read(self, board: Board, move: Json) -> Json:
        length = board.clues["length"]
        if not isinstance(move, str) or len(move) != length:
            raise TurnedDown(f"A guess must fill all {length} tiles.")
        sums.check(move)
        return move

    def feedback(self, board: Board, guess: Json) -> dict[str, Json]:
        if sums.is_reordering(guess, board.solution):
            return {"marks": GREEN * len(guess)}
        return super().feedback(board, guess)

    def reveal(self, board: Board, position: int) -> str:
        symbol = board.solution[position]
        return f"The {ORDINALS[position]} tile is {SIGNS.get(symbol, symbol)}."

    def answer(self, board: Board) -> str:
        return f"The equation was {sums.printed(board.solution)}."
