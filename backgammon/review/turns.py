"""Follows a game's kept moves on the board, as far as they can be followed."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from backgammon.engine.dice import Throw
from backgammon.engine.errors import Illegal
from backgammon.engine.plays import Moves
from backgammon.engine.reading import dice_in, read_turn
from backgammon.engine.state import Cube, State
from backgammon.review.models import GameRecord
from backgammon.transcripts import Entry
from scoring.backgammon import CUBES

# How match files write a roll whose moves were never made, or never noted.
UNPLAYED = "???"
# Several times the longest real game. One that went on for ever would hold up every review.
MOST_TURNS = 1000


class Kind(StrEnum):
    """Each value is how that kind of entry starts."""

    UNPLAYED = r"[1-6]{2}: ?\?"
    PLAY = r"[1-6]{2}:"
    DOUBLE = "doubles"
    BEAVER = "beavers|raccoons"
    TAKE = "takes"
    DROP = "drops"


@dataclass(frozen=True)
class Turn:
    """One thing that a side did. `before` has the dice of a roll, and `after` has none."""

    number: int  # from 1
    side: int
    kind: Kind
    before: State
    after: State
    moves: Moves = ()


@dataclass(frozen=True)
class Followed:
    turns: list[Turn]
    stopped: str = ""  # why the rest cannot be followed, if any is left


def follow(record: GameRecord) -> Followed:
    if not record.from_opening:
        return Followed([], "It did not start from the usual position, so it cannot be shown.")
    turns: list[Turn] = []
    state = State(record.score, record.with_cube)
    for number, (side, text) in enumerate(_entries(record), 1):
        if number > MOST_TURNS:
            return Followed(turns, f"Only its first {MOST_TURNS:,} turns are shown and judged.")
        try:
            turns.append(_turn(number, side, text, state))
        except Illegal as reason:
            stopped = f"Turn {number}, “{text[:40]}”, cannot be followed."
            return Followed(turns, f"{stopped} The board would refuse it: “{reason}”")
        state = turns[-1].after
        if turns[-1].kind is Kind.UNPLAYED and number < len(record.entries):
            return Followed(turns, f"The file does not say how turn {number} was played.")
    return Followed(turns)


def kind_of(text: str) -> Kind | None:
    return next((kind for kind in Kind if re.match(kind, text, re.IGNORECASE)), None)


def _entries(record: GameRecord) -> list[Entry]:
    """Some programs write a roll on which a game was resigned as one that could not be played."""
    entries = record.entries
    if entries and not record.seed and re.fullmatch(Kind.PLAY, entries[-1][1]):
        side, roll = entries.pop()
        entries.append((side, f"{roll} {UNPLAYED}"))
    return entries


def _turn(number: int, side: int, text: str, state: State) -> Turn:
    kind = kind_of(text)
    if kind is None:
        raise Illegal("This does not say where the checkers went.")
    if kind in (Kind.TAKE, Kind.DROP, Kind.BEAVER):
        return Turn(number, side, kind, state, _answered(state, kind))
    if state.doubled:
        # A beaver needs no reply, and some programs leave out a take.
        state = _answered(state, Kind.TAKE)
    # Some files leave out a roll that could not be played, so a side may move twice running.
    state = replace(state, turn=side, position=state.seen_by(side))
    if kind is Kind.DOUBLE:
        return Turn(number, side, kind, state, replace(state, doubled=True))
    moves, position = read_turn(text, state.position)
    rolled = replace(state, throw=Throw(number, dice_in(text)))
    return Turn(number, side, kind, rolled, replace(state, position=position), moves)


def _answered(state: State, kind: Kind) -> State:
    if not state.doubled or state.turn is None:
        raise Illegal("There is no double to answer.")
    if kind is Kind.DROP:
        return replace(state, doubled=False)
    if state.cube.value == CUBES[-1]:
        raise Illegal(f"The cube goes no higher than {CUBES[-1]}.")
    # Whoever beavers keeps the cube, so the side that was first doubled owns it in the end.
    return replace(
        state, doubled=kind is Kind.BEAVER, cube=Cube(2 * state.cube.value, 1 - state.turn)
    )
