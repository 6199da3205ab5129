"""The list of house puzzles, in the order of the line-up."""

from dailies.puzzles.colour_code import ColourCode
from dailies.puzzles.puzzle import Puzzle

_ALL: tuple[Puzzle, ...] = (ColourCode(),)

PLAYABLE = {puzzle.slug: puzzle for puzzle in _ALL}
