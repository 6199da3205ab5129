"""What the puzzles that are solved by guessing have in common.

Their progress holds `guesses`, each with its feedback, and `revealed`, which has what hints have
shown at each position and None elsewhere.
"""

from abc import abstractmethod
from collections.abc import Collection

from dailies.puzzles.marks import GREEN, mark, squares
from dailies.puzzles.puzzle import Board, DealtPuzzle, Hint, Json, Measure, Puzzle, TurnedDown

ORDINALS = (
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
)


class GuessPuzzle(Puzzle):
    measure = Measure.GUESSES
    most = 6

    @abstractmethod
    def read(self, board: Board, move: Json) -> Json:
        """The guess that a move makes. Raises `TurnedDown`."""

    @abstractmethod
    def feedback(self, board: Board, guess: Json) -> dict[str, Json]: ...

    @abstractmethod
    def reveal(self, board: Board, position: int) -> str:
        """A hint's sentence."""

    def found(self, progress: Json) -> Collection[int]:
        """The positions that feedback has already settled."""
        return ()

    def begin(self, board: Board) -> Json:
        return {"guesses": [], "revealed": [None] * len(board.solution)}

    def play(self, board: Board, progress: Json, move: Json) -> Json:
        guess = self.read(board, move)
        if any(row["guess"] == guess for row in progress["guesses"]):
            raise TurnedDown("You have already tried that.")
        row = {"guess": guess, **self.feedback(board, guess)}
        return {**progress, "guesses": [*progress["guesses"], row]}

    def spent(self, progress: Json) -> int:
        return len(progress["guesses"])

    def hint(self, board: Board, progress: Json) -> Hint:
        revealed = [*progress["revealed"]]
        hidden = [position for position, shown in enumerate(revealed) if shown is None]
        found = self.found(progress)
        unknown = [position for position in hidden if position not in found]
        if not unknown:
            raise TurnedDown("You have found every place already. Put them together in one guess.")
        if len(hidden) == 1:
            raise TurnedDown("There are no more hints: the last place is yours to find.")
        position = unknown[0]
        revealed[position] = board.solution[position]
        return Hint(self.reveal(board, position), {**progress, "revealed": revealed}, position)


class TypedPuzzle(GuessPuzzle, DealtPuzzle):
    """One whose guess is a string, which is answered with a mark for each tile."""

    def feedback(self, board: Board, guess: Json) -> dict[str, Json]:
        return {"marks": mark(guess, board.solution)}

    def found(self, progress: Json) -> Collection[int]:
        return {
            position
            for row in progress["guesses"]
            for position, each in enumerate(row["marks"])
            if each == GREEN
        }

    def is_solved(self, board: Board, progress: Json) -> bool:
        return any({*row["marks"]} == {GREEN} for row in progress["guesses"])

    def share(self, board: Board, progress: Json) -> list[str]:
        return [squares(row["marks"]) for row in progress["guesses"]]


def worked(answer: str, *guesses: str) -> Json:
    """The progress of a `TypedPuzzle` after these guesses, for its example."""
    rows = [{"guess": guess, "marks": mark(guess, answer)} for guess in guesses]
    return {"guesses": rows, "revealed": [None] * len(answer)}
