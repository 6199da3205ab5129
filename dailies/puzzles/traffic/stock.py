"""The boards that `rebuild.py` made, since one takes too long to find."""

from functools import cache
from pathlib import Path

from dailies.puzzles.puzzle import Difficulty

STOCK = Path(__file__).with_name("stock.txt")
FEWEST_MOVES = {
    Difficulty.EASY: range(6, 11),
    Difficulty.MEDIUM: range(12, 19),
    Difficulty.HARD: range(20, 31),
}


@cache
def cards(difficulty: Difficulty) -> list[str]:
    """Each is a board's rows, with a slash between them."""
    lines = (line.split() for line in STOCK.read_text().splitlines())
    return [card for grade, card in lines if grade == difficulty]
