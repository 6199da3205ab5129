"""Reads a turn as a match file has it: "31: 8/5 6/5".

People play part of a roll, or the wrong number, and the game goes on. So a turn need only be
possible on the board, and is not held to the rules of the dice.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from backgammon.engine.dice import Dice
from backgammon.engine.errors import Illegal
from backgammon.engine.plays import Move, Moves
from backgammon.engine.position import BAR, OFF, Position

NO_MOVE = re.compile(r"can(?:not|'t) move|\?+", re.IGNORECASE)
_POINT = r"(?:bar|off|2[0-5]|1?[0-9])\*?"
_MOVE = re.compile(rf"(?P<path>{_POINT}(?:/{_POINT}){{1,4}})(?:\((?P<times>[1-4])\))?\*?")


def dice_in(turn: str) -> Dice:
    return int(turn[0]), int(turn[1])


def read_turn(turn: str, position: Position) -> tuple[Moves, Position]:
    """Its moves, each with its length for a die, and the position that they leave."""
    dice = dice_in(turn)
    hops = [
        hop
        for start, end in _moves(turn[3:].lower())
        for hop in pairwise((start, *_stops(start, end, dice, position), end))
    ]
    if sum(start - end for start, end in hops) > sum(dice) * (2 if dice[0] == dice[1] else 1):
        raise Illegal("The moves go further than the dice.")
    # From the back, because a turn's moves are not always written in playing order.
    hops.sort(reverse=True)
    for start, end in hops:
        position = position.moved(start, end)
    return tuple(Move(start, start - end) for start, end in hops), position


def _moves(text: str) -> Iterator[tuple[int, int]]:
    for word in NO_MOVE.sub("", text).split():
        move = _MOVE.fullmatch(word)
        if not move:
            raise Illegal(f"“{word}” is not a move.")
        path = [_point(name) for name in move["path"].split("/")]
        yield from list(pairwise(path)) * int(move["times"] or 1)


def _point(name: str) -> int:
    name = name.rstrip("*")
    return BAR if name == "bar" else OFF if name == "off" else int(name)


def _stops(start: int, end: int, dice: Dice, position: Position) -> list[int]:
    """Where a move that spans dice touched down. Given a choice, an unmarked move hit nothing."""
    if start - end <= max(dice):
        return []
    if dice[0] == dice[1]:
        return list(range(start - dice[0], end, -dice[0]))
    return [min((start - die for die in dice), key=position.opposing)]
