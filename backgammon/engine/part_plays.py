"""A turn as it is made on a board, one move at a time."""

from functools import cache
from itertools import permutations
from typing import NamedTuple

from backgammon.engine.dice import Dice
from backgammon.engine.errors import Illegal
from backgammon.engine.plays import (
    Move,
    Moves,
    after_move,
    after_part,
    legal_plays,
    single_moves,
    what_is_owed,
)
from backgammon.engine.position import BAR, HOME, OFF, Position


class NextMove(NamedTuple):
    move: Move
    hits: bool
    then: int  # where to find the moves that may follow it


def next_moves(position: Position, dice: Dice) -> list[list[NextMove]]:
    """Every order in which a legal play can be made.

    The first list is the opening moves, and an empty list means that the play is whole.
    """
    plays = legal_plays(position, dice)
    found: list[list[NextMove]] = []

    @cache
    def explore(here: Position, unplayed: tuple[int, ...]) -> int | None:
        """Its index in `found`, or None if no legal play passes through it."""
        index = len(found)
        found.append(onward := [])
        for die in sorted(set(unplayed), reverse=True):
            rest = list(unplayed)
            rest.remove(die)
            for move, after in single_moves(here, die):
                if (then := explore(after, tuple(rest))) is not None:
                    onward.append(NextMove(move, after.theirs != here.theirs, then))
        return index if onward or here in plays else None

    explore(position, tuple(after_part(position, dice, ())[1]))
    return found


def plain_bear_off(position: Position, dice: Dice) -> Moves | None:
    """The play that takes most checkers off, once all are home and none can be hit."""
    rearmost = max(point for point, count in enumerate(position.mine) if count)
    if rearmost > HOME or any(position.theirs[BAR - rearmost + 1 :]):
        return None
    plays = legal_plays(position, dice)

    def merit(after: Position) -> tuple[int, int, int]:
        # Gaps in the home board waste later rolls.
        return after.mine[OFF], sum(map(bool, after.mine[1:])), -after.pips

    return plays[max(plays, key=merit)]


def why_not(position: Position, dice: Dice, made: Moves, start: int, end: int | None) -> str:
    """Why a checker cannot go to `end`, or with no end anywhere, after the moves `made`."""
    try:
        here, unplayed = after_part(position, dice, made)
    except Illegal as reason:
        return str(reason)
    if not unplayed:
        return "You have played all your dice."
    if not here.mine[start]:
        return f"You have no checker on {'the bar' if start == BAR else f'point {start}'}."
    if end is not None and end >= start:
        return "Checkers only move forwards, towards your home board."
    routes = [(die,) for die in unplayed] if end is None else _routes(start, end, unplayed)
    if end is not None and not routes:
        left = " and ".join(map(str, sorted(set(unplayed), reverse=True)))
        return f"That is {start - end} away, and you have {left} to play."
    reasons = [_obstacle(here, start, route) for route in routes]
    if all(reasons):
        return " ".join(dict.fromkeys(reasons))
    legal = next(iter(legal_plays(position, dice).values()))
    return what_is_owed(dice, (*made, Move(start, routes[0][0])), legal)


def _routes(start: int, end: int, unplayed: list[int]) -> list[tuple[int, ...]]:
    """The orders of dice that take a checker there. Only the last may overshoot, bearing off."""
    orders = {each[:n] for each in permutations(unplayed) for n in range(1, len(each) + 1)}
    return sorted(
        order
        for order in orders
        if max(start - sum(order), OFF) == end and start - sum(order[:-1]) > end
    )


def _obstacle(position: Position, start: int, route: tuple[int, ...]) -> str:
    try:
        for die in route:
            position, start = after_move(position, Move(start, die)), start - die
    except Illegal as reason:
        return str(reason)
    return ""
