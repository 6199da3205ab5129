"""The list of house puzzles, in the order of the line-up."""

from dailies.puzzles.blooms import Blooms
from dailies.puzzles.bridges import Bridges
from dailies.puzzles.colour_code import ColourCode
from dailies.puzzles.equation import Equation
from dailies.puzzles.five_letters import FiveLetters
from dailies.puzzles.lattice import Lattice
from dailies.puzzles.pipes import Pipes
from dailies.puzzles.puzzle import Puzzle
from dailies.puzzles.storm import Storm
from dailies.puzzles.traffic import Traffic
from dailies.puzzles.trail import Trail

_ALL: tuple[Puzzle, ...] = (
    FiveLetters(),
    Equation(),
    ColourCode(),
    Lattice(),
    Pipes(),
    Bridges(),
    Storm(),
    Blooms(),
    Trail(),
    Traffic(),
)

PLAYABLE = {puzzle.slug: puzzle for puzzle in _ALL}
