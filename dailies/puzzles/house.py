"""The list of house puzzles, in the order of the line-up."""

from dailies.puzzles.puzzle import Puzzle

_ALL: tuple[Puzzle, ...] = ()

PLAYABLE = {puzzle.slug: puzzle for puzzle in _ALL}
