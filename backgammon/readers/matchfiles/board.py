"""Replays a game's moves, to see how it ended when the points do not say."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from backgammon.readers.matchfiles.cells import NO_MOVE, Action, Cell
from scoring.backgammon import Result

# Each side numbers the points from its own home, so its point n is the other side's BAR - n.
OFF, BAR = 0, 25
CHECKERS = 15
OPENING = {24: 2, 13: 5, 8: 3, 6: 5}
OPPONENTS_HOME_AND_BAR = range(19, BAR + 1)

_POINT = r"(?:bar|off|2[0-5]|1?[0-9])\*?"
_MOVE = re.compile(rf"(?P<path>{_POINT}(?:/{_POINT}){{1,4}})(?:\((?P<times>[1-4])\))?\*?")

Checkers = Counter[int]


class _Spoiled(Exception):
    """A move that cannot be read, or cannot have been played."""


def played_out(cells: Iterable[Cell], winner: int) -> Result | None:
    """What the final position is worth, or None unless the moves bear off all the winner's men."""
    sides = Counter(OPENING), Counter(OPENING)
    try:
        for cell in cells:
            if cell.action is Action.ILLEGAL:
                return None
            if cell.action is Action.ROLL:
                _play(cell.text.lower(), sides[cell.side], sides[1 - cell.side])
    except _Spoiled:
        return None
    loser = sides[1 - winner]
    if sides[winner][OFF] != CHECKERS:
        return None
    if loser[OFF]:
        return Result.SINGLE
    if any(loser[point] for point in OPPONENTS_HOME_AND_BAR):
        return Result.BACKGAMMON
    return Result.GAMMON


def _play(turn: str, mine: Checkers, theirs: Checkers) -> None:
    dice = int(turn[0]), int(turn[1])
    pips = 0
    for word in NO_MOVE.sub("", turn[3:]).split():
        move = _MOVE.fullmatch(word)
        if not move:
            raise _Spoiled
        path = [_point(name) for name in move["path"].split("/")]
        for start, end in list(pairwise(path)) * int(move["times"] or 1):
            if end >= start:
                raise _Spoiled
            for point in (*_stops(start, end, dice, theirs), end):
                _land(point, theirs)
            mine[start] -= 1
            mine[end] += 1
            pips += start - end
    # Checked after the whole turn, because its moves are not always written in playing order.
    if min(mine.values()) < 0 or pips > sum(dice) * (2 if dice[0] == dice[1] else 1):
        raise _Spoiled


def _point(name: str) -> int:
    name = name.rstrip("*")
    return BAR if name == "bar" else OFF if name == "off" else int(name)


def _stops(start: int, end: int, dice: tuple[int, int], theirs: Checkers) -> list[int]:
    """Where a move that spans dice touched down. Given a choice, an unmarked move hit nothing."""
    if start - end <= max(dice):
        return []
    if dice[0] == dice[1]:
        return list(range(start - dice[0], end, -dice[0]))
    return [min((start - die for die in dice), key=lambda point: theirs[BAR - point])]


def _land(point: int, theirs: Checkers) -> None:
    if point == OFF:
        return
    if theirs[BAR - point] > 1:
        raise _Spoiled
    theirs[BAR] += theirs.pop(BAR - point, 0)
