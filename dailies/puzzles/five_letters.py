"""Five Letters: find the word in six guesses."""

import re
from collections import Counter
from random import Random

from dailies.puzzles import words
from dailies.puzzles.guessing import ORDINALS, TypedPuzzle, worked
from dailies.puzzles.puzzle import Board, Difficulty, Example, Json, TurnedDown, least_seen


def answers(difficulty: Difficulty) -> list[str]:
    match difficulty:
        case Difficulty.EASY:
            return [word for word in words.common_answers() if len({*word}) == len(word)]
        case Difficulty.MEDIUM:
            return [*words.answers()]
        case Difficulty.HARD:
            return [word for word in words.answers() if len({*word}) < len(word)]


class FiveLetters(TypedPuzzle):
    slug = "five-letters"
    name = "Five Letters"
    label = "Five"
    blurb = "Find the word in six guesses"
    how_to_play = (
        "Find the five-letter word in six guesses. Each guess must be a real word.",
        "A green tile with a tick is in the right place. A yellow one with a ring belongs "
        "somewhere else. A grey one is not in the word, or not that many times.",
        "Spelling is British, and the answer is never a plural that ends in S.",
    )
    keys = "Type a word. Backspace rubs out, and Enter guesses."
    example = Example(
        clues={},
        progress=worked("table", "train", "table"),
        caption="In TRAIN, the T is right, the A belongs elsewhere, and R, I and N are not used.",
    )
    picture = (
        '<rect width="48" height="48" fill="#f3e7cb"/>'
        '<rect x="5" y="5" width="18" height="18" rx="3.5" fill="#27794f"/>'
        '<rect x="25" y="5" width="18" height="18" rx="3.5" fill="#eab543"/>'
        '<rect x="5" y="25" width="18" height="18" rx="3.5" fill="#756b60"/>'
        '<rect x="25" y="25" width="18" height="18" rx="3.5" fill="#27794f"/>'
        '<g fill="none" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">'
        '<path d="M11.5 18.5v-9h5.5m-5.5 4.5h4.5M10.5 29.5l3.5 9 3.5-9'
        'M37 29.5h-5.5v9h5.5m-5.5-4.5h4.5" stroke="#fff"/>'
        '<path d="M32 9.5h4m-2 0v9m-2 0h4" stroke="#2a2019"/></g>'
    )

    def deal(self, rng: Random, difficulty: Difficulty, seen: Counter[str]) -> Board:
        word = least_seen(rng, answers(difficulty), seen)
        return Board({}, word, card=word)

    def read(self, board: Board, move: Json) -> Json:
        if not isinstance(move, str) or not re.fullmatch("[A-Za-z]{5}", move):
            raise TurnedDown("A guess needs five letters.")
        if move.lower() not in words.allowed():
            raise TurnedDown(f"{move.upper()} is not in the word list.")
        return move.lower()

    def reveal(self, board: Board, position: int) -> str:
        return f"The {ORDINALS[position]} letter is {board.solution[position].upper()}."

    def answer(self, board: Board) -> str:
        return f"The word was {board.solution.upper()}."
