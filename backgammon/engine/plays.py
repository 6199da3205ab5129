"""The ways to play a roll. A move is one checker by one die, and a play is a turn's moves."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from backgammon.engine.dice import Dice
from backgammon.engine.errors import Illegal
from backgammon.engine.position import BAR, HOME, OFF, Position


@dataclass(frozen=True, slots=True)
class Move:
    start: int
    die: int

    @property
    def end(self) -> int:
        return max(self.start - self.die, OFF)


Moves = tuple[Move, ...]


# One turn asks several times: for the page's choices, for a hint, and to check the play.
@lru_cache(maxsize=256)
def legal_plays(position: Position, dice: Dice) -> Mapping[Position, Moves]:
    """Each position that the roll may leave, with one way to get there.

    When nothing can move, the one play has no moves.
    """
    high, low = max(dice), min(dice)
    orders = [[high] * 4] if high == low else [[high, low], [low, high]]
    plays = [play for order in orders for play in _as_far_as_possible(position, order).items()]
    # Playing the most pips is both rules at once: every die that can be, or else the higher.
    most = max(_pips(moves) for _, moves in plays)
    return {after: moves for after, moves in reversed(plays) if _pips(moves) == most}


def after_play(position: Position, dice: Dice, moves: Moves) -> Position:
    """The position that a whole turn's moves leave, made in the order given."""
    after, _ = after_part(position, dice, moves)
    plays = legal_plays(position, dice)
    if after not in plays:
        raise Illegal(what_is_owed(dice, moves, next(iter(plays.values()))))
    return after


def after_part(position: Position, dice: Dice, moves: Moves) -> tuple[Position, list[int]]:
    """The position that a turn's first moves leave, and the dice that are left."""
    unplayed = list(dice * 2 if dice[0] == dice[1] else dice)
    for move in moves:
        if move.die not in dice:
            raise Illegal(f"You rolled {dice[0]} and {dice[1]}, so you cannot move {move.die}.")
        if move.die not in unplayed:
            raise Illegal(f"You have no {move.die} left to play.")
        unplayed.remove(move.die)
        position = after_move(position, move)
    return position, unplayed


def after_move(position: Position, move: Move) -> Position:
    """The position that one move leaves, whatever that does to the rest of the roll."""
    mine = position.mine
    if mine[BAR] and move.start != BAR:
        raise Illegal("You have a checker on the bar, which must come in before any other moves.")
    after = position.moved(move.start, move.end)
    if move.end == OFF and any(mine[HOME + 1 :]):
        raise Illegal("You cannot bear off until all your checkers are in your home board.")
    if move.die > move.start and any(mine[move.start + 1 :]):
        raise Illegal(
            f"A {move.die} cannot bear off from point {move.start} "
            "while you have a checker on a higher point."
        )
    return after


def _as_far_as_possible(position: Position, dice: list[int]) -> dict[Position, Moves]:
    """The plays that use the most of these dice, in this order."""
    reached: dict[Position, Moves] = {position: ()}
    for die in dice:
        further: dict[Position, Moves] = {}
        for before, moves in reached.items():
            for move, after in single_moves(before, die):
                further.setdefault(after, (*moves, move))
        if not further:
            break
        reached = further
    return reached


def single_moves(position: Position, die: int) -> Iterator[tuple[Move, Position]]:
    """Each move that one die allows, and the position that it leaves."""
    for start in range(BAR, OFF, -1):
        if position.mine[start]:
            move = Move(start, die)
            with suppress(Illegal):
                yield move, after_move(position, move)


def _pips(moves: Moves) -> int:
    return sum(move.die for move in moves)


def what_is_owed(dice: Dice, made: Moves, legal: Moves) -> str:
    """Why moves that are each allowed do not make a whole play."""
    if dice[0] == dice[1]:
        return f"A double is played up to four times. You can play {len(legal)}, so you must."
    if len(legal) == 2:
        return "There is a way to play both dice, so you must play both."
    if made:
        return f"Only one die can be played, so it must be the higher: the {max(dice)}."
    return f"You can play the {legal[0].die}, so you must."
