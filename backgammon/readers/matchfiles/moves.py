"""Replays a game's moves, to see how it ended when the points do not say."""

from collections.abc import Iterable

from backgammon.engine.errors import Illegal
from backgammon.engine.position import OPENING
from backgammon.engine.reading import read_turn
from backgammon.readers.matchfiles.cells import Action, Cell
from scoring.backgammon import Result


def played_out(cells: Iterable[Cell], winner: int) -> Result | None:
    """What the final position is worth, or None unless the moves bear off all the winner's men."""
    position = OPENING  # as the winner sees it
    try:
        for cell in cells:
            if cell.action is Action.ILLEGAL:
                return None
            if cell.action is Action.ROLL and cell.side == winner:
                position = read_turn(cell.text, position)[1]
            elif cell.action is Action.ROLL:
                position = read_turn(cell.text, position.flipped())[1].flipped()
    except Illegal:
        return None
    return position.standing_win if position.won else None
