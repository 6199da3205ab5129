"""The interface that every house puzzle fills. `static/js/dailies/puzzles/SLUG.js` draws it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Any, ClassVar

Json = Any


class Measure(StrEnum):
    """What a puzzle counts. The lowest wins in all of them."""

    GUESSES = "guesses"
    SWAPS = "swaps"
    SECONDS = "seconds"
    MISTAKES = "mistakes"
    HINTS = "hints"


class Difficulty(StrEnum):
    """The daily is medium."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class TurnedDown(Exception):
    """A move or a hint that is not allowed. It costs nothing, and the player reads the message."""


@dataclass(frozen=True)
class Board:
    # What the player is shown at the start.
    clues: Json
    # Secret until the attempt is over.
    solution: Json
    # Which of a `DealtPuzzle`'s boards this is. Secret too, since it may be the answer.
    card: str = ""


@dataclass(frozen=True)
class Hint:
    # The step and its reason, in a sentence.
    text: str
    # The progress after the hint, which may be as it was.
    progress: Json
    # What the page lights up until the next move.
    lights: Json = None


@dataclass(frozen=True)
class Example:
    """The worked picture under How to play: a small board, part played."""

    clues: Json
    progress: Json
    caption: str


class Puzzle(ABC):
    """A puzzle's rules.

    An attempt's *progress* is JSON of the puzzle's own design. It is stored, and the browser is
    sent all of it, so it holds no secret and a later release must still read it. No method changes
    the progress that it is given.
    """

    slug: ClassVar[str]
    name: ClassVar[str]
    # Heads a column on a phone.
    label: ClassVar[str]
    measure: ClassVar[Measure]
    # The guesses or swaps allowed, before hints.
    most: ClassVar[int | None] = None
    # The aim, in a few words.
    blurb: ClassVar[str]
    how_to_play: ClassVar[Sequence[str]]
    # How to play with the keyboard alone.
    keys: ClassVar[str]
    example: ClassVar[Example]
    # The inside of a 48 by 48 SVG, for its tile.
    picture: ClassVar[str]

    @property
    def is_timed(self) -> bool:
        return self.measure == Measure.SECONDS

    @abstractmethod
    def make(self, rng: Random, difficulty: Difficulty) -> Board:
        """A new board. The same seed gives the same one."""

    @abstractmethod
    def begin(self, board: Board) -> Json:
        """The progress before the first move."""

    @abstractmethod
    def play(self, board: Board, progress: Json, move: Json) -> Json:
        """The progress after a move, which may be any JSON at all. Raises `TurnedDown`.

        In a timed puzzle the move is the whole of the new progress, so the page never waits.
        """

    @abstractmethod
    def is_solved(self, board: Board, progress: Json) -> bool: ...

    @abstractmethod
    def hint(self, board: Board, progress: Json) -> Hint:
        """Points out a mistake, or else gives one true step. Raises `TurnedDown` with none left."""

    def spent(self, progress: Json) -> int:
        """The guesses or swaps made. A timed puzzle counts none."""
        return 0

    def answer(self, board: Board) -> str:
        """The solution in a sentence, where it can be put in one."""
        return ""

    def share(self, board: Board, progress: Json) -> list[str]:
        """Lines of emoji for the share text, which give nothing away."""
        return []


class DealtPuzzle(Puzzle):
    """One whose boards come from a list, so that a group need see none twice until it is used up.

    Dealing is instant. Other puzzles' boards are made ahead of time, and kept in stock.
    """

    @abstractmethod
    def deal(self, rng: Random, difficulty: Difficulty, seen: Counter[str]) -> Board:
        """A board whose `card` has been seen no more often than any other."""

    def make(self, rng: Random, difficulty: Difficulty) -> Board:
        return self.deal(rng, difficulty, Counter())


def least_seen(rng: Random, cards: Sequence[str], seen: Counter[str]) -> str:
    fewest = min(seen.get(card, 0) for card in cards)
    return rng.choice([card for card in cards if seen.get(card, 0) == fewest])
