"""Colour Code: find four hidden pegs from counts of how near each guess is."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from dailies.puzzles.guessing import ORDINALS, GuessPuzzle
from dailies.puzzles.puzzle import Board, Difficulty, Example, Json, TurnedDown

PEGS = 4
# The page draws them in this order.
COLOURS = ("red", "yellow", "green", "blue", "purple", "white")


def compare(guess: Sequence[int], code: Sequence[int]) -> dict[str, int]:
    exact = sum(guessed == hidden for guessed, hidden in zip(guess, code, strict=True))
    shared = (Counter(guess) & Counter(code)).total()
    return {"exact": exact, "misplaced": shared - exact}


class ColourCode(GuessPuzzle):
    """A move is a list of colours, each a number from 0."""

    slug = "colour-code"
    name = "Colour Code"
    label = "Code"
    blurb = "Crack the four hidden pegs"
    how_to_play = (
        "You have six guesses. Tap colours to fill a row, and tap a peg to clear it.",
        "A solid dot counts a peg in the right place, and a ring one that belongs elsewhere. "
        "They never say which pegs.",
        "A guess may always repeat a colour. The board says whether the code can.",
    )
    keys = "1 to 6 or a colour's first letter places a peg. Backspace clears, and Enter guesses."
    example = Example(
        clues={"pegs": PEGS, "colours": 6, "repeats": False},
        progress={
            "guesses": [
                {"guess": guess, **compare(guess, [0, 3, 4, 1])}
                for guess in ([0, 1, 2, 3], [0, 3, 4, 1])
            ],
            "revealed": [None] * PEGS,
        },
        caption="In the first guess, red is in the right place, and yellow and blue are misplaced.",
    )
    picture = (
        '<rect width="48" height="48" fill="#2b3350"/>'
        '<circle cx="15" cy="15" r="8" fill="#d63c3c"/>'
        '<circle cx="33" cy="15" r="8" fill="#f5c531"/>'
        '<circle cx="15" cy="33" r="8" fill="#2f74dd"/>'
        '<circle cx="33" cy="33" r="8" fill="#23914f"/>'
        '<path d="M15 19.2l-3.7-3.9a2.4 2.4 0 0 1 3.7-3 2.4 2.4 0 0 1 3.7 3z'
        'M15 28.4l4.2 4.6-4.2 4.6-4.2-4.6zM33 28.6l4.2 7.2h-8.4z" fill="#fff"/>'
        '<path d="M33 10.2l1.4 3.1 3.4.4-2.5 2.3.7 3.3-3-1.7-3 1.7.7-3.3-2.5-2.3 3.4-.4z"'
        ' fill="#4a3800"/>'
    )

    def make(self, rng: Random, difficulty: Difficulty) -> Board:
        colours = 5 if difficulty == Difficulty.EASY else 6
        repeats = difficulty == Difficulty.HARD
        code = rng.choices(range(colours), k=PEGS) if repeats else rng.sample(range(colours), PEGS)
        return Board({"pegs": PEGS, "colours": colours, "repeats": repeats}, code)

    def read(self, board: Board, move: Json) -> Json:
        pegs, colours = board.clues["pegs"], board.clues["colours"]
        if not isinstance(move, list) or len(move) != pegs or None in move:
            raise TurnedDown(f"A guess needs {pegs} pegs.")
        if not all(type(peg) is int and 0 <= peg < colours for peg in move):
            raise TurnedDown(f"Each peg must be one of the {colours} colours.")
        return move

    def feedback(self, board: Board, guess: Json) -> dict[str, Json]:
        return compare(guess, board.solution)

    def reveal(self, board: Board, position: int) -> str:
        return f"The {ORDINALS[position]} peg is {COLOURS[board.solution[position]]}."

    def is_solved(self, board: Board, progress: Json) -> bool:
        return any(row["guess"] == board.solution for row in progress["guesses"])

    def answer(self, board: Board) -> str:
        return f"The code was {', '.join(COLOURS[peg] for peg in board.solution)}."

    def share(self, board: Board, progress: Json) -> list[str]:
        return [
            ("🟢" * row["exact"] + "🟡" * row["misplaced"]).ljust(board.clues["pegs"], "⚪")
            for row in progress["guesses"]
        ]
